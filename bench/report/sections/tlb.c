/* The same cached lines over a growing span: whatever latency they gain is address translation. */
#include "../section.h"

/* A smaller rise is within what two measurements of one span differ by. */
static const double real_rise = 1.02;

static void describe(struct section *section) {
    const struct rows curve = rows_sorted(rows_where(section->rows, "latency_cycles>0"), "span");
    if (curve.count < 3) {
        return;
    }
    /* A rise counts once it lasts to the widest span, so that one slow point is not a step. */
    const double base = rows_min(curve, "latency_cycles");
    size_t flat = curve.count - 1;
    while (rows_number(curve, flat, "latency_cycles") > base * real_rise) {
        flat--;
    }
    const size_t last = curve.count - 1;
    const double widest = rows_number(curve, last, "latency_cycles");
    facts_number(section->facts, "base_cycles", base);
    facts_number(section->facts, "widest_cycles", widest);
    facts_number(section->facts, "widest_span", rows_number(curve, last, "span"));
    if (flat < last) {
        finding_number(section, "tlb.reach_bytes", rows_number(curve, flat, "span"), "bytes");
        finding_number(section, "tlb.penalty_cycles", widest - base, "cycles");
        facts_number(section->facts, "penalty_pct", 100 * (widest / base - 1));
        facts_flag(section->facts, "costly", widest > 1.25 * base);
    }
}

BENCHMARK_SECTION("tlb", 70, describe)
