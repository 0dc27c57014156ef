/* The option proof on seeded wardrobes: groups that hang on each other, and exclusions. */
#include "bem/packages.h"

#include "api/api.h"

#include <stdlib.h>

enum { MOST = 64, MOST_PAIRS = 640, WORN = 1 };

struct pick {
    uint32_t group, choice;
};

struct pair {
    struct pick a, b;
};

enum dependence { ON_WORN, UNLESS_DEFAULT, ON_EITHER, DEPENDENCES };

/* Every group's default is choice 0. The one mesh has a draw that is always true, and one for each
 * pair of `draws`. A second candidate of its rule is true with `overlap`. */
struct wardrobe {
    uint32_t group_count, arity, exclusion_count, draw_count;
    uint32_t parents[MOST]; /* an earlier group, or NONE */
    enum dependence dependence;
    struct pair exclusions[MOST_PAIRS], draws[MOST], overlap;
};

static struct pair random_pair(const struct wardrobe *wardrobe, uint64_t *seed)
{
    uint32_t count = wardrobe->group_count, first = random_below(seed, count);
    uint32_t second = (first + 1 + random_below(seed, count - 1)) % count;
    return (struct pair){{first, 1 + random_below(seed, wardrobe->arity - 1)},
                         {second, 1 + random_below(seed, wardrobe->arity - 1)}};
}

/* The groups are dealt at random into chains of one length. */
static void deal(struct wardrobe *wardrobe, uint32_t chain_length, uint64_t seed)
{
    uint32_t chains = wardrobe->group_count / chain_length, last[MOST], length[MOST] = {0};
    for (uint32_t g = 0; g < wardrobe->group_count; g++) {
        uint32_t chain = random_below(&seed, chains);
        while (length[chain] == chain_length)
            chain = (chain + 1) % chains;
        wardrobe->parents[g] = length[chain]++ ? last[chain] : NONE;
        last[chain] = g;
    }
    for (uint32_t i = 0; i < wardrobe->exclusion_count; i++)
        wardrobe->exclusions[i] = random_pair(wardrobe, &seed);
    for (uint32_t i = 0; i < wardrobe->draw_count; i++)
        wardrobe->draws[i] = random_pair(wardrobe, &seed);
    wardrobe->overlap = wardrobe->exclusions[0];
}

static const char *is(uint32_t group, uint32_t choice)
{
    return text_of("{\"eq\":[\"g%u\",\"c%u\"]}", group, choice);
}

static const char *both(struct pair pair)
{
    return text_of("{\"all\":[%s,%s]}", is(pair.a.group, pair.a.choice),
                   is(pair.b.group, pair.b.choice));
}

static void add_group(struct text *text, const struct wardrobe *wardrobe, uint32_t g)
{
    uint32_t parent = wardrobe->parents[g];
    text_add(text, "%s{\"id\":\"g%u\",\"name\":\"G\",\"default\":\"c0\",\"choices\":[",
             g ? "," : "", g);
    for (uint32_t c = 0; c < wardrobe->arity; c++)
        text_add(text, "%s{\"id\":\"c%u\",\"name\":\"C\"}", c ? "," : "", c);
    text_add(text, "],\"available_when\":%s}",
             parent == NONE                    ? "true"
             : wardrobe->dependence == ON_WORN ? is(parent, WORN)
             : wardrobe->dependence == UNLESS_DEFAULT
                 ? text_of("{\"not\":%s}", is(parent, 0))
                 : text_of("{\"any\":[%s,%s]}", is(parent, 0), is(parent, WORN)));
}

static const char *manifest_of(const struct wardrobe *wardrobe)
{
    struct text rest = {.arena = &test_job()->arena}, draws = rest;
    text_add(&rest, "\"textures\":[],\"option_groups\":[");
    for (uint32_t g = 0; g < wardrobe->group_count; g++)
        add_group(&rest, wardrobe, g);
    text_add(&rest, "],\"selection_constraints\":[");
    for (uint32_t i = 0; i < wardrobe->exclusion_count; i++)
        text_add(&rest, "%s{\"not\":%s}", i ? "," : "", both(wardrobe->exclusions[i]));
    text_add(&rest,
             "],\"component_rules\":[{\"target\":0,\"candidates\":[{\"operation\":\"replace\","
             "\"mesh\":0},{\"operation\":\"hide\",\"when\":%s}]}]",
             both(wardrobe->overlap));
    for (uint32_t i = 0; i < wardrobe->draw_count; i++)
        text_add(&draws,
                 ",{\"count\":3,\"indices\":3,\"material_component\":0,\"material_slot\":0,"
                 "\"material_name\":\"M\",\"textures\":[],\"when\":%s}",
                 both(wardrobe->draws[i]));
    const char *manifest = triangle_manifest(",\"composable-options\"", rest.bytes);
    const char *end = strstr(manifest, "[0]}");
    return text_of("%.*s[]}%s%s", (int)(end - manifest), manifest, text_string(&draws), end + 4);
}

static modref_input package_of(const struct wardrobe *wardrobe)
{
    return binary_package(1, manifest_of(wardrobe), TRIANGLE_PAYLOADS, 4);
}

struct outfit {
    bool is_legal, is_distinct, overlaps;
    uint32_t draws;
};

static bool has_pair(const uint32_t *effective, struct pair pair)
{
    return effective[pair.a.group] == pair.a.choice && effective[pair.b.group] == pair.b.choice;
}

/* bem.md 6.9, for one combination. */
static struct outfit wear(const struct wardrobe *wardrobe, const uint32_t *saved)
{
    struct outfit outfit = {true, true, false, 1};
    uint32_t effective[MOST];
    for (uint32_t g = 0; g < wardrobe->group_count; g++) {
        uint32_t parent = wardrobe->parents[g];
        bool available = parent == NONE || effective[parent] == WORN ||
                         (wardrobe->dependence == UNLESS_DEFAULT && effective[parent] != 0) ||
                         (wardrobe->dependence == ON_EITHER && effective[parent] == 0);
        effective[g] = available ? saved[g] : NONE;
        outfit.is_distinct &= available || saved[g] == 0;
    }
    for (uint32_t i = 0; i < wardrobe->exclusion_count; i++)
        outfit.is_legal &= !has_pair(effective, wardrobe->exclusions[i]);
    for (uint32_t i = 0; i < wardrobe->draw_count; i++)
        outfit.draws += has_pair(effective, wardrobe->draws[i]);
    outfit.overlaps = has_pair(effective, wardrobe->overlap);
    return outfit;
}

static struct outfit wear_named(const struct wardrobe *wardrobe, const char *options)
{
    uint32_t saved[MOST] = {0};
    for (uint32_t g = 0; g < wardrobe->group_count; g++) {
        options = strchr(options, ':') + 1;
        saved[g] = (uint32_t)strtoul(options + 1, NULL, 10);
    }
    return wear(wardrobe, saved);
}

struct survey {
    uint64_t legal, distinct, draws;
    bool overlaps;
};

static struct survey try_all(const struct wardrobe *wardrobe)
{
    struct survey survey = {0};
    uint32_t saved[MOST + 1] = {0};
    while (!saved[wardrobe->group_count]) {
        struct outfit outfit = wear(wardrobe, saved);
        survey.legal += outfit.is_legal;
        survey.distinct += outfit.is_legal && outfit.is_distinct;
        survey.draws = MAX(survey.draws, outfit.is_legal ? outfit.draws : 0);
        survey.overlaps |= outfit.is_legal && outfit.overlaps;
        for (uint32_t g = 0; ++saved[g] == wardrobe->arity; g++)
            saved[g] = 0;
    }
    return survey;
}

/* Gives whether it is exact. */
static bool compare(const cJSON *report, const char *mark, uint64_t stated, uint64_t truth)
{
    bool exact = cJSON_IsTrue(json_at(report, mark));
    cr_assert(exact ? stated == truth : stated >= truth, "%s: %" PRIu64 ", not %" PRIu64, mark,
              stated, truth);
    return exact;
}

static bool compare_figures(const cJSON *report, const struct wardrobe *wardrobe,
                            struct survey survey)
{
    uint64_t legal = strtoull(string_at(report, "proof/legal_combinations"), NULL, 10);
    uint64_t distinct = strtoull(string_at(report, "proof/distinct_combinations"), NULL, 10);
    bool exact = compare(report, "proof/legal_exact", legal, survey.legal);
    exact &= compare(report, "proof/distinct_exact", distinct, survey.distinct);
    if (!compare(report, "proof/worst/draws/exact",
                 (uint64_t)number_at(report, "proof/worst/draws/value"), survey.draws))
        return false;
    struct outfit worst = wear_named(wardrobe, string_at(report, "proof/worst/draws/options"));
    cr_assert(worst.is_legal && worst.draws == survey.draws);
    return exact;
}

Test(bem_wardrobes, agree_with_brute_force_whatever_the_limit_on_work)
{
    unsigned failing = 0, inexact = 0, unjudged = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        struct wardrobe wardrobe = {16, 2, 24, 16, .dependence = seed % DEPENDENCES};
        deal(&wardrobe, 1U << seed % 4, seed);
        if (seed > 8)
            wardrobe.overlap = wardrobe.draws[0];
        struct survey survey = try_all(&wardrobe);
        modref_input input = package_of(&wardrobe);
        modref_options options = DEFAULT_OPTIONS;
        for (uint64_t work = 10000000; work > 1000; work /= 3) {
            options.limits[MODREF_LIMIT_PROOF_WORK] = work;
            cJSON *report = json_of(modref_validate(&input, &options));
            if (work < 1000000 && equal(string_at(report, "verdict"), "unjudged")) {
                unjudged++;
                continue;
            }
            cr_assert_str_eq(string_at(report, "verdict"), survey.overlaps ? "fail" : "ok");
            if (survey.overlaps) {
                struct outfit named =
                    wear_named(&wardrobe, string_at(report, "findings/0/options"));
                cr_assert(named.is_legal && named.overlaps);
                failing++;
            } else if (!compare_figures(report, &wardrobe, survey)) {
                cr_assert_lt(work, 10000000);
                inexact++;
            }
        }
    }
    cr_assert(failing && inexact && unjudged);
}

Test(bem_wardrobes, of_64_groups_in_any_order_need_little_of_the_limit_on_work)
{
    modref_options options = DEFAULT_OPTIONS;
    options.limits[MODREF_LIMIT_PROOF_WORK] /= 50;
    for (uint32_t length = 1; length <= MOST; length *= 2) {
        for (enum dependence dependence = 0; dependence < DEPENDENCES; dependence++) {
            struct wardrobe wardrobe = {MOST, 3, MOST, 8, .dependence = dependence};
            deal(&wardrobe, length, length + dependence);
            modref_input input = package_of(&wardrobe);
            cJSON *report = json_of(modref_validate(&input, &options));
            cr_assert_str_eq(string_at(report, "verdict"), "ok", "chains of %u", length);
        }
    }
}

Test(bem_wardrobes, whose_count_is_out_of_reach_are_judged_alike_by_every_command)
{
    struct wardrobe wardrobe = {MOST, 4, MOST_PAIRS, .draw_count = 8};
    deal(&wardrobe, 2, 1);
    const char *project = write_project("project", manifest_of(&wardrobe), TRIANGLE_PAYLOADS, 4);
    const char *packed = scratch_path("packed.bem"), *bundle = scratch_path("bundle.zip");
    modref_options options = DEFAULT_OPTIONS;
    options.limits[MODREF_LIMIT_PROOF_WORK] = 2000000;
    cJSON *reports[5];
    reports[0] = json_of(modref_pack(project, packed, MODREF_BINARY, &options));
    reports[1] = json_of(modref_validate(&(modref_input){.path = packed}, &options));
    reports[2] = json_of(modref_bundle(&packed, 1, bundle, &options));
    reports[3] = json_of(modref_validate(&(modref_input){.path = bundle}, &options));
    reports[4] =
        json_of(modref_unpack(&(modref_input){.path = packed}, scratch_path("u"), &options));
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        cr_assert_str_eq(string_at(reports[i], "verdict"), "ok");
    cr_assert(cJSON_IsFalse(json_at(reports[1], "proof/legal_exact")));
}
