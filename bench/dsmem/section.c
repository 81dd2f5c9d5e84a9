/* Another block's shared memory, for each size of cluster, beside L2. */
#include "report/section.h"

/* Two figures are called unequal only beyond this ratio. */
static const double real_difference = 1.05;

static double figure_of(struct rows rows, const char *variant, const char *column) {
    return rows_median(rows_where(rows, "variant=%s %s>0", variant, column), column);
}

/* Sets <name>_pct, and <name>_above or <name>_below unless the two are alike. */
static void set_beside(struct facts *facts, const char *name, double figure, double other) {
    facts_number(facts, pool_printf("%s_pct", name), 100 * figure / other);
    facts_flag(facts, pool_printf("%s_above", name), figure > real_difference * other);
    facts_flag(facts, pool_printf("%s_below", name), figure * real_difference < other);
}

static void describe_pair(struct section *section) {
    const struct rows pair = rows_where(section->rows, "blocks=2");
    const double cycles = figure_of(pair, "latency", "latency_cycles");
    const double l2_cycles = figure_of(section->rows, "l2-latency", "latency_cycles");
    const double stream = figure_of(pair, "stream", "gb_per_s");
    const double push = figure_of(pair, "push", "gb_per_s");
    /* Alone in its cluster, a block copies tiles that no other one wants. */
    const double l2_stream =
        figure_of(rows_where(section->rows, "blocks=1"), "unicast", "gb_per_s");
    finding_number(section, "dsmem.latency_cycles", cycles, "cycles");
    finding_number(section, "dsmem.l2_latency_cycles", l2_cycles, "cycles");
    finding_number(section, "dsmem.random_gops_per_s", figure_of(pair, "random", "gops_per_s"),
                   "G reads/s");
    finding_number(section, "dsmem.stream_gb_per_s", stream, "GB/s");
    finding_number(section, "dsmem.push_gb_per_s", push, "GB/s");
    finding_number(section, "dsmem.l2_gb_per_s", l2_stream, "GB/s");
    set_beside(section->facts, "latency", cycles, l2_cycles);
    set_beside(section->facts, "push", push, stream);
    set_beside(section->facts, "between", fmax(push, stream), l2_stream);
    facts_flag(section->facts, "has_l2", l2_cycles > 0 || l2_stream > 0);
}

/* The table wins in every measured size of cluster up to one, and first loses at another. */
static void describe_table(struct section *section) {
    const double l2 = figure_of(section->rows, "l2-random", "gops_per_s");
    const struct groups sizes =
        rows_grouped(rows_where(section->rows, "variant=random blocks>1 gops_per_s>0"), "blocks");
    double wins_up_to = NAN, loses_at = NAN;
    bool has_won_all = true;
    for (size_t at = 0; at < sizes.count && isnan(loses_at); at++) {
        const double rate = rows_median(sizes.groups[at], "gops_per_s");
        const double blocks = rows_number(sizes.groups[at], 0, "blocks");
        has_won_all = has_won_all && rate > real_difference * l2;
        wins_up_to = has_won_all ? blocks : wins_up_to;
        if (rate * real_difference < l2) {
            loses_at = blocks;
            facts_number(section->facts, "losing_pct", 100 * rate / l2);
        }
    }
    finding_number(section, "dsmem.l2_random_gops_per_s", l2, "G reads/s");
    finding_number(section, "dsmem.table_wins_up_to_blocks", wins_up_to, "blocks");
    finding_number(section, "dsmem.table_loses_at_blocks", loses_at, "blocks");
    facts_flag(section->facts, "has_table", sizes.count > 0 && l2 > 0);
    if (l2 > 0) {
        facts_flag(section->facts, "has_l2", true);
    }
}

static void describe_sizes(struct section *section) {
    static const char *const streams[] = {"stream", "push", "multicast", "unicast"};
    const struct groups sizes = rows_grouped(rows_where(section->rows, "blocks>0"), "blocks");
    double best_gain = NAN;
    for (const struct rows *size = sizes.groups; size < sizes.groups + sizes.count; size++) {
        const double blocks = rows_number(*size, 0, "blocks");
        struct facts *line = facts_item(section->facts, "sizes");
        facts_number(line, "blocks", blocks);
        facts_number(line, "latency", figure_of(*size, "latency", "latency_cycles"));
        facts_number(line, "random", figure_of(*size, "random", "gops_per_s"));
        for (size_t at = 0; at < COUNT_OF(streams); at++) {
            facts_number(line, streams[at], figure_of(*size, streams[at], "gb_per_s"));
        }
        const double gain =
            figure_of(*size, "multicast", "gb_per_s") / figure_of(*size, "unicast", "gb_per_s");
        if (blocks > 1 && gain > fmax(best_gain, 0)) {
            best_gain = gain;
            facts_number(section->facts, "gain_blocks", blocks);
        }
    }
    finding_number(section, "dsmem.multicast_gain", best_gain, "times");
    facts_flag(section->facts, "multicast_gains", best_gain > real_difference);
}

/* A cluster must lie in one group of SMs, so what is left over in each group stays idle. */
static void describe_residence(struct section *section) {
    const struct rows counted = rows_where(section->rows, "variant=random resident_blocks>0");
    const struct rows largest = rows_where(counted, "blocks=max");
    facts_number(section->facts, "largest_blocks", rows_max(largest, "blocks"));
    set_beside(section->facts, "resident", rows_median(largest, "resident_blocks"),
               rows_median(rows_where(counted, "blocks=1"), "resident_blocks"));
}

static void describe(struct section *section) {
    describe_pair(section);
    describe_table(section);
    describe_sizes(section);
    describe_residence(section);
}

BENCHMARK_SECTION("dsmem", 68, describe)
