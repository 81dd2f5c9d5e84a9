/* Predicts the rate of `sum` for a list of ids. It reads the run's random-access rows, and never a
 * row of gather, so all of those are a fair test of it. ../README.md derives it. */
#pragma once

#include "report/model/model.h"

/* reuse.c: how often a list of ids misses a cache that keeps what was used last.
 *
 * The cache holds the lines of the last `window` ids, where the window is so long that those lines
 * just fill it. An access hits if its data was used within that window. For independent ids this is
 * Che's approximation. For a real list it needs only the gap from one use of a line to the next, so
 * it sees the order of the ids too. */

/* A user's ids; or, where `ids` is NULL, those that the benchmark draws with that skew. */
struct id_list {
    const uint32_t *ids;
    uint64_t count;
    uint64_t table_rows;
    double skew;
    bool is_sorted;
    bool is_warm; /* many lists like the user's went before it, and their rows are in the caches */
};

/* How the list comes back to the same aligned block of the table. A larger row is one block. */
struct reuse;
const struct reuse *reuse_of(struct id_list list, uint64_t row_bytes, uint64_t block_bytes);

/* The number of ids in a row that touch this many distinct blocks; all of them, if they touch
 * fewer. */
double reuse_window(const struct reuse *reuse, double blocks);
/* The share of the ids whose block was not used within the window before them. */
double reuse_missed(const struct reuse *reuse, double window);

/* tiers.c: what the model takes from a run */

/* A GPU has no L3. A CPU's TLB is left out. */
enum tier { TIER_L1, TIER_L2, TIER_L3, TIER_DRAM, TIER_TLB, TIERS };

struct tier_costs {
    const char *key, *name; /* l1, L1 */
    bool exists;
    double bytes;    /* what it holds of a table that all processors read */
    bool is_private; /* each SM or core has its own */
    /* The full device's time for a random read of 64 bytes, and of 128. */
    double half_ns, line_ns;
};

struct gather_model {
    struct tier_costs tiers[TIERS];
    bool on_gpu;
    uint32_t processors;
    struct by_size reads; /* of 64 bytes */
    double reach_bytes;   /* beyond which those slow down again */
    bool has_first_sum;   /* the kernel of release 0.2.0, which was no faster in L1 than `reads` */
    bool assumes_line_ns; /* the run has no reads of 128 bytes in DRAM */
    bool may_lack_dram;   /* the last cache may hold most of its largest table */
};

/* NULL if the run lacks something. *missing then says what, in words that follow "lacks". */
const struct gather_model *gather_model_of(const struct run *run, const char **missing);

/* predict.c */

struct gather_prediction {
    double gops_per_s;
    double share[TIERS];            /* of the rows, which each tier serves */
    double limit_gops_per_s[TIERS]; /* what each would allow alone */
    enum tier bound;
    double launch_us; /* for the whole list, with the start and the end of its launch */
};

/* For rows of no bytes, the rate and the time are NAN. */
struct gather_prediction gather_predict(const struct gather_model *model, struct id_list list,
                                        uint64_t row_bytes);

/* The model beside each measured row of `sum` whose ids were drawn. */
struct model_errors gather_check(const struct gather_model *model, const struct run *run);
