/* The kernels of private-memory: one for each stage and size of stack frame. */
#pragma once

#include "step.h"

/* With the largest L1 an SM keeps room for only eight blocks, and eight of these fill it. */
enum { MOST_BLOCK_THREADS = 256 };

/* The kernel with the smallest frame that holds `elements`. */
GPU_FUNCTION const void *private_kernel(enum stage stage, uint32_t elements);
/* `d_results` gets thread 0's OUT_WORDS words, then each thread's trail. */
GPU_FUNCTION void launch_private_kernel(const void *kernel, struct job job, uint32_t threads,
                                        uint32_t block_threads, uint32_t *d_results);
