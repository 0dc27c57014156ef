/* Asks both about a specimen, and compares what the suite would score. */
#include "command.h"
#include "explore/explorer.h"
#include "files.h"
#include "match.h"

#include <stdlib.h>

/* Ten times the suite's, since an edit may have made the ticks less round. */
static const double POSITION_TOLERANCE = 1e-5;

static text path_of(const explorer *job, const specimen *sample)
{
    text path = {0};
    text_printf(&path, "%s/package-%u.%s", os_temporary_folder(), job->other.job,
                specimen_suffix(sample));
    return path;
}

static bool write_specimen(const explorer *job, const specimen *sample)
{
    struct bytes file = specimen_bytes(job->run, sample);
    bool has_bytes = file.data;
    text path = path_of(job, sample);
    if (has_bytes)
        write_file(path.data, file.data, file.size);
    bytes_free(&file);
    free(path.data);
    return has_bytes;
}

static reply ask_about(const explorer *job, implementation *asked, const specimen *sample)
{
    text path = path_of(job, sample);
    cJSON *request = specimen_request(sample, path.data);
    const protocol *how = job->other.protocol;
    bool can_ask = how->level == 2 || !command_needs(how->command, request);
    reply given = can_ask ? ask(asked, request) : (reply){.kind = CANNOT_JUDGE};
    cJSON_Delete(request);
    free(path.data);
    return given;
}

const char *rule_of(const reply *wanted)
{
    const char *rule = cJSON_GetStringValue(cJSON_GetArrayItem(member(wanted->answer, "rules"), 0));
    return rule ? rule : "sound";
}

static bool is_scored(const explorer *job, const specimen *sample, const reply *wanted)
{
    const cJSON *rule;
    cJSON_ArrayForEach (rule, member(wanted->answer, "rules"))
        if (wanted->kind == ACCEPTS || is_open_rule(job->run, sample, loose_string(rule)))
            return false;
    return true;
}

static bool is_in_scope(const options *o, const specimen *sample, const reply *wanted)
{
    if (!o->max_version)
        return true;
    /* Damage, or the keys of a ZIP's manifest, can raise the version. */
    long highest = version_rank(o->max_version);
    return version_rank("1.0") + (long)sample->draft.minor <= highest &&
           version_rank(string_member(member(wanted->answer, "result"), "format")) <= highest;
}

reply ask_reference(explorer *job, const specimen *sample)
{
    if (!write_specimen(job, sample))
        return (reply){.kind = CANNOT_JUDGE};
    reply wanted = ask_about(job, &job->reference, sample);
    if (has_decided(&wanted) &&
        (!is_scored(job, sample, &wanted) || !is_in_scope(job->run->options, sample, &wanted)))
        wanted.kind = CANNOT_JUDGE;
    return wanted;
}

/* A loader may also refuse a fault that lies outside its selection. */
static bool is_sound_throughout(explorer *job, const specimen *sample)
{
    specimen whole = *sample;
    whole.role = AS_VALIDATOR;
    whole.selection = whole.vertices = NULL;
    reply validated = ask_about(job, &job->reference, &whole);
    bool is_sound = same(string_member(validated.answer, "verdict"), "ok");
    free_reply(&validated);
    return is_sound;
}

/* The bytes of a deformed stream depend on rounding, which bem.md 9.4 leaves free. */
static void drop_deformed_digests(cJSON *result, const cJSON *manifest, bool all)
{
    EACH(component, result, "components")
    {
        uint32_t number = loose_number(component, "mesh");
        bool is_deformed = all;
        EACH(channel, manifest, "mesh_deformations")
        is_deformed |= loose_number(channel, "mesh") == number;
        EACH(attribute, loose_item(loose_member(manifest, "meshes"), number), "attributes")
        {
            cJSON *stream =
                loose_item(loose_member(component, "streams"), loose_u32(loose_item(attribute, 3)));
            if (is_deformed && loose_u32(loose_item(attribute, 0)) == 0)
                cJSON_DeleteItemFromObjectCaseSensitive(stream, "sha256");
        }
    }
}

static bool results_agree(const explorer *job, const specimen *sample, const reply *wanted,
                          const reply *given, disagreement *found)
{
    static const char *const not_a_loaders[] = {"format", "container", "package_id"};
    cJSON *result = cJSON_Duplicate(member(wanted->answer, "result"), true);
    for (size_t i = 0; i < COUNT_OF(not_a_loaders); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(result, not_a_loaders[i]);
    drop_deformed_digests(result, sample->draft.manifest, sample->is_damaged);
    comparison how = {sample->vertices ? POSITION_TOLERANCE : 0,
                      true,
                      job->run->options->lacks,
                      &found->expected,
                      &found->got,
                      &found->symptom};
    bool agree = result_matches(&how, result, member(given->answer, "result"));
    cJSON_Delete(result);
    return agree;
}

/* Keys that are the package's own ids would make a group of each. */
static void cut_own_ids(text *symptom)
{
    static const char *const maps[] = {".effective.", ".parameters.", ".texture_slots."};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        char *map = strstr(symptom->data, maps[i]);
        if (map)
            symptom->data[symptom->size = (size_t)(map - symptom->data) + strlen(maps[i]) - 1] = 0;
    }
}

bool disagrees(explorer *job, const specimen *sample, const reply *wanted, disagreement *found)
{
    *found = (disagreement){0};
    text_put(&found->rule, rule_of(wanted));
    text_put(&found->expected, text_of(&wanted->got));
    if (!has_decided(wanted)) {
        text_printf(&found->symptom, "%s of the reference", symptom_of(wanted->kind));
        text_put(&found->diagnostics, text_of(&wanted->diagnostics));
        return true;
    }
    write_specimen(job, sample);
    reply given = ask_about(job, &job->other, sample);
    text_put(&found->got, text_of(&given.got));
    text_put(&found->diagnostics, text_of(&given.diagnostics));
    bool loads = sample->role == AS_LOADER && wanted->kind == ACCEPTS;
    bool differs = given.kind != wanted->kind;
    if (differs && loads && given.kind == REJECTS && !is_sound_throughout(job, sample)) {
        differs = false;
    } else if (differs) {
        text_put(&found->symptom, symptom_of(given.kind));
        /* Its own rule, where it names one, tells its false alarms apart. */
        if (given.kind == REJECTS && cJSON_GetArraySize(member(given.answer, "rules"))) {
            text_put(&found->symptom, " as ");
            text_put_printable(&found->symptom, rule_of(&given), 60);
        }
    } else if (loads && given.answer && !results_agree(job, sample, wanted, &given, found)) {
        cut_own_ids(&found->symptom);
        differs = true;
    }
    free_reply(&given);
    if (!differs)
        free_disagreement(found);
    return differs;
}

bool is_same_kind(const disagreement *a, const disagreement *b)
{
    return same(a->rule.data, b->rule.data) && same(a->symptom.data, b->symptom.data);
}

void free_disagreement(disagreement *found)
{
    free(found->rule.data);
    free(found->symptom.data);
    free(found->expected.data);
    free(found->got.data);
    free(found->diagnostics.data);
    *found = (disagreement){0};
}
