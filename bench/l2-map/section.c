/* The map of L2, and whether it falls into two sides, each near its own SMs and far from the
 * others. Nothing about the card is assumed. */
#include "report/section.h"

enum { FEWEST_TO_SPLIT = 4, POWER_STEPS = 20 };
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
    struct rows atomics;
    double number, score;
    double position; /* where it is drawn */
    enum side side;
};

struct places {
    struct place *at; /* by rising number */
    size_t count;
    struct place **of_row; /* by a row's index in its table */
};

static struct places places_of(struct rows rows, const char *column) {
    const struct groups groups = rows_grouped(rows, column);
    struct places places = {POOL_NEW(struct place, groups.count), groups.count,
                            POOL_NEW(struct place *, rows.table->row_count)};
    for (size_t at = 0; at < places.count; at++) {
        const struct rows own = groups.groups[at];
        const double number = rows_number(own, 0, column);
        const double score = sin((double)(at * at + 1)); /* any uneven start will do */
        places.at[at] = (struct place){rows_where(own, "variant=atomic"), number, score, number};
        foreach (row, own.index, own.count) {
            places.of_row[*row] = &places.at[at];
        }
    }
    return places;
}

struct map {
    struct places sms, lines;
};

/* Scores each of `mine` by the covariance of its cycles with the others' scores, so that being slow
 * towards everything counts for nothing. The scores are scaled to at most 1. */
static void rescore(struct places mine, struct places others) {
    double largest = 0;
    foreach (place, mine.at, mine.count) {
        const double cells = (double)place->atomics.count;
        double cycles_sum = 0, score_sum = 0, product_sum = 0;
        for (size_t at = 0; at < place->atomics.count; at++) {
            const double cycles = rows_number(place->atomics, at, "latency_cycles");
            const double score = others.of_row[place->atomics.index[at]]->score;
            cycles_sum += cycles;
            score_sum += score;
            product_sum += cycles * score;
        }
        place->score = (product_sum - cycles_sum * score_sum / cells) / cells;
        largest = fmax(largest, fabs(place->score));
    }
    foreach (place, mine.at, mine.count) {
        place->score /= largest > 0 ? largest : 1;
    }
}

/* Parts the places at the widest gap in their scores, the first on SIDE_A. False if that is no
 * clear gap. */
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
    const bool first_is_high = places.at[0].score >= sorted[widest];
    foreach (place, places.at, places.count) {
        place->side = (place->score >= sorted[widest]) == first_is_high ? SIDE_A : SIDE_B;
    }
    return sorted[widest] - sorted[widest - 1] > least_gap * (sorted[places.count - 1] - sorted[0]);
}

/* The median from the SMs of one side to the lines of their own side, or of the `far` one. */
static double typical_cycles(struct map map, struct rows rows, enum side from, bool far) {
    double *const found = POOL_NEW(double, rows.count);
    for (size_t at = 0; at < rows.count; at++) {
        const enum side side = map.sms.of_row[rows.index[at]]->side;
        const bool is_far = side != map.lines.of_row[rows.index[at]]->side;
        const bool counts = (from == EITHER_SIDE || from == side) && is_far == far;
        found[at] = counts ? rows_number(rows, at, "latency_cycles") : NAN;
    }
    return median(found, rows.count);
}

static bool far_is_slower(struct map map, struct rows rows, enum side from, double ratio) {
    return typical_cycles(map, rows, from, true) > ratio * typical_cycles(map, rows, from, false);
}

/* Scoring SMs and lines by each other, in turn, brings out the map's strongest pattern. The first
 * SM is on SIDE_A, as are the lines near it. */
static bool find_sides(struct map map, struct rows atomics) {
    for (int step = 0; step < POWER_STEPS; step++) {
        rescore(map.sms, map.lines);
        rescore(map.lines, map.sms);
    }
    if (!split(map.sms) || !split(map.lines)) {
        return false;
    }
    if (!far_is_slower(map, atomics, SIDE_A, 1)) {
        foreach (line, map.lines.at, map.lines.count) {
            line->side = line->side == SIDE_A ? SIDE_B : SIDE_A;
        }
    }
    return far_is_slower(map, atomics, SIDE_A, least_slowdown) &&
           far_is_slower(map, atomics, SIDE_B, least_slowdown);
}

static void position_by_side(struct places places) {
    double position = 0;
    for (enum side side = SIDE_A; side <= SIDE_B; side++) {
        foreach (place, places.at, places.count) {
            place->position = place->side == side ? position++ : place->position;
        }
    }
}

static void draw(struct figure *figure, struct map map, struct rows rows) {
    for (size_t at = 0; at < rows.count; at++) {
        figure_add_cell(figure, map.sms.of_row[rows.index[at]]->position,
                        map.lines.of_row[rows.index[at]]->position,
                        rows_number(rows, at, "latency_cycles"));
    }
}

static void describe_sides(struct section *out, struct map map, struct rows atomics,
                           struct rows loads) {
    const char *members = "";
    size_t count = 0;
    foreach (sm, map.sms.at, map.sms.count) {
        members = sm->side == SIDE_B ? joined(members, ", ", as_whole(sm->number)) : members;
        count += sm->side == SIDE_B;
    }
    const double near_atomic = typical_cycles(map, atomics, EITHER_SIDE, false);
    const double far_atomic = typical_cycles(map, atomics, EITHER_SIDE, true);
    const double near_load = typical_cycles(map, loads, EITHER_SIDE, false);
    const double far_load = typical_cycles(map, loads, EITHER_SIDE, true);
    finding_number(out, "l2_map.sm_groups", 2, "groups");
    finding_number(out, "l2_map.group_a_sms", (double)(map.sms.count - count), "SMs");
    finding_number(out, "l2_map.group_b_sms", (double)count, "SMs");
    finding_number(out, "l2_map.atomic_near_cycles", near_atomic, "cycles");
    finding_number(out, "l2_map.atomic_far_cycles", far_atomic, "cycles");
    finding_number(out, "l2_map.load_near_cycles", near_load, "cycles");
    finding_number(out, "l2_map.load_far_cycles", far_load, "cycles");
    answer(out, "An atomic takes %s cycles in an SM's own L2 partition, and %s in the other.",
           as_number(near_atomic), as_number(far_atomic));
    reason(out, "A repeated load takes %s cycles for a near line, and %s for a far one.",
           as_number(near_load), as_number(far_load));
    reason(out, "Of the %zu SMs measured, these %zu share a partition: %s.", map.sms.count, count,
           members);
    if (far_load <= least_slowdown * near_load) {
        advise(out, "Size data that all SMs read for half of L2. Far loads are about as fast as "
                    "near ones, so each partition must keep its own copy.");
    }
}

static void describe(struct section *out) {
    const struct rows rows = rows_where(out->rows, "sm>=0 slice>=0 latency_cycles>0");
    const struct rows atomics = rows_where(rows, "variant=atomic");
    const struct rows loads = rows_where(rows, "variant=load");
    const struct map map = {places_of(rows, "sm"), places_of(rows, "slice")};
    /* An SM or a line with no atomic would be put on a side by chance. */
    const bool can_split = smaller(map.sms.count, map.lines.count) >= FEWEST_TO_SPLIT &&
                           rows_grouped(atomics, "sm").count == map.sms.count &&
                           rows_grouped(atomics, "slice").count == map.lines.count;
    if (can_split && find_sides(map, atomics)) {
        describe_sides(out, map, atomics, loads);
        position_by_side(map.sms);
        position_by_side(map.lines);
    } else {
        answer(out, "An access to L2 takes from %s to %s cycles%s.",
               as_number(rows_min(rows, "latency_cycles")),
               as_number(rows_max(rows, "latency_cycles")),
               can_split ? ", and the SMs do not fall into two groups" : "");
    }
    draw(figures_find(out->figures, "l2-map"), map, atomics);
    draw(figures_find(out->figures, "l2-map-load"), map, loads);
}

SECTION("l2-map", 65, "The map of L2", "How far is each SM from each part of L2?", describe,
        PART_LATENCY)
