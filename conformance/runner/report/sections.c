#include "report/sections.h"

#include "text.h"

/* Rules with their sections, then sections with their titles. */
static const char *const pairs[][2] = {
#include "sections.inc"
};

static const char *look_up(const char *key)
{
    for (size_t i = 0; *key && i < sizeof pairs / sizeof *pairs; i++)
        if (same(pairs[i][0], key))
            return pairs[i][1];
    return "";
}

const char *section_of_rule(const char *rule)
{
    return look_up(rule);
}

const char *title_of_section(const char *section)
{
    return look_up(section);
}
