/* Scores a file of answers that were made without the runner. */
#ifndef CONFORM_ANSWERS_H
#define CONFORM_ANSWERS_H

#include "suite.h"

void judge_answers(const options *o, suite *s);

#endif
