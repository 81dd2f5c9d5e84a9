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

static size_t steps_of(const struct point *on_curve, const struct finished_point *finished,
                       size_t count, struct step steps[MOST_STEPS]) {
    const size_t mark = pool_mark();
    struct curve_point *const curve = POOL_NEW(struct curve_point, count);
    size_t length = 0;
    foreach (at, finished, count) {
        if (share_curve(&at->point, on_curve)) {
            curve[length++] = (struct curve_point){
                value_of(&at->point, BYTES), at->reading.latency_cycles, at->point.is_refined};
        }
    }
    const size_t step_count = steps_find(curve, length, steps);
    pool_release(mark);
    return step_count;
}

/* A noisy row cannot say where its plateau lies, so more rows beside it would only look exact. */
bool refine_curves(const struct finished_point *finished, size_t count, struct point *next) {
    struct step steps[MOST_STEPS];
    size_t step_count = 0;
    foreach (foot, finished, count) {
        *next = foot->point;
        if (foot == finished || !share_curve(next, &foot[-1].point)) {
            step_count = steps_of(next, finished, count, steps);
        }
        const bool is_past_caches =
            next->device->target == TARGET_HOST && foot->reading.latency_ns > HOST_DRAM_NS;
        foreach (step, steps, foot->is_noisy || is_past_caches ? 0 : step_count) {
            const uint64_t bytes = step_next_bytes(*step, value_of(next, STRIDE));
            if (bytes && step->foot_bytes == value_of(next, BYTES)) {
                next->values[BYTES].number = bytes;
                return true;
            }
        }
    }
    return false;
}
