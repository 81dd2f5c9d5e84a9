#include "distribution.h"

#include "../step.h"
#include "base.h"

#include <math.h>
#include <stdlib.h>

/* A level's loads range from its 5th percentile to its 95th, and by this ratio beyond them. */
static const double slack = 1.03;
/* More would only hide each other. */
enum { MOST_DRAWN_SIZES = 200 };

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
    if (list.count == PERCENTILE_COUNT && !*text) {
        return list;
    }
    return (struct percentiles){{rows_number(rows, at, "p5_cycles"),
                                 rows_number(rows, at, "p50_cycles"),
                                 rows_number(rows, at, "p95_cycles")},
                                3};
}

static struct rows on_plateau(struct rows rows, const struct level *level) {
    return level ? rows_where(rows, "bytes>=%.17g bytes<=%.17g", (double)level->first_bytes,
                              (double)level->last_bytes)
                 : (struct rows){0};
}

/* The times that loads take on a level's own plateau; NAN where none was timed. */
struct band {
    const char *label;
    double least_cycles, most_cycles;
};

enum { BAND_L1, BAND_L2, BAND_DRAM, BANDS };

static struct band band_of(struct rows rows, const struct level *level, const char *label) {
    rows = on_plateau(rows, level);
    return (struct band){label, rows_median(rows, "p5_cycles") / slack,
                         rows_median(rows, "p95_cycles") * slack};
}

static const char *label_of(const struct band *bands, double cycles) {
    for (const struct band *band = bands; band < bands + BANDS; band++) {
        if (cycles >= band->least_cycles &&
            (cycles <= band->most_cycles || band == &bands[BAND_DRAM])) {
            return band->label;
        }
    }
    const bool is_between =
        cycles > bands[BAND_L2].most_cycles && cycles < bands[BAND_DRAM].least_cycles;
    return is_between ? "between L2 and DRAM" : "other loads";
}

static void draw(struct figure *figure, struct rows rows, const struct band *bands) {
    for (size_t at = 0; at < rows.count; at += divide_up(rows.count, MOST_DRAWN_SIZES)) {
        const struct percentiles list = percentiles_of(rows, at);
        for (const double *cycles = list.cycles; cycles < list.cycles + list.count; cycles++) {
            figure_add_point(figure, label_of(bands, *cycles), rows_number(rows, at, "bytes"),
                             *cycles);
        }
    }
}

/* Percentiles 5 apart fix a share no better than this. */
static double share_pct(size_t count) {
    return 10 * round(10.0 * (double)count / PERCENTILE_COUNT);
}

/* At the middle size of its plateau. */
static void describe_far_l2(struct section *section, struct rows rows, const struct band *bands) {
    const struct percentiles list = percentiles_of(rows, rows.count / 2);
    const double near_cycles = bands[BAND_L2].most_cycles,
                 dram_cycles = bands[BAND_DRAM].least_cycles;
    if (list.count < PERCENTILE_COUNT || !(near_cycles < dram_cycles)) {
        return;
    }
    struct percentiles between = {0}, slow = {0};
    for (const double *cycles = list.cycles; cycles < list.cycles + list.count; cycles++) {
        if (*cycles >= dram_cycles) {
            slow.cycles[slow.count++] = *cycles;
        } else if (*cycles > near_cycles) {
            between.cycles[between.count++] = *cycles;
        }
    }
    const double far_pct = share_pct(between.count), dram_pct = share_pct(slow.count);
    const double near_pct = 100 - far_pct - dram_pct;
    facts_number(section->facts, "far_bytes", rows_number(rows, rows.count / 2, "bytes"));
    facts_number(section->facts, "near_pct", near_pct > 0 ? near_pct : NAN);
    facts_number(section->facts, "far_pct", far_pct);
    facts_number(section->facts, "slow_cycles", median(slow.cycles, slow.count));
    facts_number(section->facts, "dram_p5_cycles", dram_cycles * slack);
    facts_number(section->facts, "dram_p95_cycles", bands[BAND_DRAM].most_cycles / slack);
    facts_flag(section->facts, "is_mixture", between.count > 1 && slow.count > 1);
    finding_number(section, "l2_far.hit_cycles", median(between.cycles, between.count), "cycles");
    finding_number(section, "l2_far.dram_pct", dram_pct, "%");
}

void describe_distribution(struct section *section, const struct levels *levels) {
    const struct rows rows = rows_sorted(
        rows_where(section->rows, "variant=single order=random stride=commonest p50_cycles>0"),
        "bytes");
    const struct band bands[BANDS] = {
        [BAND_L1] = band_of(rows, level_by_key(levels, "l1"), "as from L1"),
        [BAND_L2] = band_of(rows, level_by_key(levels, "l2"), "as from L2"),
        [BAND_DRAM] = band_of(rows, level_by_key(levels, "dram"), "as from DRAM"),
    };
    draw(figures_find(section->figures, "latency-single"), rows, bands);
    describe_far_l2(section, on_plateau(rows, level_by_key(levels, "l2_far")), bands);
}
