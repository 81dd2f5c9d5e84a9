/* What contention costs, and for which histograms a copy in each block's shared memory pays. */
#include "report/section.h"

/* Two launches differ by about this much anyway, so no smaller cost of the copies is believed. */
static const double least_cost_us = 1;
/* Across a wider step of the sweep, the size that reaches a rate is only an upper bound. */
static const double widest_step = 16;
enum { BYTE_HISTOGRAM_COUNTERS = 256 };

/* `shared` beside `global`, for one type and one number of counters. */
struct pair {
    double counters, global_rate, speedup;
    /* The adds whose savings pay for clearing and merging the copies; NAN unless `shared` wins. */
    double break_even_adds;
};

/* An estimate should not look more exact than it is. */
static double to_two_digits(double number) {
    const double unit = pow(10, fmax(floor(log10(number)) - 1, 0));
    return round(number / unit) * unit;
}

static struct pair pair_of(struct rows rows) {
    const double global_rate = rows_rate(rows, "variant=global");
    const double shared_rate = rows_rate(rows, "variant=shared");
    const double cost_us = rows_median(rows_where(rows, "variant=shared"), "fixed_us") -
                           rows_median(rows_where(rows, "variant=global"), "fixed_us");
    const double adds = 1e3 * fmax(cost_us, least_cost_us) / (1 / global_rate - 1 / shared_rate);
    const bool pays = shared_rate > REAL_GAP * global_rate && !isnan(cost_us);
    return (struct pair){rows_number(rows, 0, "targets"), global_rate, shared_rate / global_rate,
                         pays ? to_two_digits(adds) : NAN};
}

static double distance_from_usual(struct pair pair) {
    return fabs(log(pair.counters / BYTE_HISTOGRAM_COUNTERS));
}

/* A row of the table. Returns the pair that it shows, whose speed-up is NAN if there is none. */
static struct pair tabulate(struct section *out, struct rows rows, const char *type) {
    struct figure *const figure = figures_find(out->figures, "atomics-break-even");
    const struct groups sizes = rows_grouped(rows, "targets");
    struct pair usual = {INFINITY, NAN, NAN, NAN};
    double last_win = NAN;
    foreach (size, sizes.groups, sizes.count) {
        const struct pair pair = pair_of(*size);
        if (pair.speedup > 0 && distance_from_usual(pair) < distance_from_usual(usual)) {
            usual = pair;
        }
        last_win = pair.speedup > REAL_GAP ? pair.counters : last_win;
        figure_add_point(figure, type, pair.counters, pair.break_even_adds);
    }
    const char *const key = pool_printf("atomics.%s", type);
    finding_number(out, joined(key, ".", "shared_speedup"), usual.speedup, "times");
    finding_number(out, joined(key, ".", "privatise_from_adds"), usual.break_even_adds, "adds");
    finding_number(out, joined(key, ".", "privatise_up_to_targets"), last_win, "counters");
    if (usual.speedup > 0) {
        SHOW_ROW(out, type, as_whole(usual.counters), as_number(usual.global_rate),
                 as_number(usual.global_rate * usual.speedup), as_whole(usual.break_even_adds));
    }
    return usual;
}

static void describe_privatising(struct section *out, struct pair usual, const char *type) {
    answer(out, "Privatising a histogram of %s %s counters makes it %s times as fast.",
           as_whole(usual.counters), type, as_number(usual.speedup));
    advise(out,
           "Give each block a copy of those counters in shared memory if a launch makes over %s "
           "adds. Fewer do not pay for clearing and merging the copies.",
           as_whole(usual.break_even_adds));
    if (usual.speedup <= REAL_GAP) {
        advise(out, "Add straight to global memory at that size.");
    }
}

static void describe_contention(struct section *out, struct rows global) {
    const double single = rows_rate(global, "targets=1");
    const double best = rows_max(global, "gops_per_s");
    finding_number(out, "atomics.one_counter_gops_per_s", single, "G adds/s");
    finding_number(out, "atomics.best_global_gops_per_s", best, "G adds/s");
    reason(out,
           "In global memory, one %s counter takes %s G adds a second, and many take up to %s.",
           rows_text(global, 0, "type"), as_number(single),
           as_number(rows_max(rows_where(global, "targets>1"), "gops_per_s")));
    if (best > 2 * single) {
        const double enough =
            rows_min(rows_where(global, "gops_per_s>=%.17g", best / 2), "targets");
        const double too_few = rows_max(rows_where(global, "targets<%.17g", enough), "targets");
        finding_number(out, "atomics.half_rate_targets",
                       enough <= widest_step * too_few ? enough : NAN, "counters");
        advise(out,
               "Where a few counters must stay in global memory, keep several copies and add them "
               "up afterwards. Half of the best rate takes between %s and %s counters in all.",
               as_whole(too_few), as_whole(enough));
    }
}

/* The sentences are about the first type that has the rows for them. */
static void describe(struct section *out) {
    static const char *const types[] = {"u32", "f32", "f16x2"};
    struct rows global = {0};
    bool is_answered = false;
    SHOW_HEAD(out, "Type", "Counters", "Global, G adds/s", "Shared, G adds/s", "Break-even, adds");
    for (size_t at = 0; at < COUNT_OF(types); at++) {
        const struct rows rows = rows_where(out->rows, "type=%s gops_per_s>0 targets>0", types[at]);
        const struct pair usual = tabulate(out, rows, types[at]);
        if (!is_answered && usual.speedup > 0) {
            describe_privatising(out, usual, types[at]);
            is_answered = true;
        }
        global = global.count > 0 ? global : rows_where(rows, "variant=global");
    }
    describe_contention(out, global);
}

SECTION("atomics", 42, "Atomic adds",
        "How fast are atomic adds under contention, and when should a histogram be privatised?",
        describe, PART_RANDOM_ACCESS)
