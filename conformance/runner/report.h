/* What a run prints and writes. */
#ifndef CONFORM_REPORT_H
#define CONFORM_REPORT_H

#include "suite.h"

int exit_status(const suite *s);
void put_text_report(text *to, const options *o, const suite *s);
/* spec/schemas/conformance-report.schema.json */
void put_json_report(text *to, const options *o, const suite *s);
void put_junit_report(text *to, const suite *s);

#endif
