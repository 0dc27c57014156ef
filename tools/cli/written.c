#include "cli/written.h"

#include "cli/console.h"
#include "core/json.h"
#include "core/text.h"

void print_written(const cJSON *result)
{
    const char *output = cJSON_GetStringValue(json_get(result, "output"));
    const char *format = cJSON_GetStringValue(json_get(result, "format"));
    const cJSON *size = json_get(result, "size");
    if (!output) {
        say("nothing was written");
        return;
    }
    say("wrote %s%s%s%s%s", output, format ? ", BEM " : "", format ? format : "", size ? ", " : "",
        size ? size_text((uint64_t)size->valuedouble) : "");
}
