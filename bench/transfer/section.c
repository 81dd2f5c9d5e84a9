/* Host transfers: the peak, the size that reaches half of it, and what pageable memory, two-way
 * traffic and a far NUMA node change. */
#include "report/section.h"

/* A curve whose largest size beats all the others by more has not shown its peak. */
static const double still_rising = 1.1;
/* Packet headers take a tenth to a quarter of a healthy link. */
static const double low_link_pct = 65;

static double rate(struct rows rows) { return rows_median(rows, "gb_per_s"); }

/* The size curves are measured from one node, and the other nodes at a few sizes only. */
static struct rows curve_of(struct rows rows, const char *variant, const char *memory) {
    return rows_where(rows, "variant=%s memory=%s gb_per_s>0 numa_node=commonest", variant, memory);
}

/* The time of a transfer is a fixed cost plus a cost for each byte, so between two sizes 1/rate is
 * linear in 1/bytes. NAN unless measured sizes lie on both sides. */
static double size_that_reaches(struct rows curve, double gb_per_s) {
    const double last = rows_max(rows_where(curve, "y>=%.17g", gb_per_s), "x");
    const struct rows from = rows_where(curve, "y<%.17g x<%.17g x=max", gb_per_s, last);
    const struct rows to = rows_where(curve, "x>%.17g x=min", rows_max(from, "x"));
    const double below = rows_max(from, "y"), above = rows_max(to, "y");
    const double part = (1 / gb_per_s - 1 / below) / (1 / above - 1 / below);
    return round(1 / ((1 - part) / rows_max(from, "x") + part / rows_max(to, "x")));
}

/* A row of the table. Returns the direction's part of the answer. */
static const char *tabulate(struct section *out, const char *variant, const char *key,
                            const char *direction) {
    const struct rows pinned = curve_of(out->rows, variant, "pinned");
    const struct rows sizes = median_curve(pinned, "bytes", "gb_per_s");
    const double peak = rows_max(pinned, "gb_per_s");
    const double earlier = rows_max(rows_where(pinned, "bytes!=max"), "gb_per_s");
    const bool is_level = sizes.count > 2 && peak < still_rising * earlier;
    const double half_bytes = is_level ? size_that_reaches(sizes, peak / 2) : NAN;
    const double pageable = rate(rows_where(curve_of(out->rows, variant, "pageable"), "bytes=max"));
    finding_number(out, pool_printf("transfer.%s_gb_per_s", key), peak, "GB/s");
    finding_number(out, pool_printf("transfer.%s_half_peak_bytes", key), half_bytes, "bytes");
    finding_number(out, pool_printf("transfer.%s_pageable_gb_per_s", key), pageable, "GB/s");
    if (peak > 0 || pageable > 0) {
        SHOW_ROW(out, direction, as_number(peak), as_size(half_bytes), as_number(pageable));
    }
    return sentence("%s at up to %s GB/s", direction, as_number(peak));
}

/* The rate of the largest transfer in `rows`, over that of a pinned one in that direction. */
static double over_pinned(const struct section *out, struct rows rows, const char *variant) {
    const struct rows largest = rows_where(rows, "bytes=max");
    return rate(largest) / rate(rows_where(curve_of(out->rows, variant, "pinned"), "bytes=%.17g",
                                           rows_max(largest, "bytes")));
}

static void describe_both(struct section *out) {
    const struct rows both = curve_of(out->rows, "both", "pinned");
    const struct rows best = rows_where(both, "gb_per_s=max");
    reason(out, "Both directions at once carry %s GB/s in all.",
           as_number(finding_number(out, "transfer.both_gb_per_s", rate(best), "GB/s")));
    finding_number(out, "transfer.both_to_device_gb_per_s", rows_median(best, "to_device_gb_per_s"),
                   "GB/s");
    finding_number(out, "transfer.both_to_host_gb_per_s", rows_median(best, "to_host_gb_per_s"),
                   "GB/s");
    const double gain =
        (over_pinned(out, both, "to-device") + over_pinned(out, both, "to-host")) / 2;
    if (gain > REAL_GAP) {
        advise(out, "Give each direction a stream: at once they are %s times as fast as in turn.",
               as_fixed(gain, 1));
    }
}

/* At the largest size that has two nodes. Memory that went elsewhere says nothing of its node. */
static void describe_nodes(struct section *out) {
    const struct groups sizes = rows_grouped(
        rows_where(out->rows, "variant=to-device memory=pinned placed=yes| numa_node>=0"), "bytes");
    for (size_t at = sizes.count; at-- > 0;) {
        const struct rows rows = rows_sorted(sizes.groups[at], "gb_per_s");
        const double slow_node = rows_number(rows, 0, "numa_node");
        const double fast_node = rows_number(rows, rows.count - 1, "numa_node");
        const double ratio = rows_max(rows, "gb_per_s") / rows_min(rows, "gb_per_s");
        if (slow_node != fast_node) {
            if (finding_number(out, "transfer.far_node_slowdown", ratio, "times") > REAL_GAP) {
                advise(out,
                       "Keep host buffers on NUMA node %s, which is %s times as fast as node %s.",
                       as_whole(fast_node), as_fixed(ratio, 1), as_whole(slow_node));
            }
            return;
        }
    }
}

/* As the row saw it, or else as meta.csv states it. */
static double link_number(struct section *out, struct rows row, const char *name,
                          const char *unit) {
    const double seen = rows_max(row, name);
    return finding_number(out, pool_printf("transfer.%s", name),
                          seen > 0 ? seen : run_number(out->run, name), unit);
}

static void describe_link(struct section *out) {
    /* An idle link slows down, so the fastest row shows the one that was in use. */
    const struct rows pinned = rows_where(out->rows, "variant!=both memory=pinned");
    const struct rows best = rows_where(pinned, "gb_per_s=max");
    const double generation = link_number(out, best, "pcie_generation", "");
    const double lanes = link_number(out, best, "pcie_lanes", "lanes");
    const bool is_known = fabs(generation) < INT32_MAX && fabs(lanes) < INT32_MAX;
    const double pct =
        is_known ? 100 * rate(best) / link_gb_per_s((int32_t)generation, (int32_t)lanes) : NAN;
    finding_number(out, "transfer.link_pct", pct <= 100 ? pct : NAN, "%");
    reason(out, "The faster direction reaches %s%% of PCIe %s.0 x%s, %s.", as_whole(pct),
           as_whole(generation), as_whole(lanes),
           pct > 100 ? "so that is not the link in use" : "not counting packet headers");
    if (pct < low_link_pct && rows_where(pinned, "bytes>=16M").count > 0) {
        advise(out, "Even large transfers leave much of the link unused. Look for a slower link "
                    "above it, a PCIe switch that is shared, or host memory on a far socket.");
    }
}

static void describe(struct section *out) {
    SHOW_HEAD(out, "Direction", "Pinned, GB/s", "Half of that at", "Pageable, GB/s");
    const char *const there = tabulate(out, "to-device", "to_device", "to the GPU");
    const char *const back = tabulate(out, "to-host", "to_host", "to the host");
    if (*there || *back) {
        answer(out, "Pinned memory goes %s.", joined(there, ", and ", back));
    }
    advise(out,
           "Combine small transfers: below %s, starting one takes longer than moving its bytes.",
           as_size(found_number(out, "transfer.to_device_half_peak_bytes")));
    const double gain =
        1 / over_pinned(out, curve_of(out->rows, "to-device", "pageable"), "to-device");
    if (gain > REAL_GAP) {
        advise(out, "Pin the buffers that you reuse: that is %s times as fast.", as_fixed(gain, 1));
    }
    describe_both(out);
    describe_nodes(out);
    describe_link(out);
}

SECTION("transfer", 60, "Host transfers", "How fast does data move between the host and the GPU?",
        describe, PART_STREAMING)
