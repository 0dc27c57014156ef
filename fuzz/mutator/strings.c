/* Strings that a careless comparison takes for each other. */
#include "mutator/mutator.h"

#include <ctype.h>

static void swap_case(uint8_t *letter)
{
    if (*letter < 0x80 && isalpha(*letter))
        *letter ^= 0x20;
}

struct bytes near_miss(struct dice *dice, const char *text)
{
    /* The last two are a full-width digit and a combining accent. */
    static const char *const endings[] = {"x", "0", "_", " ", "\n", "\xef\xbc\x91", "\xcc\x81"};
    static const char *const starts[] = {"x", "0", " "};
    size_t length = strlen(text);
    uint32_t kind = length ? roll(dice, 10) : 0;
    const char *start = kind == 3 ? ONE_OF(dice, starts) : "";
    const char *ending = kind < 3 ? ONE_OF(dice, endings) : "";
    struct bytes near = {0};
    bytes_add(&near, start, strlen(start));
    bytes_add(&near, text + (kind == 4), length - (kind == 4 || kind == 5 || kind == 6));
    bytes_add(&near, ending, strlen(ending));
    if (kind == 7)
        swap_case(&near.data[roll(dice, length)]);
    for (size_t i = 0; kind > 7 && i < length; i++)
        swap_case(&near.data[i]);
    return near;
}

void rename_everywhere(cJSON *json, const char *old_name, const char *new_name)
{
    if (cJSON_IsString(json) && strcmp(json->valuestring, old_name) == 0)
        cJSON_SetValuestring(json, new_name);
    for (cJSON *child = json->child; child; child = child->next)
        rename_everywhere(child, old_name, new_name);
}
