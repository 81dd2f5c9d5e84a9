/* The map of L2, and whether it falls into two sides, each near its own SMs and far from the
 * others. Nothing about the card is assumed. */
#include "report/section.h"

enum { MOST_CELLS = 1 << 22, FEWEST_TO_SPLIT = 4, POWER_STEPS = 20 };
/* Two sides are apart by at least this share of their whole range. A single L2, whose distances
 * change gradually, has no such gap. */
static const double least_gap = 0.3;
/* One slow SM or line is not a side. */
static const double least_share = 0.1;
/* The far side must be this much slower, seen from either side. */
static const double least_slowdown = 1.1;

enum side { SIDE_A, SIDE_B, EITHER_SIDE };

/* An SM, or a line. */
struct place {
    double number, score;
    enum side side;
};

/* Places by rising number. Neighbours lie `step` apart in a map's cycles. */
struct places {
    struct place *at;
    size_t count, step;
};

struct map {
    struct places sms, lines;
    double *cycles; /* NAN where there is no row */
};

static struct places places_of(struct rows rows, const char *column, size_t step) {
    const struct groups groups = rows_grouped(rows, column);
    const struct places places = {POOL_NEW(struct place, groups.count), groups.count, step};
    for (size_t at = 0; at < places.count; at++) {
        places.at[at].number = rows_number(groups.groups[at], 0, column);
        places.at[at].score = sin((double)(at * at + 1)); /* any uneven start will do */
    }
    return places;
}

static int by_place(const void *number, const void *place) {
    return ORDER_OF(*(const double *)number, ((const struct place *)place)->number);
}

static size_t offset_of(struct places places, double number) {
    const struct place *found = bsearch(&number, places.at, places.count, sizeof *found, by_place);
    return (size_t)(found - places.at) * places.step;
}

static struct map map_of(struct rows rows, struct places sms, struct places lines) {
    const struct map map = {sms, lines, pool_array(sms.count * lines.count, sizeof(double))};
    for (size_t at = 0; at < sms.count * lines.count; at++) {
        map.cycles[at] = NAN;
    }
    for (size_t at = 0; at < rows.count; at++) {
        map.cycles[offset_of(sms, rows_number(rows, at, "sm")) +
                   offset_of(lines, rows_number(rows, at, "slice"))] =
            rows_number(rows, at, "latency_cycles");
    }
    return map;
}

/* Scores each of `mine` by the covariance of its cycles with the others' scores, so that being slow
 * towards everything counts for nothing. The scores are scaled to at most 1. */
static void rescore(const double *map_cycles, struct places mine, struct places others) {
    double largest = 0;
    for (size_t at = 0; at < mine.count; at++) {
        double cells = 0, cycles_sum = 0, score_sum = 0, product_sum = 0;
        for (size_t other = 0; other < others.count; other++) {
            const double cycles = map_cycles[at * mine.step + other * others.step];
            if (!isnan(cycles)) {
                cells++;
                cycles_sum += cycles;
                score_sum += others.at[other].score;
                product_sum += cycles * others.at[other].score;
            }
        }
        mine.at[at].score = (product_sum - cycles_sum * score_sum / cells) / cells;
        largest = fmax(largest, fabs(mine.at[at].score));
    }
    for (size_t at = 0; largest > 0 && at < mine.count; at++) {
        mine.at[at].score /= largest;
    }
}

/* Parts the places at the widest gap in their scores. Returns whether that is a clear one. */
static bool split(struct places places) {
    double *const sorted = POOL_NEW(double, places.count);
    for (size_t at = 0; at < places.count; at++) {
        sorted[at] = places.at[at].score;
    }
    median(sorted, places.count); /* sorts */
    const size_t fewest = (size_t)fmax(2, ceil(least_share * (double)places.count));
    size_t widest = fewest;
    for (size_t at = fewest; at + fewest <= places.count; at++) {
        widest = sorted[at] - sorted[at - 1] > sorted[widest] - sorted[widest - 1] ? at : widest;
    }
    for (size_t at = 0; at < places.count; at++) {
        places.at[at].side = places.at[at].score >= sorted[widest] ? SIDE_B : SIDE_A;
    }
    return sorted[widest] - sorted[widest - 1] > least_gap * (sorted[places.count - 1] - sorted[0]);
}

static void swap_sides(struct places places) {
    for (size_t at = 0; at < places.count; at++) {
        places.at[at].side = places.at[at].side == SIDE_A ? SIDE_B : SIDE_A;
    }
}

/* The median from the SMs of one side to the lines of their own side, or of the `far` one. */
static double typical_cycles(struct map map, enum side from, bool far) {
    double *const found = pool_array(map.sms.count * map.lines.count, sizeof *found);
    size_t count = 0;
    for (size_t cell = 0; cell < map.sms.count * map.lines.count; cell++) {
        const enum side side = map.sms.at[cell / map.lines.count].side;
        const bool is_far = side != map.lines.at[cell % map.lines.count].side;
        if ((from == EITHER_SIDE || from == side) && is_far == far && !isnan(map.cycles[cell])) {
            found[count++] = map.cycles[cell];
        }
    }
    return median(found, count);
}

static double far_slowdown(struct map map, enum side from) {
    return typical_cycles(map, from, true) / typical_cycles(map, from, false);
}

/* Scoring SMs and lines by each other, in turn, brings out the map's strongest pattern. The first
 * SM is on SIDE_A, as are the lines near it. */
static bool find_sides(struct map map) {
    for (int step = 0; step < POWER_STEPS; step++) {
        rescore(map.cycles, map.sms, map.lines);
        rescore(map.cycles, map.lines, map.sms);
    }
    if (!split(map.sms) || !split(map.lines)) {
        return false;
    }
    if (map.sms.at[0].side != SIDE_A) {
        swap_sides(map.sms);
    }
    if (far_slowdown(map, SIDE_A) < 1) {
        swap_sides(map.lines);
    }
    return far_slowdown(map, SIDE_A) > least_slowdown && far_slowdown(map, SIDE_B) > least_slowdown;
}

/* Where each place is drawn: at its number, or else side A first. */
static double *positions_of(struct places places, bool by_side) {
    double *const positions = POOL_NEW(double, places.count);
    size_t drawn = 0;
    for (enum side side = SIDE_A; side <= SIDE_B; side++) {
        for (size_t at = 0; at < places.count; at++) {
            if (places.at[at].side == side) {
                positions[at] = by_side ? (double)drawn++ : places.at[at].number;
            }
        }
    }
    return positions;
}

static void draw(struct figure *figure, struct map map, bool by_side) {
    const double *x = positions_of(map.sms, by_side), *y = positions_of(map.lines, by_side);
    for (size_t cell = 0; cell < map.sms.count * map.lines.count; cell++) {
        figure_add_cell(figure, x[cell / map.lines.count], y[cell % map.lines.count],
                        map.cycles[cell]);
    }
}

static const char *cycles_found(struct section *out, const char *key, struct map map, bool far) {
    return as_number(finding_number(out, key, typical_cycles(map, EITHER_SIDE, far), "cycles"));
}

static void describe_sides(struct section *out, struct map atomics, struct map loads) {
    struct builder members;
    builder_open(&members);
    size_t count = 0;
    foreach (sm, atomics.sms.at, atomics.sms.count) {
        if (sm->side == SIDE_B) {
            fprintf(members.stream, "%s%.0f", count++ ? ", " : "", sm->number);
        }
    }
    finding_number(out, "l2_map.sm_groups", 2, "groups");
    finding_number(out, "l2_map.group_a_sms", (double)(atomics.sms.count - count), "SMs");
    finding_number(out, "l2_map.group_b_sms", (double)count, "SMs");
    const char *near = cycles_found(out, "l2_map.atomic_near_cycles", atomics, false);
    answer(out, "An atomic takes %s cycles in an SM's own L2 partition, and %s in the other.", near,
           cycles_found(out, "l2_map.atomic_far_cycles", atomics, true));
    near = cycles_found(out, "l2_map.load_near_cycles", loads, false);
    reason(out, "A repeated load takes %s cycles for a near line, and %s for a far one.", near,
           cycles_found(out, "l2_map.load_far_cycles", loads, true));
    reason(out, "Of the %zu SMs measured, these %zu share a partition: %s.", atomics.sms.count,
           count, builder_close(&members));
    if (far_slowdown(loads, EITHER_SIDE) <= least_slowdown) {
        advise(out, "Size data that all SMs read for half of L2. Far loads are about as fast as "
                    "near ones, so each partition must keep its own copy.");
    }
}

static void describe(struct section *out) {
    const struct rows rows = rows_where(out->rows, "sm>=0 slice>=0 latency_cycles>0");
    const struct rows atomic_rows = rows_where(rows, "variant=atomic");
    const struct places lines = places_of(rows, "slice", 1),
                        sms = places_of(rows, "sm", lines.count);
    if (sms.count * lines.count > MOST_CELLS) {
        return;
    }
    const struct map atomics = map_of(atomic_rows, sms, lines);
    const struct map loads = map_of(rows_where(rows, "variant=load"), sms, lines);
    /* An SM or a line with no atomic would be put on a side by chance. */
    const bool can_split = sms.count >= FEWEST_TO_SPLIT && lines.count >= FEWEST_TO_SPLIT &&
                           rows_grouped(atomic_rows, "sm").count == sms.count &&
                           rows_grouped(atomic_rows, "slice").count == lines.count;
    const bool has_sides = can_split && find_sides(atomics);
    if (has_sides) {
        describe_sides(out, atomics, loads);
    } else {
        answer(out, "An access to L2 takes from %s to %s cycles%s.",
               as_number(rows_min(rows, "latency_cycles")),
               as_number(rows_max(rows, "latency_cycles")),
               can_split ? ", and the SMs do not fall into two groups" : "");
    }
    draw(figures_find(out->figures, "l2-map"), atomics, has_sides);
    draw(figures_find(out->figures, "l2-map-load"), loads, has_sides);
}

SECTION("l2-map", 65, "The map of L2", "How far is each SM from each part of L2?", describe,
        PART_LATENCY)
