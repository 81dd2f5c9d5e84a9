/* The steps of a rising curve, and where exactly each begins. A benchmark measures more sizes by
 * this rule, and the report reads those rows by the same one. */
#pragma once

#include "portable.h"

struct curve_point {
    uint64_t bytes;
    double height;   /* NAN if it could not be measured */
    bool is_refined; /* added to narrow a step, and so no evidence for one */
};

struct step {
    uint64_t foot_bytes; /* the last size before the step, of those that are not refined */
    /* Of all sizes: the last before the step, and the next after that. */
    uint64_t low_bytes, high_bytes;
    bool is_refined;
};

enum { MOST_STEPS = 16 };

/* Sorts the points, and returns the number of steps, smallest size first. */
size_t steps_find(struct curve_point *points, size_t count, struct step steps[MOST_STEPS]);
/* The multiple of `unit` to measure next; 0 once the step's start is known well enough. */
uint64_t step_next_bytes(struct step step, uint64_t unit);
