/* From a finished English message to Chinese. */
#include "core/json_write.h"
#include "language/translate.h"
#include "support/support.h"

static const char *chinese(const char *english)
{
    return to_chinese(&test_job()->arena, english);
}

Test(language, values_keep_their_meaning_in_formats_that_nest_or_follow_each_other)
{
    static const char *const pairs[][2] = {
        {"semantic 1 follows semantic 2 in stream 3", "在顶点流 3 中，语义 1 排在了语义 2 之后"},
        {"component 2 (coat) has no operation", "部件 2（coat）没有操作"},
        {"the bone weights of vertex 3 of mesh 0 add up to 0.5 instead of 1; also in 4,210 more "
         "vertices (waived by skip_validation)",
         "网格 0 的顶点 3 的骨骼权重之和为 0.5，应为 1；另有 4,210 个顶点也是如此（已被 "
         "skip_validation 放行）"},
        {"payload 4 has 16 bytes, but its description needs 12",
         "数据块 4 有 16 字节，但按其描述应为 12 字节"},
        {"a b.gltf cannot be read: /nodes/1 has two places in the scene, or is its own ancestor",
         "无法读取 a b.gltf：/nodes/1 在场景中出现了两次，或是自己的祖先"},
        {"the game has other names for the bones of coat: slot 0 of C0 is a, not b; slot 1 of C0 "
         "is "
         "b, not c; slot 2 of C0 is c, not d; slot 3 of C0 is d, not e; slot 4 of C1 is e, not f",
         "游戏中骨骼名称不同的网格是 coat: C0 的槽位 0 是 a，而不是 b； C0 的槽位 1 是 b，而不是 "
         "c； C0 的槽位 2 是 c，而不是 d； C0 的槽位 3 是 d，而不是 e； C1 的槽位 4 是 e，而不是 "
         "f"},
        {"the component walker", "组件 walker"},
        {"target is missing", "缺少 target"},
        {"textures is an object, not an array", "textures 是对象，应为数组"},
        {"Invalid skin weight sum", "Invalid skin weight sum"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        cr_expect_str_eq(chinese(pairs[i][0]), pairs[i][1]);
}

Test(language, names_stay_as_they_are_even_if_they_are_words_of_modref)
{
    static const char *const names[] = {
        "texture",  "error",        "Coat and Hat", "hat for Ann",  "mesh 2",  "a, b; c: d",
        "the root", "100%s %n %#s", "佩丽卡 (1)",   "not the mesh", "\xff\xfe"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = names[i];
        cr_expect_str_eq(chinese(text_of("the new macro %s is in no pool", name)),
                         text_of("新的宏 %s 不在任何角色池中", name));
        cr_expect_str_eq(chinese(text_of("%s holds no package", name)),
                         text_of("%s 里没有模型包", name));
        cr_expect_str_eq(chinese(text_of("no profile describes the model %s", name)),
                         text_of("游戏资料中没有模型 %s", name));
    }
}

Test(language, a_report_gives_each_text_once_and_leaves_the_games_log_alone)
{
    struct arena *arena = &test_job()->arena;
    cJSON *pairs = json_new_array(arena);
    add_translations(arena, pairs,
                     parse_json(with_double_quotes(
                         "{'file':'a mesh','symptoms':['out of memory','out of memory'],"
                         "'log':{'problems':[{'message':'a mesh','advice':'a log'}]}}")));
    cr_expect_str_eq(json_print(arena, pairs),
                     with_double_quotes("[['out of memory','内存不足'],['a log','日志']]"));
}

/* Without its bound, the search would not end in a lifetime. */
Test(language, a_name_full_of_phrases_costs_little_memory)
{
    struct text message = {.arena = &test_job()->arena};
    while (message.length < 4000)
        text_add(&message, "item 1 of a mesh is b, not c, and 2 more bones: ");
    struct job job;
    job_start(&job, NULL, NULL);
    cr_expect_gt(strlen(to_chinese(&job.arena, text_string(&message))), 0);
    cr_expect_lt(job.memory_peak, 64 * MIB);
    job_end(&job);
}
