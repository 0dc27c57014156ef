/* add_translations of translate.h. */
#include "core/json_write.h"
#include "core/names.h"
#include "language/translate.h"

static const char *const PROSE_MEMBERS[] = {"advice",  "effect",  "error",    "failure",
                                            "meaning", "message", "symptoms", "unavailable",
                                            "why",     "what",    NULL};

/* NOLINTNEXTLINE(misc-no-recursion): as deep as a report */
static void add_members(struct names *seen, cJSON *pairs, const cJSON *json, const char *key,
                        bool is_in_log)
{
    /* The messages of a log are the game's. */
    if (is_in_log && equal(key, "message"))
        return;
    is_in_log |= equal(key, "log");
    if (cJSON_IsString(json) && word_index(key, PROSE_MEMBERS) >= 0 &&
        names_add(seen, json->valuestring, 0)) {
        cJSON *pair = json_add_array(pairs, NULL);
        json_add_string(pair, NULL, json->valuestring);
        json_add_string(pair, NULL, to_chinese(seen->arena, json->valuestring));
    }
    const cJSON *member;
    cJSON_ArrayForEach (member, json)
        add_members(seen, pairs, member, member->string ? member->string : key, is_in_log);
}

void add_translations(struct arena *arena, cJSON *pairs, const cJSON *report)
{
    add_members(&(struct names){.arena = arena}, pairs, report, "", false);
}
