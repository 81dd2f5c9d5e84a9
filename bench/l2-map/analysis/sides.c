#include "sides.h"

#include "base.h"
#include "report/common/common.h"

enum { POWER_STEPS = 20 };
/* Two sides are apart by at least this share of their whole range. A single L2, whose distances
 * change gradually, has no such gap. */
static const double least_gap = 0.3;
/* One slow SM or line is not a side. */
static const double least_share = 0.1;
/* The far side must be this much slower, seen from either side. */
static const double least_slowdown = 1.1;

/* Weighs each of a map's rows, or columns, by the other axis's scores. The result is centred and
 * scaled to at most 1. */
static void rescore(const struct map *map, bool sms) {
    const struct map_axis mine = sms ? map->sms : map->slices, other = sms ? map->slices : map->sms;
    double mean = 0, largest = 0;
    for (size_t at = 0; at < mine.count; at++) {
        double cells = 0, cycles_sum = 0, score_sum = 0, product_sum = 0;
        for (size_t across = 0; across < other.count; across++) {
            const double cycles = *(sms ? map_cell(map, at, across) : map_cell(map, across, at));
            if (!isnan(cycles)) {
                cells++;
                cycles_sum += cycles;
                score_sum += other.scores[across];
                product_sum += cycles * other.scores[across];
            }
        }
        /* A covariance, so that being slow towards everything counts for nothing. */
        mine.scores[at] = cells > 0 ? (product_sum - cycles_sum * score_sum / cells) / cells : 0;
        mean += mine.scores[at] / (double)mine.count;
    }
    for (size_t at = 0; at < mine.count; at++) {
        mine.scores[at] -= mean;
        largest = fmax(largest, fabs(mine.scores[at]));
    }
    for (size_t at = 0; largest > 0 && at < mine.count; at++) {
        mine.scores[at] /= largest;
    }
}

/* Parts the axis at the widest gap in its scores, if that is a clear one. */
static bool split(struct map_axis axis) {
    double *sorted = POOL_NEW(double, axis.count);
    for (size_t at = 0; at < axis.count; at++) {
        sorted[at] = axis.scores[at];
    }
    median(sorted, axis.count); /* sorts */
    const size_t fewest = (size_t)fmax(2, ceil(least_share * (double)axis.count));
    size_t widest = fewest;
    for (size_t at = fewest; at + fewest <= axis.count; at++) {
        if (sorted[at] - sorted[at - 1] > sorted[widest] - sorted[widest - 1]) {
            widest = at;
        }
    }
    for (size_t at = 0; at < axis.count; at++) {
        axis.sides[at] = axis.scores[at] >= sorted[widest] ? SIDE_B : SIDE_A;
    }
    return sorted[widest] - sorted[widest - 1] > least_gap * (sorted[axis.count - 1] - sorted[0]);
}

static void swap_sides(struct map_axis axis) {
    for (size_t at = 0; at < axis.count; at++) {
        axis.sides[at] = axis.sides[at] == SIDE_A ? SIDE_B : SIDE_A;
    }
}

double typical_cycles(const struct map *map, enum side from, bool far) {
    double *found = pool_array(map->sms.count * map->slices.count, sizeof *found);
    size_t count = 0;
    for (size_t sm = 0; sm < map->sms.count; sm++) {
        for (size_t slice = 0; slice < map->slices.count; slice++) {
            const enum side side = map->sms.sides[sm];
            if ((from == EITHER_SIDE || side == from) &&
                (side != map->slices.sides[slice]) == far && !isnan(*map_cell(map, sm, slice))) {
                found[count++] = *map_cell(map, sm, slice);
            }
        }
    }
    return median(found, count);
}

bool far_is_slower(const struct map *map, enum side from) {
    return typical_cycles(map, from, true) > least_slowdown * typical_cycles(map, from, false);
}

/* Scoring each axis by the other, in turn, brings out the map's strongest pattern. */
bool find_sides(const struct map *map) {
    for (size_t slice = 0; slice < map->slices.count; slice++) {
        map->slices.scores[slice] = sin((double)(slice * slice + 1)); /* any uneven start will do */
    }
    for (int step = 0; step < POWER_STEPS; step++) {
        rescore(map, true);
        rescore(map, false);
    }
    if (!split(map->sms) || !split(map->slices)) {
        return false;
    }
    if (map->sms.sides[0] != SIDE_A) {
        swap_sides(map->sms);
    }
    if (typical_cycles(map, SIDE_A, true) < typical_cycles(map, SIDE_A, false)) {
        swap_sides(map->slices);
    }
    return far_is_slower(map, SIDE_A) && far_is_slower(map, SIDE_B);
}
