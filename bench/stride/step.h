/* Where each load of the stride benchmark goes. */
#pragma once

#include "portable.h"

/* A thread issues a batch of loads before it needs any of them. */
enum { BATCH_LOADS = 8, BLOCK_THREADS = 512, BLOCK_WARPS = BLOCK_THREADS / WARP_LANES };

/* Fits the L1 and the static shared memory of any card, and holds a warp at a stride of 1 KiB. */
enum { ON_CHIP_BYTES = 40 * 1024 };
/* On chip a warp can load every cycle, which leaves no time to compute addresses. There a batch's
 * loads lie this far apart: a constant, and a multiple of any line and any row of banks. */
enum { ON_CHIP_PITCH = 512 };

/* A stride between lanes. The buffer is a ring of groups, and one batch of one warp reads a group.
 */
struct lanes {
    uint64_t stride; /* from one lane to the next */
    uint64_t pitch;  /* from one load of a batch to the next */
    uint32_t groups;
    uint32_t batches; /* for each warp */
};

STEP_FUNCTION uint32_t first_group(struct lanes lanes, uint32_t warp) {
    return (uint32_t)((uint64_t)warp * lanes.batches % lanes.groups);
}

STEP_FUNCTION uint32_t next_group(struct lanes lanes, uint32_t group) {
    return group + 1 == lanes.groups ? 0 : group + 1;
}

STEP_FUNCTION uint64_t lane_offset(struct lanes lanes, uint32_t group, uint32_t load,
                                   uint32_t lane) {
    return lane * lanes.stride + group * (BATCH_LOADS * lanes.pitch) + load * lanes.pitch;
}

/* A stride between the steps of one thread, each of which waits for the one before. */
enum { WALK_STEPS = 8192 };

struct walk {
    uint64_t stride;
    uint64_t span; /* a whole number of strides */
    uint32_t zero; /* hides from the compiler that no address depends on the data */
};

STEP_FUNCTION uint64_t next_step(struct walk walk, uint64_t offset) {
    return offset + walk.stride == walk.span ? 0 : offset + walk.stride;
}
