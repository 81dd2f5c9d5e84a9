#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [GLOBAL] = {"global", "all threads add to the same counters, in global memory"},
    [SHARED] = {"shared", "each block adds to its own copy in shared memory, then merges it"},
    {0},
};

enum { TYPE, TARGETS };

static const char *const types[] = {[U32] = "u32", [F32] = "f32", [F16X2] = "f16x2", NULL};

static inline uint64_t most_targets(const struct point *point) {
    const struct device *device = point->device;
    return (point->variant == SHARED ? device->shared_bytes_per_block : device->usable_bytes / 2) /
           COUNTER_BYTES;
}

static const struct parameter parameters[] = {
    [TYPE] = {"type", PARAMETER_CHOICE, "u32", "the type of a counter", .choices = types},
    /* Each counter needs several of the 2^32 random states, or some would be hit far more often. */
    [TARGETS] = {"targets", PARAMETER_COUNT, "256", "neighbouring counters of 4 bytes", .least = 1,
                 .most = 1 << 28, .largest = most_targets},
    {0},
};

enum { BLOCKS, FIXED_US };
static const struct column columns[] = {
    [BLOCKS] = {"blocks", "blocks in the launch; in shared, the copies of the counters"},
    [FIXED_US] = {"fixed_us", "a launch with no adds; in shared, it clears and merges the copies"},
    {0},
};

static const struct schema schema = {"atomics", variants, parameters, columns};
