#include "present.h"

struct present_row row;

struct outcome outcome_blank(void) {
    struct outcome outcome = {.reading = {NAN, NAN, NAN, NAN, NAN, NAN}};
    for (size_t column = 0; column < MAX_COLUMNS; column++) {
        outcome.own_cells[column].number = NAN;
    }
    return outcome;
}

uint32_t own_column_named(const struct column *columns, const char *name) {
    for (uint32_t column = 0; columns && columns[column].name; column++) {
        if (!strcmp(columns[column].name, name)) {
            return column;
        }
    }
    return MAX_COLUMNS;
}

struct repeats row_repeats(void) {
    return (struct repeats){&row.repeats[row.dropped], row.timed};
}

/* Valid until the next call. */
static double *values_of(struct repeats repeats, uint32_t figure) {
    static double values[MAX_REPS];
    for (uint32_t at = 0; at < repeats.count; at++) {
        values[at] = repeats.first[at].figures[figure];
    }
    return values;
}

double repeats_quantile(struct repeats repeats, uint32_t figure, double fraction) {
    return quantile(values_of(repeats, figure), repeats.count, fraction);
}

struct reading repeats_reading(struct repeats repeats) {
    struct reading reading = {.latency_ns = repeats_quantile(repeats, LATENCY_NS, 0.5),
                              .latency_cycles = repeats_quantile(repeats, LATENCY_CYCLES, 0.5),
                              .gops_per_s = repeats_quantile(repeats, GOPS_PER_S, 0.5),
                              .gb_per_s = repeats_quantile(repeats, GB_PER_S, 0.5),
                              .clock_mhz = repeats_quantile(repeats, CLOCK_MHZ, 0.5)};
    /* The figure that stands for the row: its rate if it has one, or else its latency. */
    const enum figure leading = !isnan(reading.gops_per_s)       ? GOPS_PER_S
                                : !isnan(reading.gb_per_s)       ? GB_PER_S
                                : !isnan(reading.latency_cycles) ? LATENCY_CYCLES
                                                                 : LATENCY_NS;
    reading.spread_pct =
        repeats.count > 1 ? spread_pct(values_of(repeats, leading), repeats.count) : NAN;
    return reading;
}

struct reading row_reading(void) {
    return repeats_reading(row_repeats());
}

static double if_positive(double value) { return value > 0 && isfinite(value) ? value : NAN; }

static void add_timing(struct sample sample) {
    const double given_ns = if_positive(sample.latency_ns);
    const double given_cycles = if_positive(sample.latency_cycles);
    const double own_clock_mhz = 1e3 * given_cycles / given_ns;
    const double clock_mhz = isnan(own_clock_mhz) ? if_positive(row.clock_mhz) : own_clock_mhz;
    struct repeat *const repeat = &row.repeats[row.dropped + row.timed++];
    repeat->checksum = sample.checksum;
    double *const figures = repeat->figures;
    figures[CLOCK_MHZ] = clock_mhz;
    figures[LATENCY_NS] = isnan(given_ns) ? 1e3 * given_cycles / clock_mhz : given_ns;
    figures[LATENCY_CYCLES] = isnan(given_cycles) ? given_ns * clock_mhz / 1e3 : given_cycles;
    figures[GOPS_PER_S] = if_positive(sample.operations / sample.seconds / 1e9);
    figures[GB_PER_S] = if_positive(sample.bytes / sample.seconds / 1e9);
    for (uint32_t figure = FIRST_OWN; figure < FIGURES; figure++) {
        figures[figure] = NAN;
    }
    const bool has_rate = !isnan(figures[GOPS_PER_S]) || !isnan(figures[GB_PER_S]);
    const bool has_latency = !isnan(given_ns) || !isnan(given_cycles);
    ROW_CHECK(sample.operations > 0 || sample.bytes > 0 ? has_rate : has_latency,
              "the timer showed no time passing");
}

uint64_t checksum_of_words(const void *words, size_t count, size_t word_bytes) {
    uint64_t checksum = 0, word = 0;
    for (size_t at = 0; at < count; at++) {
        memcpy(&word, (const char *)words + at * word_bytes, word_bytes);
        checksum = checksum_add(checksum, word);
    }
    return checksum;
}

void outcome_set_checksum(struct outcome *outcome, uint64_t checksum) {
    snprintf(outcome->checksum, sizeof outcome->checksum, "0x%016" PRIx64, checksum);
}

void row_record(struct sample sample) {
    const uint32_t repeat = row.recorded++;
    const uint32_t first_counted = row.point->check_only ? 0 : 1;
    if (repeat == first_counted && !row.has_digest) {
        outcome_set_checksum(&row.outcome, sample.checksum);
    }
    if (repeat > 0 && row.timed < MAX_REPS) {
        add_timing(sample);
    }
}

void row_record_column(uint32_t column, double number) {
    if (row.timed > 0) {
        row.repeats[row.dropped + row.timed - 1].figures[FIRST_OWN + column] = number;
    }
}

void row_set_footprint(uint64_t bytes) { row.footprint_bytes = bytes; }

void row_observe_clock(double clock_mhz) { row.clock_mhz = clock_mhz; }

void row_set_digest(const uint8_t digest[DIGEST_BYTES]) {
    snprintf(row.outcome.checksum, sizeof row.outcome.checksum, "%s", digest_text(digest));
    row.has_digest = true;
}

void row_set(uint32_t column, double number) { row.outcome.own_cells[column].number = number; }

void row_set_text(uint32_t column, const char *text) {
    struct own_cell *cell = &row.outcome.own_cells[column];
    snprintf(cell->text, sizeof cell->text, "%s", text);
}

void row_note(const char *format, ...) {
    const char *const text = FORMATTED(format), *const both = joined(row.outcome.note, "; ", text);
    if (!strstr(row.outcome.note, text) && strlen(both) < sizeof row.outcome.note) {
        stpcpy(row.outcome.note, both);
    }
}

/* The row keeps its reason alone: no timing, and nothing derived from one. */
static _Noreturn void abandon(enum status status, const char *reason) {
    row.outcome = outcome_blank();
    row.outcome.status = status;
    snprintf(row.outcome.note, sizeof row.outcome.note, "%s", reason);
    longjmp(row.end, 1);
}

void row_skip(const char *format, ...) { abandon(STATUS_SKIPPED, FORMATTED(format)); }

void row_fail(const char *format, ...) { abandon(STATUS_FAILED, FORMATTED(format)); }
