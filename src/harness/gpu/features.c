/* Tensor maps and clusters, and whether the card and the build have them. */
#include <cudaTypedefs.h>

#include "runtime.h"

enum { PORTABLE_CLUSTER_BLOCKS = 8 };

void gpu_require_capability(const void *kernel, uint32_t capability, const char *feature) {
    const uint32_t card = gpu_state.device->compute_capability;
    if (card < capability) {
        row_skip("%s need compute capability %.1f; this card has %.1f", feature, capability / 10.0,
                 card / 10.0);
    }
    /* The driver may have compiled an older architecture's PTX, in which the kernel is empty. */
    struct cudaFuncAttributes attributes;
    gpu_require(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
    if (attributes.ptxVersion < (int)capability) {
        row_skip("%s need compute capability %.1f; this build is for %.1f: run make "
                 "CUDA_ARCH=%" PRIu32,
                 feature, capability / 10.0, attributes.ptxVersion / 10.0, card);
    }
}

void gpu_tensor_map(struct tensor_map *map, void *d_matrix, uint64_t rows, uint32_t row_bytes,
                    uint32_t tile_rows) {
    const uint32_t row_words = row_bytes / sizeof(uint32_t);
    const cuuint64_t sizes[] = {row_words, rows}, pitches[] = {row_bytes};
    const cuuint32_t tile[] = {row_words, tile_rows}, steps[] = {1, 1};
    CUtensorMap encoded;
    const PFN_cuTensorMapEncodeTiled_v12000 encode = gpu_driver_function("cuTensorMapEncodeTiled");
    const CUresult result =
        encode(&encoded, CU_TENSOR_MAP_DATA_TYPE_UINT32, COUNT_OF(sizes), d_matrix, sizes, pitches,
               tile, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
               CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    if (result != CUDA_SUCCESS) {
        row_fail("the driver refused the tensor map (CUDA driver error %d)", (int)result);
    }
    _Static_assert(sizeof encoded == sizeof *map, "a tensor_map holds a CUtensorMap");
    memcpy(map, &encoded, sizeof *map);
}

uint32_t gpu_resident_clusters(const void *kernel, struct cluster_shape shape) {
    gpu_prefer_shared(kernel, shape.shared_bytes);
    gpu_require(cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed,
                                     shape.blocks > PORTABLE_CLUSTER_BLOCKS),
                "allowing large clusters");
    cudaLaunchAttribute dimension = {.id = cudaLaunchAttributeClusterDimension,
                                     .val.clusterDim = {shape.blocks, 1, 1}};
    const cudaLaunchConfig_t launch = {
        .gridDim = {shape.blocks, 1, 1},
        .blockDim = {shape.block_threads, 1, 1},
        .dynamicSmemBytes = shape.shared_bytes,
        .attrs = &dimension,
        .numAttrs = 1,
    };
    int clusters = 0;
    const cudaError_t error = cudaOccupancyMaxActiveClusters(&clusters, kernel, &launch);
    if (error == cudaErrorInvalidClusterSize || (error == cudaSuccess && clusters == 0)) {
        cudaGetLastError(); /* or the next point would inherit it */
        row_skip("this card holds no cluster of %" PRIu32 " blocks", shape.blocks);
    }
    gpu_require(error, "asking how many clusters fit");
    return (uint32_t)clusters;
}
