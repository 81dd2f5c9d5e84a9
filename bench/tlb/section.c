/* The same cached lines over a growing span: whatever latency they gain is address translation. */
#include "report/section.h"

/* A smaller rise is within what two measurements of one span differ by. */
static const double real_rise = 1.01;
/* From this rise on, it is worth laying data out for the pages. */
static const double costly_rise = 1.25;
enum { BASE_SPANS = 3 };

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
    if (widest > costly_rise * base) {
        advise(out, "Keep data that is used together within %s of addresses.", as_size(reach));
    } else {
        advise(out, "Up to %s, lay data out for the caches and not for the pages.", span);
    }
}

SECTION("tlb", 70, "Address translation (TLB)",
        "What does it cost to spread the same data over more pages?", describe)
