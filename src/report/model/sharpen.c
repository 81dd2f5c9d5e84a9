/* A plateau is found among the sizes of the sweep, so it ends at one of them. The rows that
 * `latency --refine` added say where between two such sizes it really ends. */
#include "model.h"

#include "harness/base/steps.h"

/* Where a step sets in gently, the plateau's end and the step's foot may differ by a point. */
static const double FURTHEST_DOUBLINGS = 0.3;

void levels_sharpen(struct levels *levels, struct latency_curve all) {
    struct curve_point *const curve = POOL_NEW(struct curve_point, all.count);
    foreach (at, all.points, all.count) {
        const double latency = isnan(at->latency_cycles) ? at->latency_ns : at->latency_cycles;
        curve[at - all.points] = (struct curve_point){at->bytes, latency, at->is_refined};
    }
    struct step steps[MOST_STEPS];
    const size_t step_count = steps_find(curve, all.count, steps);
    foreach (level, levels->level, levels->count) {
        const bool is_last = level == &levels->level[levels->count - 1];
        const double end_bytes = (double)level->last_bytes;
        double nearest = FURTHEST_DOUBLINGS;
        foreach (step, steps, level->has_end ? step_count : 0) {
            const double distance = fabs(log2((double)step->foot_bytes / end_bytes));
            if (step->is_refined && distance < nearest && step->low_bytes > level->first_bytes &&
                (is_last || step->low_bytes < level[1].first_bytes)) {
                nearest = distance;
                level->last_bytes = step->low_bytes;
            }
        }
    }
}
