/* One load at a time: the levels on the curve, the other ways to load, and what order is worth. */
#include "report/section.h"
#include "analysis/distribution.h"

/* Below this ratio two latencies are called the same. */
static const double real_gap = 1.2;

static void name_plateaus(struct figure *figure, const struct levels *levels) {
    for (const struct level *level = levels->level; level < levels->level + levels->count;
         level++) {
        figure_add_note(figure, sqrt((double)level->first_bytes * (double)level->last_bytes),
                        level->latency_ns, level->name);
    }
}

static void describe_ends(struct facts *facts, const struct levels *levels) {
    if (levels->count < 2) {
        return;
    }
    const struct level *fastest = levels->level, *slowest = &levels->level[levels->count - 1];
    facts_text(facts, "fastest", fastest->name);
    facts_number(facts, "fastest_ns", fastest->latency_ns);
    facts_text(facts, "slowest", slowest->name);
    facts_number(facts, "slowest_ns", slowest->latency_ns);
    facts_number(facts, "range", slowest->latency_ns / fastest->latency_ns);
    const struct level *cache = last_cache_of(levels);
    if (cache) {
        facts_text(facts, "last_cache", cache->name);
        facts_number(facts, "last_cache_bytes", (double)cache->last_bytes);
        facts_number(facts, "last_step", slowest->latency_ns / cache->latency_ns);
    }
}

/* A variant measured at too few sizes for a plateau is given by its smallest. */
static void describe_variant(struct section *section, struct rows rows) {
    const struct latency_curve curve = latency_curve_in(rows);
    if (curve.count == 0) {
        return;
    }
    struct levels levels = levels_find(curve.points, curve.count);
    if (levels.count == 0) {
        const struct latency_point *smallest = curve.points;
        levels.level[levels.count++] = (struct level){
            smallest->bytes, smallest->bytes, smallest->latency_cycles, smallest->latency_ns};
    }
    const char *const variant = rows_text(rows, 0, "variant");
    finding_number(section, pool_printf("latency.%s_cycles", variant),
                   levels.level[0].latency_cycles, "cycles");
    for (size_t i = 0; i < levels.count; i++) {
        struct facts *item = facts_item(section->facts, "plateaus");
        facts_text(item, "variant", i == 0 ? variant : NULL);
        facts_number(item, "from", (double)levels.level[i].first_bytes);
        facts_number(item, "to", (double)levels.level[i].last_bytes);
        facts_flag(item, "is_range", levels.level[i].first_bytes < levels.level[i].last_bytes);
        facts_number(item, "cycles", levels.level[i].latency_cycles);
        facts_number(item, "ns", levels.level[i].latency_ns);
    }
    facts_flag(section->facts, "has_variants", true);
}

static void describe_variants(struct section *section) {
    static const char *const variants[] = {"shared",  "constant", "local",
                                           "texture", "l2",       "pinned"};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        describe_variant(section, rows_where(section->rows, "variant=%s", variants[i]));
    }
}

/* Only at sizes that were measured in both orders: between them, a line would cut a step's corner.
 * The words are about the largest. */
static void describe_order(struct section *section, struct rows global) {
    struct figure *figure = figures_find(section->figures, "latency-order");
    const struct groups random = rows_grouped(rows_where(global, "order=random"), "bytes");
    const struct groups linear = rows_grouped(rows_where(global, "order=linear"), "bytes");
    double bytes = NAN, random_ns = NAN, linear_ns = NAN;
    for (size_t i = 0, j = 0; i < random.count && j < linear.count;) {
        const double random_bytes = rows_number(random.groups[i], 0, "bytes");
        const double linear_bytes = rows_number(linear.groups[j], 0, "bytes");
        if (random_bytes == linear_bytes) {
            bytes = random_bytes;
            random_ns = rows_median(random.groups[i], "latency_ns");
            linear_ns = rows_median(linear.groups[j], "latency_ns");
            figure_add_point(figure, "random", bytes, random_ns);
            figure_add_point(figure, "linear", bytes, linear_ns);
        }
        i += random_bytes <= linear_bytes;
        j += linear_bytes <= random_bytes;
    }
    finding_number(section, "latency.linear_speedup", random_ns / linear_ns, "times");
    facts_number(section->facts, "linear_ns", linear_ns);
    facts_number(section->facts, "random_ns", random_ns);
    facts_number(section->facts, "order_bytes", bytes);
    facts_flag(section->facts, "order_helps", random_ns > real_gap * linear_ns);
}

static void describe(struct section *section) {
    const struct levels levels = levels_of_run(section->run);
    name_plateaus(figures_find(section->figures, "latency"), &levels);
    describe_ends(section->facts, &levels);
    describe_distribution(section, &levels);
    describe_variants(section);
    const struct rows global =
        rows_where(section->rows, "variant=global bytes>0 latency_ns>0 stride=commonest");
    describe_order(section, global);
}

BENCHMARK_SECTION("latency", 30, describe)
