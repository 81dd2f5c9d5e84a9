/* Many scattered accesses at once: their rate, the load that it takes, and the cost of size. */
#include "report/section.h"

/* A load that gives this share of the best rate is enough. */
static const double enough = 0.9;
/* Arithmetic is free while reads keep this share of their rate. */
static const double nearly_all = 0.95;

static double rate_of(struct rows rows) { return rows_median(rows, "gops_per_s"); }
static const char *table_size(struct rows rows) { return as_size(rows_number(rows, 0, "bytes")); }

/* Beside the largest table that stays on the chip; without a latency curve, beside the fastest. */
static void describe_sizes(struct section *out, struct rows lines, struct rows large) {
    const struct levels levels = levels_of_run(out->run);
    const struct level *const cache = last_cache_of(&levels);
    const struct rows cached =
        cache ? rows_where(lines, "bytes<=%.17g bytes=max", (double)cache->last_bytes)
              : rows_where(lines, "gops_per_s=max");
    const double rate =
        finding_number(out, "random_access.read_gops_per_s", rate_of(large), "G reads/s");
    answer(out, "Random reads of %s bytes run at %s G a second in a table of %s.",
           as_whole(rows_number(large, 0, "item")), as_number(rate), table_size(large));
    if (rate_of(cached) > REAL_GAP * rate &&
        rows_number(cached, 0, "bytes") < rows_number(large, 0, "bytes")) {
        advise(out,
               "A table of %s is read %s times as fast, so a smaller table can pay for some work "
               "to unpack it.",
               table_size(cached), as_number(rate_of(cached) / rate));
    }
}

static void describe_load(struct section *out, struct rows loads) {
    const struct rows lightest = rows_where(loads, "in_flight=min");
    const struct rows heaviest = rows_where(loads, "in_flight=max");
    if (lightest.count == loads.count) {
        return;
    }
    const double most = rows_number(heaviest, 0, "in_flight");
    const double knee =
        rows_min(rows_where(loads, "gops_per_s>=%.17g", enough * rows_max(loads, "gops_per_s")),
                 "in_flight");
    reason(out,
           "The rate is the number of reads in flight, divided by the time that each takes: %s ns "
           "with %s in flight, and %s ns with %s.",
           as_number(rows_median(lightest, "latency_ns")),
           as_whole(rows_number(lightest, 0, "in_flight")),
           as_number(rows_median(heaviest, "latency_ns")), as_whole(most));
    if (knee < most) {
        finding_number(out, "random_access.enough_in_flight", knee, "chains");
        advise(out, "Keep about %s independent reads in flight. That gives 90%% of the best rate.",
               as_whole(knee));
    } else {
        reason(out, "No lighter load that was measured reaches 90%% of the best rate.");
    }
}

/* `reads` are of one table. */
static void describe_items(struct section *out, struct rows reads) {
    const struct rows rates = median_curve(reads, "item", "gops_per_s");
    size_t cheap = 0;
    while (rows_number(rates, cheap + 1, "y") * REAL_GAP >= rows_number(rates, 0, "y")) {
        cheap++;
    }
    if (cheap > 0) {
        const char *const item = as_whole(rows_number(rates, cheap, "x"));
        advise(out,
               "In %s, a read of %s bytes costs about as much as one of %s. Pack what is needed "
               "together into %s aligned bytes.",
               table_size(reads), item, as_whole(rows_min(reads, "item")), item);
    }
}

static void describe_whole_card(struct section *out, struct rows full) {
    const struct reach reach = reach_of(out->run);
    finding_number(out, "random_access.whole_card_gops_per_s",
                   reach.covers_card ? reach.largest_gops_per_s : NAN, "G reads/s");
    const bool falls = reach.bytes < reach.largest_bytes;
    finding_number(out, "random_access.reach_bytes", falls ? reach.bytes : NAN, "bytes");
    (falls ? answer : reason)(out, "%s", reach_text(out->run));
    const double sliced =
        rows_rate(full, "variant=sliced item=64 bytes=%.17g", reach.largest_bytes);
    if (falls && sliced > REAL_GAP * reach.largest_gops_per_s) {
        advise(out,
               "In a table of over %s, group the indices by their high bits, and give each "
               "block one group. Reads then run at %s G a second.",
               as_size(reach.bytes), as_number(sliced));
    }
}

/* The rows must show where the rate falls, or they only say that it is more than they tried. */
static void describe_arithmetic(struct section *out, struct rows lines) {
    const struct rows working = rows_where(lines, "operations>0 bytes>=1G bytes=min");
    const double plain = rows_rate(lines, "operations=0 bytes=%.17g", rows_min(working, "bytes"));
    const double costly =
        rows_min(rows_where(working, "gops_per_s<%.17g", nearly_all * plain), "operations");
    const double most = rows_max(rows_where(working, "operations<%.17g", costly), "operations");
    reason(out,
           "Reads from DRAM keep 95%% of their rate with %s integer operations after each, but not "
           "with %s.",
           as_whole(finding_number(out, "random_access.free_operations", most, "operations")),
           as_whole(costly));
}

static void describe_store(struct section *out, struct rows full, const char *variant, int item) {
    const struct rows stores =
        rows_where(full, "variant=%s written_pct=100| bytes~1G item~%d", variant, item);
    finding_number(out, pool_printf("random_access.%s_gops_per_s", variant), rate_of(stores),
                   "G accesses/s");
    reason(out, "A random `%s` of %s bytes in %s runs at %s G a second.", variant,
           as_whole(rows_number(stores, 0, "item")), table_size(stores),
           as_number(rate_of(stores)));
}

static void describe(struct section *out) {
    const struct rows rows = rows_where(out->rows, "gops_per_s>0 bytes>0 item>0 operations=0|");
    const struct rows full = rows_at_full_load(rows);
    const struct rows lines = rows_where(full, "variant=read item~64");
    const struct rows large = rows_where(lines, "bytes~1G");
    if (large.count > 0) {
        const double bytes = rows_number(large, 0, "bytes"), item = rows_number(large, 0, "item");
        describe_sizes(out, lines, large);
        describe_load(out, rows_where(rows, "variant=read bytes=%.17g item=%.17g", bytes, item));
        describe_items(out, rows_where(full, "variant=read bytes=%.17g", bytes));
        describe_whole_card(out, full);
    }
    describe_arithmetic(out, rows_where(rows_at_full_load(out->rows), "variant=read item=64"));
    describe_store(out, full, "write", 8);
    describe_store(out, full, "atomic", 8);
    describe_store(out, full, "update", 64);
}

SECTION("random-access", 32, "Random access",
        "How many scattered accesses can be made in a second, and how long does each wait?",
        describe, PART_RANDOM_ACCESS)
