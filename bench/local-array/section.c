/* Where a small private array should live, as the lanes of a warp come to differ in their index. */
#include "report/section.h"

static void describe_divergence(struct section *out, struct rows window) {
    const double distinct = rows_max(rows_where(window, "variant=local"), "distinct");
    const struct rows divergent = rows_where(window, "distinct=%.17g", distinct);
    const struct rows uniform = rows_where(window, "distinct=1");
    const double local = rows_rate(divergent, "variant=local");
    const double lead = finding_number(out, "local_array.local_slowdown",
                                       rows_speedup(divergent, "shared", "local"), "times");
    answer(out,
           "Shared memory is %s times as fast as local memory for %s floats, with %s distinct "
           "indices in a warp.",
           as_number(lead), as_whole(rows_max(window, "elements")), as_whole(distinct));
    if (lead > REAL_GAP) {
        advise(out, "Move such an array to shared memory, with element `e` of thread `t` at "
                    "`e * blockDim.x + t`.");
    } else if (lead > 0) {
        advise(out, "Leave such an array in local memory.");
    }
    const double cost = distinct > 1 ? rows_rate(uniform, "variant=local") / local : NAN;
    reason(out,
           "In local memory each distinct index needs a cache line, and %s of them take %s times "
           "as long as one.",
           as_whole(distinct),
           as_number(finding_number(out, "local_array.divergence_slowdown", cost, "times")));
    const struct rows shared = rows_where(window, "variant=shared");
    if (rows_max(shared, "distinct") > rows_min(shared, "distinct")) {
        const double range = rows_max(shared, "gops_per_s") / rows_min(shared, "gops_per_s");
        finding_number(out, "local_array.shared_range_pct", 100 * (range - 1), "%");
    }
    const double conflict = rows_speedup(uniform, "shared", "shared-conflict");
    if (finding_number(out, "local_array.conflict_slowdown", conflict, "times") > REAL_GAP) {
        advise(out,
               "Do not give each thread a power-of-two row of shared memory: at equal indices, "
               "bank conflicts make it take %s times as long.",
               as_number(conflict));
    }
}

static void describe(struct section *out) {
    const struct rows sum = rows_where(out->rows, "workload=sum");
    describe_divergence(out, rows_where(out->rows, "workload=window elements~35"));
    finding_number(out, "local_array.sum_slowdown", rows_speedup(sum, "registers", "local"),
                   "times");
}

SECTION("local-array", 75, "Small private arrays",
        "Where should a small private array live when its index is known only at run time?",
        describe, PART_PRIVATE_DATA)
