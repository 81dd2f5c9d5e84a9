#pragma once

#include "step.h"

/* How a chain gets its words. */
enum way { BY_LOADING, BY_FOUR_LANES, BY_ONE_THREAD };

GPU_FUNCTION void launch_store_items(struct recompute_job job, uint64_t first, uint64_t count);
GPU_FUNCTION void launch_consume(struct recompute_job job, enum way way,
                                 const struct device *device);
GPU_FUNCTION const void *consume_kernel(enum way way);
