/* One stand-in for each function of the runtime that the harness calls. The real runtime is not
 * linked, so a call that lacks one here does not build. */
#include <string.h>

#include "base.h"
#include "cuda_calls.h"
#include "row.h"

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): they differ between toolkits */

enum { OLDER_DRIVER = 11040 };

cudaError_t remember(int error) {
    stand_in.last_cuda_error = error ? error : stand_in.last_cuda_error;
    return (cudaError_t)error;
}

cudaError_t take(cudaError_t error, void *handle, size_t bytes) {
    if (!error) {
        *(void **)handle = calloc(1, bytes);
        stand_in.held++;
    }
    return error;
}

cudaError_t cudaGetLastError(void) {
    const int error = stand_in.last_cuda_error;
    stand_in.last_cuda_error = stand_in.fault.lasts ? error : 0;
    return (cudaError_t)error;
}

const char *cudaGetErrorString(cudaError_t error UNUSED) { return "a made-up fault"; }

cudaError_t cudaDriverGetVersion(int *version) {
    *version = stand_in.without_driver ? 0 : stand_in.older_driver ? OLDER_DRIVER : CUDART_VERSION;
    return CALL();
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = stand_in_visible == ALL_VISIBLE ? (int)stand_in_cards() : stand_in_visible >= 0;
    return CALL();
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int index) {
    const struct card *card = &stand_in_card;
    index = stand_in_visible < 0 ? index : stand_in_visible;
    stand_in.present_card = (uint32_t)index;
    *properties = (struct cudaDeviceProp){
        .totalGlobalMem = card->memory_bytes,
        .multiProcessorCount = (int)card->processors,
        .maxThreadsPerMultiProcessor = (int)card->threads_per_processor,
        .major = stand_in.older_card ? 8 : (int)card->compute_capability / 10,
        .minor = (int)card->compute_capability % 10,
        .l2CacheSize = (int)card->l2_bytes,
        .memoryBusWidth = (int)card->bus_bits,
        .integrated = stand_in.integrated,
        .sharedMemPerBlockOptin = shared_bytes_per_block(),
        .sharedMemPerMultiprocessor = card->shared_kib_per_processor * KIB,
        .pciBusID = index ? SECOND_CARD_BUS + index - 1 : FIRST_CARD_BUS,
    };
    const bool lacks_suffix = stand_in.partitioned && !strstr(card->name, " MIG ");
    stpcpy(stpcpy(properties->name, card->name), lacks_suffix ? " MIG 1g.5gb" : "");
    memset(&properties->uuid, FIRST_UUID_BYTE + index, sizeof properties->uuid);
    return CALL();
}

static uint64_t attribute_of(enum cudaDeviceAttr attribute) {
    const bool persists = stand_in_card.compute_capability >= 80 && !stand_in.partitioned;
    switch (attribute) {
    case cudaDevAttrClockRate:
        return 1000 * stand_in_card.clock_mhz;
    case cudaDevAttrMemoryClockRate:
        return 1000 * stand_in_card.memory_mhz;
    case cudaDevAttrKernelExecTimeout:
        return stand_in.drives_display;
    case cudaDevAttrMaxTexture1DLinearWidth:
        return TEXTURE_WORDS;
    case cudaDevAttrMaxPersistingL2CacheSize:
        return persists ? stand_in_card.l2_bytes / 8 * 5 : 0;
    case cudaDevAttrMaxAccessPolicyWindowSize:
        return persists ? 128 * MIB : 0;
    default:
        quit(EXIT_FAILED, "%s lacks the attribute %d", __FILE__, (int)attribute);
    }
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int index UNUSED) {
    *value = (int)attribute_of(attribute);
    return CALL();
}

cudaError_t cudaSetDevice(int index) {
    stand_in.chosen_card = index;
    stand_in.present_card = (uint32_t)(stand_in_visible < 0 ? index : stand_in_visible);
    return CALL();
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    *total_bytes = stand_in_card.memory_bytes;
    *free_bytes = memory_free_bytes();
    return CALL();
}

cudaError_t cudaMalloc(void **memory, size_t bytes) {
    const cudaError_t error = CALL();
    *memory = error ? NULL : memory_take(bytes, true);
    return error;
}

cudaError_t cudaFree(void *memory) {
    memory_return(memory);
    return RELEASE(NULL);
}

cudaError_t cudaHostAlloc(void **memory, size_t bytes, unsigned flags UNUSED) {
    const cudaError_t error = CALL();
    *memory = error ? NULL : memory_take(bytes, false);
    return error;
}

cudaError_t cudaFreeHost(void *memory) {
    memory_return(memory);
    return RELEASE(NULL);
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return take(CALL(), event, 1); }

cudaError_t cudaEventDestroy(cudaEvent_t event) { return RELEASE(event); }

cudaError_t cudaStreamCreate(cudaStream_t *stream) { return take(CALL(), stream, 1); }

cudaError_t cudaStreamDestroy(cudaStream_t stream) { return RELEASE(stream); }

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling UNUSED,
                                    const struct cudaResourceViewDesc *view UNUSED) {
    const uint64_t bytes = resource->res.linear.sizeInBytes;
    if (bytes / sizeof(uint32_t) > TEXTURE_WORDS) {
        row_fail("a texture of %s is too long", size_text(bytes));
    }
    memory_require_within(resource->res.linear.devPtr, bytes);
    const cudaError_t error = CALL();
    *texture = 1;
    stand_in.held += !error;
    return error;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture UNUSED) { return RELEASE(NULL); }

cudaError_t cudaDeviceGetLimit(size_t *bytes, enum cudaLimit limit) {
    const bool changed = stand_in.changed_limits[limit] && !stand_in.ignores_limits;
    *bytes = changed ? stand_in.changed_limits[limit] : USUAL_LIMIT_BYTES;
    return CALL();
}

/* A changed limit counts as held until it is set back. */
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t bytes) {
    if (bytes == USUAL_LIMIT_BYTES) {
        stand_in.changed_limits[limit] = 0;
        return remember(stand_in_release(__func__));
    }
    const cudaError_t error = CALL();
    memory_grow_stacks(limit == cudaLimitStackSize && !error ? bytes : 0);
    stand_in.held += !error;
    stand_in.changed_limits[limit] = error ? 0 : bytes;
    return error;
}

cudaError_t cudaMemset(void *memory, int value, size_t bytes) {
    memory_require_within(memory, bytes);
    memset(memory, value, stand_in.is_hollow ? 0 : bytes);
    return CALL();
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind UNUSED) {
    memory_require_within(from, bytes);
    memory_require_within(to, bytes);
    if (!stand_in.is_hollow) {
        memcpy(to, from, bytes);
    } else if (bytes <= 64 * KIB) { /* a larger buffer is fresh from the system, and holds zeros */
        memset(to, 0, bytes);
    }
    return CALL();
}

/* Queued copies are what `transfer` and `bandwidth` time, so like launches they do nothing. */
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes,
                            enum cudaMemcpyKind kind UNUSED, cudaStream_t stream UNUSED) {
    memory_require_within(from, bytes);
    memory_require_within(to, bytes);
    return CALL();
}

cudaError_t cudaMemcpyToSymbol(const void *symbol UNUSED, const void *from UNUSED,
                               size_t bytes UNUSED, size_t offset UNUSED,
                               enum cudaMemcpyKind kind UNUSED) {
    return CALL();
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *facts, const void *address) {
    const struct kernel *kernel = kernel_at(address);
    *facts = (struct cudaFuncAttributes){
        .numRegs = (int)kernel->registers,
        .localSizeBytes = kernel->frame_bytes,
        .sharedSizeBytes = kernel->static_bytes,
        .ptxVersion = stand_in.older_build ? 75 : (int)stand_in_card.compute_capability,
    };
    return CALL();
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
    kernel_set(kernel, attribute, value);
    return CALL();
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t dynamic_bytes) {
    *blocks = (int)kernel_resident_blocks(kernel, (uint64_t)threads, dynamic_bytes);
    return CALL();
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments UNUSED,
                             size_t dynamic_bytes, cudaStream_t stream UNUSED) {
    kernel_require_fit(kernel, grid, block, dynamic_bytes);
    return CALL();
}

cudaError_t cudaDeviceSynchronize(void) { return CALL(); }

cudaError_t cudaEventRecord(cudaEvent_t event UNUSED, cudaStream_t stream UNUSED) { return CALL(); }

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start UNUSED,
                                 cudaEvent_t stop UNUSED) {
    *milliseconds = 1;
    return CALL();
}

const uint32_t cuda_stand_ins = __COUNTER__;

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
