/* Bulk copies into shared memory, and the barriers (mbarrier) that tell when they have arrived.
 * Addresses in shared memory are 32 bits wide, as PTX takes them. From compute capability 9.0. */
#pragma once

#include "kernel.cuh"

/* For a value that all lanes share. The compiler then knows that they do, and keeps the value in a
 * register where it would work it out again for each copy. */
static __device__ __forceinline__ uint32_t warp_uniform(uint32_t value) {
    return __shfl_sync(WHOLE_WARP, value, 0);
}

/* Bulk copies take another path to shared memory than this thread's earlier stores did. */
static __device__ __forceinline__ void show_to_copy_engine() {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

/* A phase ends once that many threads have arrived, and all the bytes that they expect. */
static __device__ __forceinline__ void barrier_init(uint32_t barrier, uint32_t arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(barrier), "r"(arrivals)
                 : "memory");
    show_to_copy_engine();
}

static __device__ __forceinline__ void barrier_arrive_expecting(uint32_t barrier, uint32_t bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "r"(bytes)
                 : "memory");
}

static __device__ __forceinline__ bool phase_has_ended(uint32_t barrier, uint32_t phase) {
    uint32_t ended;
    asm volatile("{ .reg .pred ended; mbarrier.try_wait.parity.shared::cta.b64 ended, [%1], %2;"
                 "  selp.u32 %0, 1, 0, ended; }"
                 : "=r"(ended)
                 : "r"(barrier), "r"(phase % 2)
                 : "memory");
    return ended;
}

/* Phases count from 0. If one has not ended after some seconds, the launch fails: a copy that was
 * lost must not hang the GPU. */
static __device__ __forceinline__ void barrier_wait(uint32_t barrier, uint32_t phase) {
    constexpr int64_t patience_cycles = INT64_C(1) << 33;
    if (phase_has_ended(barrier, phase)) {
        return;
    }
    const uint64_t start = cycles_now();
    while (!phase_has_ended(barrier, phase)) {
        if ((int64_t)(cycles_now() - start) > patience_cycles) {
            __trap();
        }
    }
}

/* Where a copy goes that stays in its block. On compute capability 12, one that names the cluster
 * calls a slow routine of the driver. PTX has the narrower name from 8.6, which is CUDA 12.8. */
#if CUDART_VERSION >= 12080
#define OWN_SHARED ".shared::cta"
#else
#define OWN_SHARED ".shared::cluster"
#endif

static __device__ __forceinline__ void bulk_copy(uint32_t to, const void *from, uint32_t bytes,
                                                 uint32_t barrier) {
    asm volatile("cp.async.bulk" OWN_SHARED ".global.mbarrier::complete_tx::bytes"
                 " [%0], [%1], %2, [%3];" ::"r"(to),
                 "l"(from), "r"(bytes), "r"(barrier)
                 : "memory");
}

/* A lane's part of the sum of a tile, which a whole warp reads from shared memory. */
static __device__ __forceinline__ uint32_t lane_sum(const uint4 *tile, uint32_t vectors) {
    uint32_t sum = 0;
#pragma unroll 4
    for (uint32_t row = 0; row < vectors / WARP_LANES; row++) {
        sum += words_total(tile[row * WARP_LANES + threadIdx.x % WARP_LANES]);
    }
    return sum;
}
