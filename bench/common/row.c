#include "row.h"

#include <inttypes.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "monitor.h"
#include "outcome.h"
#include "statistics.h"
#include "sweep.h"

enum { NOISY_SPREAD_PCT = 5, ATTEMPTS = 3, CLOCK_DRIFT_PCT = 5 };

enum figure { LATENCY_NS, LATENCY_CYCLES, GOPS_PER_S, GB_PER_S, CLOCK_MHZ, FIGURES };

/* One point is measured at a time, so any code under it can reach its row without being handed it.
 */
static struct {
    const struct point *point;
    struct outcome outcome;
    jmp_buf end;
    uint64_t footprint_bytes;
    double clock_mhz;
    uint32_t recorded; /* the warm-up and dropped attempts too */
    uint32_t attempt, timed;
    double figures[FIGURES][MAX_REPS];
} row;

struct outcome outcome_blank(void) {
    struct outcome outcome = {.reading = {NAN, NAN, NAN, NAN, NAN, NAN}};
    for (size_t column = 0; column < MAX_COLUMNS; column++) {
        outcome.own_cells[column].number = NAN;
    }
    return outcome;
}

/* The figure that stands for the row: its rate if it has one, or else its latency. */
static double *leading_figure(void) {
    static const enum figure preferred[] = {GOPS_PER_S, GB_PER_S, LATENCY_CYCLES};
    for (size_t index = 0; index < COUNT_OF(preferred); index++) {
        if (!isnan(row.figures[preferred[index]][0])) {
            return row.figures[preferred[index]];
        }
    }
    return row.figures[LATENCY_NS];
}

struct reading row_reading(void) {
    return (struct reading){
        .latency_ns = median(row.figures[LATENCY_NS], row.timed),
        .latency_cycles = median(row.figures[LATENCY_CYCLES], row.timed),
        .gops_per_s = median(row.figures[GOPS_PER_S], row.timed),
        .gb_per_s = median(row.figures[GB_PER_S], row.timed),
        .spread_pct = row.timed > 1 ? spread_pct(leading_figure(), row.timed) : NAN,
        .clock_mhz = median(row.figures[CLOCK_MHZ], row.timed),
    };
}

bool row_wants_repeat(void) {
    if (row.point->check_only) {
        return row.recorded == 0;
    }
    if (row.recorded == 0 && row.point->device->target == TARGET_GPU) {
        gpu_wait_for_scrubbing();
    }
    if (row.timed == row.point->reps && row_reading().spread_pct > NOISY_SPREAD_PCT &&
        row.attempt + 1 < ATTEMPTS) {
        row.attempt++;
        row.timed = 0;
    }
    return row.timed < row.point->reps;
}

static double if_positive(double value) { return value > 0 && isfinite(value) ? value : NAN; }

static void add_timing(struct sample sample) {
    const double given_ns = if_positive(sample.latency_ns);
    const double given_cycles = if_positive(sample.latency_cycles);
    const double own_clock_mhz = 1e3 * given_cycles / given_ns;
    const double clock_mhz = isnan(own_clock_mhz) ? if_positive(row.clock_mhz) : own_clock_mhz;
    const uint32_t at = row.timed++;
    row.figures[CLOCK_MHZ][at] = clock_mhz;
    row.figures[LATENCY_NS][at] = isnan(given_ns) ? 1e3 * given_cycles / clock_mhz : given_ns;
    row.figures[LATENCY_CYCLES][at] =
        isnan(given_cycles) ? given_ns * clock_mhz / 1e3 : given_cycles;
    row.figures[GOPS_PER_S][at] = if_positive(sample.operations / sample.seconds / 1e9);
    row.figures[GB_PER_S][at] = if_positive(sample.bytes / sample.seconds / 1e9);
    const bool has_rate = !isnan(row.figures[GOPS_PER_S][at]) || !isnan(row.figures[GB_PER_S][at]);
    const bool has_latency = !isnan(given_ns) || !isnan(given_cycles);
    if (sample.operations > 0 || sample.bytes > 0 ? !has_rate : !has_latency) {
        row_fail("the timer showed no time passing");
    }
}

void row_record(struct sample sample) {
    const uint32_t repeat = row.recorded++;
    const uint32_t first_counted = row.point->check_only ? 0 : 1;
    if (repeat == first_counted && !row.outcome.checksum[0]) {
        snprintf(row.outcome.checksum, sizeof row.outcome.checksum, "0x%016" PRIx64,
                 sample.checksum);
    }
    if (repeat > 0 && row.timed < MAX_REPS) {
        add_timing(sample);
    }
}

void row_set_footprint(uint64_t bytes) { row.footprint_bytes = bytes; }

void row_observe_clock(double clock_mhz) { row.clock_mhz = clock_mhz; }

void row_set_digest(const uint8_t digest[DIGEST_BYTES]) {
    snprintf(row.outcome.checksum, sizeof row.outcome.checksum, "%s", digest_text(digest).text);
}

void row_set(uint32_t column, double number) { row.outcome.own_cells[column].number = number; }

void row_set_text(uint32_t column, const char *text) {
    struct own_cell *cell = &row.outcome.own_cells[column];
    snprintf(cell->text, sizeof cell->text, "%s", text);
}

static void add_note(const char *format, va_list arguments) {
    char text[sizeof row.outcome.note];
    vsnprintf(text, sizeof text, format, arguments);
    char *note = row.outcome.note;
    const size_t used = strlen(note);
    if (!strstr(note, text) && used + strlen("; ") + strlen(text) < sizeof text) {
        stpcpy(stpcpy(note + used, used ? "; " : ""), text);
    }
}

void row_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_note(format, arguments);
    va_end(arguments);
}

/* The row keeps its reason alone: no timing, and nothing derived from one. */
static void abandon(enum status status, const char *format, va_list arguments) {
    row.outcome = outcome_blank();
    row.outcome.status = status;
    vsnprintf(row.outcome.note, sizeof row.outcome.note, format, arguments);
}

void row_skip(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    abandon(STATUS_SKIPPED, format, arguments);
    va_end(arguments);
    longjmp(row.end, 1);
}

void row_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    abandon(STATUS_FAILED, format, arguments);
    va_end(arguments);
    longjmp(row.end, 1);
}

double rate_limit_gb_per_s(const struct device *device, uint64_t footprint_bytes) {
    if (device->pins_gb_per_s <= 0 || footprint_bytes <= 2 * device->l2_bytes) {
        return INFINITY;
    }
    return device->pins_gb_per_s / (1 - (double)device->l2_bytes / (double)footprint_bytes);
}

static void note_clock_drift(void) {
    const double slowest = quantile(row.figures[CLOCK_MHZ], row.timed, 0);
    const double fastest = quantile(row.figures[CLOCK_MHZ], row.timed, 1);
    if (100 * (fastest - slowest) > CLOCK_DRIFT_PCT * fastest) {
        row_note("the clock moved between %.0f and %.0f MHz", slowest, fastest);
    }
}

static void conclude(void) {
    if (row.recorded == 0 || (!row.point->check_only && row.timed < row.point->reps)) {
        row_fail("the benchmark stopped before its last repeat");
    }
    const struct reading reading = row_reading();
    const double limit = rate_limit_gb_per_s(row.point->device, row.footprint_bytes);
    if (reading.gb_per_s > limit) {
        row_fail("%.0f GB/s is above the %.0f that the memory's pins allow over %s",
                 reading.gb_per_s, limit, size_text(row.footprint_bytes).text);
    }
    row.outcome.reading = reading;
    row.outcome.reps = row.timed;
    row.outcome.status = reading.spread_pct > NOISY_SPREAD_PCT ? STATUS_NOISY : STATUS_OK;
    if (row.outcome.status == STATUS_NOISY) {
        row_note("the spread stayed above %d%% in %d attempts", NOISY_SPREAD_PCT, ATTEMPTS);
    }
    note_clock_drift();
    monitor_note_disturbances();
}

static void measure(const struct benchmark *benchmark, const struct point *point) {
    if (point->device->target == TARGET_GPU) {
        benchmark->measure_gpu(point);
        gpu_wait(); /* no launch goes unchecked, whatever the benchmark did last */
    } else if (benchmark->variants[point->variant].on_host) {
        benchmark->measure_host(point);
    } else {
        row_skip("this variant needs a GPU");
    }
    conclude();
}

struct outcome outcome_measure(const struct benchmark *benchmark, const struct point *point) {
    memset(&row, 0, sizeof row);
    row.point = point;
    row.outcome = outcome_blank();
    if (!setjmp(row.end)) {
        measure(benchmark, point);
    }
    lifetime_end_point(row.outcome.status == STATUS_OK || row.outcome.status == STATUS_NOISY);
    return row.outcome;
}
