/* Which hints pay and which cost, at which sizes of the table; and the best fetch granularity. */
#include "report/section.h"

/* Two rates nearer than this are called the same. */
static const double real_difference = 1.05;

/* From the least trouble to the most. */
static const char *const hints[] = {"evict-first", "evict-last", "persist"};

static double rate_of(struct rows rows, const char *variant) {
    const size_t mark = pool_mark();
    const double rate = rows_median(rows_where(rows, "variant=%s", variant), "gops_per_s");
    pool_release(mark);
    return rate;
}

/* One variant against another, over the sizes that both have. Only real differences count. */
struct effect {
    uint32_t sizes, gaining_sizes;
    double gains_from_bytes, gains_to_bytes;
    double best, best_bytes, worst, worst_bytes;
};

static struct effect effect_of(struct groups sizes, const char *variant, const char *baseline) {
    struct effect effect = {0, 0, NAN, NAN, NAN, NAN, NAN, NAN};
    for (const struct rows *size = sizes.groups; size < sizes.groups + sizes.count; size++) {
        const double ratio = rate_of(*size, variant) / rate_of(*size, baseline);
        const double bytes = rows_number(*size, 0, "bytes");
        effect.sizes += isnan(ratio) ? 0 : 1;
        if (ratio > real_difference) {
            effect.gaining_sizes++;
            effect.gains_from_bytes = fmin(effect.gains_from_bytes, bytes);
            effect.gains_to_bytes = bytes;
        }
        if (ratio > fmax(effect.best, real_difference)) {
            effect.best = ratio;
            effect.best_bytes = bytes;
        }
        if (ratio < fmin(effect.worst, 1 / real_difference)) {
            effect.worst = ratio;
            effect.worst_bytes = bytes;
        }
    }
    return effect;
}

static void describe_effect(struct section *section, struct groups sizes, size_t hint) {
    const struct effect effect = effect_of(sizes, hints[hint], "plain");
    if (effect.sizes == 0) {
        return;
    }
    struct facts *item = facts_item(section->facts, "hints");
    facts_flag(section->facts, "has_hints", true);
    facts_text(item, "hint", hints[hint]);
    facts_flag(item, pool_printf("is_%s", hints[hint]), true);
    facts_number(item, "sizes", effect.sizes);
    facts_number(item, "gaining_sizes", effect.gaining_sizes);
    facts_flag(item, "gains_at_several", effect.gaining_sizes > 1);
    facts_number(item, "gains_from_bytes", effect.gains_from_bytes);
    facts_number(item, "gains_to_bytes", effect.gains_to_bytes);
    facts_number(item, "gain_pct", 100 * (effect.best - 1));
    facts_number(item, "gain_bytes", effect.best_bytes);
    facts_number(item, "loss_pct", 100 * (1 - effect.worst));
    facts_number(item, "loss_bytes", effect.worst_bytes);

    /* More trouble is worth it only where it beats the simplest hint. */
    const struct effect lead = effect_of(sizes, hints[hint], hints[0]);
    facts_flag(item, "adds_nothing", hint > 0 && lead.sizes == effect.sizes && isnan(lead.best));
    facts_number(item, "lead_pct", 100 * (lead.best - 1));
    facts_number(item, "lead_bytes", lead.best_bytes);
}

/* A hint is the best only if it really beats all that are less trouble. */
static void describe_headline(struct section *section, struct rows size) {
    const double plain = rate_of(size, "plain");
    const char *best = NULL;
    double best_rate = plain;
    for (size_t hint = 0; hint < COUNT_OF(hints); hint++) {
        const double rate = rate_of(size, hints[hint]);
        finding_number(section, pool_printf("cache_hints.%s.speedup", hints[hint]), rate / plain,
                       "times");
        if (rate > real_difference * best_rate) {
            best = hints[hint];
            best_rate = rate;
        }
    }
    finding_number(section, "cache_hints.table_bytes", rows_number(size, 0, "bytes"), "bytes");
    finding_text(section, "cache_hints.best", best ? best : "plain");
    facts_number(section->facts, "plain_rate", plain);
    facts_number(section->facts, "best_rate", best_rate);
    facts_number(section->facts, "best_speedup", best ? best_rate / plain : NAN);
}

/* Of the sizes that have `plain` and a hint, the nearest to a third of L2. */
static const struct rows *headline_size(const struct section *section, struct groups sizes) {
    const double l2_bytes = run_number(section->run, "l2_bytes");
    const double wanted_bytes = l2_bytes > 0 ? l2_bytes / 3 : (double)(16 * MIB);
    const struct rows *nearest = NULL;
    double least_distance = INFINITY;
    for (const struct rows *size = sizes.groups; size < sizes.groups + sizes.count; size++) {
        const double distance = fabs(log(rows_number(*size, 0, "bytes") / wanted_bytes));
        if (distance < least_distance && rate_of(*size, "plain") > 0 &&
            rate_of(*size, "evict-first|evict-last|persist") > 0) {
            least_distance = distance;
            nearest = size;
        }
    }
    return nearest;
}

static void describe_fetch(struct section *section, struct rows rows) {
    const struct groups granularities = rows_grouped(rows, "fetch");
    if (granularities.count < 2) {
        return;
    }
    const double bytes = rows_number(rows, 0, "bytes");
    const double default_bytes = rows_median(rows, "default_fetch");
    const double default_rate =
        rows_median(rows_where(rows, "fetch=%.17g", default_bytes), "gops_per_s");
    double best_rate = 0, best_bytes = NAN, worst_rate = INFINITY, worst_bytes = NAN;
    for (size_t at = 0; at < granularities.count; at++) {
        const double rate = rows_median(granularities.groups[at], "gops_per_s");
        const double fetch_bytes = rows_number(granularities.groups[at], 0, "fetch");
        best_bytes = rate > best_rate ? fetch_bytes : best_bytes;
        best_rate = fmax(best_rate, rate);
        worst_bytes = rate < worst_rate ? fetch_bytes : worst_bytes;
        worst_rate = fmin(worst_rate, rate);
    }
    const bool keep_default = best_rate <= real_difference * default_rate;
    finding_number(section, "cache_hints.best_fetch_bytes",
                   keep_default ? default_bytes : best_bytes, "bytes");
    finding_number(section, "cache_hints.fetch_speedup", best_rate / default_rate, "times");
    finding_number(section, "cache_hints.fetch_slowdown", best_rate / worst_rate, "times");
    facts_number(section->facts, "fetch_table_bytes", bytes);
    facts_number(section->facts, "fastest_fetch", best_bytes);
    facts_number(section->facts, "slowest_fetch", worst_bytes);
    facts_flag(section->facts, "fetch_matters", best_rate > real_difference * worst_rate);
    if (default_rate > real_difference * worst_rate) {
        facts_number(section->facts, "fetch_loss_pct", 100 * (1 - worst_rate / default_rate));
    }
    facts_flag(section->facts, "keep_default", keep_default);
    facts_flag(section->facts, "fetch_table_is_cached",
               bytes <= 2 * run_number(section->run, "l2_bytes"));
}

static void describe(struct section *section) {
    const struct rows timed = rows_where(section->rows, "gops_per_s>0 bytes>0");
    const struct rows beside_stream = rows_where(timed, "variant!=fetch stream=commonest");
    const struct groups sizes = rows_grouped(beside_stream, "bytes");
    facts_number(section->facts, "stream", rows_number(beside_stream, 0, "stream"));
    const struct rows *headline = headline_size(section, sizes);
    if (headline) {
        describe_headline(section, *headline);
    }
    for (size_t hint = 0; hint < COUNT_OF(hints); hint++) {
        describe_effect(section, sizes, hint);
    }
    describe_fetch(section, rows_where(timed, "variant=fetch fetch>0 bytes=max"));
}

BENCHMARK_SECTION("cache-hints", 40, describe)
