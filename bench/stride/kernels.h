/* The launchers of the stride benchmark. A width is 1, 2, 4, 8 or 16 bytes. */
#pragma once

#include "elapsed.h"
#include "layout.h"

struct walk_result {
    struct elapsed elapsed;
    uint32_t sum;
};

GPU_FUNCTION const void *lanes_kernel(enum source source, uint64_t width);
/* Each thread writes the sum of what it loaded. For shared memory `d_buffer` has ON_CHIP_BYTES. */
GPU_FUNCTION void launch_lanes(const void *kernel, uint32_t blocks, const void *d_buffer,
                               struct lanes lanes, uint32_t *d_sums);

GPU_FUNCTION const void *walk_kernel(uint64_t width);
GPU_FUNCTION void launch_walk(const void *kernel, const void *d_buffer, struct walk walk,
                              struct walk_result *d_result);
