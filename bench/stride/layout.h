/* How a point of the stride benchmark is laid over its buffer, and which level then serves it. */
#pragma once

#include "step.h"

enum source { FROM_SHARED, FROM_L1, PAST_L1 };

/* `stride` is a multiple of `width`. */
struct shape {
    enum source source;
    uint64_t stride, width, bytes;
};

/* Its `groups` is 0 if the buffer is too small for one batch. */
struct lanes lay_lanes(struct shape shape);
/* Past L1: enough blocks to cover the buffer, and to make the launch worth timing. */
uint32_t streaming_blocks(struct lanes lanes);

/* shared, L1, L2 or DRAM; "mixed" where no one level serves all the loads. */
const char *serving_level(struct shape shape, uint64_t l2_bytes);
