/* One load at a time: the levels on the curve, the times of single loads, the other ways to load,
 * and what order is worth. */
#include "report/section.h"
#include "step.h"

/* Below this ratio two latencies are called the same. */
static const double real_gap = 1.2;
/* A level's loads range from its 5th percentile to its 95th, and by this ratio beyond them. */
static const double slack = 1.03;
/* More would only hide each other. */
enum { MOST_DRAWN_SIZES = 200 };

static void describe_levels(struct section *out, const struct levels *levels) {
    const struct level *const first = levels->level, *const end = first + levels->count;
    foreach (level, first, levels->count) {
        figure_add_note(figures_find(out->figures, "latency"),
                        sqrt((double)level->first_bytes * (double)level->last_bytes),
                        level->latency_ns, level->name);
    }
    if (levels->count > 1) {
        answer(out, "A load from %s takes %s times as long as one from %s.", end[-1].name,
               as_number(end[-1].latency_ns / first->latency_ns), first->name);
    }
}

/* Each stands for an equal share of a row's loads. */
struct percentiles {
    double cycles[PERCENTILE_COUNT];
    size_t count;
};

/* The whole list if the row has it, or else the three columns. */
static struct percentiles percentiles_of(struct rows rows, size_t at) {
    struct percentiles list = {0};
    const char *text = rows_text(rows, at, "percentiles");
    for (char *end = NULL; list.count < PERCENTILE_COUNT; text = end) {
        const double cycles = strtod(text, &end);
        if (!(cycles > 0)) {
            break;
        }
        list.cycles[list.count++] = cycles;
    }
    const struct percentiles three = {{rows_number(rows, at, "p5_cycles"),
                                       rows_number(rows, at, "p50_cycles"),
                                       rows_number(rows, at, "p95_cycles")},
                                      3};
    return list.count == PERCENTILE_COUNT && !*text ? list : three;
}

static struct rows on_plateau(struct rows rows, const struct levels *levels, const char *key) {
    const struct level *const level = level_by_key(levels, key);
    return level ? rows_where(rows, "bytes>=%.17g bytes<=%.17g", (double)level->first_bytes,
                              (double)level->last_bytes)
                 : (struct rows){0};
}

/* The cycles that loads take on a level's own plateau; NAN where none was timed. */
struct band {
    double least, most;
};

static struct band band_of(struct rows rows, const struct levels *levels, const char *key) {
    rows = on_plateau(rows, levels, key);
    return (struct band){rows_median(rows, "p5_cycles") / slack,
                         rows_median(rows, "p95_cycles") * slack};
}

static const char *label_of(double cycles, struct band l1, struct band l2, struct band dram) {
    return cycles >= l1.least && cycles <= l1.most   ? "as from L1"
           : cycles >= l2.least && cycles <= l2.most ? "as from L2"
           : cycles >= dram.least                    ? "as from DRAM"
           : cycles > l2.most && cycles < dram.least ? "between L2 and DRAM"
                                                     : "other loads";
}

/* At the middle size of its plateau. */
static void describe_far_l2(struct section *out, struct rows rows, struct band l2,
                            struct band dram) {
    const struct percentiles list = percentiles_of(rows, rows.count / 2);
    if (list.count < PERCENTILE_COUNT || !(l2.most < dram.least)) {
        return;
    }
    struct percentiles between = {0};
    double slow = 0;
    foreach (cycles, list.cycles, list.count) {
        slow += *cycles >= dram.least;
        if (*cycles > l2.most && *cycles < dram.least) {
            between.cycles[between.count++] = *cycles;
        }
    }
    const double hit = median(between.cycles, between.count);
    /* Percentiles 5 apart fix a share no better than this. */
    const double dram_pct = 10 * round(10 * slow / PERCENTILE_COUNT);
    finding_number(out, "l2_far.hit_cycles", hit, "cycles");
    finding_number(out, "l2_far.dram_pct", dram_pct, "%");
    reason(out,
           "On the plateau called far L2, about %s%% of single loads are as slow as from DRAM.",
           as_whole(dram_pct));
    reason(out, "Those between L2 and DRAM, the hits in the far half, take %s cycles.",
           as_number(hit));
}

static void describe_single_loads(struct section *out, const struct levels *levels) {
    const struct rows rows = rows_sorted(
        rows_where(out->rows, "variant=single order=random stride=commonest p50_cycles>0"),
        "bytes");
    const struct band l1 = band_of(rows, levels, "l1"), l2 = band_of(rows, levels, "l2");
    const struct band dram = band_of(rows, levels, "dram");
    struct figure *const figure = figures_find(out->figures, "latency-single");
    for (size_t at = 0; at < rows.count; at += divide_up(rows.count, MOST_DRAWN_SIZES)) {
        const struct percentiles list = percentiles_of(rows, at);
        foreach (cycles, list.cycles, list.count) {
            figure_add_point(figure, label_of(*cycles, l1, l2, dram),
                             rows_number(rows, at, "bytes"), *cycles);
        }
    }
    describe_far_l2(out, on_plateau(rows, levels, "l2_far"), l2, dram);
}

/* A row for each plateau. A variant with too few sizes for one is given by its smallest. */
static void tabulate(struct section *out, const char *variant) {
    const struct latency_curve curve =
        latency_curve_in(rows_where(out->rows, "variant=%s", variant));
    struct levels levels = levels_find(curve);
    if (levels.count == 0 && curve.count > 0) {
        const struct latency_point point = curve.points[0];
        levels.level[levels.count++] =
            (struct level){point.bytes, point.bytes, point.latency_cycles, point.latency_ns};
    }
    finding_number(out, pool_printf("latency.%s_cycles", variant),
                   levels.count > 0 ? levels.level[0].latency_cycles : NAN, "cycles");
    foreach (level, levels.level, levels.count) {
        SHOW_ROW(out, variant, as_size((double)level->first_bytes),
                 as_size((double)level->last_bytes), as_number(level->latency_cycles),
                 as_number(level->latency_ns));
    }
}

/* Only at sizes that were measured in both orders: between them, a line would cut a step's corner.
 * The words are about the largest. */
static void describe_order(struct section *out) {
    struct figure *const figure = figures_find(out->figures, "latency-order");
    const struct groups sizes = rows_grouped(
        rows_where(out->rows, "variant=global bytes>0 latency_ns>0 stride=commonest"), "bytes");
    double bytes = NAN, speedup = NAN;
    foreach (size, sizes.groups, sizes.count) {
        const double random_ns = rows_median(rows_where(*size, "order=random"), "latency_ns");
        const double linear_ns = rows_median(rows_where(*size, "order=linear"), "latency_ns");
        if (random_ns > 0 && linear_ns > 0) {
            bytes = rows_number(*size, 0, "bytes");
            speedup = random_ns / linear_ns;
            figure_add_point(figure, "random", bytes, random_ns);
            figure_add_point(figure, "linear", bytes, linear_ns);
        }
    }
    reason(out, "Over %s, loads at rising addresses are %s times as fast as random ones.",
           as_size(bytes),
           as_number(finding_number(out, "latency.linear_speedup", speedup, "times")));
    if (speedup > real_gap) {
        advise(out, "Read data of %s in order, so that the hardware can prefetch it.",
               as_size(bytes));
    }
}

static void describe(struct section *out) {
    static const char *const variants[] = {"shared",  "constant", "local",
                                           "texture", "l2",       "pinned"};
    const struct levels levels = levels_of_run(out->run);
    describe_levels(out, &levels);
    describe_single_loads(out, &levels);
    SHOW_HEAD(out, "Other ways to load", "From", "To", "Cycles", "ns");
    for (size_t at = 0; at < COUNT_OF(variants); at++) {
        tabulate(out, variants[at]);
    }
    describe_order(out);
}

SECTION("latency", 30, "Latency", "How long does one load take when the next depends on it?",
        describe, PART_LATENCY)
