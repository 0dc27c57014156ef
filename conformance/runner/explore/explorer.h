/* What the parts of --explore share. */
#ifndef CONFORM_EXPLORER_H
#define CONFORM_EXPLORER_H

#include "ask.h"
#include "mutator/mutator.h"
#include "suite.h"

typedef enum { IN_BINARY, IN_ZIP, IN_BUNDLE, CONTAINER_COUNT } container;
typedef enum { AS_VALIDATOR, AS_LOADER, ROLE_COUNT } role;

extern const char *const container_names[CONTAINER_COUNT], *const role_names[ROLE_COUNT];

/* A generated package, in the form that can be shrunk, and the question to ask about it. */
typedef struct {
    struct draft draft;
    container container;
    unsigned before, after; /* Sound members around it in a bundle */
    bool is_damaged;        /* The container is edited once written, by these dice */
    struct dice damage;
    role role;
    cJSON *selection, *vertices;    /* For a loader; either may be NULL */
    uint32_t edit_kind, edit_place; /* Hashes, to tell new edits from those tried before */
    bool is_widened;                /* Its edits were meant to leave it sound */
} specimen;

typedef struct {
    text rule, symptom, expected, got, diagnostics;
} disagreement;

typedef struct {
    disagreement first;
    size_t count, size;
    text file, reproduce;
} finding;

/* Cases to start from, in groups that are each chosen as often as any other. */
typedef struct {
    struct seed {
        uint32_t group;
        const cJSON *entry;
    } * items;
    size_t count, *starts, group_count; /* One more start ends the last group */
} seed_groups;

enum { SEEN_SIZE = 1 << 16, MOST_FINDINGS = 500, POOL_SIZE = 256 };

/* One for a run. What changes is guarded by lock_jobs. */
typedef struct {
    const options *options;
    protocol reference;
    suite suite;
    seed_groups sound_seeds, faulty_seeds;  /* By topic */
    seed_groups field_seeds, payload_seeds; /* Sound, by aim */
    struct draft plain;                     /* The first sound case */
    bool roles[ROLE_COUNT], containers[CONTAINER_COUNT];
    cJSON *open_rules; /* Objects of a rule and where the suite scores neither answer */
    double deadline;

    size_t generated, compared, sound;
    uint16_t seen[SEEN_SIZE];
    finding findings[MOST_FINDINGS];
    size_t finding_count;
    bool stop;
} exploration;

/* One for each job. */
typedef struct {
    exploration *run;
    implementation reference, other;
    struct mutator mutator;
    struct bytes pool[POOL_SIZE]; /* Widened packages that proved sound */
    size_t pooled;
} explorer;

/* seeds.c */
void collect_seeds(exploration *run);
void free_seeds(exploration *run);
/* Reads one of those cases. NULL if there is none, or if it cannot be taken apart. */
const struct seed *read_seed(const exploration *run, const seed_groups *from, struct dice *dice,
                             struct draft *draft);
bool is_open_rule(const exploration *run, const specimen *sample, const char *rule);

/* specimen.c */
void generate_specimen(explorer *job, specimen *sample);
void keep_in_pool(explorer *job, const specimen *sample);
/* No bytes if the container cannot hold it. */
struct bytes specimen_bytes(const exploration *run, const specimen *sample);
const char *specimen_suffix(const specimen *sample);
cJSON *specimen_request(const specimen *sample, const char *path);
void copy_specimen(specimen *copy, const specimen *sample);
void free_specimen(specimen *sample);

/* novelty.c */
void describe_edit(specimen *sample, const struct draft *before);
/* How often the like of it has been asked. With `counts`, this time is added. */
unsigned familiarity(exploration *run, const specimen *sample, const char *rule, bool counts);

/* compare.c */
/* Writes the specimen, and gives the reference's reply. Its kind is CANNOT_JUDGE wherever another
 * answer would be right too. */
reply ask_reference(explorer *job, const specimen *sample);
const char *rule_of(const reply *wanted);
/* Asks the implementation. True, and how, if it differs from what the reference replied. */
bool disagrees(explorer *job, const specimen *sample, const reply *wanted, disagreement *found);
bool is_same_kind(const disagreement *a, const disagreement *b);
void free_disagreement(disagreement *found);

/* shrink.c: both end as the smallest that still disagrees in the same way. */
void shrink(explorer *job, specimen *sample, disagreement *found);

/* findings.c */
void clear_old_findings(const options *o);
/* Counts it; if it is the first of its kind, shrinks and saves it. */
void record_finding(explorer *job, specimen *sample, disagreement *found);
void report_exploration(const exploration *run);
void free_findings(exploration *run);

#endif
