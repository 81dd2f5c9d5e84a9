#pragma once

#include "step.h"

/* A state and a line need twice the registers that a thread has in a full SM. */
enum { PLACES_PER_CHAIN = 2 };

/* How a chain gets its words. */
enum way { BY_LOADING, DERIVING_TOGETHER, DERIVING_ALONE };

struct consumer {
    const void *kernel;
    uint32_t blocks, block_threads, shared_bytes;
};

GPU_FUNCTION void launch_store_items(struct recompute_job job, uint64_t first, uint64_t count);
GPU_FUNCTION struct consumer consumer_for(enum way way, uint32_t chains,
                                          const struct device *device);
GPU_FUNCTION void launch_consume(struct consumer how, struct recompute_job job);
