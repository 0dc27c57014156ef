#include "repair/command_text.h"
#include "repair/retarget/state.h"

static const struct {
    const char *name;
    enum rule_id rule; /* that the package breaks as it is */
    const char *otherwise;
} KINDS[] = {
    [ASK_MESH] = {"mesh", RUNTIME_MATCH_MISSING, NULL},
    [ASK_PATH] = {"path", RUNTIME_MATCH_PATH, ""},
    [ASK_BONE] = {"bone", RUNTIME_PALETTE_NAME, "; if it is gone, name the bone that was above it"},
    [ASK_MATERIAL] = {"material", RUNTIME_MATERIAL_NAME, ""},
    [ASK_TEXTURE] = {"texture", RUNTIME_PIN_MISSING, ""},
};

const char *mapped_name(struct retargeting *work, const char *name)
{
    uint32_t index = names_find(&work->maps, name);
    if (index == NONE)
        return NULL;
    work->used_maps[index] = true;
    return work->request->maps[index].new_name;
}

void note_change(struct retargeting *work, const char *kind, const struct target_part *part,
                 const char *format, ...)
{
    struct text message = {.arena = work->arena};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    cJSON *change = json_add_object(work->changes, NULL);
    json_add_string(change, "kind", kind);
    json_add_string(change, "part", part ? part->component->mesh_name : NULL);
    json_add_string(change, "message", text_string(&message));
}

void leave_unchecked(struct retargeting *work, struct place place, const char *advice,
                     const char *message)
{
    report(work->job, RUNTIME_UNDECIDED, place, "%s", message)->advice = advice;
}

static size_t likeness(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b), shorter = MIN(a_length, b_length);
    size_t head = 0, tail = 0;
    while (head < shorter && to_lower(a[head]) == to_lower(b[head]))
        head++;
    while (head + tail < shorter &&
           to_lower(a[a_length - 1 - tail]) == to_lower(b[b_length - 1 - tail]))
        tail++;
    return head + tail;
}

void offer(struct question *question, const char *name, unsigned rank)
{
    struct candidate *best = question->candidates;
    for (size_t i = 0; i < MOST_CANDIDATES && best[i].name; i++) {
        if (equal(best[i].name, name))
            return;
    }
    struct candidate next = {name, (size_t)rank * (PROFILE_MAX_TEXT + 1) +
                                       likeness(question->name, name) + 1};
    size_t at = 0;
    while (at < MOST_CANDIDATES && best[at].score >= next.score)
        at++;
    if (at < MOST_CANDIDATES) {
        memmove(&best[at + 1], &best[at], (MOST_CANDIDATES - 1 - at) * sizeof *best);
        best[at] = next;
    }
}

bool is_unasked(const struct retargeting *work, const struct question *question)
{
    return names_find(&work->asked, question->name) == NONE;
}

static const char *map_flag(struct arena *arena, const char *old_name, const char *new_name)
{
    const char *pair = format_string(arena, "%s=%s", old_name, new_name);
    return format_string(arena, "--map %s", command_word(arena, pair, "OLD=NEW"));
}

static const char *advice_on(struct arena *arena, const struct question *question)
{
    const char *name = question->name, *best = question->candidates[0].name;
    const char *otherwise = KINDS[question->kind].otherwise;
    if (!otherwise) {
        otherwise = format_string(arena,
                                  "; if the part is gone, %s drops it; if the profile merely "
                                  "leaves it out, %s keeps it",
                                  map_flag(arena, name, ""), map_flag(arena, name, name));
    }
    return format_string(arena, "say which %s takes its place, as in %s%s",
                         KINDS[question->kind].name, map_flag(arena, name, best ? best : "NEW"),
                         otherwise);
}

void ask(struct retargeting *work, const struct question *question, const struct target_part *part,
         struct place place, const char *problem)
{
    if (!names_add(&work->asked, question->name, 0))
        return;
    cJSON *json = json_add_object(work->questions, NULL);
    json_add_string(json, "kind", KINDS[question->kind].name);
    json_add_string(json, "part", part->component->mesh_name);
    json_add_string(json, "name", question->name);
    cJSON *candidates = json_add_array(json, "candidates");
    struct text listed = {.arena = work->arena};
    for (size_t i = 0; i < MOST_CANDIDATES && question->candidates[i].name; i++) {
        json_add_string(candidates, NULL, question->candidates[i].name);
        text_add(&listed, "%s%s", i ? ", " : "; candidates: ", question->candidates[i].name);
    }
    const char *advice = advice_on(&work->job->arena, question);
    modref_finding *finding =
        report(work->job, KINDS[question->kind].rule, place, "%s%s", problem, text_string(&listed));
    finding->advice = advice;
    finding->game_message = NULL;
}
