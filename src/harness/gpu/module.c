/* Before CUDA 12.8 only the driver's own interface can load code, and only it makes tensor maps.
 * The runtime hands out its functions, so nothing links to libcuda. */
#include <cuda.h>

#include "runtime.h"

/* As CUDA 12.0 declares it. Fails the row if there is none. */
static void *driver_function(const char *name) {
    void *function = NULL;
#if CUDART_VERSION >= 12050
    const unsigned oldest_version = 12000;
    const cudaError_t error =
        cudaGetDriverEntryPointByVersion(name, &function, oldest_version, cudaEnableDefault, NULL);
#else
    const cudaError_t error = cudaGetDriverEntryPoint(name, &function, cudaEnableDefault, NULL);
#endif
    gpu_require(error || function ? error : cudaErrorSymbolNotFound, "asking the driver");
    return function;
}

/* The driver and the runtime number their errors alike. */
#define CALL_DRIVER(doing, function, ...)                                                          \
    gpu_require((cudaError_t)((__typeof__(function) *)driver_function(#function))(__VA_ARGS__),    \
                doing)

void *module_load(const void *image) {
    CUmodule module = NULL;
    CALL_DRIVER("loading compiled code", cuModuleLoadData, &module, image);
    return module;
}

void *module_variable(void *module, const char *name) {
    CUdeviceptr address = 0;
    CALL_DRIVER("finding a variable", cuModuleGetGlobal, &address, NULL, module, name);
    return (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

struct module_kernel module_kernel(void *module, const char *name, uint32_t block_threads,
                                   uint32_t shared_bytes) {
    static const char doing[] = "preparing a kernel";
    CUfunction kernel = NULL;
    int blocks = 0, registers = 0;
    CALL_DRIVER(doing, cuModuleGetFunction, &kernel, module, name);
    CALL_DRIVER(doing, cuFuncSetAttribute, kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                (int)shared_bytes);
    CALL_DRIVER(doing, cuFuncGetAttribute, &registers, CU_FUNC_ATTRIBUTE_NUM_REGS, kernel);
    CALL_DRIVER(doing, cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, kernel,
                (int)block_threads, shared_bytes);
    return (struct module_kernel){kernel, block_threads, shared_bytes, (uint32_t)blocks,
                                  (uint32_t)registers};
}

void module_launch(struct module_kernel kernel, uint32_t blocks, const void *argument,
                   void *stream) {
    CALL_DRIVER("launching a kernel", cuLaunchKernel, kernel.handle, blocks, 1, 1,
                kernel.block_threads, 1, 1, kernel.shared_bytes, stream, (void **)&argument, NULL);
}

void gpu_tensor_map(struct tensor_map *map, void *d_matrix, uint64_t rows, uint32_t row_bytes,
                    uint32_t tile_rows) {
    const uint32_t row_words = row_bytes / sizeof(uint32_t);
    const cuuint64_t sizes[] = {row_words, rows}, pitches[] = {row_bytes};
    const cuuint32_t tile[] = {row_words, tile_rows}, steps[] = {1, 1};
    CUtensorMap encoded;
    CALL_DRIVER("making a tensor map", cuTensorMapEncodeTiled, &encoded,
                CU_TENSOR_MAP_DATA_TYPE_UINT32, COUNT_OF(sizes), d_matrix, sizes, pitches, tile,
                steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
                CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    _Static_assert(sizeof encoded == sizeof *map, "a tensor_map holds a CUtensorMap");
    memcpy(map, &encoded, sizeof *map);
}
