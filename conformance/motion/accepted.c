/* The file of accepted findings (spec/motion.md 5.5), beside an actor that has lost a morph. */
#include "builder/scratch.h"
#include "trials.h"

#include <string.h>

static void add_accepted(const char *name, const char *verdict, const char *rule, const char *entry)
{
    trial t = walking_trial(1);
    t.baseline.morph = "blink";
    t.baseline.morph_shift = (vec3){0, 1, 0};
    draft *c = begin_trial(text_format("accepted/%s", name), verdict, rule, &t);
    case_steps(c, "file modref-accepted.json; json {accepted_version:1, accepted:[%s]}%s", entry,
               strcmp(verdict, "ok") ? "" : "; notes");
    case_end(c);
}

GENERATOR(accepted_findings)
{
    const char *lost = "{rule:motion.morphs-lost, slot:torso, up_to:1}";
    add_accepted("at-its-figure", "ok", "accepted", lost);
    add_accepted("grown", "warn", "morphs-lost", "{rule:motion.morphs-lost, up_to:0.999}");
    add_accepted("other-slot", "warn", "morphs-lost",
                 "{rule:motion.morphs-lost, slot:head, up_to:1}");
    add_accepted("mended", "ok", "accepted.unused",
                 text_format("%s {rule:motion.layers, up_to:9}", lost));
}
