/* Whether a map of latencies falls into two sides, each near its own and far from the other.
 * Nothing about the card is assumed. */
#pragma once

#include "portable.h"

enum side { SIDE_A, SIDE_B, EITHER_SIDE };

/* The SMs, or the slices. */
struct map_axis {
    size_t count;
    double *numbers; /* rising */
    double *scores;
    enum side *sides;
};

struct map {
    struct map_axis sms, slices;
    double *cycles; /* SM after SM; NAN where there is no row */
};

static inline double *map_cell(const struct map *map, size_t sm, size_t slice) {
    return &map->cycles[sm * map->slices.count + slice];
}

enum { FEWEST_TO_SPLIT = 4 };

/* Sets the sides on both axes, which need FEWEST_TO_SPLIT entries each. If it returns true, the
 * first SM is on SIDE_A, as are the lines near it. */
bool find_sides(const struct map *map);

/* The median from the SMs of one side to the lines of their own side, or of the `far` one. */
double typical_cycles(const struct map *map, enum side from, bool far);
bool far_is_slower(const struct map *map, enum side from);
