/* What large private arrays lose once they no longer fit in L1, and in L2. */

#include "report/section.h"

/* Below this ratio two rates are called the same. */
static const double real_gap = 1.1;

/* The best rate with the arrays inside a cache, and the rate with them largest and well past it. */
struct cliff {
    double inside, outside, footprint_bytes, slowdown;
};

static struct cliff cliff_of(struct rows sweep, double cache_bytes) {
    if (!isfinite(cache_bytes)) {
        return (struct cliff){NAN, NAN, NAN, NAN};
    }
    const struct rows largest =
        rows_where(sweep, "footprint_bytes>=%.17g footprint_bytes=max", 2 * cache_bytes);
    const double inside =
        rows_max(rows_where(sweep, "footprint_bytes<=%.17g", cache_bytes), "gops_per_s");
    const double outside = rows_median(largest, "gops_per_s");
    return (struct cliff){inside, outside, rows_max(largest, "footprint_bytes"), inside / outside};
}

/* The steepest among the variants. */
static struct cliff worst_cliff(struct rows sweep, double cache_bytes) {
    const struct groups variants = rows_grouped(sweep, "variant");
    struct cliff worst = {NAN, NAN, NAN, NAN};
    for (size_t i = 0; i < variants.count; i++) {
        const struct cliff cliff = cliff_of(variants.groups[i], cache_bytes);
        if (cliff.slowdown > worst.slowdown || isnan(worst.slowdown)) {
            worst = cliff;
        }
    }
    return worst;
}

static void describe_frames(struct section *section, struct rows loaded) {
    const double resident_threads =
        run_number(section->run, "processors") * run_number(section->run, "threads_per_processor");
    const struct rows standard = rows_where(loaded, "elements~800");
    const struct groups variants = rows_grouped(standard, "variant");
    facts_number(section->facts, "elements", rows_max(standard, "elements"));
    for (size_t i = 0; i < variants.count; i++) {
        const struct rows rows = variants.groups[i];
        struct facts *item = facts_item(section->facts, "frames");
        facts_text(item, "variant", rows_text(rows, 0, "variant"));
        facts_number(item, "local_bytes", rows_max(rows, "local_bytes"));
        facts_number(item, "reserved_bytes", rows_max(rows, "local_bytes") * resident_threads);
        facts_number(item, "rate", rows_median(rows, "gops_per_s"));
    }
}

/* Fewer threads would also make the arrays fit, but leave fewer accesses in flight. */
static void describe_threads(struct section *section) {
    const struct rows standard = rows_where(section->rows, "elements~800");
    const struct rows curve = rows_where(standard, "variant=%s", rows_text(standard, 0, "variant"));
    const struct rows fastest = rows_where(curve, "gops_per_s=max");
    if (rows_max(curve, "in_flight") > rows_min(curve, "in_flight")) {
        facts_number(section->facts, "best_threads", rows_max(fastest, "in_flight"));
        facts_text(section->facts, "best_variant", rows_text(fastest, 0, "variant"));
        facts_flag(section->facts, "fewer_threads_help",
                   rows_max(fastest, "gops_per_s") >
                       real_gap * rows_max(rows_where(curve, "in_flight=max"), "gops_per_s"));
    }
}

static void describe(struct section *section) {
    const struct rows loaded = rows_where(section->rows, "in_flight~32768");
    const double stated_bytes = run_number(section->run, "l2_bytes");
    const double measured_bytes = fmax(facts_get_number(section->facts, "l2.bytes"),
                                       facts_get_number(section->facts, "l2_far.bytes"));
    const double l2_bytes = stated_bytes > 0 ? stated_bytes : measured_bytes;
    const struct cliff l2 = worst_cliff(loaded, l2_bytes);
    facts_number(section->facts, "l2_bytes", l2_bytes);
    facts_number(section->facts, "threads", rows_max(loaded, "in_flight"));
    facts_number(section->facts, "footprint_bytes", l2.footprint_bytes);
    finding_number(section, "private_memory.past_l2_slowdown", l2.slowdown, "times");
    facts_flag(section->facts, "l2_matters", l2.slowdown > real_gap);

    /* Only a single warp is sure to have all its arrays behind one L1. */
    const struct cliff l1 = worst_cliff(rows_where(section->rows, "in_flight<=32 in_flight=max"),
                                        facts_get_number(section->facts, "l1.bytes"));
    finding_number(section, "private_memory.past_l1_slowdown", l1.slowdown, "times");
    facts_flag(section->facts, "l1_matters", l1.slowdown > real_gap);
    describe_frames(section, loaded);
    describe_threads(section);
}

BENCHMARK_SECTION("private-memory", 80, describe)
