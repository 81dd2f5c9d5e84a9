/* What contention costs, and for which histograms a copy in each block's shared memory pays. */
#include "report/section.h"

/* Two rates nearer than this are called the same. */
static const double real_difference = 1.1;
/* Two launches differ by about this much anyway, so no smaller cost of the copies is believed. */
static const double least_cost_us = 1;

static const char *const types[] = {"u32", "f32", "f16x2"};

/* Both variants, for one type and one number of counters. */
struct pair {
    double targets, global_rate, shared_rate;
    /* The adds whose savings pay for clearing and merging the copies; NAN unless `shared` wins. */
    double break_even_adds;
};

static bool shared_wins(struct pair pair) {
    return pair.shared_rate > real_difference * pair.global_rate;
}

/* An estimate should not look more exact than it is. */
static double to_two_digits(double number) {
    const double unit = pow(10, fmax(floor(log10(number)) - 1, 0));
    return round(number / unit) * unit;
}

static struct pair pair_of(struct rows rows) {
    const size_t mark = pool_mark();
    const struct rows global = rows_where(rows, "variant=global");
    const struct rows shared = rows_where(rows, "variant=shared");
    struct pair pair = {rows_number(rows, 0, "targets"), rows_median(global, "gops_per_s"),
                        rows_median(shared, "gops_per_s"), NAN};
    const double cost_us = rows_median(shared, "fixed_us") - rows_median(global, "fixed_us");
    if (shared_wins(pair) && !isnan(cost_us)) {
        const double saved_ns = 1 / pair.global_rate - 1 / pair.shared_rate;
        pair.break_even_adds = to_two_digits(1e3 * fmax(cost_us, least_cost_us) / saved_ns);
    }
    pool_release(mark);
    return pair;
}

/* Of the numbers of counters that both variants have. */
struct verdict {
    struct pair usual; /* the nearest to 256, a histogram of bytes */
    struct pair first_win, last_win;
    uint32_t pairs, wins;
};

static struct verdict verdict_of(struct rows rows, struct figure *figure, const char *type) {
    const struct pair none = {NAN, NAN, NAN, NAN};
    struct verdict verdict = {none, none, none, 0, 0};
    double least_distance = INFINITY;
    const struct groups counts = rows_grouped(rows, "targets");
    for (size_t at = 0; at < counts.count; at++) {
        const struct pair pair = pair_of(counts.groups[at]);
        if (isnan(pair.global_rate) || isnan(pair.shared_rate)) {
            continue;
        }
        verdict.pairs++;
        const double distance = fabs(log(pair.targets / 256));
        if (distance < least_distance) {
            least_distance = distance;
            verdict.usual = pair;
        }
        if (shared_wins(pair)) {
            verdict.first_win = verdict.wins++ ? verdict.first_win : pair;
            verdict.last_win = pair;
        }
        figure_add_point(figure, type, pair.targets, pair.break_even_adds);
    }
    return verdict;
}

static void describe_usual(struct facts *facts, const char *type, struct pair usual) {
    facts_text(facts, "type", type);
    facts_number(facts, "targets", usual.targets);
    facts_number(facts, "global_rate", usual.global_rate);
    facts_number(facts, "shared_rate", usual.shared_rate);
    facts_number(facts, "speedup", usual.shared_rate / usual.global_rate);
    facts_flag(facts, "shared_wins", shared_wins(usual));
    facts_number(facts, "break_even_adds", usual.break_even_adds);
}

static void describe_type(struct section *section, struct rows rows, const char *type) {
    const struct verdict verdict =
        verdict_of(rows, figures_find(section->figures, "atomics-break-even"), type);
    if (verdict.pairs == 0) {
        return;
    }
    finding_number(section, pool_printf("atomics.%s.shared_speedup", type),
                   verdict.usual.shared_rate / verdict.usual.global_rate, "times");
    finding_number(section, pool_printf("atomics.%s.privatise_from_adds", type),
                   verdict.usual.break_even_adds, "adds");
    finding_number(section, pool_printf("atomics.%s.privatise_up_to_targets", type),
                   verdict.last_win.targets, "counters");
    facts_flag(section->facts, "has_pairs", true);
    struct facts *item = facts_item(section->facts, "types");
    describe_usual(item, type, verdict.usual);
    facts_number(item, "pairs", verdict.pairs);
    facts_number(item, "wins", verdict.wins);
    facts_flag(item, "wins_at_several", verdict.wins > 1);
    facts_flag(item, "loses_at_some", verdict.wins < verdict.pairs);
    facts_number(item, "first_targets", verdict.first_win.targets);
    facts_number(item, "last_targets", verdict.last_win.targets);
    if (verdict.last_win.targets != verdict.usual.targets) {
        facts_number(item, "last_adds", verdict.last_win.break_even_adds);
    }
}

static void describe_contention(struct section *section, struct rows global) {
    const struct rows single = rows_where(global, "targets=1");
    const struct rows best = rows_where(global, "gops_per_s=max");
    const double best_rate = rows_number(best, 0, "gops_per_s");
    const double gain = best_rate / rows_median(single, "gops_per_s");
    facts_text(section->facts, "global_type", rows_text(global, 0, "type"));
    finding_number(section, "atomics.one_counter_gops_per_s", rows_median(single, "gops_per_s"),
                   "G adds/s");
    finding_number(section, "atomics.best_global_gops_per_s", best_rate, "G adds/s");
    facts_number(section->facts, "best_targets", rows_number(best, 0, "targets"));
    facts_number(section->facts, "spreading_gain", gain > real_difference ? gain : NAN);
    if (gain > 2) {
        const struct rows fast = rows_where(global, "gops_per_s>=%.17g", best_rate / 2);
        finding_number(section, "atomics.half_rate_targets", rows_min(fast, "targets"), "counters");
    }
}

static void describe(struct section *section) {
    const struct rows timed = rows_where(section->rows, "gops_per_s>0 targets>0");
    struct rows first_global = {0};
    for (size_t at = 0; at < COUNT_OF(types); at++) {
        const struct rows rows = rows_where(timed, "type=%s", types[at]);
        describe_type(section, rows, types[at]);
        first_global = first_global.count ? first_global : rows_where(rows, "variant=global");
    }
    describe_contention(section, first_global);
}

BENCHMARK_SECTION("atomics", 42, describe)
