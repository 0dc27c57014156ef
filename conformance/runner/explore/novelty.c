/* A slow implementation can be asked only now and then. It should get the package that is least
 * like those it has had: another rule, another kind of edit, another place in a list. */
#include "explore/explorer.h"

#include <strings.h>

/* A rule and kind of edit that was never asked matters more than a new place for a known one. */
enum { PLACE_WEIGHT = 2 };

/* FNV-1a. */
static uint32_t mix(uint32_t hash, uint32_t value)
{
    return (hash ^ value) * 16777619U;
}

static uint32_t mix_text(uint32_t hash, const char *string)
{
    for (; string && *string; string++)
        hash = mix(hash, (unsigned char)*string);
    return mix(hash, 0);
}

static uint32_t string_relation(const char *old, const char *edited)
{
    size_t before = strlen(old), after = strlen(edited);
    if (strncmp(old, edited, MIN(before, after)) == 0)
        return before < after ? 1 : 2;
    return strcasecmp(old, edited) == 0 ? 3 : 4;
}

static uint32_t number_relation(double old, double edited)
{
    return edited < 0 ? 5 : edited - old >= 256 ? 6 : edited > old ? 7 : 8;
}

/* Follows the first difference. False if there is none. */
static bool describe_difference(specimen *sample, const cJSON *old, const cJSON *edited)
{
    if (!old || !edited || old->type != edited->type) {
        sample->edit_kind = !old ? 9 : !edited ? 10 : 11;
        return true;
    }
    if (!old->child && !edited->child) {
        if (cJSON_Compare(old, edited, true))
            return false;
        sample->edit_kind = cJSON_IsString(old)
                                ? string_relation(old->valuestring, edited->valuestring)
                                : number_relation(old->valuedouble, edited->valuedouble);
        return true;
    }
    for (const cJSON *a = old->child, *b = edited->child; a || b; a = a->next, b = b->next) {
        if (!describe_difference(sample, a, b) && a && b)
            continue;
        const char *key = (b ? b : a)->string;
        uint32_t position = (b != edited->child) + 2U * (b && b->next);
        /* The innermost key belongs to the kind. */
        if (key && sample->edit_kind < 16)
            sample->edit_kind = mix_text(sample->edit_kind, key) | 16;
        sample->edit_place =
            key ? mix_text(sample->edit_place, key) : mix(sample->edit_place, position);
        return true;
    }
    return false;
}

static void describe_payload_edit(specimen *sample, const struct draft *before)
{
    for (uint32_t i = 0; i < before->payload_count; i++) {
        struct bytes old = before->payloads[i], edited = sample->draft.payloads[i];
        size_t at = 0;
        while (at < old.size && at < edited.size && old.data[at] == edited.data[at])
            at++;
        if (at == old.size && at == edited.size)
            continue;
        sample->edit_kind = mix(12, (at > UINT16_MAX) + 2U * (old.size != edited.size));
        sample->edit_place = mix(mix(1, i), (uint32_t)(4 * at / (old.size + 1)));
        return;
    }
}

void describe_edit(specimen *sample, const struct draft *before)
{
    if (!describe_difference(sample, before->manifest, sample->draft.manifest))
        describe_payload_edit(sample, before);
    sample->edit_place =
        mix(sample->edit_place, loose_count(member(before->manifest, "meshes")) > 1);
}

unsigned familiarity(exploration *run, const specimen *sample, const char *rule, bool counts)
{
    uint32_t kind = mix(mix_text(2166136261U, rule), sample->edit_kind);
    uint32_t place = mix(mix(mix(kind, sample->edit_place), sample->role), sample->container);
    uint16_t *kinds = &run->seen[(kind ^ kind >> 16) % SEEN_SIZE];
    uint16_t *places = &run->seen[(place ^ place >> 16) % SEEN_SIZE];
    if (counts) {
        *kinds = (uint16_t)MIN(*kinds + 1, UINT16_MAX);
        *places = (uint16_t)MIN(*places + 1, UINT16_MAX);
    }
    return *kinds + PLACE_WEIGHT * (unsigned)*places;
}
