/* Loads that are timed one by one, and their distribution. */
#include "benchmark.h"
#include "schema.h"

double histogram_add(struct histogram *histogram, const struct single_result *result) {
    double sum = 0;
    for (uint32_t load = 0; load < SINGLE_TIMED_LOADS; load++) {
        const int64_t net = (int64_t)result->cycles[load] - result->clock_cycles;
        ROW_CHECK(net > 0 && net <= LONGEST_CYCLES,
                  "a load took no longer than reading the clock does");
        histogram->loads[net]++;
        sum += (double)net;
    }
    histogram->total += SINGLE_TIMED_LOADS;
    return sum / SINGLE_TIMED_LOADS;
}

uint32_t histogram_percentile(const struct histogram *histogram, uint32_t percent) {
    uint32_t cycles = 0;
    for (uint64_t loads = histogram->loads[0]; 100 * loads < percent * histogram->total;) {
        loads += histogram->loads[++cycles];
    }
    return cycles;
}

static void set_percentiles(const struct histogram *histogram) {
    const char *text = "";
    for (uint32_t percent = PERCENTILE_STEP; percent < 100; percent += PERCENTILE_STEP) {
        text = joined(text, " ", pool_printf("%u", histogram_percentile(histogram, percent)));
    }
    row_set_text(PERCENTILES, text);
    row_set(P5_CYCLES, histogram_percentile(histogram, 5));
    row_set(P50_CYCLES, histogram_percentile(histogram, 50));
    row_set(P95_CYCLES, histogram_percentile(histogram, 95));
}

void single_measure(struct chase job, struct launch launch) {
    struct single_result *d_result = gpu_alloc(sizeof *d_result), result;
    struct histogram *histogram = host_alloc(sizeof *histogram);
    for (uint64_t repeat = 0; row_wants_repeat(); repeat++) {
        job.start = repeat * SINGLE_LOADS % job.chain.links;
        gpu_poison(d_result, sizeof *d_result);
        LAUNCH(launch, &job, &d_result);
        gpu_copy(&result, d_result, sizeof result);
        ROW_CHECK(chase_end_is_right(&job.chain, job.start, SINGLE_LOADS, result.chase.end_offset),
                  "the chase did not end on the link that the CPU worked out");
        row_observe_clock(elapsed_clock_mhz(result.chase.elapsed));
        const double cycles = repeat > 0 ? histogram_add(histogram, &result) : 0;
        row_record((struct sample){.latency_cycles = cycles, .checksum = result.chase.end_offset});
    }
    if (histogram->total) {
        set_percentiles(histogram);
    }
}
