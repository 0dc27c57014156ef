/* Running `check` on the humanoid mods of corpora/. */
#ifndef MODREF_TESTS_CHECK_FIXTURES_H
#define MODREF_TESTS_CHECK_FIXTURES_H

#include "support/support.h"

/* "sound/mod", "cat-walk/motions/walk.xsm" and so on. */
const char *check_fixture(const char *relative);

/* Copies a file of a fixture into the scratch folder, and returns the copy's path. */
const char *copy_check_fixture(const char *relative, const char *to);

/* The report of `check --json ARGUMENTS...`, which must end with that status. */
#define checked(status, ...) check_report_of(status, run_modref("check", "--json", __VA_ARGS__))
cJSON *check_report_of(int status, struct outcome outcome);

/* A file of any case of corpora/cases/motion, and the arguments that check a lone actor's case. */
const char *case_file(const char *name, const char *file);
#define TRIAL(name)                                                                                \
    case_file(name, "actor.xac"), "--baseline", case_file(name, "baseline.xac"), "--motion",       \
        case_file(name, "motion.xsm")

/* The first finding of a rule in a report; the test fails if there is none. */
const cJSON *finding_in(const cJSON *report, const char *rule);

#define SOUND_BASELINE "--baseline", check_fixture("sound/baseline")
#define ONE_WALK "--motion", check_fixture("sound/motions/walk.xsm")

#endif
