/* What a row of traffic holds, for the program and the report alike. */
#pragma once

#include "descriptor.h"

enum { COLD, WARM };
static const struct variant variants[] = {
    [COLD] = {"cold", "each launch has other buffers", .unjudged_in = ""},
    [WARM] = {"warm", "each launch has the same buffers", .unjudged_in = ""},
    {0},
};

static inline uint64_t all_sms(const struct point *point) { return point->device->processors; }

enum { READ, WRITE, BYTES, WRITTEN_PCT, SMS, IN_PLACE };
static const struct parameter parameters[] = {
    [READ] = {"read", PARAMETER_SIZE, NULL, "bytes that a launch reads", .may_be_zero = true},
    [WRITE] = {"write", PARAMETER_SIZE, NULL, "bytes that it writes", .may_be_zero = true},
    [BYTES] = {"bytes", PARAMETER_SIZE, "64K..1G", "their sum, if neither is given",
               .may_be_zero = true},
    [WRITTEN_PCT] = {"written_pct", PARAMETER_COUNT, "50", "the share of that sum that is written",
                     .most = 100},
    [SMS] = {"sms", PARAMETER_COUNT, NULL, "SMs that the kernel keeps to; all if left out",
             .least = 1, .most = LARGEST_SIZE, .largest = all_sms},
    [IN_PLACE] = {"in_place", PARAMETER_CHOICE, "no", "whether it writes over what it reads",
                  .choices = (const char *const[]){"no", "yes", NULL}},
    {0},
};

static inline const char *level_of(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES), l2_bytes = point->device->l2_bytes;
    if (bytes < l2_bytes / 8 || point->values[SMS].present) {
        return "";
    }
    return point->variant == COLD || bytes > 2 * l2_bytes ? "DRAM"
           : bytes <= l2_bytes / 2                        ? "L2"
                                                          : "mixed";
}

enum { LEVEL, SHAPE };
static const struct column columns[] = {
    [LEVEL] = {"level", "L2, mixed or DRAM; empty where the launch or the SMs set the time",
               .text = level_of},
    [SHAPE] = {"shape", "the fastest launch: threads of a block x vectors of a thread"},
    REFINED_COLUMN,
    {0},
};

static const struct schema schema = {"traffic", variants, parameters, columns};
