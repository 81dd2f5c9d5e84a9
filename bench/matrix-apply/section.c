/* What each way of applying a function to an accumulator costs, beside doing it in registers. */
#include "report/section.h"

static void describe(struct section *out) {
    static const char *const detours[] = {"indexed", "shared", "global"};
    const struct rows timed = rows_where(out->rows, "gops_per_s>0");
    /* The findings are about f16, which every card has; failing that, the first type measured. */
    struct rows rows = rows_where(timed, "type=f16");
    rows = rows.count > 0 ? rows : rows_where(timed, "type=%s", rows_text(timed, 0, "type"));
    const double slowdown = rows_speedup(rows, "none", "registers");
    reason(out, "A multiply with the function in registers takes %s times as long as one without.",
           as_number(finding_number(out, "matrix_apply.registers_slowdown", slowdown, "times")));
    double least = NAN;
    for (size_t at = 0; at < COUNT_OF(detours); at++) {
        const char *const key = pool_printf("matrix_apply.%s_over_registers", detours[at]);
        const double ratio = rows_speedup(rows, "registers", detours[at]);
        least = fmin(least, finding_number(out, key, ratio, "times"));
    }
    answer(out, "With %s, a function in registers is %s times as fast as the best other way tried.",
           rows_text(rows, 0, "type"), as_number(least));
    if (least > REAL_GAP) {
        advise(out, "Apply the function to `fragment.x[i]` in a fully unrolled loop. One that "
                    "treats all elements alike does not need their places in the matrix.");
    }
}

SECTION("matrix-apply", 90, "Functions on tensor-core fragments",
        "What does an element-wise function on a tensor-core fragment cost?", describe,
        PART_PRIVATE_DATA)
