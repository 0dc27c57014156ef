/* Selection strings. The input is a request of up to five lines (appearance, options, parameters,
 * resource, platform), a NUL and a package. */
#include "oracles/oracles.h"

void fuzz_bem_selection(const uint8_t *data, size_t size)
{
    const uint8_t *end = memchr(data, 0, size);
    if (!end)
        return;
    struct bytes parts[MODREF_SELECT_PLATFORM + 1] = {0};
    const char *request[COUNT_OF(parts)];
    const char *line = (const char *)data;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        size_t length = strcspn(line, "\n");
        bytes_add(&parts[i], line, length);
        request[i] = (const char *)parts[i].data;
        line += length + (line[length] != '\0');
    }
    struct trial trial;
    trial_start(&trial, end + 1, size - (size_t)(end + 1 - data));
    require_request_is_served(&trial, request);
    trial_end(&trial);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        bytes_free(&parts[i]);
}
