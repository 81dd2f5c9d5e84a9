/* Ethash's launches. Every pointer in their arguments is to GPU memory. */
#pragma once

#include "step.h"

enum { BLOCK_THREADS = 128 };

/* Derives the items from `first` up to, but not including, `end`. */
GPU_FUNCTION void launch_make_dataset(const struct batch *batch, uint64_t first, uint64_t end);
/* One thread a hash. */
GPU_FUNCTION void launch_hash_full(const struct batch *batch);
/* PAGE_LINES threads a hash. */
GPU_FUNCTION void launch_hash_light(const struct batch *batch);

GPU_FUNCTION const void *hash_kernel(bool stored);
