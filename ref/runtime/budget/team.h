/* spec/upload.md 2.6: packages that are loaded together. */
#ifndef MODREF_RUNTIME_BUDGET_TEAM_H
#define MODREF_RUNTIME_BUDGET_TEAM_H

#include "runtime/budget/worst.h"

/* A budget has a view for each platform, numbered as they are, and this one: that of the platform
 * asked for, or of every resource as it is stored. */
enum { ASKED_VIEW = BEM_PLATFORM_COUNT, VIEW_COUNT };

/* Zeroed, a team is empty. */
struct team {
    struct team_total {
        uint64_t packages;
        struct tally chosen;
        uint64_t worst_bytes;
        bool worst_is_a_bound;
    } totals[VIEW_COUNT];
};

void team_add(struct team_total *total, const struct upload *chosen,
              const struct worst_upload *worst);

/* Adds the object "team" to a member's result. */
void describe_team(struct job *job, const struct team *team);

/* Reports to a member if the team can upload more than `limit`: in the selection that the job's
 * options name, or else in the worst. */
void check_upload_limit(struct job *job, const struct team *team, uint64_t limit);

#endif
