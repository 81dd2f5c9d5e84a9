/* How much each way of loading must keep in flight, beside what Little's law expects. */
#include "report/section.h"
#include "step.h"

static const double enough_share = 0.9;
/* A sweep shows where the rate levels off only if it goes on this many times further. */
static const double least_overshoot = 1.5;
/* Between rows that are further apart than this, the curve is no straight line. */
static const double widest_step = 2;
/* Two figures are called unequal only beyond this ratio. */
static const double real_difference = 1.05;

struct source {
    const char *level;
    const char *prefix; /* of its findings */
};
static const struct source dram = {"DRAM", ""}, l2 = {"L2", "l2_"};

struct knee {
    double best_gb_per_s;
    double
        bytes; /* the least in flight for enough_share of the best; NAN unless the rows show it */
    bool still_rising;
};

/* The size of buffer that has most rows stands for its level. */
static struct rows served_by(const struct section *section, struct source source,
                             const char *variant) {
    return rows_where(section->rows, "variant=%s level=%s bytes=commonest", variant, source.level);
}

/* Rows of one variant and tile, which differ in their bytes in flight. */
static struct knee knee_of(struct rows rows) {
    const struct groups points =
        rows_grouped(rows_where(rows, "in_flight_bytes>0 gb_per_s>0"), "in_flight_bytes");
    struct knee knee = {NAN, NAN, false};
    for (size_t at = 0; at < points.count; at++) {
        knee.best_gb_per_s = fmax(knee.best_gb_per_s, rows_median(points.groups[at], "gb_per_s"));
    }
    const double wanted = enough_share * knee.best_gb_per_s;
    double bytes_before = NAN, rate_before = NAN;
    for (size_t at = 0; at < points.count; at++) {
        const double bytes = rows_number(points.groups[at], 0, "in_flight_bytes");
        const double rate = rows_median(points.groups[at], "gb_per_s");
        if (rate >= wanted) {
            const double way = (wanted - rate_before) / (rate - rate_before);
            if (bytes <= widest_step * bytes_before) {
                knee.bytes = bytes_before + way * (bytes - bytes_before);
            }
            break;
        }
        bytes_before = bytes;
        rate_before = rate;
    }
    knee.still_rising = least_overshoot * knee.bytes > rows_max(rows, "in_flight_bytes");
    knee.bytes = knee.still_rising ? NAN : knee.bytes;
    return knee;
}

/* One line of the page's table. */
static struct knee describe_method(struct section *section, struct source source,
                                   const char *variant) {
    struct rows rows = served_by(section, source, variant);
    const double tile = rows_number(rows_where(rows, "tile=commonest"), 0, "tile");
    if (tile > 0) {
        rows = rows_where(rows, "tile=%.17g", tile);
    }
    const struct knee knee = knee_of(rows);
    if (isnan(knee.best_gb_per_s)) {
        return knee;
    }
    const char *key = pool_printf("async_copy.%s.%s", variant, source.prefix);
    finding_number(section, pool_printf("%sgb_per_s", key), knee.best_gb_per_s, "GB/s");
    finding_number(section, pool_printf("%senough_bytes", key), round(knee.bytes), "bytes");
    const double streaming =
        facts_get_number(section->facts, pool_printf("bandwidth.%sread_gb_per_s", source.prefix));
    struct facts *line = facts_item(section->facts, "methods");
    facts_text(line, "variant", variant);
    facts_text(line, "level", source.level);
    facts_number(line, "best", knee.best_gb_per_s);
    facts_number(line, "of_bandwidth_pct", 100 * knee.best_gb_per_s / streaming);
    facts_number(line, "enough", round(knee.bytes));
    facts_flag(line, "still_rising", knee.still_rising);
    facts_number(line, "tile", tile);
    /* The smallest block that has enough, as the benchmark itself would shape it. */
    const double vectors = ceil(knee.bytes / VECTOR_BYTES);
    const double stages = ceil(tile > 0 ? knee.bytes / tile : vectors / MOST_THREADS);
    facts_number(line, "stages", stages);
    facts_number(line, "threads", WARP_LANES * ceil(vectors / stages / WARP_LANES));
    facts_flag(section->facts, "has_methods", true);
    return knee;
}

static void describe_threads(struct section *section, double enough_bytes) {
    enum { FEWEST_THREADS = 128 };
    const double resident = run_number(section->run, "threads_per_processor");
    for (uint32_t threads = FEWEST_THREADS; threads <= MOST_THREADS; threads *= 2) {
        struct facts *block = facts_item(section->facts, "blocks");
        facts_number(block, "block_threads", threads);
        facts_number(block, "block_loads", ceil(enough_bytes / VECTOR_BYTES / threads));
    }
    facts_number(section->facts, "full_thread_bytes", ceil(enough_bytes / resident));
    facts_flag(section->facts, "word_is_too_little", enough_bytes / resident > sizeof(uint32_t));
}

/* Bytes in flight are the rate times the time that each is in flight. */
static void describe_little(struct section *section, struct knee knee) {
    const double idle_ns = rows_median(served_by(section, dram, "load-latency"), "latency_ns");
    const double processor_bytes_per_ns =
        enough_share * knee.best_gb_per_s / run_number(section->run, "processors");
    const double little_bytes = round(processor_bytes_per_ns * idle_ns);
    finding_number(section, "async_copy.little_bytes", little_bytes, "bytes");
    facts_number(section->facts, "idle_ns", idle_ns);
    facts_number(section->facts, "loaded_ns", knee.bytes / processor_bytes_per_ns);
    facts_number(section->facts, "over_little", knee.bytes / little_bytes);
    facts_flag(section->facts, "little_is_too_little", knee.bytes > real_difference * little_bytes);
}

static void describe_latency(struct section *section, struct source source) {
    const struct rows copies = rows_where(served_by(section, source, "bulk-latency"), "tile=min");
    const double cycles = rows_median(copies, "latency_cycles");
    const double load_cycles =
        rows_median(rows_where(section->rows, "variant=load-latency bytes=%.17g",
                               fmax(rows_max(copies, "bytes"), 0)),
                    "latency_cycles");
    finding_number(section, pool_printf("async_copy.bulk.%slatency_cycles", source.prefix), cycles,
                   "cycles");
    if (cycles > 0) {
        struct facts *line = facts_item(section->facts, "latencies");
        facts_text(line, "level", source.level);
        facts_number(line, "tile", rows_number(copies, 0, "tile"));
        facts_number(line, "cycles", cycles);
        facts_number(line, "load_cycles", load_cycles);
        if (cycles > real_difference * load_cycles) {
            facts_flag(section->facts, "copy_is_later", true);
        }
    }
}

static void describe(struct section *section) {
    static const char *const copies[] = {"cp-async", "bulk", "tensor"};
    const struct knee loads = describe_method(section, dram, "load");
    double fastest_copy = NAN;
    for (size_t at = 0; at < COUNT_OF(copies); at++) {
        fastest_copy = fmax(fastest_copy, describe_method(section, dram, copies[at]).best_gb_per_s);
    }
    describe_method(section, l2, "load");
    for (size_t at = 0; at < COUNT_OF(copies); at++) {
        describe_method(section, l2, copies[at]);
    }
    finding_number(section, "async_copy.enough_bytes", round(loads.bytes), "bytes");
    facts_flag(section->facts, "loads_still_rise", loads.still_rising);
    if (loads.bytes > 0) {
        describe_threads(section, loads.bytes);
        describe_little(section, loads);
        facts_number(section->facts, "copy_pct", 100 * fastest_copy / loads.best_gb_per_s);
        facts_flag(section->facts, "copies_are_faster",
                   fastest_copy > real_difference * loads.best_gb_per_s);
    }
    describe_latency(section, l2);
    describe_latency(section, dram);
}

BENCHMARK_SECTION("async-copy", 52, describe)
