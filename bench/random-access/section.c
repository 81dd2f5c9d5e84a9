/* Many scattered accesses at once: their rate, the load that it takes, and what their size costs.
 */
#include "report/section.h"

/* A load that gives this share of the best rate is enough. */
static const double enough = 0.9;
/* Below this ratio two rates are called the same. */
static const double real_gap = 1.1;

static double rate_of(struct rows rows) { return rows_median(rows, "gops_per_s"); }

/* Beside the largest table that stays on the chip; without a latency curve, beside the fastest. */
static void describe_sizes(struct section *section, struct rows lines, double gops_per_s) {
    const struct levels levels = levels_of_run(section->run);
    const struct level *cache = last_cache_of(&levels);
    const struct rows cached =
        cache ? rows_where(lines, "bytes<=%.17g bytes=max", (double)cache->last_bytes)
              : rows_where(lines, "gops_per_s=max");
    finding_number(section, "random_access.read_gops_per_s", gops_per_s, "G reads/s");
    if (rate_of(cached) > real_gap * gops_per_s) {
        facts_number(section->facts, "cached_rate", rate_of(cached));
        facts_number(section->facts, "cached_bytes", rows_number(cached, 0, "bytes"));
        facts_number(section->facts, "cached_gain", rate_of(cached) / gops_per_s);
    }
}

static void describe_load(struct section *section, struct rows loads) {
    const struct rows lightest = rows_where(loads, "in_flight=min");
    const struct rows heaviest = rows_where(loads, "in_flight=max");
    if (lightest.count == loads.count) {
        return;
    }
    const double knee_chains =
        rows_min(rows_where(loads, "gops_per_s>=%.17g", enough * rows_max(loads, "gops_per_s")),
                 "in_flight");
    facts_number(section->facts, "light_chains", rows_number(lightest, 0, "in_flight"));
    facts_number(section->facts, "light_ns", rows_median(lightest, "latency_ns"));
    facts_number(section->facts, "heavy_chains", rows_number(heaviest, 0, "in_flight"));
    facts_number(section->facts, "heavy_ns", rows_median(heaviest, "latency_ns"));
    facts_flag(section->facts, "has_load", true);
    if (knee_chains < rows_number(heaviest, 0, "in_flight")) {
        finding_number(section, "random_access.enough_in_flight", knee_chains, "chains");
    }
}

/* `full` are the rows of one size. */
static void describe_items(struct section *section, struct rows full) {
    const struct rows reads = rows_where(full, "variant=read");
    const struct groups items = rows_grouped(reads, "item");
    const double smallest_rate = rate_of(rows_where(reads, "item=min"));
    for (size_t i = 1; i < items.count && rate_of(items.groups[i]) * real_gap >= smallest_rate;
         i++) {
        facts_number(section->facts, "free_item", rows_number(items.groups[i], 0, "item"));
        facts_number(section->facts, "smallest_item", rows_min(reads, "item"));
    }
}

/* Each beside the reads that are nearest to it in the size of the table and of the item. */
static void describe_store(struct section *section, struct rows full, const char *variant) {
    const struct rows stores = rows_where(full, "variant=%s bytes~1G item~8", variant);
    if (stores.count == 0) {
        return;
    }
    const double bytes = rows_number(stores, 0, "bytes"), item = rows_number(stores, 0, "item");
    const struct rows reads = rows_where(full, "variant=read bytes=%.17g item~%.17g", bytes, item);
    finding_number(section, pool_printf("random_access.%s_gops_per_s", variant), rate_of(stores),
                   "G accesses/s");
    struct facts *store = facts_item(section->facts, "stores");
    facts_text(store, "variant", variant);
    facts_number(store, "store_bytes", bytes);
    facts_number(store, "store_item", item);
    facts_number(store, "store_rate", rate_of(stores));
    facts_number(store, "of_reads_pct", 100 * rate_of(stores) / rate_of(reads));
}

static void describe(struct section *section) {
    const struct rows rows = rows_where(section->rows, "gops_per_s>0 bytes>0 item>0");
    const struct rows full = rows_at_full_load(rows);
    const struct rows lines = rows_where(full, "variant=read item~64");
    const struct rows large = rows_where(lines, "bytes~1G");
    if (large.count > 0) {
        const double bytes = rows_number(large, 0, "bytes"), item = rows_number(large, 0, "item");
        facts_number(section->facts, "bytes", bytes);
        facts_number(section->facts, "item", item);
        describe_sizes(section, lines, rate_of(large));
        describe_load(section,
                      rows_where(rows, "variant=read bytes=%.17g item=%.17g", bytes, item));
        describe_items(section, rows_where(full, "bytes=%.17g", bytes));
    }
    describe_store(section, full, "write");
    describe_store(section, full, "atomic");
}

BENCHMARK_SECTION("random-access", 32, describe)
