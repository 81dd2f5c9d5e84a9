#pragma once

#include "descriptor.h"
#include "step.h"

enum { BYTES, STRIDE, ORDER };
enum { RANDOM, LINEAR };

static const struct variant variants[] = {
    [GLOBAL] = {"global", "ordinary loads, through every cache", .on_host = true},
    [L2] = {"l2", "loads that bypass L1"},
    [SHARED] = {"shared", "shared memory", .level = "shared"},
    [CONSTANT] = {"constant", "constant memory, through its own caches", .level = "constant"},
    [TEXTURE] = {"texture", "fetches through the texture unit"},
    [LOCAL] = {"local", "a thread's own array, of which each word takes a line"},
    [PINNED] = {"pinned", "the host's memory, across the bus", .crosses_bus = true,
                .level = "pinned"},
    [SINGLE] = {"single", "ordinary loads, each timed by itself"},
    {0},
};

static inline uint64_t capacity_bytes(const struct point *point) {
    const struct device *device = point->device;
    const uint64_t limits[SINGLE + 1] = {
        [SHARED] = device->shared_bytes_per_block,
        [CONSTANT] = CONSTANT_BYTES,
        [TEXTURE] = smaller(device->texture_words * sizeof(uint32_t), device->usable_bytes),
        [LOCAL] = (uint64_t)LOCAL_WORDS * LINE_BYTES,
        [PINNED] = GIB, /* pinning more takes seconds, and shows nothing new */
    };
    return limits[point->variant] ? limits[point->variant] : device->usable_bytes;
}

static inline uint64_t stride_of_two_links(const struct point *point) {
    return round_down(value_of(point, BYTES) / 2, LINE_BYTES);
}

static const struct parameter parameters[] = {
    [BYTES] = {"bytes", PARAMETER_SIZE, "1K..max/4", "size of the region that the chain covers",
               .host_preset = "1K..1G/4", .largest = capacity_bytes},
    [STRIDE] = {"stride", PARAMETER_SIZE, "128", "distance between links", .host_preset = "64",
                .least = sizeof(uint64_t), .most = GIB, .largest = stride_of_two_links},
    [ORDER] = {"order", PARAMETER_CHOICE, "random", "order of the links",
               .choices = (const char *const[]){[RANDOM] = "random", [LINEAR] = "linear", NULL}},
    {0},
};

enum { P5_CYCLES, P50_CYCLES, P95_CYCLES, PERCENTILES, REFINED };
static const struct column columns[] = {
    [P5_CYCLES] = {"p5_cycles", "in single: 5% of the loads take at most this long"},
    [P50_CYCLES] = {"p50_cycles", "their median"},
    [P95_CYCLES] = {"p95_cycles", "95% of them take at most this long"},
    [PERCENTILES] = {"percentiles",
                     "the 5th, 10th and so on to the 95th, in cycles, with spaces between"},
    [REFINED] = REFINED_COLUMN,
    {0},
};

static const struct schema schema = {"latency", variants, parameters, columns};
