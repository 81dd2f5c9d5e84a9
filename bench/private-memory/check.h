/* What every thread must have computed. */
#pragma once

#include "step.h"

struct answer {
    uint32_t out[OUT_WORDS];
    uint32_t trail;
};

struct answer expected_answer(enum stage stage, struct job job);

/* `results` is as launch_private_kernel leaves it. Returns `threads` if all are right. */
uint32_t first_wrong_thread(const uint32_t *results, uint32_t threads, const struct answer *answer);
