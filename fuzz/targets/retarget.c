/* `retarget`. The input is a profile and then lines of OLD=NEW, each ended by a NUL, and then the
 * package. What is written validates and has the old payloads, and an error writes nothing. */
#include "oracles/oracles.h"

#include "core/text.h"
#include "repair/retarget/retarget.h"

enum { MOST_MAPS = 8 };

/* NULL if `rest` has no NUL. */
static const char *take_text(modref_input *rest)
{
    const char *text = rest->data, *end = rest->size ? memchr(text, 0, (size_t)rest->size) : NULL;
    if (!end)
        return NULL;
    *rest = (modref_input){.data = end + 1, .size = rest->size - (size_t)(end + 1 - text)};
    return text;
}

static size_t read_maps(struct name_map maps[MOST_MAPS], struct arena *arena, const char *text)
{
    size_t count = 0;
    for (const char *equals; count < MOST_MAPS && (equals = strchr(text, '='));) {
        size_t length = strcspn(equals + 1, "\n");
        maps[count++] = (struct name_map){copy_text(arena, text, (size_t)(equals - text)),
                                          copy_text(arena, equals + 1, length)};
        text = equals + 1 + length;
        text += *text == '\n';
    }
    return count;
}

static bool read_profile(struct profile_set *profiles, struct arena *arena, const char *text)
{
    struct game_profile *profile = LIST_ADD(arena, profiles->profiles);
    const cJSON *json = json_parse(arena, text, strlen(text), &(struct json_fault){0});
    return profile && json && profile_read(profile, arena, json, "fuzz") &&
           profile_set_index(profiles, arena);
}

static void require_payloads_of(const modref_input *input, const struct draft *after)
{
    struct draft before;
    bool is_drafted = draft_read(&before, input->data, (size_t)input->size) == DRAFT_READ;
    for (uint32_t id = 0; is_drafted && id < before.payload_count; id++) {
        bool is_kept = false;
        for (uint32_t other = 0; other < after->payload_count; other++)
            is_kept |= bytes_equal(after->payloads[other], before.payloads[id].data,
                                   before.payloads[id].size);
        FUZZ_REQUIRE(is_kept);
    }
    draft_free(&before);
}

void fuzz_retarget(const uint8_t *data, size_t size)
{
    modref_input package = {.data = data, .size = size};
    const char *profile = take_text(&package), *decisions = take_text(&package);
    if (!decisions)
        return;
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct profile_set profiles = {.origin = "fuzz"};
    if (read_profile(&profiles, &job.arena, profile)) {
        struct folder folder = folder_make();
        struct name_map maps[MOST_MAPS];
        struct retarget_request request = {NULL, maps, read_maps(maps, &job.arena, decisions),
                                           folder_path(&folder, "new.bem")};
        bool is_mended = retarget_package(&job, &package, &profiles, &request) &&
                         job_verdict(&job) <= MODREF_WARN;
        struct trial written;
        struct bytes file = trial_of_output(&written, &folder, "new.bem", is_mended);
        if (written.drafted)
            require_payloads_of(&package, &written.draft);
        trial_end(&written);
        bytes_free(&file);
        folder_remove(&folder);
    }
    job_end(&job);
}
