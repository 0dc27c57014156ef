/* spec/runtime.md 2.2 and 2.3: from enabled sections to the packages that take effect. */
#ifndef MODREF_RUNTIME_REGISTRY_H
#define MODREF_RUNTIME_REGISTRY_H

#include "runtime/ini.h"
#include "runtime/prediction.h"
#include "runtime/setup.h"

/* A resource that a package wants to change. */
struct claim {
    const char *name;
    const char *resource_id; /* NULL under a legacy target */
    const struct registered *package;
};

/* It holds no open file: like the game, a delivery reads the package again. */
struct registered {
    struct ini_mod setting; /* after fallbacks */
    bool admitted, is_legacy;
    const char *package_id, *target_id;
    LIST(struct claim) claims; /* under a legacy target: the world's, then the UI's */
    const char *conflict;      /* what it shares with which other section, or NULL */
};

/* 2.2. What is kept goes into `arena`, and `package` must not move. */
void registry_admit(struct registered *package, struct arena *arena, struct prediction *out,
                    const struct game_setup *setup, const struct ini_mod *setting);

/* 2.3: marks every party to a conflict. */
void registry_find_conflicts(struct registered *packages, size_t count, struct arena *arena);
/* Reports those among `packages` that are marked, and drops them. */
void registry_drop_conflicts(struct registered *packages, size_t count, struct prediction *out);

/* Later findings are about this package's file; NULL ends that. */
void findings_are_about(struct job *job, const struct registered *package);

#endif
