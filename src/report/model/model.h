/* The levels of a latency curve, and the model that predicts rates from them. */
#pragma once

#include "report/figures/figures.h"

/* The levels of a memory hierarchy: the plateaus of a latency curve, and their names. */

/* One of the two latencies may be NAN, throughout a curve. */
struct latency_point {
    uint64_t bytes;
    double latency_cycles, latency_ns;
    bool is_refined; /* such points crowd at a step, so they only sharpen a plateau's end */
    bool is_noisy;   /* it makes no level */
};

/* One that is taken from rows is sorted by size. */
struct latency_curve {
    const struct latency_point *points;
    size_t count;
};

struct level {
    uint64_t first_bytes; /* the smallest size on the plateau */
    uint64_t last_bytes;  /* the largest */
    double latency_cycles, latency_ns;
    bool has_end; /* false if the curve ends on the plateau, so that its size is unknown */
    /* The rest is set by levels_name. */
    const char *key;       /* for findings: l1, l2, l2_far, l3, dram; NULL if the data cannot say */
    const char *name;      /* for people: "L1", "far L2", "DRAM"; else as "level 4" */
    uint64_t stated_bytes; /* the size that CUDA or hwloc states, or 0 */
};

/* What it holds; NAN if that is unknown. */
static inline double level_bytes(const struct level *level) {
    return level->has_end ? (double)level->last_bytes : NAN;
}

enum { MOST_LEVELS = 8 };

/* Fastest first. */
struct levels {
    struct level level[MOST_LEVELS];
    size_t count;
};

/* The cache sizes that CUDA or hwloc state; 0 where they state none. */
struct stated_caches {
    bool is_gpu;
    uint64_t l1_bytes, l2_bytes, l3_bytes;
};

/* From the data alone. The points may be in any order, and sizes may repeat. */
struct levels levels_find(struct latency_curve all);
/* levels_find ends with this: it moves each level's end to where the refined points put it. */
void levels_sharpen(struct levels *levels, struct latency_curve all);
/* On a CPU, plateaus that would share a name become one level. */
void levels_name(struct levels *levels, const struct stated_caches *stated);
/* NULL if no level has that key. */
const struct level *level_by_key(const struct levels *levels, const char *key);
/* The last cache before DRAM; NULL if the curve does not show both. A far L2 does not count: when
 * every SM reads everywhere, both halves fill with copies of the same lines. */
const struct level *last_cache_of(const struct levels *levels);

/* The `global`, `random` rows of the stride that has most; without such columns, every row. */
struct rows latency_rows_among(struct rows rows);
/* From those of the table's measured rows. `table` may be NULL. */
struct latency_curve latency_curve_of(const struct table *table);
/* The same among these rows, whatever their variant. */
struct latency_curve latency_curve_in(struct rows rows);
/* Found and named. The count is 0 for a run without a latency curve. */
struct levels levels_of_run(const struct run *run);

/* A latency curve that is cleaned for finding plateaus: one sample a size, no spikes or dips, and
 * a fit that never falls. Latencies are logarithms here, so a difference is a ratio. */

/* Latencies closer than 15% belong to one level. */
static const double SAME_LEVEL = 0.1398;

struct curve_sample {
    double doublings; /* log2 of bytes; first, so that by_number sorts samples */
    uint64_t bytes;
    double measured, fitted;
    double ns_per_cycle;
};

struct curve {
    struct latency_curve all;     /* the points that it was given */
    struct curve_sample *samples; /* by size */
    size_t count;
    double *scratch; /* room for a number a sample */
    bool in_cycles;
    double noise; /* about one standard deviation */
    double band;  /* the range of latency that a plateau stays within */
};

/* Noisy and refined points are left out. */
struct curve curve_fitted_to(struct latency_curve all);

/* In the curve's unit, as a logarithm; NAN if the point has none. */
double latency_of_point(const struct curve *curve, const struct latency_point *point);
/* The first sample whose fit is at or above `latency`; the count if there is none. */
size_t first_reaching(const struct curve *curve, double latency);
/* The size at which the fit passes `latency`. */
double doublings_at(const struct curve *curve, double latency);

/* Where `levels` and `plot` get a curve: a file, standard input or a run folder. A fault ends the
 * program. */

struct curve_source {
    const struct table *table;
    const struct run *run; /* NULL for a file */
};

#define CURVE_BENCHMARK "latency"
#define COLUMNS_OPTION                                                                             \
    {                                                                                              \
        "columns", "SIZE:UNIT,LATENCY:UNIT",                                                       \
            "reads another tool's table by its columns, such as 3:KiB,5:cycles"                    \
    }

bool is_folder(const char *path);
/* `columns` is the value of --columns, or NULL. */
struct curve_source curve_source_at(const char *path, const char *columns);
/* From a file that was read already. */
struct curve_source curve_source_in(const char *path, const char *text, size_t length,
                                    const char *columns);
/* They are named only if the source is a run, which states what its device is. */
struct levels levels_of_source(struct curve_source source);

/* Predicts the rates of `stored`, `recompute` and `partial` from a run's latency, random-access
 * and compute-only rows. It never reads a row that it predicts. docs/recompute.md derives it. */

struct model;

struct workload {
    uint64_t dataset_bytes, cache_bytes, depth, rounds;
    uint64_t in_flight; /* chains; 0 for full occupancy */
};

/* Rates closer than the model's usual error are a tie. */
#define TIE_RATIO 1.05

#define HEADLINE_WORKLOAD ((struct workload){GIB, 256 * MIB, 8, 1, 0})

enum bound { BOUND_DRAM, BOUND_CACHE, BOUND_COMPUTE, BOUND_LATENCY };

/* What a prediction takes beyond the measured points. */
enum extrapolation {
    BEYOND_DATASET = 1,
    BEYOND_CACHE = 2,
    BEYOND_DEPTH = 4,
    BEYOND_ROUNDS = 8,
    BEYOND_IN_FLIGHT = 16,
};

struct prediction {
    double stored_gops_per_s, recompute_gops_per_s;
    double slowdown; /* stored over recompute: below 1, recompute wins */
    enum bound bound;
    unsigned extrapolated; /* a set of enum extrapolation */
    /* Recompute stays under three limits, each in G words/s. */
    double memory_gops_per_s;  /* reads / depth */
    double compute_gops_per_s; /* the ceiling, less the time that the arithmetic stands idle */
    double latency_gops_per_s; /* chains / word_ns */
    /* What they come from. */
    double reads_gops_per_s;   /* random 64-byte reads of the source table, at full occupancy */
    double ceiling_gops_per_s; /* compute-only, at full occupancy */
    double chains;
    double word_ns;      /* one word of one chain, with nothing to queue behind */
    double cached_bytes; /* the effective capacity of the last cache; NAN if unknown */
};

/* NULL if the run lacks rows that the model needs. *missing then names the benchmarks to run,
 * separated by a space, as BENCH= takes them. */
struct model *model_of_run(const struct run *run, const char **missing);

struct prediction model_predict(const struct model *model, struct workload workload);

/* With the first `stored_pct` of the dataset stored, and the rest derived. */
struct partial_prediction {
    double gops_per_s;
    double stored_bytes, held_bytes;
    struct prediction ways; /* of either way, beside the other */
};

struct partial_prediction model_predict_partial(const struct model *model, struct workload workload,
                                                double stored_pct);
/* The rate, if `stored_pct` of the operations go at the first rate and the rest at the second. */
double rate_of_both(double stored_pct, double stored_rate, double derived_rate);
/* The stored part, and the source table if anything is derived from it. */
double held_bytes(double stored_pct, double dataset_bytes, double source_bytes);

/* With the rest of the workload as it is, the greatest depth, or source table, at which recompute
 * wins or ties. 0 if there is none; UINT64_MAX if it does at any. It is less than the workload's
 * own value exactly if recompute loses there. */
uint64_t break_even_depth(const struct model *model, struct workload workload);
uint64_t break_even_cache_bytes(const struct model *model, struct workload workload);

/* The point of a row of recompute.csv. A cell that is empty takes the headline's value. */
struct workload workload_of_row(struct rows rows, size_t at);

/* `recompute` rows, at full occupancy and below it; `stored` rows; `partial` at full occupancy. */
enum point_kind { POINT_FULL, POINT_FEW_CHAINS, POINT_STORED, POINT_PARTIAL, POINT_KINDS };

/* Measured rows beside a model's predictions. The figures are of the errors' magnitudes. */
struct model_errors {
    struct rows rows;
    const double *predicted_gops_per_s;
    double median_pct, max_pct; /* NAN without rows */
    size_t worst;
    bool misses_aim;
};

struct model_errors errors_of(struct rows rows, const double *predicted_gops_per_s,
                              double aim_median_pct, double aim_max_pct);
/* Of the measured rate; positive where the model overestimates. */
double error_pct(const struct model_errors *errors, size_t at);
struct model_errors model_check(const struct model *model, const struct run *run,
                                enum point_kind kind);

/* The arithmetic's side of the model: what a word costs when all of its reads hit L1. */

/* A word takes a fixed time, plus one for each read, plus one for each round of each mix. */
enum word_part { PER_ROUND, PER_READ, PER_WORD, WORD_PARTS };

struct word_cost {
    double ns[WORD_PARTS];
};

/* The best fit of `scale` over the rate of these compute-only rows; 0 if there are none. */
struct word_cost word_cost_of(struct rows rows, double scale);
double word_ns(struct word_cost cost, double depth, double rounds);

/* Stored beside recompute, as near to HEADLINE_WORKLOAD as a run comes: the one pair of rates that
 * the report, `compare` and `explain` all quote. */

/* A figure that was not measured is NAN, as are all those of a run that was disturbed. */
struct headline {
    struct rows rows; /* all that compare with it: at full occupancy, over the same dataset */
    struct workload workload;
    double stored_gops_per_s, recompute_gops_per_s;
    struct rows stored, recomputed; /* whose medians those are */
};

struct headline headline_of(const struct run *run);
/* One variant's rows with that source table, depth and rounds. */
struct rows rows_at_workload(struct rows rows, const char *variant, struct workload at);
/* Whether it is that very point. */
bool is_headline(struct workload at);

/* The memory's side of the model: the rate of random reads, and the wait for one, at any size. */

enum { WORD_BYTES = 4, MODEL_LINE_BYTES = 64 };

struct sized {
    double bytes, ns;
};

/* A time, measured at sizes that rise. */
struct by_size {
    struct sized *at;
    size_t count;
};

/* Between the measured sizes; beyond them, the nearest. NAN if there are none. */
double ns_at(struct by_size curve, double bytes);
bool is_covered(struct by_size curve, double bytes);

/* Among rows with `in_flight`, those at the light load that has most rows. */
struct rows rows_at_light_load(struct rows rows);

/* The time for one random read at full occupancy: 1 / its rate. */
struct by_size full_read_times(const struct run *run, double item_bytes);

/* How random reads of lines fare as their table grows. What the rows do not show is NAN. */
struct reach {
    double bytes;                             /* the largest table at which they keep their rate */
    double largest_bytes, largest_gops_per_s; /* the largest that was measured */
    bool covers_card;
};

struct reach reach_of(const struct run *run);

/* The size of compute-only's source table, which any L1 holds. */
static const double IN_L1_BYTES = 16 * KIB;

/* How long a read takes with nothing to queue behind: one load, from `latency`; and a step of a
 * warp's chains, from `random-access`. */
struct by_size lone_read_times(const struct run *run);
struct by_size warp_step_times(const struct run *run);

/* Those of `partial` that give a rate, both sizes and a possible share. */
struct rows partial_rows(struct rows rows);

/* What `explain` and the report both say. `slowdown` is the stored rate over the recomputed one. */

enum winner { STORING_WINS, BOTH_TIE, RECOMPUTE_WINS };
enum winner winner_at(double slowdown);
const char *verdict_text(double slowdown);
/* As findings.csv spells it: dram, cache, compute or latency. */
const char *bound_name(enum bound bound);
/* Of its bound, worded to follow a colon. */
const char *cause_text(const struct prediction *made);
/* Each of these two may be "". */
const char *queueing_text(const struct prediction *made);
const char *extrapolation_text(unsigned extrapolated);
/* Where random reads lose their rate, or how far the run looked for that. It may be "". */
const char *reach_text(const struct run *run);
/* A line for the depth, and one for the source table. */
const char *break_even_text(const struct model *model, struct workload workload);
const char *rates_text(struct workload at, double stored_gops_per_s, double recompute_gops_per_s);
/* False if the prediction is too far from a measured pair for its bound to be the cause. */
bool model_explains(const struct prediction *made, struct headline pair);
const char *bound_text(const struct prediction *made, struct headline pair);
/* Prints why a prediction may be off, if it `applies`. Beside a CSV, on standard error. */
void doubt(bool as_csv, bool applies, const char *text);
/* Those about random reads over so many bytes. */
void doubt_size(bool as_csv, const struct run *run, double bytes);
