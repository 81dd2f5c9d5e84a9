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

/* A noisy row cannot say where its plateau lies, so more rows beside it would only look exact. */
static bool is_worth_refining(const struct finished_point *finished, size_t count,
                              const struct point *on_curve, uint64_t bytes) {
    foreach (at, finished, count) {
        if (value_of(&at->point, BYTES) == bytes && share_curve(&at->point, on_curve)) {
            const bool is_past_caches =
                on_curve->device->target == TARGET_HOST && at->reading.latency_ns > HOST_DRAM_NS;
            return !at->is_noisy && !is_past_caches;
        }
    }
    return false;
}

bool refine_curves(const struct finished_point *finished, size_t count, struct point *next) {
    struct curve_point *curve = or_quit(calloc(count, sizeof *curve));
    bool *is_taken = or_quit(calloc(count, sizeof *is_taken));
    uint64_t bytes = 0;
    for (size_t first = 0; !bytes && first < count; first++) {
        if (is_taken[first]) {
            continue;
        }
        *next = finished[first].point;
        size_t length = 0;
        for (size_t at = first; at < count; at++) {
            const struct point *point = &finished[at].point;
            if (share_curve(point, next)) {
                is_taken[at] = true;
                curve[length++] = (struct curve_point){
                    value_of(point, BYTES), finished[at].reading.latency_cycles, point->is_refined};
            }
        }
        struct step steps[MOST_STEPS];
        const size_t step_count = steps_find(curve, length, steps);
        for (const struct step *step = steps; !bytes && step < steps + step_count; step++) {
            if (is_worth_refining(finished, count, next, step->foot_bytes)) {
                bytes = step_next_bytes(*step, value_of(next, STRIDE));
            }
        }
        next->values[BYTES].number = bytes;
    }
    free(is_taken);
    free(curve);
    return bytes != 0;
}
