/* Another block's shared memory, for each size of cluster, beside L2. */
#include "report/section.h"

static void describe_pair(struct section *out) {
    const struct rows pair = rows_where(out->rows, "blocks=2");
    const double cycles = median_of(pair, "latency", "latency_cycles");
    const double l2_cycles = median_of(out->rows, "l2-latency", "latency_cycles");
    const double stream = median_of(pair, "stream", "gb_per_s");
    const double push = median_of(pair, "push", "gb_per_s");
    /* Alone in its cluster, a block copies tiles that no other one wants. */
    const double l2 = median_of(rows_where(out->rows, "blocks=1"), "unicast", "gb_per_s");
    finding_number(out, "dsmem.latency_cycles", cycles, "cycles");
    finding_number(out, "dsmem.l2_latency_cycles", l2_cycles, "cycles");
    finding_number(out, "dsmem.random_gops_per_s", median_of(pair, "random", "gops_per_s"),
                   "G reads/s");
    finding_number(out, "dsmem.stream_gb_per_s", stream, "GB/s");
    finding_number(out, "dsmem.push_gb_per_s", push, "GB/s");
    finding_number(out, "dsmem.l2_gb_per_s", l2, "GB/s");
    answer(out, "In a cluster of 2, a load from the other block takes %s cycles.",
           as_number(cycles));
    answer(out, "A load from L2 takes %s cycles.", as_number(l2_cycles));
    reason(out, "Pairs of blocks pass data to each other at up to %s GB/s, and read L2 at %s GB/s.",
           as_number(fmax(stream, push)), as_number(l2));
}

/* The table wins in every measured size of cluster up to one, and first loses at another. */
static void describe_table(struct section *out) {
    const double l2 = median_of(out->rows, "l2-random", "gops_per_s");
    const struct rows rates = median_curve(
        rows_where(out->rows, "variant=random blocks>1 gops_per_s>0"), "blocks", "gops_per_s");
    const double no_win_at = rows_min(rows_where(rates, "y<=%.17g", TIE_RATIO * l2), "x");
    const double wins_up_to = rows_max(
        rows_where(rates, "y>%.17g x<%.17g", TIE_RATIO * l2, fmin(no_win_at, INFINITY)), "x");
    const double loses_at = rows_min(rows_where(rates, "y<%.17g", l2 / TIE_RATIO), "x");
    finding_number(out, "dsmem.l2_random_gops_per_s", l2, "G reads/s");
    finding_number(out, "dsmem.table_wins_up_to_blocks", wins_up_to, "blocks");
    finding_number(out, "dsmem.table_loses_at_blocks", loses_at, "blocks");
    advise(out,
           "For random reads of a table that is too large for L1, spread it over up to %s blocks.",
           as_whole(wins_up_to));
    advise(out, "Leave a table that needs %s blocks in global memory: L2 serves it faster.",
           as_whole(loses_at));
}

static void describe_multicast(struct section *out) {
    const struct rows gains = speedup_curve(rows_where(out->rows, "blocks>1 gb_per_s>0"), "blocks",
                                            "gb_per_s", "multicast", "unicast");
    const double best = rows_max(gains, "y"), blocks = rows_max(rows_where(gains, "y=max"), "x");
    reason(out,
           "At its best, with %s blocks, a multicast delivers %s times as much as when each block "
           "copies the tile for itself, at its own pace.",
           as_whole(blocks), as_number(finding_number(out, "dsmem.multicast_gain", best, "times")));
    if (floor(run_number(out->run, "compute_capability")) == 12 && best > 0) {
        reason(out, "On this card a multicast is emulated, by a routine of the driver.");
    }
    if (best > TIE_RATIO) {
        advise(out, "Use a multicast where a cluster's blocks need one tile and L2 is the limit.");
    }
}

static void describe(struct section *out) {
    describe_pair(out);
    describe_table(out);
    describe_multicast(out);
}

SECTION("dsmem", 68, "Distributed shared memory",
        "How fast is another block's shared memory, beside L2?", describe, PART_LATENCY)
