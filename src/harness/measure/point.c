/* Measuring one point: its repeats, and the verdict on them. */
#include "../row/present.h"
#include "monitor.h"

enum { NOISY_SPREAD_PCT = 5, CLOCK_DRIFT_PCT = 5 };

bool row_wants_repeat(void) {
    if (row.point->check_only) {
        return row.recorded == 0;
    }
    if (row.recorded == 0 && row.point->device->target == TARGET_GPU) {
        gpu_wait_for_scrubbing();
    }
    if (row.timed == row.point->reps && row_reading().spread_pct > NOISY_SPREAD_PCT &&
        row.dropped + row.timed < ATTEMPTS * row.point->reps) {
        row.dropped += row.timed;
        row.timed = 0;
    }
    return row.timed < row.point->reps;
}

/* Even if all of L2 helps, the rest comes from DRAM. A smaller footprint sets no limit. */
static void check_rate(const struct device *device, double gb_per_s) {
    const double l2_share = (double)device->l2_bytes / (double)row.footprint_bytes;
    const double limit = device->pins_gb_per_s / (1 - l2_share);
    ROW_CHECK(!(l2_share < 0.5 && limit > 0 && gb_per_s > limit),
              "%.0f GB/s is above the %.0f that peak memory bandwidth allows over %s", gb_per_s,
              limit, size_text(row.footprint_bytes));
}

/* What the benchmark did not set comes from the repeats, or else from the column's function. */
static void fill_columns(const struct column *columns, struct repeats repeats,
                         struct outcome *outcome) {
    for (uint32_t at = 0; columns && columns[at].name; at++) {
        struct own_cell *const cell = &outcome->own_cells[at];
        if (cell->text[0] || !isnan(cell->number)) {
            continue;
        }
        cell->number = repeats_quantile(repeats, FIRST_OWN + at, 0.5);
        if (isnan(cell->number) && columns[at].number) {
            cell->number = columns[at].number(row.point, outcome->reading);
        } else if (columns[at].text) {
            snprintf(cell->text, sizeof cell->text, "%s", columns[at].text(row.point));
        }
    }
}

static void conclude(void) {
    ROW_CHECK(row.point->check_only ? row.recorded > 0 : row.timed >= row.point->reps,
              "the benchmark stopped before its last repeat");
    const struct reading reading = row_reading();
    check_rate(row.point->device, reading.gb_per_s);
    row.outcome.reading = reading;
    row.outcome.reps = row.timed;
    row.outcome.status = reading.spread_pct > NOISY_SPREAD_PCT ? STATUS_NOISY : STATUS_OK;
    if (row.outcome.status == STATUS_NOISY) {
        row_note("the spread stayed above %d%% in %d attempts", NOISY_SPREAD_PCT, ATTEMPTS);
    }
    const double slowest = repeats_quantile(row_repeats(), CLOCK_MHZ, 0);
    const double fastest = repeats_quantile(row_repeats(), CLOCK_MHZ, 1);
    if (100 * (fastest - slowest) > CLOCK_DRIFT_PCT * fastest) {
        row_note("the clock moved between %.0f and %.0f MHz", slowest, fastest);
    }
    if (row.point->device->target == TARGET_GPU) {
        monitor_note_disturbances();
    } else if (row.point->wants_energy) {
        row_note("the host has no energy counter");
    }
}

static void measure(const struct benchmark *benchmark, const struct point *point) {
    if (point->device->target == TARGET_GPU) {
        benchmark->measure_gpu(point);
        gpu_wait(); /* no launch goes unchecked, whatever the benchmark did last */
    } else {
        ROW_SKIP_IF(!benchmark->variants[point->variant].on_host, "this variant needs a GPU");
        benchmark->measure_host(point);
    }
    conclude();
}

static bool has_figures(void) {
    return row.outcome.status == STATUS_OK || row.outcome.status == STATUS_NOISY;
}

struct outcome outcome_measure(const struct benchmark *benchmark, const struct point *point) {
    memset(&row, 0, offsetof(struct present_row, repeats));
    row.point = point;
    row.outcome = outcome_blank();
    if (!setjmp(row.end)) {
        measure(benchmark, point);
    } else if (point->device->target == TARGET_GPU) {
        gpu_forget_error();
    }
    lifetime_end_point(has_figures());
    if (point->is_refined) {
        row_set_text(own_column_named(benchmark->columns, REFINED_COLUMN_NAME), "yes");
    }
    struct outcome outcome = row.outcome;
    if (has_figures()) {
        fill_columns(benchmark->columns, row_repeats(), &outcome);
    }
    return outcome;
}

uint32_t outcome_repeat_count(void) { return has_figures() ? row.dropped + row.timed : 0; }

struct outcome outcome_of_repeat(const struct benchmark *benchmark, uint32_t index) {
    const struct repeats alone = {&row.repeats[index], 1};
    struct outcome outcome = row.outcome;
    outcome.reading = repeats_reading(alone);
    outcome.reps = 1;
    outcome.status = index < row.dropped ? STATUS_NOISY : outcome.status;
    if (!row.has_digest) {
        outcome_set_checksum(&outcome, alone.first->checksum);
    }
    fill_columns(benchmark->columns, alone, &outcome);
    return outcome;
}
