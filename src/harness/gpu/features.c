/* What a kernel needs, whether the card and the build have it, and its launch. */
#include "launch.h"
#include "runtime.h"

enum { PORTABLE_CLUSTER_BLOCKS = 8 };

struct kernel_facts gpu_kernel_facts(const void *kernel) {
    struct cudaFuncAttributes attributes;
    gpu_require(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
    return (struct kernel_facts){(uint32_t)attributes.numRegs, attributes.localSizeBytes,
                                 attributes.sharedSizeBytes};
}

uint64_t gpu_expect_local_bytes(const void *kernel, uint64_t array_bytes) {
    const uint64_t local_bytes = gpu_kernel_facts(kernel).local_bytes;
    if (local_bytes < array_bytes) {
        row_note("the compiler kept the array out of local memory");
    } else if (array_bytes == 0 && local_bytes > 0) {
        row_note("the compiler gave this kernel local memory");
    }
    return local_bytes;
}

static void set_attribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
    gpu_require(cudaFuncSetAttribute(kernel, attribute, value), "setting a kernel's attribute");
}

void gpu_prefer_l1(const void *kernel) { gpu_prefer_l1_beside(kernel, 0, 0); }

void gpu_prefer_l1_beside(const void *kernel, uint64_t blocks, uint64_t shared_bytes_each) {
    const struct device *device = gpu_state.device;
    const uint64_t reserved_each =
        device->shared_bytes_per_processor - device->shared_bytes_per_block;
    const uint64_t bytes =
        divide_up(blocks, device->processors) * (shared_bytes_each + reserved_each);
    set_attribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                  (int)smaller(divide_up(100 * bytes, device->shared_bytes_per_processor), 100));
}

void gpu_prefer_shared(const void *kernel, uint64_t dynamic_shared_bytes) {
    ROW_SKIP_IF(dynamic_shared_bytes > gpu_state.device->shared_bytes_per_block,
                "needs %s of shared memory, and a block can have %s",
                size_text(dynamic_shared_bytes),
                size_text(gpu_state.device->shared_bytes_per_block));
    set_attribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                  cudaSharedmemCarveoutMaxShared);
    set_attribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)dynamic_shared_bytes);
}

void gpu_require_capability(const void *kernel, uint32_t capability, const char *feature) {
    const uint32_t card = gpu_state.device->compute_capability;
    ROW_SKIP_IF(card < capability, "%s need compute capability %.1f; this card has %.1f", feature,
                capability / 10.0, card / 10.0);
    /* The driver may have compiled an older architecture's PTX, in which the kernel is empty. */
    struct cudaFuncAttributes attributes;
    gpu_require(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
    ROW_SKIP_IF(attributes.ptxVersion < (int)capability,
                "%s need compute capability %.1f; this build is for %.1f: run make "
                "CUDA_ARCH=%" PRIu32,
                feature, capability / 10.0, attributes.ptxVersion / 10.0, card);
}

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
    int each = 0;
    gpu_require(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, (int)block_threads,
                                                              shared_bytes),
                "asking how many blocks fit");
    return (struct launch){kernel, (uint32_t)each * gpu_state.device->processors, block_threads,
                           shared_bytes};
}

struct launch launch_filling_clusters(const void *kernel, uint32_t block_threads,
                                      uint32_t shared_bytes, uint32_t cluster_blocks) {
    gpu_prefer_shared(kernel, shared_bytes);
    set_attribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed,
                  cluster_blocks > PORTABLE_CLUSTER_BLOCKS);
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
