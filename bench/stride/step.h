/* Where each load of the stride benchmark goes. */
#pragma once

#include "device.h"
#include "launch.h"
#include "random.h"

/* A thread issues a batch of loads before it needs any of them. */
enum { BATCH_LOADS = 8, BLOCK_THREADS = 512, BLOCK_WARPS = BLOCK_THREADS / WARP_LANES };

/* Fits the L1 and the static shared memory of any card, and holds a warp at a stride of 1 KiB. */
enum { ON_CHIP_BYTES = 40 * 1024 };
/* On chip a warp can load every cycle, which leaves no time to compute addresses. There a batch's
 * loads lie this far apart: a constant, and a multiple of any line and any row of banks. */
enum { ON_CHIP_PITCH = 512 };

/* A stride between lanes. The buffer is a ring of groups, and one batch of a warp reads a group. */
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

/* How a point is laid over its buffer, and which level then serves it. */

enum source { FROM_SHARED, FROM_L1, PAST_L1 };

/* `stride` is a multiple of `width`. */
struct shape {
    enum source source;
    uint64_t stride, width, bytes;
};

/* These size a launch at about half a millisecond, and label it. No figure is computed from them.
 * The work is counted in lines, or in turns of the banks, as today's cards have them. */
enum { GUESSED_LINE_BYTES = 128 };
enum { ON_CHIP_WARP_WORK = 16384, STREAMING_WARP_WORK = 256, STREAMING_WARPS = 65536 };

static inline uint64_t guessed_work_per_load(struct shape shape) {
    const uint64_t power_of_two_factor = shape.stride & -shape.stride;
    const uint64_t stride = shape.source == FROM_SHARED ? power_of_two_factor : shape.stride;
    return clamped(stride * WARP_LANES / GUESSED_LINE_BYTES, 1, WARP_LANES);
}

/* Its `groups` is 0 if the buffer is too small for one batch. */
static inline struct lanes lay_lanes(struct shape shape) {
    const bool on_chip = shape.source != PAST_L1;
    const uint64_t warp_bytes = WARP_LANES * shape.stride;
    const uint64_t pitch = on_chip ? (uint64_t)ON_CHIP_PITCH : warp_bytes;
    /* On chip the loads of a batch overlap, and the last one reaches past its group. */
    const uint64_t overhang = warp_bytes - smaller(warp_bytes, pitch);
    const uint64_t work = on_chip ? ON_CHIP_WARP_WORK : STREAMING_WARP_WORK;
    const uint64_t groups = (shape.bytes - smaller(shape.bytes, overhang)) / (BATCH_LOADS * pitch);
    const uint64_t batches = work / BATCH_LOADS / guessed_work_per_load(shape);
    return (struct lanes){shape.stride, pitch, (uint32_t)groups, (uint32_t)batches};
}

/* For loads that bypass L1: enough short blocks to cover the buffer, and to be worth timing. They
 * start in order, so a line comes round again only after all the others. */
static inline uint32_t streaming_blocks(struct lanes lanes) {
    const uint64_t warps = larger(divide_up(lanes.groups, lanes.batches), STREAMING_WARPS);
    return (uint32_t)divide_up(warps, BLOCK_WARPS);
}

/* shared, L1, L2 or DRAM; "mixed" where no one level serves each load by itself. */
static inline const char *serving_level(struct shape shape, const struct device *device) {
    if (shape.source != PAST_L1) {
        return shape.source == FROM_SHARED ? "shared" : "L1";
    }
    /* A wide stride skips lines, and so takes less of the cache than its buffer's size. */
    const uint64_t touched_bytes =
        shape.bytes / larger(shape.stride, GUESSED_LINE_BYTES) * GUESSED_LINE_BYTES;
    /* Where the warps that run at once lap the buffer several times, they share lines. */
    const uint64_t covered_bytes =
        device_resident_threads(device) / WARP_LANES * STREAMING_WARP_WORK * GUESSED_LINE_BYTES;
    if (touched_bytes >= larger(4 * device->l2_bytes, covered_bytes / 2)) {
        return "DRAM";
    }
    /* In few lines, SMs ask for the same one at once, and one answer of L2 serves several. */
    const bool has_many_lines = touched_bytes > in_l2_bytes(device->l2_bytes) / 4;
    return has_many_lines && shape.bytes <= device->l2_bytes / 2 ? "L2" : "mixed";
}

/* kernels.cu */

struct walk_result {
    struct elapsed elapsed;
    uint32_t sum;
};

/* A width is 1, 2, 4, 8 or 16 bytes. A kernel that `walks` makes one thread's steps through L1. In
 * the others, each thread writes the sum of what it loaded. */
GPU_FUNCTION const void *stride_kernel(enum source source, uint64_t width, bool walks);

/* check.c: the sums that the threads must arrive at, over a buffer filled from `seed`. */

uint32_t lanes_sum(struct lanes lanes, uint64_t width, uint64_t seed, uint64_t thread);
uint32_t walk_sum(struct walk walk, uint64_t width, uint64_t seed);
