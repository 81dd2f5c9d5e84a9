/* Which masks make a store slower than storing everything, and whether blending helps. */
#include "report/section.h"

static const char all_lanes[] = "mask=0xffffffff", seven_in_eight[] = "mask=0xefefefef";

/* The longest aligned run of lanes, a power of two, that the mask switches only as a whole. */
static uint32_t run_lanes(uint32_t mask) {
    uint32_t run = WARP_LANES;
    for (uint32_t lane = 1; lane < WARP_LANES; lane++) {
        if ((mask >> lane & 1) != (mask >> (lane - 1) & 1)) {
            run = (uint32_t)smaller(run, lane & -lane);
        }
    }
    return run;
}

/* The shortest measured run such that no mask made of runs that long costs more than a full store.
 * There is none to name unless some mask does cost more. */
static double free_run_bytes(struct rows masked) {
    const double full_rate = rows_rate(masked, all_lanes);
    const struct groups masks = rows_grouped(masked, "mask");
    uint32_t measured = 0, longest_slow = 0; /* runs are powers of two, so `measured` is a set */
    foreach (mask, masks.groups, masks.count) {
        const uint32_t run = run_lanes((uint32_t)strtoul(rows_text(*mask, 0, "mask"), NULL, 16));
        measured |= run;
        if (full_rate > REAL_GAP * rows_median(*mask, "gops_per_s")) {
            longest_slow = (uint32_t)larger(longest_slow, run);
        }
    }
    for (uint32_t run = 2 * longest_slow; run > 0 && run < WARP_LANES; run *= 2) {
        if (measured & run) {
            return run * (double)sizeof(uint32_t);
        }
    }
    return NAN;
}

static void describe(struct section *out) {
    const struct rows rows = rows_where(out->rows, "gops_per_s>0 bytes=commonest");
    const struct rows masked = rows_where(rows, "variant!=blend");
    const double rate = rows_rate(masked, seven_in_eight);
    const double slowdown = rows_rate(masked, all_lanes) / rate;
    const double blend = rows_rate(rows, "variant=blend %s", seven_in_eight) / rate;
    const double run_bytes = free_run_bytes(masked);
    finding_number(out, "masked_store.slowdown", slowdown, "times");
    finding_number(out, "masked_store.free_run_bytes", run_bytes, "bytes");
    finding_number(out, "masked_store.blend_speedup", blend, "times");
    answer(out, "In %s, storing seven words of every eight takes %s times as long as all eight.",
           as_size(rows_number(rows, 0, "bytes")), as_fixed(slowdown, 1));
    reason(out, "Only masks that write a part of an aligned %s cost extra.", as_size(run_bytes));
    reason(out,
           "A blend, which loads each word and stores the old value or the new, is %s times as "
           "fast as that masked store.",
           as_fixed(blend, 1));
    if (slowdown > REAL_GAP) {
        advise(out, "Where the masked words do not matter, store them too.");
    }
    advise(out, "Lay data out so that it is skipped in aligned runs of %s.", as_size(run_bytes));
    if (blend > REAL_GAP) {
        advise(out, "Blend, provided that no other thread writes the masked words.");
    }
}

SECTION("masked-store", 85, "Masked stores",
        "What does a store cost when a mask turns some lanes off?", describe, PART_STREAMING)
