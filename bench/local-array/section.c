/* Where a small private array should live, as the lanes of a warp come to differ in their index. */

#include "report/section.h"

/* Below this ratio two rates are called the same. */
static const double real_gap = 1.1;

static double rate_of(struct rows rows, const char *variant) {
    return rows_median(rows_where(rows, "variant=%s", variant), "gops_per_s");
}

/* The rows at the most distinct indices that `local` was measured at. */
static struct rows most_divergent(struct rows rows) {
    const struct rows local = rows_where(rows, "variant=local");
    if (local.count == 0) {
        return rows_where(rows, "distinct=max");
    }
    return rows_where(rows, "distinct=%.17g", rows_max(local, "distinct"));
}

static void describe_divergence(struct section *section, struct rows window) {
    const struct rows divergent = most_divergent(window);
    const struct rows uniform = rows_where(window, "distinct=1");
    const double distinct = rows_max(divergent, "distinct");
    const double slowdown = rate_of(divergent, "shared") / rate_of(divergent, "local");
    facts_number(section->facts, "elements", rows_max(window, "elements"));
    facts_number(section->facts, "distinct", distinct);
    finding_number(section, "local_array.local_slowdown", slowdown, "times");
    facts_flag(section->facts, "shared_wins", slowdown > real_gap);
    facts_flag(section->facts, "local_wins", slowdown < 1 / real_gap);
    facts_number(section->facts, "local_lead", 1 / slowdown);

    if (distinct > 1) {
        const double cost = rate_of(uniform, "local") / rate_of(divergent, "local");
        finding_number(section, "local_array.divergence_slowdown", cost, "times");
        facts_flag(section->facts, "divergence_hurts", cost > real_gap);
    }
    const struct rows shared = rows_where(window, "variant=shared");
    if (rows_max(shared, "distinct") > rows_min(shared, "distinct")) {
        finding_number(section, "local_array.shared_range_pct",
                       100 * (rows_max(shared, "gops_per_s") / rows_min(shared, "gops_per_s") - 1),
                       "%");
    }
    const double conflict = rate_of(uniform, "shared") / rate_of(uniform, "shared-conflict");
    finding_number(section, "local_array.conflict_slowdown", conflict, "times");
    facts_flag(section->facts, "conflicts_hurt", conflict > real_gap);
    const double floor_lead = rate_of(uniform, "registers") / rate_of(uniform, "shared");
    facts_number(section->facts, "registers_lead", floor_lead > real_gap ? floor_lead : NAN);
}

static void describe_lengths(struct section *section, struct rows window) {
    static const char *const variants[] = {"select", "local", "shared"};
    struct figure *figure = figures_find(section->figures, "local-array-elements");
    const struct groups lengths = rows_grouped(window, "elements");
    bool select_still_wins = true;
    for (size_t i = 0; i < lengths.count && lengths.count > 1; i++) {
        const struct rows length = lengths.groups[i], divergent = most_divergent(length);
        const double elements = rows_max(length, "elements");
        for (size_t v = 0; v < COUNT_OF(variants); v++) {
            figure_add_point(figure, variants[v], elements, rate_of(divergent, variants[v]));
        }
        figure_add_point(figure, "registers", elements, rate_of(length, "registers"));
        select_still_wins &= rate_of(divergent, "select") > real_gap * rate_of(divergent, "local");
        if (select_still_wins) {
            facts_number(section->facts, "select_wins_to", elements);
        }
    }
}

static void describe_sum(struct section *section, struct rows sum) {
    const double slowdown = rate_of(sum, "registers") / rate_of(sum, "local");
    finding_number(section, "local_array.sum_slowdown", slowdown, "times");
    facts_flag(section->facts, "sum_stayed_in_registers",
               rows_where(sum, "variant=local local_bytes=0").count > 0);
}

static void describe(struct section *section) {
    const struct rows window = rows_where(section->rows, "workload=window");
    describe_divergence(section, rows_where(window, "elements~35"));
    describe_lengths(section, window);
    describe_sum(section, rows_where(section->rows, "workload=sum"));
}

BENCHMARK_SECTION("local-array", 75, describe)
