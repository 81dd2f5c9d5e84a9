#include "launch.h"
#include "runtime.h"

enum { PORTABLE_CLUSTER_BLOCKS = 8 };

/* It points to `cluster`, which it fills. */
static cudaLaunchConfig_t config_of(struct launch launch, cudaLaunchAttribute *cluster) {
    *cluster = (cudaLaunchAttribute){.id = cudaLaunchAttributeClusterDimension,
                                     .val.clusterDim = {launch.cluster_blocks, 1, 1}};
    return (cudaLaunchConfig_t){.gridDim = {launch.blocks, 1, 1},
                                .blockDim = {launch.block_threads, 1, 1},
                                .dynamicSmemBytes = launch.shared_bytes,
                                .attrs = cluster,
                                .numAttrs = launch.cluster_blocks > 0};
}

struct launch launch_filling(const void *kernel, uint32_t block_threads, uint32_t shared_bytes) {
    const uint32_t each = gpu_blocks_per_processor(kernel, block_threads, shared_bytes);
    return (struct launch){kernel, each * gpu_state.device->processors, block_threads,
                           shared_bytes};
}

struct launch launch_filling_clusters(const void *kernel, uint32_t block_threads,
                                      uint32_t shared_bytes, uint32_t cluster_blocks) {
    gpu_prefer_shared(kernel, shared_bytes);
    gpu_require(cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed,
                                     cluster_blocks > PORTABLE_CLUSTER_BLOCKS),
                "allowing large clusters");
    struct launch launch = {kernel, cluster_blocks, block_threads, shared_bytes, cluster_blocks};
    const cudaLaunchConfig_t config = config_of(launch, &(cudaLaunchAttribute){0});
    int clusters = 0;
    const cudaError_t error = cudaOccupancyMaxActiveClusters(&clusters, kernel, &config);
    ROW_SKIP_IF(error == cudaErrorInvalidClusterSize || (error == cudaSuccess && clusters == 0),
                "this card holds no cluster of %" PRIu32 " blocks", cluster_blocks);
    gpu_require(error, "asking how many clusters fit");
    launch.blocks *= (uint32_t)clusters;
    return launch;
}

void launch_with(struct launch launch, const void **arguments) {
    const cudaLaunchConfig_t config = config_of(launch, &(cudaLaunchAttribute){0});
    cudaLaunchKernelExC(&config, launch.kernel, (void **)arguments);
}
