/* spec/bem-motion.md 8: a check shows every mesh, draw and slider end. */
#include "scene/package/cover.h"
#include "bem/deform.h"
#include "package/fixtures.h"
#include "scene/package/scene.h"
#include "support/faults.h"

enum { GROUPS = 4, CHOICES = 3, DRAWS = 8, COMBINATIONS = 81 };

struct wardrobe {
    unsigned groups;
    const char *draws, *constraints, *rest; /* JSON, with ' for " */
};

/* Payload 3 is a triangle that faces its normals, and 4 one that faces away. */
static const char *draw_of(const char *when, int indices)
{
    return text_of("{'when':%s,'count':3,'indices':%d,'material_component':0,'material_slot':0,"
                   "'material_name':'M','textures':[]}",
                   when, indices);
}

/* Payloads 5 and 6 move the last vertex by (0, -2, 0), which turns the triangle over, and back. */
static const char *triangles_package(uint16_t minor, const char *manifest)
{
    static const float vertices[3][6] = {
        {0, 0, 0, 0, 0, 1}, {1, 0, 0, 0, 0, 1}, {0, 1, 0, 0, 0, 1}};
    static const char header[] = "{\"count\":1,\"encoding\":\"sparse-position-f32\"}";
    static const uint8_t zeros[24], front[] = {0, 0, 1, 0, 2, 0}, back[] = {1, 0, 0, 0, 2, 0};
    uint8_t stream[sizeof vertices], deltas[2][4 + sizeof header - 1 + BEM_DELTA_RECORD_SIZE] = {0};
    for (size_t i = 0; i < 18; i++)
        store_f32(stream + 4 * i, vertices[i / 6][i % 6]);
    for (int i = 0; i < 2; i++) {
        store_u32(deltas[i], sizeof header - 1);
        memcpy(deltas[i] + 4, header, sizeof header - 1);
        store_u32(deltas[i] + sizeof *deltas - 16, 2);
        store_f32(deltas[i] + sizeof *deltas - 8, i ? 2 : -2);
    }
    const struct blob payloads[] = {{stream, sizeof stream},
                                    {zeros, 24},
                                    {zeros, 12},
                                    {front, 6},
                                    {back, 6},
                                    {deltas[0], sizeof *deltas},
                                    {deltas[1], sizeof *deltas}};
    modref_input input = binary_package(minor, manifest, payloads, COUNT_OF(payloads));
    return write_bytes("wardrobe.bem", input.data, (size_t)input.size);
}

static const char *wardrobe_package(struct wardrobe wardrobe)
{
    struct text groups = {.arena = &test_job()->arena};
    for (unsigned g = 0; g < wardrobe.groups; g++) {
        text_add(&groups,
                 "%s{'id':'g%u','name':'G','default':'c0','choices':[{'id':'c0','name':'A'},"
                 "{'id':'c1','name':'B'},{'id':'c2','name':'C'}]}",
                 g ? "," : "", g);
    }
    const char *manifest = with_double_quotes(text_of(
        "{'schema':1,'package_id':'wardrobe','name':'Wardrobe','author':'a','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32','composable-"
        "options'%s],"
        "'target':{'platform':'windows-x64','profile_id':'p','revision':'r','snapshot':'s',"
        "'character_id':'c','world_resource':'w','ui_resource':'u','components':[{'id':0,"
        "'mesh_name':'part','original_index_count':3,'bone_names':['Root'],'materials':['M']}]},"
        "'meshes':[{'vertex_count':3,'index_size':2,'streams':[{'stride':24,'payload':0},"
        "{'stride':8,'payload':1},{'stride':4,'payload':2}],"
        "'attributes':[[0,0,3,0,0],[1,0,3,0,12],[4,0,2,1,0],[13,6,4,2,0]],"
        "'bones':[{'component':0,'index':0,'name':'Root'}],'draws':[%s]}],'textures':[],"
        "'component_rules':[{'target':0,'candidates':[{'operation':'replace','mesh':0}]}],"
        "'option_groups':[%s],'selection_constraints':[%s]%s}",
        wardrobe.rest ? ",'body-parameters','mesh-position-deltas'" : "", wardrobe.draws,
        groups.bytes, wardrobe.constraints ? wardrobe.constraints : "",
        wardrobe.rest ? wardrobe.rest : ""));
    return triangles_package(3, manifest);
}

static struct cover cover_of(struct wardrobe wardrobe)
{
    struct arena *arena = &test_job()->arena;
    struct source *source = NEW(arena, struct source, 1);
    struct bem_package *package = NEW(arena, struct bem_package, 1);
    struct cover cover;
    cr_assert(source_open_file(source, arena, wardrobe_package(wardrobe)) &&
                  bem_open(package, arena, source) && cover_package(&cover, arena, package, NONE),
              "%s", job_first_fault(test_job()));
    return cover;
}

/* Two choices, each as group * CHOICES + choice. */
struct pair {
    uint32_t a, b;
};

static struct pair random_pair(uint64_t *seed, uint32_t least_choice)
{
    uint32_t a = random_below(seed, GROUPS) * CHOICES + least_choice +
                 random_below(seed, CHOICES - least_choice);
    return (struct pair){a, random_below(seed, GROUPS * CHOICES)};
}

static const char *both(struct pair pair)
{
    return text_of("{'all':[{'eq':['g%u','c%u']},{'eq':['g%u','c%u']}]}", pair.a / CHOICES,
                   pair.a % CHOICES, pair.b / CHOICES, pair.b % CHOICES);
}

static bool has_both(const uint32_t *choices, struct pair pair)
{
    return choices[pair.a / CHOICES] == pair.a % CHOICES &&
           choices[pair.b / CHOICES] == pair.b % CHOICES;
}

static unsigned true_draws(const uint32_t *choices, const struct pair *draws)
{
    unsigned set = 0;
    for (unsigned d = 0; d < DRAWS; d++)
        set |= (unsigned)has_both(choices, draws[d]) << d;
    return set;
}

Test(package_cover, legal_selections_show_all_that_brute_force_finds_and_none_is_needless)
{
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        struct pair draws[DRAWS], forbidden = random_pair(&seed, 1);
        const char *list = draw_of("true", 3);
        for (unsigned d = 0; d < DRAWS; d++)
            list = text_of("%s,%s", list, draw_of(both(draws[d] = random_pair(&seed, 0)), 3));
        struct cover cover =
            cover_of((struct wardrobe){GROUPS, list, text_of("{'not':%s}", both(forbidden)), NULL});
        unsigned possible = 0, once = 0, twice = 0;
        for (uint32_t n = 0; n < COMBINATIONS; n++) {
            const uint32_t choices[GROUPS] = {n % 3, n / 3 % 3, n / 9 % 3, n / 27};
            possible |= has_both(choices, forbidden) ? 0 : true_draws(choices, draws);
        }
        for (size_t i = 0; i < cover.selections.count; i++) {
            cr_assert_not(has_both(cover.selections.items[i].choices, forbidden));
            twice |= once & true_draws(cover.selections.items[i].choices, draws);
            once |= true_draws(cover.selections.items[i].choices, draws);
        }
        cr_assert_eq(once, possible, "round %" PRIu64, round);
        for (size_t i = 1; i < cover.selections.count; i++)
            cr_assert(true_draws(cover.selections.items[i].choices, draws) & ~twice);
    }
}

Test(package_cover, independent_groups_take_as_many_selections_as_one_has_choices)
{
    const char *list = draw_of("true", 3);
    for (unsigned i = 0; i < 40 * CHOICES; i++)
        list = text_of("%s,%s", list,
                       draw_of(text_of("{'eq':['g%u','c%u']}", i / CHOICES, i % CHOICES), 3));
    cr_assert_eq(cover_of((struct wardrobe){.groups = 40, .draws = list}).selections.count,
                 CHOICES);
}

Test(package_cover, a_finding_names_its_selection_and_a_stated_one_is_checked_alone)
{
    const char *path = wardrobe_package(
        (struct wardrobe){.groups = 1,
                          .draws = text_of("%s,%s", draw_of("{'not':{'eq':['g0','c2']}}", 3),
                                           draw_of("{'eq':['g0','c2']}", 4))});
    struct outcome all = run_modref("check", path, "--json");
    const cJSON *report = parse_json(all.out);
    cr_assert_eq(all.status, 2, "%s", all.out);
    cr_assert_str_eq(string_at(report, "findings/0/member"), "g0:c2");
    cr_assert_str_eq(string_at(report, "variants/1/selection/options"), "g0:c2");
    cr_assert_lt(run_modref("check", path, "--options", "g0:c0").status, 2);
}

Test(package_cover, a_fault_that_several_selections_share_is_told_once)
{
    const char *list = draw_of("{'eq':['g0','c0']}", 4);
    list = text_of("%s,%s", list, draw_of("{'not':{'eq':['g0','c0']}}", 4));
    const char *out =
        run_modref("check", wardrobe_package((struct wardrobe){.groups = 1, .draws = list})).out;
    const char *first = strstr(out, "also in 1 more selection [motion.winding]");
    cr_assert(first && !strstr(strchr(first, '\n'), "[motion.winding]"), "%s", out);
}

/* Together the two sliders cancel out, so one selection for both would hide the fault. */
Test(package_cover, slider_ends_that_oppose_are_seen_apart)
{
    const char *slider = "'name':'P','min':0,'max':1000,'step':1,'neutral':0,'default':0}";
    const char *frames = "'frames':[{'value':0,'neutral':true},{'value':1000,'count':1,"
                         "'encoding':'sparse-position-f32','payload':";
    const char *rest =
        text_of(",'parameters':[{'id':'up',%s,{'id':'down',%s],'mesh_deformations':["
                "{'mesh':0,'parameter':'up',%s6}]},{'mesh':0,'parameter':'down',%s5}]}]",
                slider, slider, frames, frames);
    struct outcome run = run_modref(
        "check", "--json", wardrobe_package((struct wardrobe){1, draw_of("true", 3), NULL, rest}));
    cr_assert_eq(run.status, 2, "%s", run.out);
    cr_assert_str_eq(string_at(parse_json(run.out), "findings/0/member"), "sliders down:1000");
    cr_assert_eq(cJSON_GetArraySize(json_at(parse_json(run.out), "variants")), 3);
}

/* The resources `body` and `blade` have a mesh each, and `sheath` has none. The blade's is turned
 * over in the choice c1. */
static const char *three_resources(void)
{
    static const char *const names[] = {"body", "sheath", "blade"};
    struct text resources = {.arena = &test_job()->arena}, parts = resources, meshes = resources;
    for (int i = 0; i < 3; i++) {
        text_add(&resources,
                 "%s{'id':'%s','name':'%s','asset_path':'assets/%s.prefab',"
                 "'platforms':['windows-x64'],'lod':0}",
                 i ? "," : "", names[i], names[i], names[i]);
        text_add(&parts,
                 "%s{'id':%d,'resource':'%s','renderer_kind':'skinned','renderer_path':'part',"
                 "'mesh_name':'%s','original_index_count':3,'bone_names':['%s'],'materials':['M']}",
                 i ? "," : "", i, names[i], names[i], i ? "Hilt" : "Root");
    }
    for (int i = 0; i <= 2; i += 2) {
        const char *rest = text_of("'count':3,'material_component':%d,'material_slot':0,"
                                   "'material_name':'M','textures':[]",
                                   i);
        text_add(&meshes,
                 "%s{'renderer_kind':'skinned','vertex_count':3,'index_size':2,'streams':["
                 "{'stride':24,'payload':0},{'stride':8,'payload':1},{'stride':4,'payload':2}],"
                 "'attributes':[[0,0,3,0,0],[1,0,3,0,12],[4,0,2,1,0],[13,6,4,2,0]],"
                 "'bones':[{'component':%d,'index':0,'name':'%s'}],'draws':["
                 "{'when':{'eq':['g','c0']},'indices':3,%s},"
                 "{'when':{'eq':['g','c1']},'indices':%d,%s}]}",
                 i ? "," : "", i, i ? "Hilt" : "Root", rest, i ? 4 : 3, rest);
    }
    return triangles_package(
        4, with_double_quotes(text_of(
               "{'schema':1,'package_id':'armed','name':'Armed','author':'a','version':'1',"
               "'required_capabilities':['native-materials','palette-u8','indices-u32',"
               "'composable-options','multi-resource-targets'],'target':{'platform':'windows-x64',"
               "'profile_id':'p','revision':'r','snapshot':'s','kind':'character','id':'c',"
               "'resources':[%s],'components':[%s]},'meshes':[%s],'textures':[],"
               "'option_groups':[{'id':'g','name':'G','default':'c0','choices':[{'id':'c0','name':'"
               "A'},"
               "{'id':'c1','name':'B'}]}],'component_rules':["
               "{'target':0,'candidates':[{'operation':'replace','mesh':0}]},"
               "{'target':1,'candidates':[{'operation':'hide'}]},"
               "{'target':2,'candidates':[{'operation':'replace','mesh':1}]}]}",
               resources.bytes, parts.bytes, meshes.bytes)));
}

Test(package_cover, each_resource_with_a_mesh_is_covered_unless_one_is_named)
{
    const char *path = three_resources();
    struct outcome all = run_modref("check", path, "--json");
    const cJSON *report = parse_json(all.out);
    cr_assert_eq(all.status, 2, "%s", all.out);
    cr_expect_str_eq(string_at(report, "findings/0/member"), "g:c1, resource blade");
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "variants")), 4);
    cr_expect_lt(run_modref("check", path, "--resource", "body").status, 2);
    cr_expect_eq(run_modref("check", path, "--resource", "blade").status, 2);
    const char *rigged = run_modref("check", path, "--rig", humanoid_file("sound/rig.xac")).out;
    cr_expect(strstr(rigged, "for resource blade: the rig has none of its meshes or bones") &&
                  strstr(rigged, "[motion.winding]"),
              "%s", rigged);
}

static void cover_scene(struct job *job, const void *path)
{
    package_fill_scene(&(struct scene){.arena = &job->arena},
                       &(struct package_request){.path = path, .covers = true, .up = UP_Z});
}

Test(package_cover, covering_fails_cleanly)
{
    cr_expect_leq(replay_faults(NULL, cover_scene, three_resources()), MODREF_WARN);
}

/* Each of 257 combinations has a draw of its own. */
Test(package_cover, more_selections_than_the_limit_are_refused_and_not_sampled)
{
    struct text draws = {.arena = &test_job()->arena};
    text_add(&draws, "%s", draw_of("true", 3));
    for (unsigned n = 1; n <= 257; n++) {
        struct text all = {.arena = draws.arena};
        for (unsigned g = 0, rest = n; g < 6; g++, rest /= CHOICES)
            text_add(&all, "%s{'eq':['g%u','c%u']}", g ? "," : "", g, rest % CHOICES);
        text_add(&draws, ",%s", draw_of(text_of("{'all':[%s]}", all.bytes), 3));
    }
    expect_refusal(
        run_modref("check", wardrobe_package((struct wardrobe){.groups = 6, .draws = draws.bytes})),
        "takes over 256 selections");
}
