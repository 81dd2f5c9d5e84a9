#include "steps.h"

#include "base.h"

/* A step raises the curve by at least this share by the time that the size has doubled. */
static const double LEAST_RISE = 0.2;
/* It has begun once the curve has made this share of that rise. Less may be noise, or creep. */
static const double ONSET_SHARE = 0.03;
/* Beside a tall step, that share would be much of the plateau's own height. */
static const double HIGHEST_ONSET = 1.1;
/* Before a step the curve is flat over sizes this far apart, or it is only a shelf on a ramp. */
static const double SHORTEST_PLATEAU = 1.25;
static const double FINEST_RATIO = 1.012;

static int by_bytes(const void *left, const void *right) {
    const struct curve_point *a = left, *b = right;
    return ORDER_OF(a->bytes, b->bytes);
}

/* The points that are not refined, each size once, and each lowered to the least height at its
 * size or beyond: a disturbance only ever raises a point. Returns the first; they end at `end`. */
static struct curve_point *write_envelope(const struct curve_point *points, size_t count,
                                          struct curve_point *end) {
    struct curve_point *first = end;
    double least = INFINITY;
    for (size_t at = count; at-- > 0;) {
        if (!points[at].is_refined && points[at].height > 0) {
            least = fmin(least, points[at].height);
            first -= first == end || first->bytes != points[at].bytes;
            *first = (struct curve_point){points[at].bytes, least};
        }
    }
    return first;
}

static struct step narrowed(const struct curve_point *foot, double onset,
                            const struct curve_point *points, size_t count) {
    struct step step = {foot->bytes, foot->bytes, foot[1].bytes};
    foreach (at, points, count) {
        if (!at->is_refined || at->bytes <= foot->bytes || at->bytes >= foot[1].bytes) {
            continue;
        }
        step.is_refined = true;
        if (at->height <= onset) {
            step.low_bytes = at->bytes;
            step.high_bytes = foot[1].bytes;
        } else if (at->bytes > step.low_bytes) {
            step.high_bytes = smaller(step.high_bytes, at->bytes);
        }
    }
    return step;
}

size_t steps_find(struct curve_point *points, size_t count, struct step steps[MOST_STEPS]) {
    if (count == 0) {
        return 0;
    }
    qsort(points, count, sizeof *points, by_bytes);
    struct curve_point *const end = POOL_NEW(struct curve_point, count) + count;
    const struct curve_point *const first = write_envelope(points, count, end);
    const struct curve_point *earlier = first, *doubled = first;
    size_t found = 0;
    for (ptrdiff_t at = 1; at + 1 < end - first && found < MOST_STEPS; at++) {
        const struct curve_point *const foot = &first[at];
        while (doubled + 1 < end && doubled->bytes < 2 * foot[1].bytes) {
            doubled++;
        }
        while (SHORTEST_PLATEAU * (double)earlier[1].bytes <= (double)foot->bytes) {
            earlier++;
        }
        const double rise = doubled->height - foot->height, allowed = ONSET_SHARE * rise;
        /* With twice the allowance, a rise too small to be an onset is never too large here. */
        const bool ends_plateau = foot->height - earlier->height <= 2 * allowed &&
                                  (found == 0 || earlier->bytes > steps[found - 1].foot_bytes);
        if (ends_plateau && rise >= LEAST_RISE * foot->height &&
            foot[1].height - foot->height > allowed) {
            const double onset = fmin(foot->height + allowed, HIGHEST_ONSET * foot->height);
            steps[found++] = narrowed(foot, onset, points, count);
        }
    }
    return found;
}

/* Halves the gap, but at the roundest size near its middle, since caches have round sizes. */
uint64_t step_next_bytes(struct step step, uint64_t unit) {
    const uint64_t quarter = (step.high_bytes - step.low_bytes) / 4;
    uint64_t bytes = step.high_bytes - quarter;
    while ((bytes & (bytes - 1)) > step.low_bytes + quarter) {
        bytes &= bytes - 1; /* clears the lowest bit */
    }
    bytes = round_down(bytes, unit);
    const bool is_wide = (double)step.high_bytes > FINEST_RATIO * (double)step.low_bytes;
    return is_wide && bytes > step.low_bytes && bytes < step.high_bytes ? bytes : 0;
}
