/* The latency from each SM to single lines in L2. Addresses are hashed over L2, so the mean of a
 * range is flat: only one line at a time shows how far away its place is. One thread on the chosen
 * SM follows pointers that stay inside the line. */
#include "benchmark.h"
#include "schema.h"

/* A launch takes longer to start than a line takes to time, so each surveys several lines. The
 * points that follow take their own figures from the same launches, one launch for each repeat. */
enum { HELD_SURVEYS = 64 };
struct held {
    uint32_t count;
    struct survey surveys[HELD_SURVEYS];
};

/* Kept, so that a slice is the same physical line in every row. */
static void *lines_for(uint32_t seed) {
    bool fresh;
    void *d_lines = keep("lines", seed, gpu_alloc, LINES_BYTES, &fresh);
    if (fresh) {
        uint64_t *image = host_alloc(LINES_BYTES);
        lay_out_lines(image, (uintptr_t)d_lines, seed);
        gpu_copy(d_lines, image, LINES_BYTES);
    }
    return d_lines;
}

static struct survey survey_for(struct order order, uint32_t seed, uint32_t repeat) {
    const uint64_t key = checksum_add_bytes(scramble(seed), (const char *)&order, sizeof order);
    struct held *held = keep("surveys", key, host_alloc, sizeof *held, NULL);
    if (repeat < held->count) {
        return held->surveys[repeat];
    }
    struct survey survey, *d_survey = keep("survey", 0, gpu_alloc, sizeof survey, NULL);
    void *d_lines = lines_for(seed);
    gpu_poison(d_survey, sizeof survey);
    l2_map_launch(order, d_lines, d_survey);
    gpu_copy(&survey, d_survey, sizeof survey);
    if (held->count < HELD_SURVEYS) {
        held->surveys[held->count++] = survey;
    }
    return survey;
}

static void measure(const struct point *point) {
    const uint32_t slice = (uint32_t)value_of(point, SLICE), at = slice % SURVEY_SLICES;
    const struct order order = {point->variant, (uint32_t)value_of(point, SM),
                                .first_slice = slice - at, .unclaimed = POISON_WORD};
    ROW_SKIP_IF(order.sm >= point->device->processors, "this GPU's last SM is %" PRIu64,
                last_sm(point));
    for (uint32_t repeat = 0; row_wants_repeat(); repeat++) {
        const struct survey survey = survey_for(order, point->seed, repeat);
        ROW_SKIP_IF(survey.claim == order.unclaimed, "no block was given SM %" PRIu32, order.sm);
        ROW_CHECK(survey_is_right(&survey, point->seed, order.sm, slice),
                  "the pointers that came back differ from the CPU's");
        row_observe_clock(elapsed_clock_mhz(survey.whole));
        row_record((struct sample){.latency_cycles = (double)survey.cycles[at] / TIMED_STEPS,
                                   .checksum = survey.traces[at]});
    }
}

BENCHMARK("How far is each SM from each part of L2?", .measure_gpu = measure)
