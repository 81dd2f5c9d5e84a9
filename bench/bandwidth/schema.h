/* What a row of bandwidth holds, for the program and the report alike. */
#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [READ] = {"read", "sum an array"},
    [WRITE] = {"write", "fill an array with random data"},
    [COPY] = {"copy", "a[i] = b[i]"},
    [TRIAD] = {"triad", "a[i] = b[i] + 3 * c[i]"},
    [MEMCPY] = {"memcpy", "the CUDA runtime's own copy, from device to device",
                .unjudged_in = "L2"},
    {0},
};

enum { BYTES };
static const struct parameter parameters[] = {
    [BYTES] = {"bytes", PARAMETER_SIZE, "16K..max",
               "size of all the arrays together; each is a multiple of 16 KiB"},
    {0},
};

static const char *const level_names[] = {
    [LEVEL_L1] = "L1", [LEVEL_L2] = "L2", [LEVEL_MIXED] = "mixed", [LEVEL_DRAM] = "DRAM"};

static inline const char *level_of(const struct point *point) {
    return level_names[serving_level(point->device, point->variant, value_of(point, BYTES))];
}

enum { LEVEL, PINS_PCT };
static const struct column columns[] = {
    [LEVEL] = {"level", "what holds arrays of this size: L1, L2, mixed or DRAM", .text = level_of},
    [PINS_PCT] = {"pins_pct", "a DRAM row's rate, as a percentage of peak memory bandwidth"},
    {0},
};

static const struct schema schema = {"bandwidth", variants, parameters, columns};
