/* Which hints pay and which cost, at which sizes of the table; and the best fetch granularity. */
#include "report/section.h"

/* From the least trouble to the most. */
static const struct hint {
    const char *variant, *remedy;
} hints[] = {
    {"evict-first", "load the stream with `__ldcs`"},
    {"evict-last", "load the stream with `__ldcs`, and the table with `L2::evict_last`"},
    {"persist", "set L2 aside, and put an access policy window on the table"},
};

/* Of the sizes that have `plain` and a hint, the nearest to a third of L2. */
static struct rows usual_size(const struct section *out, struct rows rows) {
    const double l2_bytes = run_number(out->run, "l2_bytes");
    const struct rows gains =
        speedup_curve(rows, "bytes", "gops_per_s", "evict-first|evict-last|persist", "plain");
    const struct rows nearest =
        rows_where(gains, "x~%.17g", l2_bytes > 0 ? l2_bytes / 3 : (double)(16 * MIB));
    return rows_where(rows, "bytes=%.17g", rows_max(nearest, "x"));
}

/* A hint is the best only if it really beats all that are less trouble. */
static void describe_best(struct section *out, struct rows size) {
    struct hint best = {"plain", "leave those hints out"};
    double best_speedup = 1;
    foreach (hint, hints, COUNT_OF(hints)) {
        const double speedup = rows_speedup(size, hint->variant, "plain");
        finding_number(out, pool_printf("cache_hints.%s.speedup", hint->variant), speedup, "times");
        if (speedup > TIE_RATIO * best_speedup) {
            best = *hint;
            best_speedup = speedup;
        }
    }
    const char *const table = as_size(
        finding_number(out, "cache_hints.table_bytes", rows_number(size, 0, "bytes"), "bytes"));
    finding_text(out, "cache_hints.best", size.count > 0 ? best.variant : "");
    if (best_speedup > 1) {
        answer(out, "For a table of %s beside a stream, %s is %s times as fast as no hint.", table,
               best.variant, as_number(best_speedup));
    } else {
        answer(out, "For a table of %s beside a stream, no hint tried gains over 5%%.", table);
    }
    advise(out, "With a table of about %s, %s.", table, best.remedy);
}

/* A hint that pays at one size may cost time at another. */
static void tabulate(struct section *out, struct rows rows, const char *variant) {
    const struct rows gains = speedup_curve(rows, "bytes", "gops_per_s", variant, "plain");
    const struct rows best = rows_where(gains, "y=max"), worst = rows_where(gains, "y=min");
    if (gains.count > 0) {
        SHOW_ROW(out, variant, as_fixed(rows_max(best, "y"), 2), as_size(rows_max(best, "x")),
                 as_fixed(rows_max(worst, "y"), 2), as_size(rows_max(worst, "x")));
    }
}

static void describe_fetch(struct section *out, struct rows rows) {
    const struct rows settings = median_curve(rows, "fetch", "gops_per_s");
    if (settings.count < 2) {
        return;
    }
    const double best = rows_max(settings, "y"), worst = rows_min(settings, "y");
    const double fetch = rows_min(rows_where(settings, "y=max"), "x");
    const double preset = rows_median(rows, "default_fetch"), bytes = rows_max(rows, "bytes");
    const double gain = best / rows_rate(rows, "fetch=%.17g", preset);
    finding_number(out, "cache_hints.best_fetch_bytes", gain <= TIE_RATIO ? preset : fetch,
                   "bytes");
    finding_number(out, "cache_hints.fetch_speedup", gain, "times");
    finding_number(out, "cache_hints.fetch_slowdown", best / worst, "times");
    reason(out,
           "For random 4-byte reads in %s, the best L2 fetch granularity is %s times as fast as "
           "the default of %s.",
           as_size(bytes), as_fixed(gain, 2), as_size(preset));
    if (bytes <= 2 * run_number(out->run, "l2_bytes")) {
        reason(out, "The granularity acts only on misses, so measure a larger table.");
    } else if (gain > TIE_RATIO) {
        advise(out, "For small random reads in %s, set `cudaLimitMaxL2FetchGranularity` to %s.",
               as_size(bytes), as_whole(fetch));
    }
}

static void describe(struct section *out) {
    const struct rows timed = rows_where(out->rows, "gops_per_s>0 bytes>0");
    const struct rows sizes = rows_where(timed, "variant!=fetch stream=commonest");
    describe_best(out, usual_size(out, sizes));
    SHOW_HEAD(out, "Hint", "Best speed-up", "With a table of", "Worst", "With a table of");
    for (size_t at = 0; at < COUNT_OF(hints); at++) {
        tabulate(out, sizes, hints[at].variant);
    }
    describe_fetch(out, rows_where(timed, "variant=fetch fetch>0 bytes=max"));
}

SECTION("cache-hints", 40, "Cache hints",
        "Which cache hints keep a table in L2 beside a stream, and which cost time?", describe,
        PART_RANDOM_ACCESS)
