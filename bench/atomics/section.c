/* What contention costs, and for which histograms a copy in each block's shared memory pays. */
#include "report/section.h"

/* Two launches differ by about this much anyway, so no smaller cost of the copies is believed. */
static const double least_cost_us = 1;
/* Across a wider step of the sweep, the size that reaches a rate is only an upper bound. */
static const double widest_step = 16;
enum { BYTE_HISTOGRAM_COUNTERS = 256 };

/* An estimate should not look more exact than it is. */
static double to_two_digits(double number) { return strtod(pool_printf("%.2g", number), NULL); }

/* The adds whose savings pay for clearing and merging the copies; NAN unless `shared` wins. */
static double break_even_adds(struct rows rows) {
    const double global_rate = rows_rate(rows, "variant=global");
    const double shared_rate = rows_rate(rows, "variant=shared");
    const double cost_us =
        median_of(rows, "shared", "fixed_us") - median_of(rows, "global", "fixed_us");
    const double adds = 1e3 * fmax(cost_us, least_cost_us) / (1 / global_rate - 1 / shared_rate);
    return shared_rate > REAL_GAP * global_rate && !isnan(cost_us) ? to_two_digits(adds) : NAN;
}

static void describe_privatising(struct section *out, struct rows usual) {
    const double speedup = rows_speedup(usual, "shared", "global");
    answer(out, "Privatising a histogram of %s %s counters makes it %s times as fast.",
           as_whole(rows_max(usual, "targets")), rows_text(usual, 0, "type"), as_number(speedup));
    advise(out,
           "Give each block a copy of those counters in shared memory if a launch makes over %s "
           "adds. Fewer do not pay for clearing and merging the copies.",
           as_whole(break_even_adds(usual)));
    if (speedup <= REAL_GAP) {
        advise(out, "Add straight to global memory at that size.");
    }
}

/* Returns the rows that it shows: of the size nearest to the usual one that has both variants. */
static struct rows tabulate(struct section *out, struct rows rows, const char *type) {
    const struct groups sizes = rows_grouped(rows, "targets");
    foreach (size, sizes.groups, sizes.count) {
        figure_add_point(figures_find(out->figures, "atomics-break-even"), type,
                         rows_max(*size, "targets"), break_even_adds(*size));
    }
    const struct rows gains = speedup_curve(rows, "targets", "gops_per_s", "shared", "global");
    const struct rows nearest = rows_where(gains, "x~%d", BYTE_HISTOGRAM_COUNTERS);
    const struct rows usual = rows_where(rows, "targets=%.17g", rows_max(nearest, "x"));
    const char *const key = pool_printf("atomics.%s", type);
    finding_number(out, joined(key, ".", "shared_speedup"), rows_max(nearest, "y"), "times");
    finding_number(out, joined(key, ".", "privatise_from_adds"), break_even_adds(usual), "adds");
    finding_number(out, joined(key, ".", "privatise_up_to_targets"),
                   rows_max(rows_where(gains, "y>%.17g", REAL_GAP), "x"), "counters");
    if (usual.count > 0) {
        SHOW_ROW(out, type, as_whole(rows_max(usual, "targets")),
                 as_number(rows_rate(usual, "variant=global")),
                 as_number(rows_rate(usual, "variant=shared")), as_whole(break_even_adds(usual)));
    }
    return usual;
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
    struct rows usual = {0}, global = {0};
    SHOW_HEAD(out, "Type", "Counters", "Global, G adds/s", "Shared, G adds/s", "Break-even, adds");
    for (size_t at = 0; at < COUNT_OF(types); at++) {
        const struct rows rows = rows_where(out->rows, "type=%s gops_per_s>0 targets>0", types[at]);
        const struct rows shown = tabulate(out, rows, types[at]);
        usual = usual.count > 0 ? usual : shown;
        global = global.count > 0 ? global : rows_where(rows, "variant=global");
    }
    describe_privatising(out, usual);
    describe_contention(out, global);
}

SECTION("atomics", 42, "Atomic adds",
        "How fast are atomic adds under contention, and when should a histogram be privatised?",
        describe, PART_RANDOM_ACCESS)
