/* What each way of applying a function to an accumulator costs, beside doing it in registers. */

#include "report/section.h"

/* Two rates nearer than this are called the same. */
static const double real_difference = 1.1;

static const char *const detours[] = {"indexed", "shared", "global"};

static double rate_of(struct rows rows, const char *variant) {
    return rows_median(rows_where(rows, "variant=%s", variant), "gops_per_s");
}

static void tabulate(struct section *section, struct rows rows) {
    const double alone = rate_of(rows, "none");
    if (isnan(alone)) {
        return;
    }
    struct facts *const line = facts_item(section->facts, "types");
    facts_text(line, "name", rows_text(rows, 0, "type"));
    facts_number(line, "tera_ops", rows_median(rows_where(rows, "variant=none"), "tera_ops_per_s"));
    facts_number(line, "registers", alone / rate_of(rows, "registers"));
    for (size_t at = 0; at < COUNT_OF(detours); at++) {
        facts_number(line, detours[at], alone / rate_of(rows, detours[at]));
    }
}

static void describe(struct section *section) {
    const struct rows timed = rows_where(section->rows, "gops_per_s>0");
    const struct groups types = rows_grouped(timed, "type");
    for (size_t at = 0; at < types.count; at++) {
        tabulate(section, types.groups[at]);
    }
    facts_flag(section->facts, "has_table", rows_where(timed, "variant=none").count > 0);

    /* The findings are about f16, which every card has; failing that, the first type measured. */
    struct rows rows = rows_where(timed, "type=f16");
    rows = rows.count == 0 && types.count > 0 ? types.groups[0] : rows;
    const double in_registers = rate_of(rows, "registers");
    facts_text(section->facts, "type", rows_text(rows, 0, "type"));
    finding_number(section, "matrix_apply.registers_slowdown", rate_of(rows, "none") / in_registers,
                   "times");

    double least = NAN;
    for (size_t at = 0; at < COUNT_OF(detours); at++) {
        const double ratio = in_registers / rate_of(rows, detours[at]);
        finding_number(section, pool_printf("matrix_apply.%s_over_registers", detours[at]), ratio,
                       "times");
        if (isfinite(ratio)) {
            struct facts *const detour = facts_item(section->facts, "detours");
            facts_flag(detour, pool_printf("is_%s", detours[at]), true);
            facts_number(detour, "ratio", ratio);
        }
        least = fmin(least, ratio);
    }
    facts_number(section->facts, "least_ratio", least);
    facts_flag(section->facts, "registers_win", least > real_difference);
    facts_number(section->facts, "indexed_local_bytes",
                 rows_max(rows_where(rows, "variant=indexed local_bytes>0"), "local_bytes"));
}

BENCHMARK_SECTION("matrix-apply", 90, describe)
