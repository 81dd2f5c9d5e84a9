/* The map of L2, drawn with its two sides apart if the atomics show any. */
#include "report/section.h"
#include "analysis/sides.h"

enum { MOST_CELLS = 1 << 22 };

static struct map_axis axis_of(struct rows rows, const char *column) {
    const struct groups groups = rows_grouped(rows, column);
    const struct map_axis axis = {groups.count, POOL_NEW(double, groups.count),
                                  POOL_NEW(double, groups.count),
                                  POOL_NEW(enum side, groups.count)};
    for (size_t at = 0; at < axis.count; at++) {
        axis.numbers[at] = rows_number(groups.groups[at], 0, column);
    }
    return axis;
}

static int by_number(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static size_t place_on(struct map_axis axis, double number) {
    const double *found = bsearch(&number, axis.numbers, axis.count, sizeof number, by_number);
    return (size_t)(found - axis.numbers);
}

/* A map of one variant's rows, on axes that cover them. */
static struct map map_of(struct rows rows, struct map_axis sms, struct map_axis slices) {
    const struct map map = {sms, slices, pool_array(sms.count * slices.count, sizeof(double))};
    for (size_t at = 0; at < sms.count * slices.count; at++) {
        map.cycles[at] = NAN;
    }
    for (size_t at = 0; at < rows.count; at++) {
        *map_cell(&map, place_on(sms, rows_number(rows, at, "sm")),
                  place_on(slices, rows_number(rows, at, "slice"))) =
            rows_number(rows, at, "latency_cycles");
    }
    return map;
}

static void describe_group(struct section *section, struct map_axis sms, enum side side) {
    struct builder members;
    FILE *list = builder_open(&members);
    size_t count = 0;
    for (size_t at = 0; at < sms.count; at++) {
        if (sms.sides[at] == side) {
            fprintf(list, "%s%.0f", count++ ? " " : "", sms.numbers[at]);
        }
    }
    const char *name = side == SIDE_A ? "a" : "b";
    finding_number(section, pool_printf("l2_map.group_%s_sms", name), (double)count, "SMs");
    facts_text(section->facts, pool_printf("members_%s", name), builder_close(&members));
}

/* Where an SM or a line is drawn: side A first, and by number within a side. */
static double *drawing_order(struct map_axis axis, bool by_side) {
    double *places = POOL_NEW(double, axis.count);
    size_t drawn = 0;
    for (enum side side = SIDE_A; side <= SIDE_B; side++) {
        for (size_t at = 0; at < axis.count; at++) {
            if (axis.sides[at] == side) {
                places[at] = by_side ? (double)drawn++ : axis.numbers[at];
            }
        }
    }
    return places;
}

static void draw(struct figure *figure, const struct map *map, bool by_side) {
    const double *x = drawing_order(map->sms, by_side), *y = drawing_order(map->slices, by_side);
    for (size_t sm = 0; sm < map->sms.count; sm++) {
        for (size_t slice = 0; slice < map->slices.count; slice++) {
            figure_add_cell(figure, x[sm], y[slice], *map_cell(map, sm, slice));
        }
    }
}

static void describe_sides(struct section *section, const struct map *atomics,
                           const struct map *loads) {
    finding_number(section, "l2_map.sm_groups", 2, "groups");
    describe_group(section, atomics->sms, SIDE_A);
    describe_group(section, atomics->sms, SIDE_B);
    const double near = typical_cycles(atomics, EITHER_SIDE, false),
                 far = typical_cycles(atomics, EITHER_SIDE, true);
    finding_number(section, "l2_map.atomic_near_cycles", near, "cycles");
    finding_number(section, "l2_map.atomic_far_cycles", far, "cycles");
    facts_number(section->facts, "far_pct", 100 * (far / near - 1));
    const double load_near = typical_cycles(loads, EITHER_SIDE, false);
    const double load_far = typical_cycles(loads, EITHER_SIDE, true);
    finding_number(section, "l2_map.load_near_cycles", load_near, "cycles");
    finding_number(section, "l2_map.load_far_cycles", load_far, "cycles");
    facts_flag(section->facts, "loads_find_a_copy", !far_is_slower(loads, EITHER_SIDE));
}

static void describe(struct section *section) {
    const struct rows rows = rows_where(section->rows, "sm>=0 slice>=0 latency_cycles>0");
    const struct rows atomic_rows = rows_where(rows, "variant=atomic");
    const struct map_axis sms = axis_of(rows, "sm"), slices = axis_of(rows, "slice");
    if (rows.count == 0 || sms.count * slices.count > MOST_CELLS) {
        return;
    }
    const struct map atomics = map_of(atomic_rows, sms, slices);
    const struct map loads = map_of(rows_where(rows, "variant=load"), sms, slices);
    /* An SM or a line with no atomic would be put on a side by chance. */
    const bool can_split = sms.count >= FEWEST_TO_SPLIT && slices.count >= FEWEST_TO_SPLIT &&
                           rows_grouped(atomic_rows, "sm").count == sms.count &&
                           rows_grouped(atomic_rows, "slice").count == slices.count;
    const bool has_sides = can_split && find_sides(&atomics);
    if (has_sides) {
        describe_sides(section, &atomics, &loads);
    }
    facts_flag(section->facts, "no_sides", can_split && !has_sides);
    facts_number(section->facts, "sm_count", (double)sms.count);
    facts_number(section->facts, "least_cycles", rows_min(rows, "latency_cycles"));
    facts_number(section->facts, "most_cycles", rows_max(rows, "latency_cycles"));
    draw(figures_find(section->figures, "l2-map"), &atomics, has_sides);
    draw(figures_find(section->figures, "l2-map-load"), &loads, has_sides);
}

BENCHMARK_SECTION("l2-map", 65, describe)
