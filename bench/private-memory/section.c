/* What large private arrays lose once they no longer fit in L1, and in L2. */
#include "report/section.h"

/* The best rate with the arrays inside a cache, over the rate with them largest and well past it,
 * for the variant that loses most. */
static double slowdown_past(struct rows sweep, double cache_bytes) {
    const struct groups variants = rows_grouped(sweep, "variant");
    double worst = NAN;
    foreach (rows, variants.groups, variants.count) {
        const struct rows inside = rows_where(*rows, "footprint_bytes<=%.17g", cache_bytes);
        const struct rows outside = rows_where(*rows, "footprint_bytes>=%.17g", 2 * cache_bytes);
        worst =
            fmax(worst, rows_max(inside, "gops_per_s") / rows_rate(outside, "footprint_bytes=max"));
    }
    return worst;
}

/* Fewer threads would also make the arrays fit, but leave fewer accesses in flight. */
static void describe_threads(struct section *out) {
    const struct rows longest = rows_where(out->rows, "elements~800");
    const struct rows curve = rows_where(longest, "variant=%s", rows_text(longest, 0, "variant"));
    const struct rows best = rows_where(curve, "gops_per_s=max");
    const struct rows most = rows_where(curve, "in_flight=max");
    if (rows_max(best, "gops_per_s") > REAL_GAP * rows_max(most, "gops_per_s")) {
        advise(out, "If the arrays must stay long, launch fewer threads: `%s` was fastest with %s.",
               rows_text(best, 0, "variant"), as_whole(rows_max(best, "in_flight")));
    } else if (most.count < curve.count) {
        advise(out, "If the arrays must stay long, keep the occupancy high: no smaller launch that "
                    "was measured gained 10%%.");
    }
}

static void describe(struct section *out) {
    const double stated_bytes = run_number(out->run, "l2_bytes");
    const double l2_bytes =
        stated_bytes > 0 ? stated_bytes
                         : fmax(found_number(out, "l2.bytes"), found_number(out, "l2_far.bytes"));
    const struct rows loaded = rows_where(out->rows, "in_flight~32768");
    const double past_l2 = slowdown_past(loaded, l2_bytes);
    /* Only a single warp is sure to have all its arrays behind one L1. */
    const double past_l1 = slowdown_past(rows_where(out->rows, "in_flight<=32 in_flight=max"),
                                         found_number(out, "l1.bytes"));
    finding_number(out, "private_memory.past_l2_slowdown", past_l2, "times");
    finding_number(out, "private_memory.past_l1_slowdown", past_l1, "times");
    answer(out,
           "With %s threads, the work takes up to %s times as long once it outgrows the caches.",
           as_whole(rows_max(loaded, "in_flight")), as_number(past_l2));
    reason(out, "A single warp takes up to %s times as long once its arrays outgrow L1.",
           as_number(past_l1));
    if (past_l2 > REAL_GAP) {
        advise(out,
               "Shrink the arrays until those of all threads in flight take under %s, half of L2.",
               as_size(l2_bytes / 2));
    }
    describe_threads(out);
}

SECTION("private-memory", 80, "Large private arrays",
        "What do large private arrays cost as they outgrow L1 and then L2?", describe,
        PART_PRIVATE_DATA)
