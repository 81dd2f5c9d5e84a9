/* How much each way of loading must keep in flight, beside what Little's law expects. */
#include "report/section.h"

static const double enough_share = 0.9;
/* A sweep shows where the rate levels off only if it goes on this many times further. */
static const double least_overshoot = 1.5;
/* Between rows that are further apart than this, the curve is no straight line. */
static const double widest_step = 2;

/* The size of buffer that has most rows stands for its level. */
static struct rows served_by(const struct section *out, const char *level, const char *variant) {
    return rows_where(out->rows, "variant=%s level=%s bytes=commonest", variant, level);
}

/* The least in flight for that rate; NAN unless the curve shows it. */
static double bytes_for(struct rows curve, double wanted_gb_per_s) {
    const struct rows above = rows_where(curve, "y>=%.17g x=min", wanted_gb_per_s);
    const struct rows below = rows_where(curve, "x<%.17g x=max", rows_max(above, "x"));
    const double from = rows_max(below, "x"), to = rows_max(above, "x");
    const double rate = rows_max(below, "y"), gain = rows_max(above, "y") - rate;
    const double knee = from + (wanted_gb_per_s - rate) / gain * (to - from);
    const bool is_shown =
        to <= widest_step * from && least_overshoot * knee <= rows_max(curve, "x");
    return is_shown ? round(knee) : NAN;
}

/* `prefix` is that of the level's findings. */
static void tabulate(struct section *out, const char *level, const char *prefix) {
    static const char *const variants[] = {"load", "cp-async", "bulk", "tensor"};
    for (size_t at = 0; at < COUNT_OF(variants); at++) {
        const struct rows rows = rows_where(served_by(out, level, variants[at]),
                                            "tile=commonest in_flight_bytes>0 gb_per_s>0");
        const struct rows curve = median_curve(rows, "in_flight_bytes", "gb_per_s");
        const double best = rows_max(curve, "y"), enough = bytes_for(curve, enough_share * best);
        const char *const key = pool_printf("async_copy.%s.%s", variants[at], prefix);
        finding_number(out, pool_printf("%sgb_per_s", key), best, "GB/s");
        finding_number(out, pool_printf("%senough_bytes", key), enough, "bytes");
        if (rows.count > 0) {
            SHOW_ROW(out, variants[at], level, as_number(best), as_size(enough));
        }
    }
}

static void describe_loads(struct section *out) {
    const double best = found_number(out, "async_copy.load.gb_per_s");
    const double enough = finding_number(
        out, "async_copy.enough_bytes", found_number(out, "async_copy.load.enough_bytes"), "bytes");
    if (isnan(enough)) {
        answer(out, "The rows do not show how many are enough. That takes a sweep of loads from "
                    "DRAM, from too few to plenty, in steps that at most double.");
        return;
    }
    answer(out, "Each SM must keep %s of loads in flight to read DRAM at 90%% of their best rate.",
           as_size(enough));
    const double idle_ns = rows_median(served_by(out, "DRAM", "load-latency"), "latency_ns");
    const double little = enough_share * best / run_number(out->run, "processors") * idle_ns;
    finding_number(out, "async_copy.little_bytes", round(little), "bytes");
    reason(out,
           "By Little's law (bytes in flight = rate × latency), a load then takes %s ns. With the "
           "%s ns of an idle GPU, %s would be enough.",
           as_number(idle_ns * enough / little), as_number(idle_ns), as_size(little));
    advise(out, "At full occupancy, let each thread load %s B or more before it uses any of them.",
           as_whole(ceil(enough / run_number(out->run, "threads_per_processor"))));
    const double copy = fmax(found_number(out, "async_copy.cp-async.gb_per_s"),
                             fmax(found_number(out, "async_copy.bulk.gb_per_s"),
                                  found_number(out, "async_copy.tensor.gb_per_s")));
    advise(out, "The fastest asynchronous copy reaches %s%% of the rate of plain loads. Use it %s.",
           as_whole(100 * copy / best),
           copy > TIE_RATIO * best ? "for its bandwidth"
                                   : "only where registers or threads are too few for such loads");
}

static void describe_latency(struct section *out, const char *level, const char *key) {
    const struct rows copies = rows_where(served_by(out, level, "bulk-latency"), "tile=min");
    reason(out, "From %s, one bulk copy of %s can be read after %s cycles.", level,
           as_size(rows_number(copies, 0, "tile")),
           as_number(finding_number(out, key, rows_median(copies, "latency_cycles"), "cycles")));
}

static void describe(struct section *out) {
    SHOW_HEAD(out, "Way of loading", "From", "Best GB/s", "In flight for 90%");
    tabulate(out, "DRAM", "");
    tabulate(out, "L2", "l2_");
    describe_loads(out);
    describe_latency(out, "L2", "async_copy.bulk.l2_latency_cycles");
    describe_latency(out, "DRAM", "async_copy.bulk.latency_cycles");
}

SECTION("async-copy", 52, "Bytes in flight",
        "How many bytes must each SM keep in flight to stream at full speed?", describe,
        PART_STREAMING)
