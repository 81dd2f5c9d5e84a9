/* What the files of the GPU module share. No other part of the project calls the CUDA runtime. */
#pragma once

#include <cuda_runtime_api.h>

#include "base.h"
#include "gpu.h"
#include "host.h"
#include "kernels.h"
#include "lifetime.h"
#include "row.h"

/* Where the harness's own kernels leave their results, on the GPU. */
struct scratch {
    struct elapsed spin;
    uint64_t folded;
};

/* Made by gpu_open. */
struct gpu_state {
    const struct device *device;
    cudaEvent_t start, stop;
    cudaStream_t queues[GPU_QUEUES];
    struct scratch *d_scratch;
};
extern struct gpu_state gpu_state;

/* What may still be allocated. */
uint64_t gpu_free_bytes(void);
/* Call these for all that is: an integrated GPU takes it from the host. */
void gpu_count_taken(uint64_t bytes);
void gpu_count_returned(uint64_t bytes);

/* A function of the driver, as CUDA 12.0 declares it. Fails the row if there is none. */
void *gpu_driver_function(const char *name);

/* The error in plain words, with its remedy where one is known. Valid until the next call. */
const char *gpu_explain(cudaError_t error);
/* Fails the row unless `error` is a success. `doing` follows "while". */
void gpu_require(cudaError_t error, const char *doing);
