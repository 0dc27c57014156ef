/* Random option structures. Each roll stands in a statement of its own, so that a seed gives the
 * same package with every compiler. */
#include "model/draft.h"

#include <stdarg.h>

enum { CONDITION_DEPTH = 3, MANY_TEXTURES = 36 };

static PRINTF_LIKE(1, 2) cJSON *parse(const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    /* Written with ' for ", to be readable. */
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return cJSON_Parse(text);
}

static cJSON *append(const cJSON *owner, const char *list, cJSON *item)
{
    cJSON_AddItemToArray(loose_member(owner, list), item);
    return item;
}

static cJSON *negation(cJSON *operand)
{
    cJSON *condition = cJSON_CreateObject();
    loose_set(condition, "not", operand);
    return condition;
}

static cJSON *condition_below(struct dice *dice, const cJSON *groups, uint32_t count,
                              uint32_t depth)
{
    if (count == 0 || ONE_IN(dice, 20))
        return cJSON_CreateBool(!ONE_IN(dice, 3));
    uint32_t kind = depth ? roll(dice, 5) : 0;
    if (kind == 2)
        return negation(condition_below(dice, groups, count, depth - 1));
    const char *key = kind < 2 ? "eq" : kind == 3 ? "all" : "any";
    cJSON *condition = parse("{'%s':[]}", key);
    if (kind < 2) {
        const cJSON *group = loose_item(groups, roll(dice, count));
        const cJSON *choice = loose_any_item(dice, loose_member(group, "choices"));
        append(condition, key, cJSON_CreateString(loose_string(loose_member(group, "id"))));
        append(condition, key, cJSON_CreateString(loose_string(loose_member(choice, "id"))));
        return condition;
    }
    for (uint32_t left = 1 + roll(dice, 3); left > 0; left--)
        append(condition, key, condition_below(dice, groups, count, depth - 1));
    return condition;
}

cJSON *generate_condition(struct dice *dice, const cJSON *groups, uint32_t count)
{
    return condition_below(dice, groups, count, roll(dice, CONDITION_DEPTH));
}

static void narrow(cJSON *candidate, cJSON *condition)
{
    cJSON *before = cJSON_DetachItemFromObjectCaseSensitive(candidate, "when");
    if (before) {
        cJSON *both = parse("{'all':[]}");
        append(both, "all", before);
        append(both, "all", condition);
        condition = both;
    }
    loose_set(candidate, "when", condition);
}

cJSON *split_candidate(struct dice *dice, const cJSON *groups, cJSON *candidates)
{
    cJSON *first = loose_any_item(dice, candidates);
    if (!cJSON_IsObject(first))
        return NULL;
    cJSON *second = cJSON_Duplicate(first, true);
    cJSON *condition = generate_condition(dice, groups, loose_count(groups));
    narrow(second, negation(cJSON_Duplicate(condition, true)));
    narrow(first, condition);
    cJSON_AddItemToArray(candidates, second);
    return second;
}

struct generator {
    struct dice *dice;
    cJSON *manifest;
    const cJSON *groups;
    uint32_t minor, textures, slots, meshes;
};

static void set_condition(const struct generator *state, cJSON *owner, const char *key)
{
    loose_set(owner, key,
              generate_condition(state->dice, state->groups, loose_count(state->groups)));
}

static void add_group(const struct generator *state, uint32_t number)
{
    uint32_t choices = 1 + roll(state->dice, 3);
    cJSON *group = parse("{'id':'g%u','name':'G','default':'c%u','choices':[]}", number,
                         roll(state->dice, choices));
    for (uint32_t i = 0; i < choices; i++)
        append(group, "choices", parse("{'id':'c%u','name':'C'}", i));
    if (ONE_IN(state->dice, 2))
        set_condition(state, group, "available_when");
    append(state->manifest, "option_groups", group);
}

/* Candidates that cover each combination once, but for an occasional flaw. */
static void add_candidates(const struct generator *state, cJSON *owner)
{
    cJSON *candidates = cJSON_AddArrayToObject(owner, "candidates");
    cJSON_AddItemToArray(candidates, cJSON_CreateObject());
    for (uint32_t splits = roll(state->dice, 3); splits > 0; splits--)
        split_candidate(state->dice, state->groups, candidates);
    if (ONE_IN(state->dice, 10))
        set_condition(state, loose_any_item(state->dice, candidates), "when");
}

/* Textures 2n and 2n + 1 replace the same name, which is also that of slot n. */
static cJSON *texture_list(const struct generator *state, bool may_be_empty)
{
    cJSON *list = cJSON_CreateArray();
    for (uint32_t name = 0; name < state->textures / 2; name++) {
        if (ONE_IN(state->dice, state->textures == MANY_TEXTURES ? 20 : 2) &&
            (name || may_be_empty))
            continue;
        bool by_slot = name < state->slots && ONE_IN(state->dice, 2);
        cJSON_AddItemToArray(list, by_slot ? parse("{'slot':'s%u'}", name)
                                           : parse("%u", 2 * name + roll(state->dice, 2)));
    }
    return list;
}

static void add_slot(const struct generator *state, uint32_t number)
{
    cJSON *slot = append(state->manifest, "texture_slots", parse("{'id':'s%u'}", number));
    add_candidates(state, slot);
    EACH (candidate, slot, "candidates") {
        uint32_t pick = roll(state->dice, candidate->next ? 3 : 2);
        loose_set(candidate, "texture", pick == 2 ? parse("null") : parse("%u", 2 * number + pick));
    }
}

/* Payload ids come from a small range, so that some are shared. */
static void add_mesh(const struct generator *state)
{
    cJSON *mesh = parse("{'vertex_count':%u,'index_size':2,'streams':[{'stride':12,'payload':0},"
                        "{'stride':8,'payload':1},{'stride':4,'payload':2}],'attributes':"
                        "[[0,0,3,0,0],[4,0,2,1,0],[13,6,4,2,0]],'draws':[],"
                        "'bones':[{'component':0,'index':0,'name':'Root'}]}",
                        3 + roll(state->dice, 2));
    for (uint32_t draws = 1 + roll(state->dice, 4); draws > 0; draws--) {
        uint32_t size = roll(state->dice, 3);
        cJSON *draw = append(mesh, "draws",
                             parse("{'count':%u,'indices':%u,'material_component':0,"
                                   "'material_slot':0,'material_name':'M'}",
                                   3 + 3 * size, 3 + size));
        loose_set(draw, "textures", texture_list(state, true));
        if (draws > 1 || ONE_IN(state->dice, 8))
            set_condition(state, draw, "when");
    }
    append(state->manifest, "meshes", mesh);
}

static void add_component(const struct generator *state, uint32_t number)
{
    append(loose_member(state->manifest, "target"), "components",
           parse("{'id':%u,'mesh_name':'part%u','original_index_count':3,'bone_names':['Root'],"
                 "'materials':['M']}",
                 number, number));
    cJSON *rule = append(state->manifest, "component_rules", parse("{'target':%u}", number));
    add_candidates(state, rule);
    EACH (candidate, rule, "candidates") {
        static const char *const verbs[] = {"hide",    "keep",    "keep",
                                            "replace", "replace", "replace"};
        uint32_t verb = roll(state->dice, COUNT_OF(verbs));
        cJSON_AddStringToObject(candidate, "operation", verbs[verb]);
        if (verb > 2)
            cJSON_AddNumberToObject(candidate, "mesh", roll(state->dice, state->meshes));
        if (verb == 2) {
            cJSON *overrides = parse("[{'material_slot':0,'material_name':'M'}]");
            loose_set(overrides->child, "textures", texture_list(state, false));
            loose_set(candidate, "material_overrides", overrides);
        }
    }
}

static void add_parameter(const struct generator *state, uint32_t number)
{
    cJSON *parameter =
        append(state->manifest, "parameters",
               parse("{'id':'p%u','name':'P','min':0,'max':100,'step':5,'neutral':50,"
                     "'default':65}",
                     number));
    set_condition(state, parameter, "available_when");
    for (uint32_t mesh = 0; mesh < state->meshes; mesh++) {
        if (ONE_IN(state->dice, 2))
            continue;
        uint32_t count = roll(state->dice, 3);
        append(state->manifest, "mesh_deformations",
               parse("{'mesh':%u,'parameter':'p%u','frames':[{'value':0,'payload':%u,'count':%u,"
                     "'encoding':'sparse-position-f32'},{'value':50,'neutral':true},{'value':100,"
                     "'payload':8,'count':2,'encoding':'sparse-position-f32'}]}",
                     mesh, number, 6 + count, count));
    }
}

static cJSON *empty_manifest(uint32_t minor)
{
    return parse(
        "{'schema':1,'package_id':'random','name':'Random','author':'modref','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'composable-options','keep-material-textures'%s%s],'target':{'platform':"
        "'windows-x64','profile_id':'p','revision':'r','snapshot':'s','character_id':'c',"
        "'world_resource':'w','ui_resource':'u','components':[]},'option_groups':[],"
        "'selection_constraints':[],'component_rules':[],'meshes':[],'textures':[],"
        "'texture_slots':[]%s}",
        minor >= 2 ? ",'texture-slots'" : "",
        minor >= 3 ? ",'body-parameters','mesh-position-deltas'" : "",
        minor >= 3 ? ",'parameters':[],'mesh_deformations':[]" : "");
}

void generate_package(struct draft *draft, struct dice *dice)
{
    struct generator state = {.dice = dice, .minor = 1 + roll(dice, 3)};
    state.manifest = empty_manifest(state.minor);
    state.groups = loose_member(state.manifest, "option_groups");
    state.textures = state.minor == 1 && ONE_IN(dice, 3) ? MANY_TEXTURES : 6;
    state.slots = state.minor >= 2 ? roll(dice, 3) : 0;
    state.meshes = 1 + roll(dice, 3);
    for (uint32_t i = 0, count = 1 + roll(dice, 5); i < count; i++)
        add_group(&state, i);
    for (uint32_t left = roll(dice, 4) / 2; left > 0; left--) {
        append(state.manifest, "selection_constraints",
               negation(generate_condition(dice, state.groups, loose_count(state.groups))));
    }
    for (uint32_t i = 0; i < state.textures; i++) {
        uint32_t size = roll(dice, 3);
        append(state.manifest, "textures",
               parse("{'width':%u,'height':1,'mips':1,'format':4,'srgb':true,"
                     "'original_name':'T%u','payload':%u}",
                     1 + 4 * size, i / 2, 9 + size));
    }
    for (uint32_t i = 0; i < state.slots; i++)
        add_slot(&state, i);
    for (uint32_t i = 0; i < state.meshes; i++)
        add_mesh(&state);
    for (uint32_t i = 0, count = 1 + roll(dice, 3); i < count; i++)
        add_component(&state, i);
    for (uint32_t i = 0; state.minor >= 3 && i < 2; i++)
        add_parameter(&state, i);

    *draft = (struct draft){.minor = state.minor, .manifest = state.manifest, .payload_count = 12};
    for (uint32_t i = 0; i < draft->payload_count; i++)
        bytes_resize(&draft->payloads[i], 1);
    repair_payloads(draft);
}
