/* Launches of a kernel that is chosen while the program runs: kernels.cu hands out its address. */
#pragma once

#include "portable.h"

struct launch {
    const void *kernel;
    uint32_t blocks, block_threads;
    uint32_t shared_bytes;   /* dynamic, for each block */
    uint32_t cluster_blocks; /* 0 without clusters */
};

/* With as many blocks as the GPU holds at once. */
GPU_FUNCTION struct launch launch_filling(const void *kernel, uint32_t block_threads,
                                          uint32_t shared_bytes);
/* The same in clusters, for which it prepares the kernel. Skips the row if the GPU holds none. */
GPU_FUNCTION struct launch launch_filling_clusters(const void *kernel, uint32_t block_threads,
                                                   uint32_t shared_bytes, uint32_t cluster_blocks);

/* LAUNCH(launch, &job, &d_sums) returns at once, as <<<>>> does. No compiler checks these
 * arguments: each must have the very type of the kernel's parameter. Spare ones are ignored. */
#define LAUNCH(launch, ...) launch_with(launch, (const void *[]){__VA_ARGS__})
GPU_FUNCTION void launch_with(struct launch launch, const void **arguments);

#if defined(__CUDACC__)
template <class... Kernels> static const void *pick_kernel(size_t index, Kernels... kernels) {
    const void *const addresses[] = {(const void *)kernels...};
    return addresses[index];
}
#endif
