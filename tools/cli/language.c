#include "cli/language.h"

#include "core/job.h"
#include "language/translate.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#endif

static const char *asked;
static bool is_chinese;
static struct job translations;

/* zh, zh_CN.UTF-8, zh-Hans and the like. */
static bool names_language(const char *name, const char *code)
{
    return strcspn(name, "_-.@") == 2 && to_lower(name[0]) == code[0] &&
           to_lower(name[1]) == code[1];
}

static bool system_is_chinese(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (!locale || !*locale)
            continue;
        /* modref prints UTF-8, which a GBK terminal would garble. */
        const char *encoding = strchr(locale, '.');
        return names_language(locale, "zh") && (!encoding || to_lower(encoding[1]) == 'u');
    }
#ifdef _WIN32
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE;
#else
    return false;
#endif
}

/* How many arguments make a right --lang here. */
static int take_flag(char **arguments)
{
    bool is_attached = starts_with(arguments[0], "--lang=");
    const char *name = is_attached ? strchr(arguments[0], '=') + 1 : arguments[1];
    if ((!is_attached && !equal(arguments[0], "--lang")) || !name ||
        (!names_language(name, "zh") && !names_language(name, "en")))
        return 0;
    asked = names_language(name, "zh") ? "zh" : "en";
    return is_attached ? 1 : 2;
}

void language_start(int *argc, char **argv)
{
    int kept = MIN(*argc, 1);
    bool flags_ended = false;
    for (int i = 1; i < *argc;) {
        flags_ended |= equal(argv[i], "--");
        int taken = flags_ended ? 0 : take_flag(argv + i);
        if (!taken)
            argv[kept++] = argv[i++];
        i += taken;
    }
    argv[ *argc = kept] = NULL;
    is_chinese = asked ? equal(asked, "zh") : system_is_chinese();
    job_start(&translations, NULL, NULL);
}

const char *asked_language(void)
{
    return asked;
}

bool speaks_chinese(void)
{
    return is_chinese;
}

const char *tr(const char *english)
{
    return is_chinese ? to_chinese(&translations.arena, english) : english;
}
