/* The public report is a job that outlives its operation. */
#ifndef MODREF_API_REPORT_H
#define MODREF_API_REPORT_H

#include "core/job.h"

struct modref_report {
    struct job job;
    const struct bem_decoded *decoded;   /* only after modref_decode */
    const struct typed_selection *typed; /* the same, for modref/mesh.h */
};

/* NULL if there is no memory even for that. */
modref_report *report_new(const modref_options *options, const char *label);
/* Removes any output that was not committed, and gives the report. */
modref_report *report_finish(modref_report *report);

#endif
