#pragma once

#include "step.h"

struct arrays {
    struct vector *d_output;
    struct vector *d_inputs[2];
    uint32_t *d_sums; /* SUM_SLOTS of them, which a read adds to */
};

/* What the checking kernel adds up over a whole array. It counts the right vectors, not the wrong
 * ones, so that a check which did not run cannot pass. */
struct tally {
    unsigned long long right_vectors, sum_of_words; /* atomicAdd's type */
};

/* Any operation but MEMCPY. */
GPU_FUNCTION void bandwidth_launch(struct job job, struct arrays arrays);
GPU_FUNCTION void bandwidth_launch_tally(struct job job, const struct vector *d_array,
                                         struct tally *d_tally);
GPU_FUNCTION const void *bandwidth_l1_kernel(void);
