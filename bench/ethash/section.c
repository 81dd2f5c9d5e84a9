/* The model's test on a workload that we did not design: a hash is so many random reads, so its
 * rate should be that of random reads over the same table, divided by their number. */
#include "report/section.h"

static const struct method {
    const char *variant, *manner;
    const char *table; /* the column with the size of what it reads */
    double read_bytes, reads_per_hash;
} full = {"full", "Stored", "dataset", 128, 64},
  light = {"light", "Recomputed", "cache", 64, 64 * 2 * 256};

/* A rate this near to its prediction, either way, agrees with it. */
static const double agreement_pct = 12;
/* The limits are drawn from here up: no epoch's table is anywhere near as small. */
static const double smallest_drawn_bytes = 4 * MIB;

static void draw(struct figure *figure, struct method method, struct rows rows,
                 struct by_size reads) {
    const char *const measured = pool_printf("%s, measured", method.variant);
    const char *const predicted = pool_printf("%s, predicted", method.variant);
    for (size_t at = 0; at < rows.count; at++) {
        figure_add_point(figure, measured, rows_number(rows, at, method.table),
                         1000 * rows_number(rows, at, "gops_per_s"));
    }
    for (size_t at = 0; rows.count > 0 && at < reads.count; at++) {
        if (reads.at[at].bytes >= smallest_drawn_bytes) {
            figure_add_point(figure, predicted, reads.at[at].bytes,
                             1000 / reads.at[at].ns / method.reads_per_hash);
        }
    }
}

/* Returns the method's rows by epoch. The findings and the words are about the earliest. */
static struct rows describe_method(struct section *out, struct method method) {
    const struct rows rows = rows_sorted(
        rows_where(out->rows, "variant=%s gops_per_s>0 %s>0", method.variant, method.table),
        "epoch");
    const struct by_size reads = full_read_times(out->run, method.read_bytes);
    draw(figures_find(out->figures, "ethash"), method, rows, reads);
    if (rows.count == 0) {
        return rows;
    }
    const double bytes = rows_number(rows, 0, method.table);
    const double measured = 1000 * rows_number(rows, 0, "gops_per_s");
    const double predicted = 1000 / ns_at(reads, bytes) / method.reads_per_hash;
    const double error_pct = 100 * (predicted / measured - 1);
    const char *const key = pool_printf("ethash.%s.", method.variant);
    finding_number(out, joined(key, "", "mhashes_per_s"), measured, "MH/s");
    finding_number(out, joined(key, "", "predicted_mhashes_per_s"), predicted, "MH/s");
    finding_number(out, joined(key, "", "error_pct"), error_pct, "%");
    answer(out, "%s, Ethash makes %s MH/s%s.", method.manner, as_number(measured),
           sentence(", where random reads predict %s", as_number(predicted)));
    reason(out, "A `%s` hash makes %s random reads of %s bytes in %s.", method.variant,
           as_whole(method.reads_per_hash), as_whole(method.read_bytes), as_size(bytes));
    reason(out, "%s",
           isnan(error_pct)             ? "To predict its rate, run `random-access` too."
           : error_pct > agreement_pct  ? "Something besides those reads holds it back."
           : error_pct < -agreement_pct ? "It reads faster than `random-access` did."
                                        : "Those reads account for its speed.");
    return rows;
}

/* At the earliest epoch that has `partial` rows, and over its largest dataset. */
static void describe_partial(struct section *out, struct rows stored, struct rows derived) {
    const struct rows rows = rows_where(partial_rows(out->rows), "epoch=min dataset=max cache=max");
    if (rows.count == 0) {
        return;
    }
    const double dataset = rows_number(rows, 0, "dataset"), cache = rows_number(rows, 0, "cache");
    const struct tradeoff tradeoff = {
        .rows = rows,
        .dataset_bytes = dataset,
        .source_bytes = cache,
        .all_stored_gops_per_s = rows_rate(stored, "dataset=%.17g", dataset),
        .none_stored_gops_per_s = rows_rate(derived, "cache=%.17g", cache),
        .read_times = full_read_times(out->run, full.read_bytes),
        .reads_per_operation = full.reads_per_hash,
        .unit = "MH/s",
        .units_per_gop = 1000,
        .key = "ethash.partial",
    };
    struct figure *const figure = figures_find(out->figures, "ethash-tradeoff");
    describe_tradeoff(out, figure, &tradeoff);
    for (int stored_pct = 0; stored_pct <= 100; stored_pct++) {
        figure_add_point(figure, "ceiling", 100 - stored_pct,
                         1000 * tradeoff_ceiling(&tradeoff, stored_pct));
    }
}

static void describe(struct section *out) {
    reason(out, "`full` stores Ethash's dataset, and `light` derives each item from a small source "
                "table. An MH/s is a million hashes a second.");
    const struct rows stored = describe_method(out, full), derived = describe_method(out, light);
    /* Only rates of one epoch make a ratio. */
    if (rows_number(stored, 0, "epoch") == rows_number(derived, 0, "epoch")) {
        const double gain =
            rows_number(stored, 0, "gops_per_s") / rows_number(derived, 0, "gops_per_s");
        advise(out, "Storing the dataset is %s times as fast as deriving it, so %s.",
               as_number(finding_number(out, "ethash.slowdown", gain, "times")),
               gain > TIE_RATIO ? "store it if it fits" : "save the memory");
    }
    describe_partial(out, stored, derived);
}

SECTION(
    "ethash", 35, "Ethash",
    "Do random reads alone predict the speed of a real memory-hard hash, stored and recomputed?",
    describe, PART_STORE_OR_COMPUTE)
