#pragma once

#include "descriptor.h"
#include "step.h"

enum { GLOBAL, SHARED };

static const struct variant variants[] = {
    [GLOBAL] = {"global", "loads from L1, L2 or DRAM, by the buffer's size; they show coalescing"},
    [SHARED] = {"shared", "loads from shared memory; they show bank conflicts"},
    {0},
};

enum { STRIDE, WIDTH, BETWEEN, BYTES };
enum { LANES, STEPS };

static const char *const betweens[] = {[LANES] = "lanes", [STEPS] = "steps", NULL};

/* Far past any L2, and still read in milliseconds. */
#define LARGEST_BUFFER (16 * GIB)
/* A walk is about L1, and one block has to warm all of it. */
#define LARGEST_WALK (64 * MIB)

/* The sums need room too. */
static inline uint64_t largest_buffer(const struct point *point) {
    const uint64_t limit = value_of(point, BETWEEN) == STEPS ? LARGEST_WALK : LARGEST_BUFFER;
    return smaller(point->device->usable_bytes / 4 * 3, limit);
}

static const struct parameter parameters[] = {
    [STRIDE] = {"stride", PARAMETER_SIZE, "4..512",
                "distance between loads, rounded up to a multiple of the width", .most = MIB},
    [WIDTH] = {"width", PARAMETER_SIZE, "4", "bytes that a lane loads at once", .most = 16,
               .power_of_two = true},
    [BETWEEN] = {"between", PARAMETER_CHOICE, "lanes",
                 "the stride separates a warp's lanes, or one thread's dependent steps",
                 .choices = betweens},
    [BYTES] = {"bytes", PARAMETER_SIZE, "2G",
               "size of the global buffer; above 40K, the lanes bypass L1", .most = LARGEST_BUFFER,
               .largest = largest_buffer},
    {0},
};

static inline struct shape shape_of(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES);
    const enum source global_source = bytes <= ON_CHIP_BYTES ? FROM_L1 : PAST_L1;
    return (struct shape){.source = point->variant == SHARED ? FROM_SHARED : global_source,
                          .stride = value_of(point, STRIDE),
                          .width = value_of(point, WIDTH),
                          .bytes = bytes};
}

static inline const char *level_of(const struct point *point) {
    return value_of(point, BETWEEN) == STEPS ? "" : serving_level(shape_of(point), point->device);
}

static inline double warp_cycles_of(const struct point *point, struct reading reading) {
    const double warp_loads_per_us = reading.gops_per_s * 1e3 / WARP_LANES;
    return point->device->processors * reading.clock_mhz / warp_loads_per_us;
}

static const struct column columns[] = {
    {"level", "the level that served the loads: shared, L1, L2, DRAM or mixed", .text = level_of},
    {"warp_cycles", "the cycles that an SM takes for one load of a whole warp",
     .number = warp_cycles_of, .restates_rate = true},
    {0},
};

static const struct schema schema = {"stride", variants, parameters, columns};
