/* Which masks make a store slower than storing everything, and whether blending helps. */

#include "report/section.h"
#include "device.h"

/* Two times nearer than this are called the same. */
static const double real_difference = 1.1;

#define FULL_MASK "mask=0xffffffff"
#define ONE_IN_EIGHT_OFF "mask=0xefefefef"

/* How many times as long the rows that `slow` picks take as those that `fast` picks. */
static double time_ratio(struct rows rows, const char *slow, const char *fast) {
    return rows_median(rows_where(rows, "%s", fast), "gops_per_s") /
           rows_median(rows_where(rows, "%s", slow), "gops_per_s");
}

/* The longest aligned run of lanes, a power of two, that the mask turns on or off only as a whole.
 */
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
static double free_run_bytes(struct rows masked, double full_rate) {
    const struct groups masks = rows_grouped(masked, "mask");
    uint32_t measured = 0, longest_slow = 0; /* runs are powers of two, so `measured` is a set */
    for (size_t at = 0; at < masks.count; at++) {
        const struct rows rows = masks.groups[at];
        const uint32_t run = run_lanes((uint32_t)strtoul(rows_text(rows, 0, "mask"), NULL, 16));
        measured |= run;
        if (full_rate > real_difference * rows_median(rows, "gops_per_s")) {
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

/* The largest gap, over the masks, between two ways of writing the same store. */
static void describe_gap(struct section *section, const char *name, struct rows masked,
                         const char *one, const char *other) {
    const struct groups masks = rows_grouped(masked, "mask");
    double widest = NAN;
    for (size_t at = 0; at < masks.count; at++) {
        const double ratio = time_ratio(masks.groups[at], one, other);
        widest = fmax(widest, 100 * (fmax(ratio, 1 / ratio) - 1));
    }
    facts_number(section->facts, name, widest);
}

static void describe(struct section *section) {
    const struct rows timed = rows_where(section->rows, "gops_per_s>0");
    const struct rows usual = rows_where(timed, "bytes=commonest");
    const struct rows masked = rows_where(usual, "variant!=blend");
    const double bytes = rows_number(usual, 0, "bytes");
    facts_number(section->facts, "bytes", bytes);

    const double slowdown = time_ratio(masked, ONE_IN_EIGHT_OFF, FULL_MASK);
    finding_number(section, "masked_store.slowdown", slowdown, "times");
    facts_flag(section->facts, "costly", slowdown > real_difference);
    const double full_rate = rows_median(rows_where(masked, FULL_MASK), "gops_per_s");
    finding_number(section, "masked_store.free_run_bytes", free_run_bytes(masked, full_rate),
                   "bytes");

    const double blend =
        time_ratio(rows_where(usual, ONE_IN_EIGHT_OFF), "variant!=blend", "variant=blend");
    finding_number(section, "masked_store.blend_speedup", blend, "times");
    facts_flag(section->facts, "blend_helps", blend > real_difference);
    facts_flag(section->facts, "same_as_blend", fmax(blend, 1 / blend) <= real_difference);
    facts_flag(section->facts, "blend_recovers", slowdown / blend <= real_difference);

    const double l2_bytes = run_number(section->run, "l2_bytes");
    const double fitting_bytes =
        l2_bytes > 0 ? (double)in_l2_bytes((uint64_t)fmin(l2_bytes, GIB)) : NAN;
    const struct rows cached = rows_where(
        timed, "variant!=blend bytes<%.17g bytes<=%.17g bytes=max", bytes, fitting_bytes);
    const double cached_slowdown = time_ratio(cached, ONE_IN_EIGHT_OFF, FULL_MASK);
    facts_number(section->facts, "cached_bytes", rows_number(cached, 0, "bytes"));
    facts_number(section->facts, "cached_slowdown", cached_slowdown);
    const bool lost_in_dram = cached_slowdown - 1 < (slowdown - 1) / 2;
    facts_flag(section->facts, "lost_in_dram", lost_in_dram);
    /* That cause needs a buffer that L2 cannot hold, and no sign that L2 itself is the limit. */
    facts_flag(section->facts, "reads_first",
               bytes > 2 * l2_bytes && (lost_in_dram || isnan(cached_slowdown)));

    describe_gap(section, "variant_gap_pct", masked, "variant=constant", "variant=variable");
    describe_gap(section, "addressing_gap_pct", masked, "addressing=pointer", "addressing=offset");
}

BENCHMARK_SECTION("masked-store", 85, describe)
