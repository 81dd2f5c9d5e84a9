#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [LATENCY] = {"latency", "one dependent load at a time, from the cluster's other blocks",
                 .level = "shared"},
    [RANDOM] = {"random", "random words from a table that is spread over the cluster",
                .level = "shared"},
    [STREAM] = {"stream", "each block reads the next one's shared memory, in order, with loads",
                .level = "shared"},
    [PUSH] = {"push", "each block writes to the next one's shared memory, with bulk copies",
              .level = "shared"},
    [MULTICAST] = {"multicast", "one bulk copy takes a tile from L2 to all the blocks",
                   .level = "L2"},
    [UNICAST] = {"unicast", "for comparison: each block copies that same tile for itself",
                 .level = "L2"},
    [L2_LATENCY] = {"l2-latency", "for comparison: one dependent load at a time, from L2",
                    .level = "L2"},
    [L2_RANDOM] = {"l2-random", "for comparison: random words from a table in L2", .level = "L2"},
    {0},
};

enum { BLOCKS };
static const struct parameter parameters[] = {
    [BLOCKS] = {"blocks", PARAMETER_COUNT, "1..16", "blocks in a cluster", .least = 1,
                .most = MOST_BLOCKS},
    {0},
};

enum { RESIDENT_BLOCKS };
static const struct column columns[] = {
    [RESIDENT_BLOCKS] = {"resident_blocks", "blocks that the GPU holds at once, in such clusters"},
    {0},
};

static const struct schema schema = {"dsmem", variants, parameters, columns};
