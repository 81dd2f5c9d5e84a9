#include "launch.h"
#include "runtime.h"

struct launch launch_filling(const void *kernel, uint32_t block_threads, uint32_t shared_bytes) {
    const uint32_t each = gpu_blocks_per_processor(kernel, block_threads, shared_bytes);
    return (struct launch){kernel, each * gpu_state.device->processors, block_threads,
                           shared_bytes};
}

void launch_with(struct launch launch, const void **arguments) {
    cudaLaunchAttribute cluster = {.id = cudaLaunchAttributeClusterDimension,
                                   .val.clusterDim = {launch.cluster_blocks, 1, 1}};
    const cudaLaunchConfig_t config = {.gridDim = {launch.blocks, 1, 1},
                                       .blockDim = {launch.block_threads, 1, 1},
                                       .dynamicSmemBytes = launch.shared_bytes,
                                       .attrs = &cluster,
                                       .numAttrs = launch.cluster_blocks > 0};
    cudaLaunchKernelExC(&config, launch.kernel, (void **)arguments);
}
