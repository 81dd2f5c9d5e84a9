/* The same cached lines over a growing span: whatever latency they gain is address translation. */
#include "report/section.h"

/* A smaller rise is within what two measurements of one span differ by. */
static const double real_rise = 1.01;
/* From this rise on, it is worth laying data out for the pages. */
static const double costly_rise = 1.25;
enum { BASE_SPANS = 3 };

/* One thread waits a little longer for a miss. The whole card's reads queue for theirs, so only
 * they can show that the pages do not matter. */
static void advise_on_pages(struct section *out, struct rows curve, double base_cycles) {
    const struct reach reads = reach_of(out->run);
    const double widest_bytes = rows_max(curve, "span");
    const double cheap_bytes =
        rows_max(rows_where(curve, "latency_cycles<=%.17g", costly_rise * base_cycles), "span");
    const bool reads_fall = reads.bytes < reads.largest_bytes;
    const double most_bytes =
        fmin(cheap_bytes < widest_bytes ? cheap_bytes : NAN, reads_fall ? reads.bytes : NAN);
    (reads_fall ? answer : reason)(out, "%s", reach_text(out->run));
    if (most_bytes > 0) {
        advise(out, "Keep data that is used together within %s of addresses.", as_size(most_bytes));
    } else if (reads.bytes > 0) {
        advise(out, "Up to %s, lay data out for the caches and not for the pages.",
               as_size(fmin(reads.bytes, widest_bytes)));
    }
}

static void describe(struct section *out) {
    const struct rows curve =
        rows_sorted(rows_where(out->rows, "span>0 latency_cycles>0 lines=commonest"), "span");
    if (curve.count < BASE_SPANS) {
        return;
    }
    /* The narrowest spans give the base, by their median. A rise counts once it lasts to the widest
     * span. So one odd point is no step. */
    const double base =
        rows_median((struct rows){curve.table, curve.index, BASE_SPANS}, "latency_cycles");
    const size_t last = curve.count - 1;
    size_t flat = last;
    while (rows_number(curve, flat, "latency_cycles") > base * real_rise) {
        flat--;
    }
    const double widest = rows_number(curve, last, "latency_cycles");
    const char *const span = as_size(rows_number(curve, last, "span"));
    const double reach = rows_number(curve, flat, "span");
    if (flat == last) {
        answer(out, "A load from L2 takes %s cycles, and no more when the data spans %s.",
               as_number(base), span);
    } else {
        finding_number(out, "tlb.reach_bytes", reach, "bytes");
        finding_number(out, "tlb.penalty_cycles", widest - base, "cycles");
        answer(out, "TLB misses add %s%% to a load from L2 when the data spans %s.",
               as_whole(100 * (widest / base - 1)), span);
        reason(out, "Up to %s they add under 1%%. A load takes %s cycles there, and %s over %s.",
               as_size(reach), as_number(base), as_number(widest), span);
    }
    advise_on_pages(out, curve, base);
}

SECTION("tlb", 70, "Address translation (TLB)",
        "What does it cost to spread the same data over more pages?", describe, PART_LATENCY)
