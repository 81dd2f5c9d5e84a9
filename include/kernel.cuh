/* What most kernels need: their place in the grid, sums over lanes, and timing by the SM's cycle
 * counter and the card's nanosecond timer. */
#pragma once

#include "portable.h"

/* The memory clobbers keep the compiler from moving loads across a reading. */
static __device__ __forceinline__ uint64_t cycles_now() {
    uint64_t cycles;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles)::"memory");
    return cycles;
}

static __device__ __forceinline__ uint64_t nanoseconds_now() {
    uint64_t nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds)::"memory");
    return nanoseconds;
}

/* The slow timer is read outside the fast one at both ends. */
static __device__ __forceinline__ elapsed stopwatch_start() {
    const uint64_t nanoseconds = nanoseconds_now();
    return {cycles_now(), nanoseconds};
}

static __device__ __forceinline__ elapsed stopwatch_stop(elapsed start) {
    const uint64_t cycles = cycles_now();
    return {cycles - start.cycles, nanoseconds_now() - start.nanoseconds};
}

static __device__ __forceinline__ uint64_t grid_thread() {
    return (uint64_t)blockIdx.x * blockDim.x + threadIdx.x;
}

static __device__ __forceinline__ uint64_t grid_threads() {
    return (uint64_t)gridDim.x * blockDim.x;
}

static __device__ __forceinline__ uint32_t this_sm() {
    uint32_t sm;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
    return sm;
}

static __device__ __forceinline__ uint32_t shared_address(const void *pointer) {
    return (uint32_t)__cvta_generic_to_shared(pointer);
}

static __device__ __forceinline__ uint32_t words_total(uint4 words) {
    return words.x + words.y + words.z + words.w;
}

constexpr uint32_t WHOLE_WARP = 0xffffffff;

/* Gives each lane the sum over its group of LANES neighbours. */
template <uint32_t LANES = WARP_LANES, class Number>
static __device__ __forceinline__ Number lanes_total(Number value) {
#if __CUDA_ARCH__ >= 800
    if constexpr (LANES == WARP_LANES && sizeof(Number) == sizeof(uint32_t)) {
        return __reduce_add_sync(WHOLE_WARP, value);
    } else
#endif
    {
        for (uint32_t distance = LANES / 2; distance; distance /= 2) {
            value += __shfl_xor_sync(WHOLE_WARP, value, distance);
        }
        return value;
    }
}

/* The threads that one SM holds. As the product of a kernel's launch bounds, it keeps the kernel to
 * so few registers that the SM really fills. */
#if __CUDA_ARCH__ == 750
#define RESIDENT_THREADS 1024
#elif __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000 || __CUDA_ARCH__ == 1030
#define RESIDENT_THREADS 2048
#else
#define RESIDENT_THREADS 1536
#endif
