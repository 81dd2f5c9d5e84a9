/* Host transfers: the peak, the size that reaches half of it, and what pageable memory, two-way
 * traffic and a far NUMA node change. */
#include "report/section.h"
#include "device.h"

/* A curve whose largest size beats all the others by more is still rising, and has shown no peak.
 */
static const double still_rising = 1.1;
/* Smaller ratios are within what a busy host changes from one run to the next. */
static const double real_difference = 1.1;
/* Packet headers take a tenth to a quarter of a healthy link. */
static const double low_link_pct = 65;

static double rate(struct rows rows) { return rows_median(rows, "gb_per_s"); }

/* The size curves are measured from one node, and the other nodes at a few sizes only. */
static struct rows curve_of(struct rows rows, const char *variant, const char *memory) {
    return rows_where(rows, "variant=%s memory=%s gb_per_s>0 numa_node=commonest", variant, memory);
}

/* The time of a transfer is a fixed cost plus a cost for each byte, so between two sizes 1/rate is
 * linear in 1/bytes. NAN unless measured sizes lie on both sides. */
static double size_that_reaches(struct groups sizes, double gb_per_s) {
    for (size_t at = sizes.count - 1; at > 0; at--) {
        const struct rows below = sizes.groups[at - 1], above = sizes.groups[at];
        if (rate(below) < gb_per_s && rate(above) >= gb_per_s) {
            const double part =
                (1 / gb_per_s - 1 / rate(below)) / (1 / rate(above) - 1 / rate(below));
            return round(1 /
                         ((1 - part) / rows_max(below, "bytes") + part / rows_max(above, "bytes")));
        }
    }
    return NAN;
}

static void describe_direction(struct section *section, const char *variant, const char *key) {
    const struct rows pinned = curve_of(section->rows, variant, "pinned");
    const struct groups sizes = rows_grouped(pinned, "bytes");
    const double peak = rows_max(pinned, "gb_per_s");
    finding_number(section, pool_printf("transfer.%s_gb_per_s", key), peak, "GB/s");
    const struct rows earlier = rows_where(pinned, "bytes!=max");
    if (sizes.count > 2 && peak < still_rising * rows_max(earlier, "gb_per_s")) {
        finding_number(section, pool_printf("transfer.%s_half_peak_bytes", key),
                       size_that_reaches(sizes, peak / 2), "bytes");
    }
    const struct rows pageable = curve_of(section->rows, variant, "pageable");
    finding_number(section, pool_printf("transfer.%s_pageable_gb_per_s", key),
                   rate(rows_where(pageable, "bytes=max")), "GB/s");
}

/* Those of `others` whose size is the largest in `rows`. */
static struct rows at_largest_size(struct rows others, struct rows rows) {
    return rows_where(others, "bytes=%.0f", fmax(rows_max(rows, "bytes"), 0));
}

static void compare_with_pinned(struct section *section) {
    const struct rows out = curve_of(section->rows, "to-device", "pinned");
    const struct rows back = curve_of(section->rows, "to-host", "pinned");
    const struct rows pageable = curve_of(section->rows, "to-device", "pageable");
    const double pinning_gain =
        rate(at_largest_size(out, pageable)) / rate(rows_where(pageable, "bytes=max"));
    facts_number(section->facts, "pinning_gain", pinning_gain);
    facts_flag(section->facts, "pinning_pays", pinning_gain > real_difference);

    const struct rows both = curve_of(section->rows, "both", "pinned");
    const double in_turn =
        2 / (1 / rate(at_largest_size(out, both)) + 1 / rate(at_largest_size(back, both)));
    const double overlap_gain = rate(rows_where(both, "bytes=max")) / in_turn;
    finding_number(section, "transfer.both_gb_per_s", rows_max(both, "gb_per_s"), "GB/s");
    const struct rows best = rows_where(both, "gb_per_s=max");
    finding_number(section, "transfer.both_to_device_gb_per_s",
                   rows_median(best, "to_device_gb_per_s"), "GB/s");
    finding_number(section, "transfer.both_to_host_gb_per_s", rows_median(best, "to_host_gb_per_s"),
                   "GB/s");
    facts_number(section->facts, "overlap_gain", overlap_gain);
    facts_flag(section->facts, "overlap_pays", overlap_gain > real_difference);
}

/* Memory that was not found where it was put says nothing about a node. */
static void compare_nodes(struct section *section) {
    const struct groups sizes = rows_grouped(
        rows_where(section->rows, "variant=to-device memory=pinned placed=yes| numa_node>=0"),
        "bytes");
    for (size_t at = sizes.count; at-- > 0;) {
        const struct rows rows = rows_sorted(sizes.groups[at], "gb_per_s");
        const double slow_node = rows_number(rows, 0, "numa_node");
        const double fast_node = rows_number(rows, rows.count - 1, "numa_node");
        if (slow_node != fast_node) {
            const double ratio = rows_max(rows, "gb_per_s") / rows_min(rows, "gb_per_s");
            finding_number(section, "transfer.far_node_slowdown", ratio, "times");
            facts_flag(section->facts, "node_matters", ratio > real_difference);
            facts_number(section->facts, "slow_node", slow_node);
            facts_number(section->facts, "fast_node", fast_node);
            return;
        }
    }
}

/* As the row saw it, or else as meta.csv states it. */
static double link_fact(const struct section *section, struct rows row, const char *name) {
    const double seen = rows_max(row, name);
    return seen > 0 ? seen : run_number(section->run, name);
}

static void describe_link(struct section *section) {
    /* An idle link slows down, so the fastest row shows the one that was in use. */
    const struct rows pinned = rows_where(section->rows, "variant!=both memory=pinned");
    const struct rows best = rows_where(pinned, "gb_per_s=max");
    const double generation = link_fact(section, best, "pcie_generation");
    const double lanes = link_fact(section, best, "pcie_lanes");
    const double limit_gb_per_s = generation < INT32_MAX && lanes < INT32_MAX
                                      ? link_gb_per_s((int32_t)generation, (int32_t)lanes)
                                      : NAN;
    const double link_pct = 100 * rate(best) / limit_gb_per_s;
    finding_number(section, "transfer.pcie_generation", generation, "");
    finding_number(section, "transfer.pcie_lanes", lanes, "lanes");
    finding_number(section, "transfer.link_pct", link_pct <= 100 ? link_pct : NAN, "%");
    facts_flag(section->facts, "beyond_link", link_pct > 100);
    facts_flag(section->facts, "lacks_link", best.count > 0 && isnan(limit_gb_per_s));
    facts_flag(section->facts, "far_below_link",
               link_pct < low_link_pct && rows_where(pinned, "bytes>=16M").count);
}

static void describe(struct section *section) {
    describe_direction(section, "to-device", "to_device");
    describe_direction(section, "to-host", "to_host");
    compare_with_pinned(section);
    compare_nodes(section);
    describe_link(section);
    facts_flag(section->facts, "misplaced", rows_where(section->rows, "placed=no|unknown").count);
}

BENCHMARK_SECTION("transfer", 60, describe)
