/* What the files of the GPU module share. No other part of the project calls the CUDA runtime. */
#pragma once

#include <cuda_runtime_api.h>

#include "benchmark.h"
#include "kernels.h"
#include "monitor.h"

/* Where the harness's own kernels leave their results, on the GPU. */
struct scratch {
    struct elapsed spin;
    uint64_t folded;
};

/* Made by gpu_open. */
struct gpu_state {
    int index; /* CUDA's */
    const struct device *device;
    cudaEvent_t start, stop;
    cudaStream_t queues[GPU_QUEUES];
    struct scratch *d_scratch;
};
extern struct gpu_state gpu_state;

/* The error in plain words, with its remedy where one is known. */
const char *gpu_explain(cudaError_t error);
/* Fails the row unless `error` is a success. `doing` follows "while". */
void gpu_require(cudaError_t error, const char *doing);
