/* --refine: which size to measure next, so that each step of each curve is placed exactly. */
#include "benchmark.h"
#include "harness/base/steps.h"
#include "schema.h"

/* A step from so slow a plateau ends no cache of a CPU, and each row there takes long. */
enum { HOST_DRAM_NS = 60 };

static bool share_curve(const struct point *a, const struct point *b) {
    return a->variant == b->variant && a->seed == b->seed &&
           value_of(a, STRIDE) == value_of(b, STRIDE) && value_of(a, ORDER) == value_of(b, ORDER);
}

/* The size to measure next, if a step of its curve begins after `foot`; otherwise 0. */
static uint64_t bytes_after(const struct point *foot, const struct finished_point *finished,
                            size_t count) {
    struct curve_point *curve = or_quit(calloc(count, sizeof *curve));
    size_t length = 0;
    foreach (at, finished, count) {
        if (share_curve(&at->point, foot)) {
            curve[length++] = (struct curve_point){
                value_of(&at->point, BYTES), at->reading.latency_cycles, at->point.is_refined};
        }
    }
    struct step steps[MOST_STEPS];
    const size_t step_count = steps_find(curve, length, steps);
    free(curve);
    foreach (step, steps, step_count) {
        if (step->foot_bytes == value_of(foot, BYTES)) {
            return step_next_bytes(*step, value_of(foot, STRIDE));
        }
    }
    return 0;
}

/* A noisy row cannot say where its plateau lies, so more rows beside it would only look exact. */
bool refine_curves(const struct finished_point *finished, size_t count, struct point *next) {
    uint64_t bytes = 0;
    for (const struct finished_point *foot = finished; !bytes && foot < finished + count; foot++) {
        const bool is_past_caches =
            foot->point.device->target == TARGET_HOST && foot->reading.latency_ns > HOST_DRAM_NS;
        bytes = foot->is_noisy || is_past_caches ? 0 : bytes_after(&foot->point, finished, count);
        *next = foot->point;
    }
    next->values[BYTES].number = bytes;
    return bytes != 0;
}
