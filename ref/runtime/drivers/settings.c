#include "runtime/drivers/session.h"

#include "core/text.h"

enum { SLOWEST_SETTING = 250, FASTEST_SETTING = 4000 };

static const char *const START_WORDS[] = {"play", "1", "true", NULL};
static const char *const STOP_WORDS[] = {"stop", "0", "false", NULL};

/* Ends `text` at the separator, and gives what follows it; NULL if there is none. */
static char *cut_at(char *text, char separator)
{
    char *at = strchr(text, separator);
    if (at)
        *at++ = '\0';
    return at;
}

static void apply_word(struct driver_run *run, struct job *job, const char *word,
                       struct place place)
{
    const char *id = run->shown.id;
    if (word_index(word, START_WORDS) >= 0) {
        driver_control(run, MODREF_PLAY);
    } else if (equal(word, "pause")) {
        driver_control(run, MODREF_PAUSE);
        report(job, DRIVERS_INI_PAUSE, place,
               "%s:pause pauses here, as documented, but the game's current build stops the driver",
               id);
    } else {
        driver_control(run, MODREF_STOP);
        if (word_index(word, STOP_WORDS) < 0)
            report(job, DRIVERS_INI_ENTRY, place, "the unknown word \"%.40s\" stops driver %s",
                   word, id);
    }
}

static void apply_entry(struct player *player, struct job *job, char *entry, struct place place)
{
    char *word = cut_at(entry, ':');
    struct driver_run *run = player_find(player, entry);
    if (!word || !run) {
        report(job, DRIVERS_INI_ENTRY, place, "the entry for \"%.100s\" is ignored: %s", entry,
               run ? "it has no word" : "the package has no such driver");
        return;
    }
    const char *speed = cut_at(word, ':');
    apply_word(run, job, word, place);
    if (!speed)
        return;
    uint64_t per_mille;
    if (!*scan_decimal(speed, &per_mille) && per_mille >= SLOWEST_SETTING &&
        per_mille <= FASTEST_SETTING)
        driver_set_speed(run, (uint32_t)per_mille);
    else
        report(job, DRIVERS_INI_ENTRY, place, "the speed \"%.40s\" of driver %s is ignored", speed,
               entry);
}

void apply_driver_settings(struct player *player, struct job *job, const char *text,
                           struct place place)
{
    struct arena scratch = {.job = job};
    struct text copy = {.arena = &scratch};
    text_add(&copy, "%s", text);
    for (char *entry = copy.bytes, *next; entry; entry = next) {
        next = cut_at(entry, '&');
        if (*entry)
            apply_entry(player, job, entry, place);
    }
    arena_clear(&scratch);
}
