/* spec/runtime.md 3.5: the proof over selections, against loading each selection in turn. */
#include "api/api.h"
#include "bem/packages.h"
#include "runtime/scenes.h"

enum { SEEDS = 60, GROUPS = 4, PARTS = 3, TEXTURES = 6, WARDROBE_GROUPS = 40 };

#define add(...) text_add(&maker->text, __VA_ARGS__)

struct maker {
    uint64_t random;
    struct text text;
    uint32_t choices[GROUPS];
    bool is_explicit, on_android;
    uint32_t rarity; /* of a fault in the profile */
};

static uint32_t pick(struct maker *maker, uint32_t bound)
{
    return random_below(&maker->random, bound);
}

static const char *comma(uint32_t index)
{
    return index ? "," : "";
}

/* `lowest` is 1 for a choice that is not the default. */
static const char *some_choice(struct maker *maker, uint32_t groups, uint32_t lowest)
{
    uint32_t group = pick(maker, groups);
    return text_of("{'eq':['g%u','c%u']}", group,
                   lowest + pick(maker, maker->choices[group] - lowest));
}

static const char *some_condition(struct maker *maker, uint32_t groups)
{
    const char *first = some_choice(maker, groups, 0), *second = some_choice(maker, groups, 0);
    uint32_t form = pick(maker, 4);
    return form == 0   ? first
           : form == 1 ? text_of("{'not':%s}", first)
                       : text_of("{'%s':[%s,%s]}", form == 2 ? "all" : "any", first, second);
}

static void add_head(struct maker *maker, const char *capabilities)
{
    add("{'schema':1,'package_id':'p','name':'P','author':'a','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'composable-options'%s%s],'target':{'platform':'windows-x64','profile_id':'p',"
        "'revision':'r','snapshot':'s',%s,'components':[",
        capabilities, maker->is_explicit ? ",'multi-resource-targets'" : "",
        maker->is_explicit
            ? "'kind':'character','id':'c','resources':[{'id':'r','name':'world','asset_path':"
              "'assets/world.prefab','platforms':['windows-x64','android-arm64'],'lod':0}]"
            : "'character_id':'c','world_resource':'world','ui_resource':'ui'");
    for (uint32_t c = 0; c < PARTS; c++) {
        add("%s{'id':%u,'mesh_name':'p%u_lod0','original_index_count':3,'bone_names':['A%u','B%u'],"
            "'materials':['M%u0','M%u1']",
            comma(c), c, c, c, c, c, c);
        if (maker->is_explicit)
            add(",'resource':'r','renderer_kind':'skinned','renderer_path':'Mesh_all/lod0/"
                "p%u_lod0'",
                c);
        add("}");
    }
    add("]},'textures':[");
    /* The last two have one original_name, and are the candidates of the slot. */
    for (uint32_t t = 0; t < TEXTURES; t++)
        add("%s{'width':4,'height':4,'mips':1,'format':4,'srgb':%s,'original_name':'T%u',"
            "'payload':4}",
            comma(t), pick(maker, 8) ? "true" : "false", MIN(t, TEXTURES - 2));
    add("],");
}

static void begin_mesh(struct maker *maker, uint32_t donor)
{
    add("{%s'vertex_count':3,'index_size':2,'streams':[{'stride':12,'payload':0},{'stride':8,"
        "'payload':1},{'stride':4,'payload':2}],'attributes':[[0,0,3,0,0],[4,0,2,1,0],[13,6,4,2,0]]"
        ","
        "'bones':[{'component':%u,'index':1,'name':'B%u'}],'draws':[",
        maker->is_explicit ? "'renderer_kind':'skinned'," : "", donor, donor);
}

static void add_draw(struct maker *maker, uint32_t donor, uint32_t slot, const char *textures,
                     const char *when)
{
    add("{'count':3,'indices':3,'material_component':%u,'material_slot':%u,'material_name':'M%u%u',"
        "'textures':[%s],'when':%s}",
        donor, slot, donor, slot, textures, when);
}

static const char *some_textures(struct maker *maker)
{
    uint32_t texture = pick(maker, TEXTURES - 2);
    return text_of("%u%s", texture, pick(maker, 2) ? ",{'slot':'s'}" : "");
}

static void add_meshes(struct maker *maker)
{
    add("'meshes':[");
    for (uint32_t m = 0; m < PARTS; m++) {
        add("%s", comma(m));
        begin_mesh(maker, pick(maker, PARTS));
        for (uint32_t d = 0, count = 1 + pick(maker, 3); d < count; d++) {
            uint32_t donor = pick(maker, PARTS), slot = pick(maker, 2);
            const char *textures = some_textures(maker);
            add("%s", comma(d));
            add_draw(maker, donor, slot, textures, d ? some_condition(maker, GROUPS) : "true");
        }
        add("]}");
    }
    add("],");
}

static void add_rules(struct maker *maker)
{
    add("'component_rules':[");
    for (uint32_t c = 0; c < PARTS; c++) {
        const char *replaced = some_condition(maker, GROUPS), *kept = some_condition(maker, GROUPS);
        uint32_t mesh = pick(maker, PARTS), slot = pick(maker, 2);
        add("%s{'target':%u,'candidates':[{'operation':'replace','mesh':%u,'when':%s},"
            "{'operation':'keep','when':{'all':[{'not':%s},%s]},'material_overrides':["
            "{'material_slot':%u,'material_name':'M%u%u','textures':[%s]}]},"
            "{'operation':'hide','when':{'not':{'any':[%s,%s]}}}]}",
            comma(c), c, mesh, replaced, replaced, kept, slot, c, slot, some_textures(maker),
            replaced, kept);
    }
    const char *first = some_condition(maker, GROUPS);
    add("],'texture_slots':[{'id':'s','candidates':[{'texture':%u,'when':%s},"
        "{'texture':%u,'when':{'not':%s}}]}]",
        TEXTURES - 2, first, TEXTURES - 1, first);
}

static void add_group(struct maker *maker, uint32_t group, uint32_t choices, const char *available)
{
    add("%s{'id':'g%u','name':'G','default':'c0','available_when':%s,'choices':[", comma(group),
        group, available);
    for (uint32_t c = 0; c < choices; c++)
        add("%s{'id':'c%u','name':'C'}", comma(c), c);
    add("]}");
}

static const char *finish_package(struct maker *maker)
{
    modref_input input = binary_package(5, with_double_quotes(text_string(&maker->text)),
                                        TRIANGLE_PAYLOADS, COUNT_OF(TRIANGLE_PAYLOADS));
    maker->text.length = 0;
    return write_bytes("package.bem", input.data, (size_t)input.size);
}

static const char *make_package(struct maker *maker)
{
    add_head(maker, ",'keep-material-textures','texture-slots'");
    add("'option_groups':[");
    for (uint32_t g = 0; g < GROUPS; g++) {
        maker->choices[g] = g ? 2 : 3;
        add_group(maker, g, maker->choices[g],
                  g && !pick(maker, 3) ? some_condition(maker, g) : "true");
    }
    const char *one = some_choice(maker, GROUPS, 1), *other = some_choice(maker, GROUPS, 0);
    add("],'selection_constraints':[{'not':{'all':[%s,%s]}}],", one, other);
    add_meshes(maker);
    add_rules(maker);
    add("}");
    return finish_package(maker);
}

static bool slips(struct maker *maker)
{
    return maker->rarity && !pick(maker, maker->rarity);
}

static void add_renderer(struct maker *maker, const char *path, uint32_t part, uint32_t lod)
{
    add("{'path':'%s','matrix':[1,0,0,0,0,1,0,0,0,0,1,0,%d,0,0,1],", path,
        !lod && !pick(maker, 2) && slips(maker));
    add("'bones':['A%u','%s%u'],", part, slips(maker) ? "Other" : "B", part);
    add("'mesh':{'name':'p%u_lod%u','submeshes':[3],'bones_per_vertex':%d,'bind_poses':["
        "[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1],[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]]},'materials':[",
        part, lod, slips(maker) ? 3 : 4);
    for (uint32_t slot = 0; slot < 2; slot++) {
        add("%s{'name':'%s%u%u','textures':[", comma(slot), slips(maker) ? "Other" : "M", part,
            slot);
        for (uint32_t t = 0; t < TEXTURES - 1; t++)
            add("%s{'property':'_BaseMap','name':'%s%u'}", comma(t), slips(maker) ? "X" : "T", t);
        add("]}");
    }
    add("]}");
}

/* Each part may have a shadow proxy, and a twin that makes the proxy's owner ambiguous. */
static void add_resource(struct maker *maker, const char *name, uint32_t lod)
{
    add("{'name':'%s','transforms':[],'renderers':[", name);
    for (uint32_t c = 0; c < PARTS; c++) {
        add("%s", comma(c));
        add_renderer(maker, text_of("Mesh_all/lod%u/p%u_lod%u", lod, c, lod), c, lod);
        if (!maker->rarity || pick(maker, 2))
            continue;
        add(",");
        add_renderer(maker,
                     text_of("Shadow_Proxy/SP_%s/p%u", maker->on_android ? "Mobile" : "Desktop", c),
                     c, lod);
        if ((lod || maker->is_explicit) && pick(maker, 2)) {
            add(",");
            add_renderer(maker, text_of("Mesh_all/lod%u/twin%u", lod, c), c, lod);
        }
    }
    add("]}");
}

static const char *make_profile(struct maker *maker)
{
    add("{'format':'modref-game-profile','version':1,'id':'c','resources':[");
    add_resource(maker, "world", maker->on_android && !maker->is_explicit);
    add(",");
    add_resource(maker, "ui", 0);
    add("]}");
    return write_json("profile.json", text_string(&maker->text));
}

/* A finding, whichever resources have it. NULL for those that only restate an outcome. */
static const char *identity_of(const struct finding *finding)
{
    enum rule_id rule = finding->rule;
    if (rule == RUNTIME_DELIVERY_COMMITTED || rule == RUNTIME_DELIVERY_FAILED ||
        rule == RUNTIME_WORLD_REFUSED)
        return NULL;
    const char *message = finding->shown.message, *resources = strstr(message, " (in ");
    return text_of("%s %s %.*s", finding->shown.rule, finding->shown.pointer,
                   (int)(resources ? (size_t)(resources - message) : strlen(message)), message);
}

static bool has_finding(const struct job *job, const char *identity)
{
    for (size_t i = 0; i < job->findings.count; i++) {
        const char *own = identity_of(&job->findings.items[i]);
        if (own && equal(own, identity))
            return true;
    }
    return false;
}

static modref_report *load_with(struct load_scene scene, const char *choices)
{
    modref_options options = DEFAULT_OPTIONS;
    options.selection[MODREF_SELECT_OPTIONS] = choices;
    modref_report *report = play_scene(scene, options);
    cr_assert_null(modref_report_error(report), "%s", modref_report_error(report));
    return report;
}

static const struct job *job_of(const modref_report *report)
{
    return &modref_report_part(report, 0)->job;
}

static const char *combination(const struct maker *maker, uint32_t number)
{
    struct text text = {.arena = &test_job()->arena};
    for (uint32_t g = 0; g < GROUPS; number /= maker->choices[g++])
        text_add(&text, "%sg%u:c%u", g ? "&" : "", g, number % maker->choices[g]);
    return text_string(&text);
}

struct tally {
    uint32_t sound, refused_by_default, refused_otherwise;
};

/* Each finding of the selection is one of the proof's, and each that the proof says it shows is
 * shown. Gives how many of those there are. */
static size_t compare(const struct job *proved, const struct job *tried, const char *choices,
                      bool is_default, uint64_t seed)
{
    for (size_t i = 0; i < tried->findings.count; i++) {
        const char *identity = identity_of(&tried->findings.items[i]);
        cr_assert(!identity || has_finding(proved, identity), "seed %" PRIu64 " misses %s in %s",
                  seed, identity, choices);
    }
    size_t shown = 0;
    for (size_t i = 0; i < proved->findings.count; i++) {
        const char *identity = identity_of(&proved->findings.items[i]);
        const char *selection = proved->findings.items[i].shown.selection;
        if (!(selection ? equal(selection, choices) : is_default))
            continue;
        cr_assert(!identity || has_finding(tried, identity), "seed %" PRIu64 ": %s lacks %s", seed,
                  choices, identity);
        shown++;
    }
    return shown;
}

static void check_seed(uint64_t seed, struct tally *tally)
{
    static const uint32_t rarities[] = {12, 25, 60};
    struct maker maker = {.random = seed,
                          .text = {.arena = &test_job()->arena},
                          .is_explicit = seed % 4 == 0,
                          .on_android = seed % 8 < 5,
                          .rarity = rarities[seed % 3]};
    struct load_scene scene = {.file = make_package(&maker),
                               .platform = maker.on_android ? "android-arm64" : NULL};
    scene.profile = make_profile(&maker);
    modref_report *proof = load_with(scene, NULL);
    const struct job *proved = job_of(proof);
    cr_assert(json_at(proved->result, "resources/0"), "%s", modref_report_json(proof));

    modref_verdict worst = MODREF_OK, by_default = MODREF_OK;
    size_t shown = 0;
    for (uint32_t number = 0; number < 3 << (GROUPS - 1); number++) {
        const char *choices = combination(&maker, number);
        modref_report *report = load_with(scene, choices);
        if (!finding_of(job_of(report), BEM_SELECTION_ILLEGAL)) {
            shown += compare(proved, job_of(report), choices, number == 0, seed);
            worst = MAX(worst, modref_report_verdict(report));
            by_default = number ? by_default : worst;
        }
        modref_report_free(report);
    }
    cr_assert_eq(shown, proved->findings.count, "seed %" PRIu64 " names an illegal selection",
                 seed);
    cr_assert_eq(modref_report_verdict(proof), worst, "seed %" PRIu64, seed);
    cr_assert_str_eq(string_at(proved->result, "outcome"),
                     worst == MODREF_FAIL ? "refused" : "loaded");
    tally->sound += worst != MODREF_FAIL;
    tally->refused_by_default += by_default == MODREF_FAIL;
    tally->refused_otherwise += by_default != MODREF_FAIL && worst == MODREF_FAIL;
    modref_report_free(proof);
}

Test(runtime_selections, the_proof_finds_what_loading_every_selection_finds)
{
    struct tally tally = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        check_seed(seed, &tally);
    cr_expect(tally.sound >= 5 && tally.refused_by_default >= 5 && tally.refused_otherwise >= 5,
              "%u, %u, %u", tally.sound, tally.refused_by_default, tally.refused_otherwise);
}

/* Each group adds one of two draws. One more draw, whose texture no material has, needs the last
 * choice of every group: one selection of 3^40. */
Test(runtime_selections, one_selection_among_forty_groups_is_found_with_little_work)
{
    struct maker *maker = &(struct maker){.text = {.arena = &test_job()->arena}};
    struct text all = {.arena = &test_job()->arena}, wanted = {.arena = &test_job()->arena};
    add_head(maker, "");
    add("'option_groups':[");
    for (uint32_t g = 0; g < WARDROBE_GROUPS; g++) {
        add_group(maker, g, 3, "true");
        text_add(&all, "%s{'eq':['g%u','c2']}", g == WARDROBE_GROUPS / 2 ? "]},{'all':[" : comma(g),
                 g);
        text_add(&wanted, "%sg%u:c2", g ? "&" : "", g);
    }
    add("],'component_rules':[{'target':0,'candidates':[{'operation':'replace','mesh':0}]},"
        "{'target':1,'candidates':[{'operation':'keep'}]},"
        "{'target':2,'candidates':[{'operation':'keep'}]}],'meshes':[");
    begin_mesh(maker, 0);
    add_draw(maker, 0, 0, "", "true");
    for (uint32_t d = 0; d < 2 * WARDROBE_GROUPS; d++) {
        add(",");
        add_draw(maker, 0, 0, "", text_of("{'eq':['g%u','c%u']}", d / 2, 1 + d % 2));
    }
    add(",");
    add_draw(maker, 0, 0, "0", text_of("{'all':[{'all':[%s]}]}", text_string(&all)));
    add("]}]}");
    struct load_scene scene = {.file = finish_package(maker)};
    scene.profile = edited_json(make_profile(maker),
                                "resources/0/renderers/0/materials/0/textures/0/name", "\"X\"");

    modref_options options = DEFAULT_OPTIONS;
    options.limits[MODREF_LIMIT_PROOF_WORK] = 1000000;
    modref_report *report = play_scene(scene, options);
    const modref_finding *finding = finding_of(job_of(report), RUNTIME_PIN_MISSING);
    cr_assert(finding && !modref_report_error(report), "%s", modref_report_json(report));
    cr_expect_str_eq(finding->selection, text_string(&wanted));
    modref_report_free(report);
}
