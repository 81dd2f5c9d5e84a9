#pragma once

#include "step.h"

enum request { LOAD, ATOMIC };

struct order {
    enum request request;
    uint32_t sm;
    uint32_t first_slice;
    uint32_t unclaimed; /* what the survey's `claim` holds at the launch */
};

/* Blocks have one thread. `blocks` must fill the card, or none may land on the SM. */
GPU_FUNCTION void l2_map_launch(struct order order, uint32_t blocks, void *d_lines,
                                struct survey *d_survey);
GPU_FUNCTION const void *l2_map_kernel(enum request request);
