/* The input, and what every thread must make of it. */
#pragma once

#include "kernels.h"

/* Random floats in [1, 2), and `distinct` different starts in a warp. */
void input_fill(struct input *input, uint32_t seed, uint32_t distinct);

void expected_trails(const struct input *input, enum workload workload, uint32_t elements,
                     uint32_t expected[THREAD_PERIOD]);

/* `threads` if all are right. */
uint32_t first_wrong_thread(const uint32_t *trails, uint32_t threads,
                            const uint32_t expected[THREAD_PERIOD]);

/* NULL if a kernel that has this much memory holds its array where `placement` says; else where the
 * array is. */
const char *misplacement(enum placement placement, uint32_t elements, uint64_t local_bytes,
                         uint64_t shared_bytes);
