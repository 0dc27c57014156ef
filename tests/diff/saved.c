/* Whether saved selections survive, against trying each of them. */
#include "bem/packages.h"
#include "bem/selection.h"
#include "diff/diffs.h"
#include "upload/packages.h"

enum { GROUPS = 4, CHOICES = 3, COMBINATIONS = 81 };

struct plan {
    bool has_group[GROUPS], has_last_choice[GROUPS];
    uint32_t defaults[GROUPS];
    uint64_t conditions[GROUPS + 2]; /* seeds: of each group's availability, then of constraints */
};

static const char *random_eq(const struct plan *plan, uint64_t *seed, uint32_t groups)
{
    uint32_t group = random_below(seed, groups), choice = random_below(seed, CHOICES);
    return plan->has_group[group] && (choice < CHOICES - 1 || plan->has_last_choice[group])
               ? text_of("{'eq':['g%u','c%u']}", group, choice)
               : "false";
}

static const char *write_plan(const struct plan *plan, const char *name)
{
    struct text groups = {.arena = &test_job()->arena}, constraints = groups;
    for (uint32_t g = 0; g < GROUPS; g++) {
        uint64_t seed = plan->conditions[g];
        if (plan->has_group[g])
            text_add(&groups,
                     "%s{'id':'g%u','name':'G%u','default':'c%u','available_when':{'not':%s},"
                     "'choices':[{'id':'c0','name':'A'},{'id':'c1','name':'B'}%s]}",
                     groups.length ? "," : "", g, g, plan->defaults[g],
                     g ? random_eq(plan, &seed, g) : "false",
                     plan->has_last_choice[g] ? ",{'id':'c2','name':'C'}" : "");
    }
    for (uint32_t i = 0; i < 2; i++) {
        uint64_t seed = plan->conditions[GROUPS + i];
        const char *first = random_eq(plan, &seed, GROUPS);
        text_add(&constraints, "%s{'not':{'all':[%s,%s]}}", i ? "," : "", first,
                 random_eq(plan, &seed, GROUPS));
    }
    return write_test_package(
        name, (struct test_package){.groups = with_double_quotes(text_string(&groups)),
                                    .constraints = with_double_quotes(text_string(&constraints))});
}

static void shake(struct plan *plan, uint64_t *seed)
{
    uint32_t group = 1 + random_below(seed, GROUPS - 1), kind = random_below(seed, 6);
    plan->has_group[group] ^= kind == 0;
    plan->has_last_choice[group] ^= kind == 1;
    plan->defaults[group] ^= kind == 2;
    if (kind > 2)
        plan->conditions[random_below(seed, GROUPS + 2)] = next_random(seed);
}

struct opened {
    struct job job;
    struct source source;
    struct bem_package package;
};

static void open_package(struct opened *opened, const char *path)
{
    struct job *job = &opened->job;
    job_start(job, NULL, path);
    cr_assert(source_open_file(&opened->source, &job->arena, path) &&
                  bem_open(&opened->package, &job->arena, &opened->source),
              "%s", job_first_fault(job));
}

static bool takes(struct opened *opened, const char *options)
{
    const char *wanted[MODREF_SELECT_PLATFORM + 1] = {[MODREF_SELECT_OPTIONS] = options};
    return bem_select(&(struct bem_selection){0}, &opened->job.arena, &opened->package, wanted);
}

static bool each_survives(const struct plan *plan, struct opened *old, struct opened *new)
{
    for (uint32_t combination = 0; combination < COMBINATIONS; combination++) {
        struct text options = {.arena = &test_job()->arena};
        for (uint32_t g = 0, rest = combination; g < GROUPS; g++, rest /= CHOICES) {
            if (plan->has_group[g])
                text_add(&options, "%sg%u:c%u", g ? "&" : "", g, rest % CHOICES);
        }
        if (!takes(new, text_string(&options)) && takes(old, text_string(&options)))
            return false;
    }
    return true;
}

Test(diff_saved, agrees_with_trying_every_combination)
{
    uint64_t seed = 19;
    int outcomes[2] = {0};
    for (int round = 0; round < 120; round++) {
        struct plan plan = {.has_group = {true, true, true, true}, .has_last_choice = {true, true}};
        for (int i = 0; i < 12; i++)
            shake(&plan, &seed);
        struct plan updated = plan;
        for (int i = 0; i <= round % 3; i++)
            shake(&updated, &seed);
        struct opened old, new;
        open_package(&old, write_plan(&plan, "old.bem"));
        open_package(&new, write_plan(&updated, "new.bem"));
        if (takes(&old, "") && takes(&new, "")) {
            const cJSON *loss, *report = diff_of(old.job.label, new.job.label);
            bool survive = each_survives(&plan, &old, &new);
            outcomes[survive]++;
            cr_expect_str_eq(string_at(report, "verdict"), survive ? "ok" : "warn", "round %d",
                             round);
            cJSON_ArrayForEach (loss, json_at(report, "lost"))
                cr_expect(takes(&old, string_at(loss, "selection")) &&
                          !takes(&new, string_at(loss, "selection")));
        }
        job_end(&old.job);
        job_end(&new.job);
    }
    cr_expect(outcomes[false] > 20 && outcomes[true] > 20, "%d and %d", outcomes[0], outcomes[1]);
}

/* 3 to the 60th combinations, of which the update forbids those with 60 given choices. */
Test(diff_saved, finds_one_combination_among_too_many_to_try)
{
    struct text groups = {.arena = &test_job()->arena}, all = groups, saved = groups;
    for (unsigned g = 0; g < 60; g++) {
        text_add(&groups, "%s%s", g ? "," : "", test_group(g));
        text_add(&all, "%s{'eq':['g%u','c2']}%s",
                 g % 20 ? ","
                 : g    ? ",{'all':["
                        : "{'all':[",
                 g, g % 20 == 19 ? "]}" : "");
        text_add(&saved, "%sg%u:c2", g ? "&" : "", g);
    }
    struct test_package package = {.groups = text_string(&groups)};
    const char *old = write_test_package("old.bem", package);
    package.constraints = with_double_quotes(text_of("{'not':{'all':[%s]}}", text_string(&all)));
    const cJSON *report = diff_of(old, write_test_package("new.bem", package));
    cr_assert_null(json_at(report, "error"), "%s", string_at(report, "error"));
    cr_expect_str_eq(string_at(report, "lost/0/selection"), text_string(&saved));
    cr_expect_str_eq(string_at(report, "lost/0/game_message"), "Unreachable option combination");
}

Test(diff_saved, appearances_and_options_do_not_carry_over_to_each_other)
{
    const char *appearances = case_path("sound/zstd-1.0.bem"),
               *options = case_path("sound/zstd-1.1.bem");
    const cJSON *upgrade = diff_of(appearances, options),
                *downgrade = diff_of(options, appearances);
    cr_expect_str_eq(string_at(upgrade, "lost/0/setting"), "appearance");
    cr_expect_null(json_at(upgrade, "lost/1"), "the default stays the default");
    cr_expect_str_eq(string_at(downgrade, "lost/0/game_message"), "Unknown option group");
}
