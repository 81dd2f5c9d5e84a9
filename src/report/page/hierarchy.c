/* The levels of memory that the latency curve shows, and why they are not the stated size. */
#include "report/section.h"

/* Sizes within this ratio are called the same. */
static const double same_size = 1.03;
/* Uneven filling costs a cache less than this share; what is missing beyond it, others hold. */
static const double least_share_alone = 0.5;

static void describe_level(struct section *out, const struct level *level) {
    if (level->key) {
        finding_number(out, joined(level->key, ".", "bytes"), level_bytes(level), "bytes");
        finding_number(out, joined(level->key, ".", "latency_cycles"), level->latency_cycles,
                       "cycles");
        finding_number(out, joined(level->key, ".", "latency_ns"), level->latency_ns, "ns");
    }
    SHOW_ROW(out, level->name,
             joined(as_size((double)level->last_bytes), " ", level->has_end ? "" : "or more"),
             level->stated_bytes > 0 ? as_size((double)level->stated_bytes) : "",
             as_number(level->latency_cycles), as_number(level->latency_ns));
}

/* The level ends between its last size and the next on the curve. Only a size outside that gap
 * needs a cause in the hardware. */
static void explain_size(struct section *out, const struct levels *levels,
                         const struct level *level, double next_bytes) {
    const double bytes = (double)level->last_bytes, stated = (double)level->stated_bytes;
    const bool is_half = level == level_by_key(levels, "l2") && level_by_key(levels, "l2_far") &&
                         bytes < same_size * stated / 2;
    const double room = is_half ? stated / 2 : stated;
    const bool is_short = next_bytes < room && same_size * bytes < room;
    end_paragraph(out);
    if (next_bytes > same_size * bytes) {
        reason(out, "%s ends between %s and %s; `latency --refine` finds where.", level->name,
               as_size(bytes), as_size(next_bytes));
    }
    if (!out->run->is_host && level == level_by_key(levels, "l1")) {
        reason(out, "L1 and shared memory divide one store, so L1 never gets the size on a data "
                    "sheet, and shrinks by the shared memory that a kernel uses.");
    }
    if (is_half) {
        reason(out,
               "The stated %s of L2 are both halves. An SM keeps a copy of all that it reads in "
               "its own half, so it can use %s at this speed.",
               as_size(stated), as_size(room));
    }
    if (is_short && next_bytes >= least_share_alone * room) {
        reason(out,
               "%s ends before %s. The usual cause is that a line's physical address decides "
               "where the cache can keep it, so some places overflow while others have room.",
               level->name, as_size(room));
    } else if (is_short) {
        reason(out, "%s holds less than half of %s, so others may be using the rest of it.",
               level->name, as_size(room));
    } else if (stated > 0 && bytes > same_size * stated) {
        reason(out,
               "%s holds more than the stated %s. Either the level before it holds other lines, "
               "so that the two add up, or the stated size is wrong.",
               level->name, as_size(stated));
    }
}

/* The answer and `explain` quote the model's size for the last cache. */
static void advise_on_size(struct section *out, const struct level *cache) {
    const char *missing = NULL;
    const struct model *model = model_of_run(out->run, &missing);
    if (cache) {
        advise(
            out, "Plan with %s of %s for data that any thread may read.%s",
            as_size((double)cache->last_bytes), cache->name,
            sentence(" The model's effective capacity, %s, lies half way up the step that follows, "
                     "because a table that is a little too large still hits for most reads.",
                     as_size(model ? model_predict(model, HEADLINE_WORKLOAD).cached_bytes : NAN)));
    }
}

/* "16.2 ns from L1 (up to 216 KiB)" */
static const char *load_text(const struct level *level) {
    const bool in_ns = isfinite(level->latency_ns);
    return pool_printf(
        "%s %s from %s%s", as_number(in_ns ? level->latency_ns : level->latency_cycles),
        in_ns ? "ns" : "cycles", level->name, sentence(" (up to %s)", as_size(level_bytes(level))));
}

static void describe(struct section *out) {
    const struct levels levels = levels_of_run(out->run);
    if (levels.count == 0) {
        return;
    }
    const char *loads = "";
    SHOW_HEAD(out, "Level", "Holds", "Stated size", "Cycles", "ns");
    foreach (level, levels.level, levels.count) {
        describe_level(out, level);
        loads = joined(loads, ", ", load_text(level));
    }
    answer(out, "A load takes %s.", loads);
    reason(out,
           "Each level is a plateau of the latency curve: a range of sizes over which one load "
           "takes the same time. The stated size is what %s reports.",
           out->run->is_host ? "hwloc" : "CUDA");
    if (level_by_key(&levels, "l2_far")) {
        reason(out,
               "There are two plateaus between L1 and DRAM, as there are when L2 is built in two "
               "halves. Once the data outgrows the SM's own half, only the other half still hits. "
               "So \"far L2\" is a mean of hits in the far half and of reads from DRAM.");
    }
    if (!level_by_key(&levels, "dram")) {
        reason(out, "The curve ends before it shows a plateau for DRAM.");
    }
    const struct latency_curve curve = latency_curve_of(run_rows(out->run, "latency").table);
    for (const struct level *level = levels.level;
         level < levels.level + levels.count && level->has_end; level++) {
        const struct latency_point *const next =
            FIND(one, curve.points, curve.count, one->bytes > level->last_bytes);
        explain_size(out, &levels, level, next ? (double)next->bytes : NAN);
    }
    advise_on_size(out, last_cache_of(&levels));
}

SECTION("hierarchy", 10, "The memory hierarchy",
        "How long does a load take from each level of memory, and why does each hold what it does?",
        describe, PART_LATENCY, .of_whole_run = true)
