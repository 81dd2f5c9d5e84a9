#include "kernel.cuh"
#include "step.h"

#include <cuda_fp16.h>

template <class Counter> static __device__ __forceinline__ Counter addend_of(choice next) {
    return next.is_one ? 1 : 0;
}

/* The low half counts, and must mostly get 0 to stay exact. But shared memory adds floats in a
 * compare-and-swap loop, where an add that changes nothing never makes another thread try again:
 * zeros alone overstate the rate up to twelve times. So the high half gets noise, of either sign
 * and a size from 1 to 2. */
template <> __device__ __forceinline__ __half2 addend_of(choice next) {
    constexpr uint16_t one = 0x3c00, sign_and_fraction = 0x83ff;
    const uint16_t noise = one | (next.lot >> 16 & sign_and_fraction);
    return __half2_raw{next.is_one ? one : uint16_t{0}, noise};
}

template <class Counter> static __device__ Counter count_in(Counter counter) { return counter; }
static __device__ float count_in(__half2 counter) { return __low2float(counter); }

template <class Counter>
static __device__ __forceinline__ void add(Counter *counter, Counter addend) {
    atomicAdd(counter, addend);
}

/* atomicAdd of a __half2 asks at run time which memory it is in, and waits for the answer. */
template <> __device__ __forceinline__ void add(__half2 *counter, __half2 addend) {
    const uint32_t bits = *reinterpret_cast<const uint32_t *>(&addend);
    if (__isShared(counter)) {
        const uint32_t address = shared_address(counter);
        asm volatile("red.shared.add.noftz.f16x2 [%0], %1;" ::"r"(address), "r"(bits) : "memory");
    } else {
        asm volatile("red.global.add.noftz.f16x2 [%0], %1;" ::"l"(counter), "r"(bits) : "memory");
    }
}

template <class Counter>
static __device__ __forceinline__ void make_adds(const adding_job &job, Counter *counters,
                                                 uint32_t *ledgers) {
    const uint32_t thread = (uint32_t)grid_thread();
    uint32_t state = first_state(&job, thread), ledger = 0;
#pragma unroll 4
    for (uint32_t step = 0; step < job.steps; step++) {
        const choice next = next_add(&job, &state);
        add(counters + next.target, addend_of<Counter>(next));
        ledger += next.is_one ? weight_of(next.target) : 0;
    }
    ledger = lanes_total(ledger);
    if (thread % WARP_LANES == 0) {
        ledgers[thread / WARP_LANES] = ledger;
    }
}

template <class Counter>
__global__ __launch_bounds__(MOST_BLOCK_THREADS) void add_global(adding_job job, void *counters,
                                                                 uint32_t *ledgers) {
    make_adds(job, (Counter *)counters, ledgers);
}

template <class Counter>
__global__ __launch_bounds__(MOST_BLOCK_THREADS) void add_shared(adding_job job, void *counters,
                                                                 uint32_t *ledgers) {
    extern __shared__ uint32_t words[];
    Counter *const copy = reinterpret_cast<Counter *>(words);
    for (uint32_t target = threadIdx.x; target < job.targets; target += blockDim.x) {
        words[target] = 0;
    }
    __syncthreads();
    make_adds(job, copy, ledgers);
    __syncthreads();
    /* Zeros too, so that a merge costs the same after any number of adds. */
    for (uint32_t target = threadIdx.x; target < job.targets; target += blockDim.x) {
        add((Counter *)counters + target, copy[target]);
    }
}

/* Not timed. It counts the whole counters, not the broken ones, so that a check which did not run
 * cannot pass. */
template <class Counter>
__global__ void tally_counters(const void *counters, uint32_t targets, counter_tally *total) {
    counter_tally mine = {};
    for (uint32_t target = (uint32_t)grid_thread(); target < targets; target += grid_threads()) {
        const auto count = count_in(((const Counter *)counters)[target]);
        mine.whole_counters += count == (uint32_t)count;
        mine.weighted_sum += (uint32_t)count * weight_of(target);
    }
    mine = {lanes_total(mine.whole_counters), lanes_total(mine.weighted_sum)};
    if (threadIdx.x % WARP_LANES == 0) {
        atomicAdd(&total->whole_counters, mine.whole_counters);
        atomicAdd(&total->weighted_sum, mine.weighted_sum);
    }
}

template <class Counter> static const void *kernel_of(placement where) {
    return pick_kernel(where, add_global<Counter>, add_shared<Counter>);
}

const void *adding_kernel(counter_type type, placement where) {
    return pick_kernel(type, kernel_of<uint32_t>(where), kernel_of<float>(where),
                       kernel_of<__half2>(where));
}

const void *tally_kernel(counter_type type) {
    return pick_kernel(type, tally_counters<uint32_t>, tally_counters<float>,
                       tally_counters<__half2>);
}
