/* Runs, reduced to one reading for each point, so that a thousand fit in memory. It is all outside
 * the pool: a run can be loaded, added and released. */
#pragma once

#include "reference.h"

/* A point is compared by the first of these that it has. */
enum metric { METRIC_GOPS, METRIC_GB, METRIC_NS, METRIC_CYCLES, METRICS };
extern const char *const metric_columns[METRICS];

/* Of rows that repeat a point, the last in this order stands. */
enum state { STATE_ABSENT, STATE_SKIPPED, STATE_NOISY, STATE_OK, STATE_FAILED };

static inline bool is_measured(enum state state) {
    return state == STATE_OK || state == STATE_NOISY;
}

struct result {
    float value, spread_pct;
    enum state state;
};

struct matched_variant {
    char *benchmark, *name;
    size_t *points;
    size_t point_count;
};

struct matched_point {
    uint64_t key;
    size_t index;
    char *parameters;        /* for people: "bytes 1 GiB, item 64" */
    enum metric metric;      /* METRICS until some run has measured it */
    enum memory_level level; /* in the first run that has it */
};

struct member {
    char *folder;
    char *problem; /* why there is no run in the folder; NULL if there is one */
    char *device;  /* the card's name, or the CPU's */
    char *hostname, *uuid, *profile, *version;
    char *benchmarks;                /* those it has or was asked for, each between spaces */
    char *crashed;                   /* those that ended with an error, likewise */
    char *shortened;                 /* those with fewer rows than they wrote, likewise */
    char *disturbed, *ended, *noisy; /* as in condition.h; "" if all is well */
    struct result *readings;         /* by point; those past the count are absent */
    size_t reading_count;
};

struct comparison {
    struct member *members;
    size_t member_count;
    struct member *references; /* runs of sound cards, which are not judged themselves */
    size_t reference_count;
    struct matched_variant *variants;
    size_t variant_count;
    struct matched_point **points;
    size_t point_count;
    void *points_by_key;
};

void comparison_add(struct comparison *comparison, const struct run *run);
void comparison_add_reference(struct comparison *comparison, const struct run *run);
void comparison_add_no_result(struct comparison *comparison, const char *folder,
                              const char *problem);
void comparison_free(struct comparison *comparison);

struct result member_reading(const struct member *member, size_t point);
/* For a member's lists of benchmarks. */
bool lists_benchmark(const char *list, const char *benchmark);
/* A short name for each member, and no two alike. They are in the pool. */
const char **comparison_labels(const struct comparison *comparison);
