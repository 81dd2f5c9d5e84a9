/* The levels of memory that the latency curve shows, and why their sizes are not the stated ones.
 */
#include "report/section.h"

/* Sizes within this ratio are called the same. */
static const double same_size = 1.03;
/* Uneven filling costs a cache less than this share; what is missing beyond it, others hold. */
static const double least_share_alone = 0.5;

/* In the diagram, each level's box is wider than the one before. */
static const double first_width_pct = 80, last_width_pct = 96;

static void describe_level(struct section *section, const struct levels *levels,
                           const struct level *level) {
    const double bytes = level->has_end ? (double)level->last_bytes : NAN;
    if (level->key) {
        finding_number(section, pool_printf("%s.bytes", level->key), bytes, "bytes");
        finding_number(section, pool_printf("%s.latency_cycles", level->key), level->latency_cycles,
                       "cycles");
        finding_number(section, pool_printf("%s.latency_ns", level->key), level->latency_ns, "ns");
    }
    struct facts *item = facts_item(section->facts, "levels");
    facts_text(item, "level", level->name);
    facts_number(item, "bytes", bytes);
    facts_flag(item, "is_l1", level == level_by_key(levels, "l1"));
    facts_flag(item, "is_l2", level == level_by_key(levels, "l2"));
    facts_flag(item, "is_far", level == level_by_key(levels, "l2_far"));
    facts_flag(item, "is_dram", level == level_by_key(levels, "dram"));
    const double place = (double)(level - levels->level) / (double)larger(levels->count - 1, 1);
    facts_number(item, "width_pct", first_width_pct + place * (last_width_pct - first_width_pct));
    facts_number(item, "curve_bytes", (double)level->last_bytes);
    facts_number(item, "stated", level->stated_bytes > 0 ? (double)level->stated_bytes : NAN);
    facts_number(item, "cycles", level->latency_cycles);
    facts_number(item, "ns", level->latency_ns);
}

static double size_after(struct latency_curve curve, uint64_t bytes) {
    for (size_t i = 0; i < curve.count; i++) {
        if (curve.points[i].bytes > bytes) {
            return (double)curve.points[i].bytes;
        }
    }
    return NAN;
}

/* The level ends between its last size and the next on the curve. Only a size outside that gap
 * needs a cause in the hardware. */
static void explain_size(struct section *section, const struct levels *levels,
                         const struct level *level, double next_bytes) {
    const bool is_gpu_l1 = !section->run->is_host && level == level_by_key(levels, "l1");
    const double bytes = (double)level->last_bytes, stated = (double)level->stated_bytes;
    const bool is_half = level == level_by_key(levels, "l2") && level_by_key(levels, "l2_far") &&
                         bytes < same_size * stated / 2;
    const double room = is_half ? stated / 2 : stated;
    const bool is_coarse = next_bytes > same_size * bytes;
    const bool is_short = next_bytes < room && same_size * bytes < room;
    const bool is_over = stated > 0 && bytes > same_size * stated;
    if (!is_gpu_l1 && !is_half && !is_coarse && !is_short && !is_over) {
        return;
    }
    struct facts *item = facts_item(section->facts, "reasons");
    facts_flag(section->facts, "has_reasons", true);
    facts_text(item, "level", level->name);
    facts_number(item, "bytes", bytes);
    facts_number(item, "stated", stated);
    facts_number(item, "room", room);
    facts_number(item, "next_bytes", is_coarse ? next_bytes : NAN);
    facts_flag(item, "is_gpu_l1", is_gpu_l1);
    facts_flag(item, "is_half", is_half);
    facts_flag(item, "is_uneven", is_short && next_bytes >= least_share_alone * room);
    facts_flag(item, "is_shared", is_short && next_bytes < least_share_alone * room);
    facts_flag(item, "is_over", is_over);
}

/* The answer and `explain` quote the model's size for the last cache. */
static void describe_effective_size(struct section *section, const struct level *cache) {
    const char *missing = NULL;
    const struct model *model = cache ? model_of_run(section->run, &missing) : NULL;
    if (model) {
        facts_text(section->facts, "last_cache", cache->name);
        facts_number(section->facts, "last_cache_bytes", (double)cache->last_bytes);
        facts_number(section->facts, "effective_bytes",
                     model_predict(model, HEADLINE_WORKLOAD).cached_bytes);
    }
}

static void describe(struct section *section) {
    const struct levels levels = levels_of_run(section->run);
    const struct latency_curve curve = latency_curve_of(run_rows(section->run, "latency").table);
    for (const struct level *level = levels.level; level < levels.level + levels.count; level++) {
        describe_level(section, &levels, level);
        if (level->has_end) {
            explain_size(section, &levels, level, size_after(curve, level->last_bytes));
        }
    }
    describe_effective_size(section, last_cache_of(&levels));
    facts_flag(section->facts, "has_levels", levels.count > 0);
    facts_flag(section->facts, "has_far_l2", level_by_key(&levels, "l2_far"));
    facts_flag(section->facts, "ends_in_cache", !level_by_key(&levels, "dram"));
}

RUN_SECTION("hierarchy", 10, describe)
