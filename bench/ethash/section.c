/* The model's test on a workload that we did not design: a hash is so many random reads, so its
 * rate should be that of random reads over the same table, divided by their number. */
#include "report/section.h"

static const struct method {
    const char *variant;
    const char *table; /* the column with the size of what it reads */
    uint64_t read_bytes;
    double reads_per_hash;
} full = {"full", "dataset", 128, 64}, light = {"light", "cache", 64, 64 * 2 * 256};

/* A rate this near to its prediction, either way, agrees with it. */
static const double agreement_pct = 12;
/* The limits are drawn from here up: no epoch's table is anywhere near as small. */
static const double smallest_drawn_bytes = 4 * MIB;

/* A method's measured rows, by epoch, and the random reads that predict them. */
struct evidence {
    const struct method *method;
    struct rows rows;
    struct by_size read_times;
};

static struct evidence evidence_for(const struct section *section, const struct method *method) {
    const struct rows rows =
        rows_where(section->rows, "variant=%s gops_per_s>0 %s>0", method->variant, method->table);
    return (struct evidence){method, rows_sorted(rows, "epoch"),
                             full_read_times(section->run, (double)method->read_bytes)};
}

static double predicted_mhashes_per_s(const struct evidence *evidence, double bytes) {
    return 1000 / ns_at(evidence->read_times, bytes) / evidence->method->reads_per_hash;
}

struct comparison {
    double bytes, measured, predicted; /* rates in MH/s */
    double error_pct;                  /* of the measured rate, as the model counts it */
};

static struct comparison compare_row(const struct evidence *evidence, size_t at) {
    struct comparison row = {.bytes = rows_number(evidence->rows, at, evidence->method->table),
                             .measured = 1000 * rows_number(evidence->rows, at, "gops_per_s")};
    row.predicted = predicted_mhashes_per_s(evidence, row.bytes);
    row.error_pct = 100 * (row.predicted / row.measured - 1);
    return row;
}

static void list_rows(struct section *section, const struct evidence *evidence) {
    const struct rows rows = evidence->rows;
    const size_t stride = divide_up(rows.count, MOST_LISTED_ROWS);
    if (stride > 1) {
        facts_flag(section->facts, "rates_thinned", true);
    }
    for (size_t at = 0; at < rows.count; at += stride) {
        const struct comparison row = compare_row(evidence, at);
        struct facts *item = facts_item(section->facts, "rates");
        facts_text(item, "variant", evidence->method->variant);
        facts_number(item, "epoch", rows_number(rows, at, "epoch"));
        facts_number(item, "table_bytes", row.bytes);
        facts_number(item, "measured", row.measured);
        facts_number(item, "predicted", row.predicted);
        facts_number(item, "share_pct", 100 * row.measured / row.predicted);
        facts_flag(section->facts, "any_rate", true);
    }
}

static void draw(struct section *section, const struct evidence *evidence) {
    struct figure *figure = figures_find(section->figures, "ethash");
    const char *measured = pool_printf("%s, measured", evidence->method->variant);
    const char *predicted = pool_printf("%s, predicted", evidence->method->variant);
    for (size_t at = 0; at < evidence->rows.count; at++) {
        const struct comparison row = compare_row(evidence, at);
        figure_add_point(figure, measured, row.bytes, row.measured);
    }
    for (size_t at = 0; at < evidence->read_times.count; at++) {
        const double bytes = evidence->read_times.at[at].bytes;
        if (bytes >= smallest_drawn_bytes) {
            figure_add_point(figure, predicted, bytes, predicted_mhashes_per_s(evidence, bytes));
        }
    }
}

static const char *key(const struct method *method, const char *name) {
    return pool_printf("ethash.%s.%s", method->variant, name);
}

/* The findings are those of a variant's earliest epoch. */
static void conclude(struct section *section, const struct evidence *evidence) {
    const struct method *const method = evidence->method;
    const struct comparison row = compare_row(evidence, 0);
    finding_number(section, key(method, "mhashes_per_s"), row.measured, "MH/s");
    finding_number(section, key(method, "predicted_mhashes_per_s"), row.predicted, "MH/s");
    finding_number(section, key(method, "error_pct"), row.error_pct, "%");
    facts_number(section->facts, key(method, "bytes"), row.bytes);
    facts_number(section->facts, key(method, "gops_per_s"),
                 row.predicted * method->reads_per_hash / 1000);
    facts_number(section->facts, key(method, "share_pct"), 100 * row.measured / row.predicted);
    facts_flag(section->facts, key(method, "agrees"), fabs(row.error_pct) <= agreement_pct);
    facts_flag(section->facts, key(method, "slower"), row.error_pct > agreement_pct);
    facts_flag(section->facts, key(method, "faster"), row.error_pct < -agreement_pct);
    if (isnan(row.predicted)) {
        facts_flag(section->facts, "lacks_reads", true);
    }
}

/* At the earliest epoch that has `partial` rows, and over its largest dataset. */
static void describe_partial(struct section *section, const struct evidence *stored,
                             const struct evidence *derived) {
    const struct rows rows =
        rows_where(partial_rows(section->rows), "epoch=min dataset=max cache=max");
    if (rows.count == 0) {
        return;
    }
    const double dataset_bytes = rows_number(rows, 0, "dataset"),
                 source_bytes = rows_number(rows, 0, "cache");
    const struct tradeoff tradeoff = {
        .rows = rows,
        .dataset_bytes = dataset_bytes,
        .source_bytes = source_bytes,
        .all_stored_gops_per_s =
            rows_median(rows_where(stored->rows, "dataset=%.17g", dataset_bytes), "gops_per_s"),
        .none_stored_gops_per_s =
            rows_median(rows_where(derived->rows, "cache=%.17g", source_bytes), "gops_per_s"),
        .read_times = stored->read_times,
        .reads_per_operation = full.reads_per_hash,
        .unit = "MH/s",
        .units_per_gop = 1000,
    };
    struct figure *figure = figures_find(section->figures, "ethash-tradeoff");
    const struct tradeoff_findings found = describe_tradeoff(section, figure, &tradeoff);
    finding_number(section, "ethash.partial.least_reached_pct", found.least_reached_pct, "%");
    finding_number(section, "ethash.partial.half_rate_stored_pct", found.half_rate_stored_pct, "%");
    for (int stored_pct = 0; stored_pct <= 100; stored_pct++) {
        figure_add_point(figure, "ceiling", 100 - stored_pct,
                         1000 * tradeoff_ceiling(&tradeoff, stored_pct));
    }
}

static void describe(struct section *section) {
    const struct evidence stored = evidence_for(section, &full),
                          derived = evidence_for(section, &light);
    const struct evidence *const both[] = {&stored, &derived};
    for (size_t at = 0; at < COUNT_OF(both); at++) {
        if (both[at]->rows.count > 0) {
            list_rows(section, both[at]);
            draw(section, both[at]);
            conclude(section, both[at]);
        }
    }
    /* Only rates of one epoch make a ratio. */
    if (rows_number(stored.rows, 0, "epoch") == rows_number(derived.rows, 0, "epoch")) {
        const double slowdown =
            rows_number(stored.rows, 0, "gops_per_s") / rows_number(derived.rows, 0, "gops_per_s");
        finding_number(section, "ethash.slowdown", slowdown, "times");
        facts_flag(section->facts, "storing_wins", slowdown > TIE_RATIO);
    }
    describe_partial(section, &stored, &derived);
}

BENCHMARK_SECTION("ethash", 35, describe)
