/* A suite of five cases whose files are the scripts that "implement" them, and the runner on it. */
#ifndef TESTS_CONFORMANCE_SUITE_FIXTURE_H
#define TESTS_CONFORMANCE_SUITE_FIXTURE_H

#include "support/schema.h"

#include <string.h>

#define CASES "it's $(a) \"suite\""
#define conform(...) run_program(built_path("modref-conform"), "--cases", CASES, __VA_ARGS__)
#define PRINTS(outcome, text) cr_expect(strstr((outcome).out, text), "%s", (outcome).out)

/* good, bad and odd exit 0, 2 and 1; waived needs skip_validation; actor is of X4. */
void write_suite(void);

#endif
