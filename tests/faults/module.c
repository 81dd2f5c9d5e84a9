/* Stand-ins for the driver's functions that the GPU module asks the runtime for. */
#include <cuda.h>
#include <string.h>

#include "cuda_calls.h"

static int load(CUmodule *module, const void *image UNUSED) {
    *module = (CUmodule)&stand_in;
    return stand_in_call("cuModuleLoadData");
}

static int find_variable(CUdeviceptr *address, size_t *bytes UNUSED, CUmodule module UNUSED,
                         const char *name UNUSED) {
    static char constant_memory[64 * KIB];
    *address = (uintptr_t)constant_memory;
    return stand_in_call("cuModuleGetGlobal");
}

static int find_kernel(const void **kernel, CUmodule module UNUSED, const char *name) {
    *kernel = kernel_loaded(name);
    return stand_in_call("cuModuleGetFunction");
}

static int count_registers(int *registers, int attribute UNUSED, const void *kernel) {
    *registers = (int)kernel_at(kernel)->registers;
    return stand_in_call("cuFuncGetAttribute");
}

static int launch(const void *kernel, unsigned x, unsigned y, unsigned z, unsigned block_x,
                  unsigned block_y, unsigned block_z, unsigned dynamic_bytes) {
    return (int)kernel_launch(kernel, (dim3){x, y, z}, (dim3){block_x, block_y, block_z},
                              dynamic_bytes);
}

/* The map holds the shape that was asked for. */
static int encode_map(CUtensorMap *map, int type UNUSED, unsigned rank UNUSED, void *matrix UNUSED,
                      const cuuint64_t *sizes, const cuuint64_t *pitches, const cuuint32_t *tile) {
    *map = (CUtensorMap){{sizes[0], sizes[1], pitches[0], tile[0], tile[1]}};
    return stand_in_call("cuTensorMapEncodeTiled");
}

static cudaError_t hand_out(const char *name, void **function) {
    const struct {
        const char *name;
        void *function;
    } functions[] = {
        {"cuModuleLoadData", load},
        {"cuModuleGetGlobal", find_variable},
        {"cuModuleGetFunction", find_kernel},
        {"cuFuncGetAttribute", count_registers},
        /* These two share their arguments and numbers with the runtime's. */
        {"cuOccupancyMaxActiveBlocksPerMultiprocessor",
         cudaOccupancyMaxActiveBlocksPerMultiprocessor},
        {"cuFuncSetAttribute", cudaFuncSetAttribute},
        {"cuLaunchKernel", launch},
        {"cuTensorMapEncodeTiled", encode_map},
    };
    for (size_t at = 0; at < COUNT_OF(functions); at++) {
        *function = strcmp(name, functions[at].name) ? *function : functions[at].function;
    }
    return (cudaError_t)stand_in_call("cudaGetDriverEntryPoint");
}

/* NOLINTBEGIN(readability-*): the header fixes the types, and toolkits differ in the names */
#if CUDART_VERSION >= 12050
cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **function,
                                             unsigned version UNUSED,
                                             unsigned long long flags UNUSED,
                                             enum cudaDriverEntryPointQueryResult *result UNUSED) {
    return hand_out(name, function);
}
#else
cudaError_t cudaGetDriverEntryPoint(const char *name, void **function,
                                    unsigned long long flags UNUSED,
                                    enum cudaDriverEntryPointQueryResult *result UNUSED) {
    return hand_out(name, function);
}
#endif
/* NOLINTEND(readability-*) */
