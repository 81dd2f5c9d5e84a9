#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [LOAD] = {"load", "a load that bypasses L1, and finds the nearest copy of the line"},
    [ATOMIC] = {"atomic", "an atomic add, which goes to the L2 slice that owns the line"},
    {0},
};

static inline uint64_t last_sm(const struct point *point) { return point->device->processors - 1; }

enum { SM, SLICE };
static const struct parameter parameters[] = {
    [SM] = {"sm", PARAMETER_COUNT, "0..max+1", "the SM that makes the access", .most = 4095,
            .largest = last_sm},
    [SLICE] = {"slice", PARAMETER_COUNT, "0..31+1", "which 128-byte line it accesses",
               .most = MOST_SLICES - 1},
    {0},
};

static const struct schema schema = {"l2-map", variants, parameters, .is_map = true};
