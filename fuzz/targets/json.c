/* The strict JSON reader accepts what Jansson accepts, and reads the same values. */
#include "target.h"

#include "core/json.h"
#include "core/text.h"

/* Last, because its json_is_integer is a macro with the name of one of our functions. */
#include <jansson.h>

static bool same_value(const cJSON *ours, const json_t *theirs)
{
    if (cJSON_IsString(ours))
        return json_is_string(theirs) && equal(ours->valuestring, json_string_value(theirs));
    if (cJSON_IsNumber(ours))
        return json_is_real(theirs) && ours->valuedouble == json_real_value(theirs);
    if (cJSON_IsBool(ours))
        return cJSON_IsTrue(ours) ? json_is_true(theirs) : json_is_false(theirs);
    if (cJSON_IsNull(ours))
        return json_is_null(theirs);
    size_t count = 0;
    for (const cJSON *item = ours->child; item; item = item->next, count++) {
        if (!same_value(item, item->string ? json_object_get(theirs, item->string)
                                           : json_array_get(theirs, count)))
            return false;
    }
    if (cJSON_IsArray(ours))
        return json_is_array(theirs) && json_array_size(theirs) == count;
    return json_is_object(theirs) && json_object_size(theirs) == count;
}

static json_t *load_with_jansson(const char *text, size_t size)
{
    /* Jansson refuses a byte-order mark, and wrongly accepts a raw NUL after a number. */
    if (memchr(text, 0, size))
        return NULL;
    size_t mark = bom_length(text, size);
    return json_loadb(text + mark, size - mark,
                      JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
}

void fuzz_json(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct json_fault fault;
    const cJSON *ours = json_parse(&job.arena, (const char *)data, size, &fault);
    json_t *theirs = load_with_jansson((const char *)data, size);
    if (ours) {
        FUZZ_REQUIRE(same_value(ours, theirs));
    } else if (!job.failed) {
        FUZZ_REQUIRE(fault.kind != JSON_SOUND && *fault.message && fault.offset <= size);
        FUZZ_REQUIRE(!theirs || fault.kind == JSON_TOO_DEEP);
    }
    json_decref(theirs);
    job_end(&job);
}
