/* Makes packages that are sound or have one fault, with the generator and the mutator of fuzz/. */
#include "explore/explorer.h"

#include <stdlib.h>

enum { MOST_NEIGHBOURS = 2 };

const char *const container_names[CONTAINER_COUNT] = {"binary", "zip", "bundle"};
const char *const role_names[ROLE_COUNT] = {"validator", "loader"};

typedef enum { WIDEN_SOUND, WIDEN_FAULTY, EDIT_ANYWHERE, EDIT_FIELD, EDIT_PAYLOAD, DAMAGE } method;

static bool read_pooled(explorer *job, struct draft *draft)
{
    struct bytes kept = job->pool[roll(&job->mutator.dice, MIN(job->pooled, POOL_SIZE))];
    bool is_read = draft_read(draft, kept.data, kept.size) == DRAFT_READ;
    if (!is_read)
        draft_free(draft);
    return is_read;
}

/* Gives the case that it came from, if any. Where the method has no case, it becomes another. */
static const struct seed *choose_start(explorer *job, method *how, struct draft *draft)
{
    const exploration *run = job->run;
    struct dice *dice = &job->mutator.dice;
    if (*how == WIDEN_FAULTY || *how == EDIT_FIELD || *how == EDIT_PAYLOAD) {
        const seed_groups *from = *how == WIDEN_FAULTY ? &run->faulty_seeds
                                  : *how == EDIT_FIELD ? &run->field_seeds
                                                       : &run->payload_seeds;
        const struct seed *seed = read_seed(run, from, dice, draft);
        if (seed)
            return seed;
        *how = EDIT_ANYWHERE;
    }
    uint32_t source = roll(dice, 16);
    if (source < 8 && job->pooled && read_pooled(job, draft))
        return NULL;
    const struct seed *seed = source < 15 ? read_seed(run, &run->sound_seeds, dice, draft) : NULL;
    if (!seed)
        generate_package(draft, dice);
    return seed;
}

void keep_in_pool(explorer *job, const specimen *sample)
{
    struct bytes *place = &job->pool[job->pooled++ % POOL_SIZE];
    bytes_free(place);
    *place = draft_write(&sample->draft);
}

/* An item of a saved string, such as the choice in "coat:long", becomes a near miss. */
static void put_near_miss(struct dice *dice, text *to, const char *saved)
{
    size_t start = roll(dice, strlen(saved));
    while (start > 0 && !strchr(":&", saved[start - 1]))
        start--;
    text item = {0};
    text_add(&item, saved + start, strcspn(saved + start, ":&"));
    struct bytes near = near_miss(dice, item.data);
    text_add(to, saved, start);
    text_put(to, (const char *)near.data);
    text_put(to, saved + start + item.size);
    bytes_free(&near);
    free(item.data);
}

/* A shell or a command line would change some strings on their way. */
static bool can_be_passed(const explorer *job, const char *value)
{
    for (; job->other.protocol->level == 1 && *value; value++)
        if (*value < '!' || *value > '~' || strchr("\"%", *value))
            return false;
    return true;
}

static cJSON *compose_selection(explorer *job, const cJSON *manifest, bool may_miss)
{
    static const char *const parts[] = {"appearance", "options", "parameters", "resource",
                                        "platform"};
    struct dice *dice = &job->mutator.dice;
    struct bytes lines = {0};
    compose_request(dice, &lines, manifest);
    cJSON *selection = allocated(cJSON_CreateObject());
    char *line = (char *)lines.data;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *end = line + strcspn(line, "\n"), *next = end + (*end != '\0');
        *end = '\0';
        text value = {0};
        if (*line && may_miss && ONE_IN(dice, 2))
            put_near_miss(dice, &value, line);
        else
            text_put(&value, line);
        add_unless_empty(selection, parts[i], can_be_passed(job, value.data) ? value.data : NULL);
        free(value.data);
        line = next;
    }
    bytes_free(&lines);
    return selection;
}

static bool have_equal_payloads(const struct draft *a, const struct draft *b)
{
    for (uint32_t i = 0; i < a->payload_count; i++)
        if (!bytes_equal(a->payloads[i], b->payloads[i].data, b->payloads[i].size))
            return false;
    return true;
}

static void choose_question(explorer *job, specimen *sample, const cJSON *seed, bool same_payloads)
{
    struct dice *dice = &job->mutator.dice;
    const cJSON *request = member(member(member(seed, "profiles"), "loader"), "request");
    sample->selection = request && ONE_IN(dice, 2)
                            ? cJSON_Duplicate(member(request, "selection"), true)
                            : compose_selection(job, sample->draft.manifest, sample->is_widened);
    /* The suite's tolerance holds for the suite's coordinates, not for any that an edit makes. */
    if (same_payloads && job->other.protocol->level == 2)
        sample->vertices = cJSON_Duplicate(member(request, "vertices"), true);
}

static container choose_container(const exploration *run, struct dice *dice, role asked)
{
    static const container shares[] = {IN_BINARY, IN_BINARY, IN_BINARY, IN_BINARY, IN_BINARY,
                                       IN_BINARY, IN_BINARY, IN_ZIP,    IN_ZIP,    IN_BUNDLE};
    for (;;) {
        container chosen = ONE_OF(dice, shares);
        /* A loader only refuses a bundle, so it gets few. */
        if (run->containers[chosen] &&
            (chosen != IN_BUNDLE || asked != AS_LOADER || ONE_IN(dice, 8)))
            return chosen;
    }
}

void generate_specimen(explorer *job, specimen *sample)
{
    static const method shares[] = {WIDEN_SOUND,  WIDEN_SOUND,  WIDEN_SOUND,   WIDEN_FAULTY,
                                    WIDEN_FAULTY, WIDEN_FAULTY, EDIT_ANYWHERE, EDIT_ANYWHERE,
                                    EDIT_FIELD,   EDIT_FIELD,   EDIT_FIELD,    EDIT_FIELD,
                                    EDIT_FIELD,   EDIT_PAYLOAD, EDIT_PAYLOAD,  DAMAGE};
    const exploration *run = job->run;
    struct dice *dice = &job->mutator.dice;
    *sample = (specimen){0};
    sample->role = !run->roles[AS_VALIDATOR] || (run->roles[AS_LOADER] && ONE_IN(dice, 3))
                       ? AS_LOADER
                       : AS_VALIDATOR;
    sample->container = choose_container(run, dice, sample->role);
    if (sample->container == IN_BUNDLE) {
        sample->before = roll(dice, MOST_NEIGHBOURS + 1);
        sample->after = roll(dice, MOST_NEIGHBOURS + 1);
    }
    method how = ONE_OF(dice, shares);
    struct draft start;
    bool is_as_in_suite = false;
    const struct seed *seed = choose_start(job, &how, &start);
    if (how == EDIT_PAYLOAD && ONE_IN(dice, 4))
        enlarge_buffer(dice, &start);
    else if ((how == EDIT_FIELD || how == EDIT_PAYLOAD) && ONE_IN(dice, 4))
        widen_draft(dice, &start);
    else
        is_as_in_suite = true;
    draft_copy(&sample->draft, &start);

    sample->is_widened = how == WIDEN_SOUND;
    if (how == WIDEN_SOUND || how == WIDEN_FAULTY)
        widen_draft(dice, &sample->draft);
    else if (how == EDIT_ANYWHERE || how == DAMAGE)
        sample->is_damaged = how == DAMAGE || !edit_draft(&job->mutator, &sample->draft);
    else
        edit_at_aim(&job->mutator, &sample->draft, seed->group);
    sample->damage.state = roll(dice, UINT32_MAX);
    describe_edit(sample, &start);
    if (sample->role == AS_LOADER)
        choose_question(job, sample, seed ? seed->entry : NULL,
                        is_as_in_suite && have_equal_payloads(&start, &sample->draft));
    draft_free(&start);
}

static struct bytes bundle_bytes(const exploration *run, const specimen *sample)
{
    struct bytes members[2 * MOST_NEIGHBOURS + 1] = {{0}};
    uint32_t count = sample->before + 1 + sample->after;
    for (uint32_t i = 0; i < count; i++) {
        struct draft neighbour;
        draft_copy(&neighbour, &run->plain);
        const char id[] = {'n', '.', (char)('a' + i), '\0'};
        loose_set(neighbour.manifest, "package_id", cJSON_CreateString(id));
        members[i] = draft_write(i == sample->before ? &sample->draft : &neighbour);
        draft_free(&neighbour);
    }
    struct bytes file = write_bundle(members, count);
    for (uint32_t i = 0; i < count; i++)
        bytes_free(&members[i]);
    return file;
}

struct bytes specimen_bytes(const exploration *run, const specimen *sample)
{
    struct bytes file = sample->container == IN_BINARY ? draft_write(&sample->draft)
                        : sample->container == IN_ZIP  ? write_model_zip(&sample->draft)
                                                       : bundle_bytes(run, sample);
    if (!sample->is_damaged || !file.data)
        return file;
    struct mutator damaging = {.target = "", .dice = sample->damage};
    if (sample->container == IN_BINARY) {
        edit_container(&damaging.dice, &file);
        return file;
    }
    struct bytes damaged = mutate_archive(&damaging, file);
    bytes_free(&file);
    return damaged;
}

const char *specimen_suffix(const specimen *sample)
{
    return sample->container == IN_BINARY ? "bem" : "zip";
}

cJSON *specimen_request(const specimen *sample, const char *path)
{
    cJSON *request = new_request("explore", role_names[sample->role], path);
    if (sample->selection && sample->selection->child)
        set_member(request, "selection", cJSON_Duplicate(sample->selection, true));
    if (sample->vertices)
        set_member(request, "vertices", cJSON_Duplicate(sample->vertices, true));
    return request;
}

void copy_specimen(specimen *copy, const specimen *sample)
{
    *copy = *sample;
    draft_copy(&copy->draft, &sample->draft);
    copy->selection = cJSON_Duplicate(sample->selection, true);
    copy->vertices = cJSON_Duplicate(sample->vertices, true);
}

void free_specimen(specimen *sample)
{
    draft_free(&sample->draft);
    cJSON_Delete(sample->selection);
    cJSON_Delete(sample->vertices);
}
