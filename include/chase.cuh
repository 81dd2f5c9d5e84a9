/* The pointer chase, over any kind of memory. A Memory says how to load from it:
 *
 *     link_at(offset)    the value that names the link at a byte offset
 *     follow(link)       the load
 *     offset_of(link)    the inverse of link_at */
#pragma once

#include "chase.h"
#include "kernel.cuh"

enum load_policy { THROUGH_L1, PAST_L1, PAST_ALL_CACHES };

template <load_policy policy> struct global_memory {
    uint64_t base;

    __device__ uint64_t link_at(uint64_t offset) const { return base + offset; }
    __device__ uint64_t offset_of(uint64_t link) const { return link - base; }
    __device__ uint64_t follow(uint64_t link) const {
        if constexpr (policy == THROUGH_L1) {
            asm volatile("ld.global.ca.u64 %0, [%0];" : "+l"(link)::"memory");
        } else if constexpr (policy == PAST_L1) {
            asm volatile("ld.global.cg.u64 %0, [%0];" : "+l"(link)::"memory");
        } else {
            asm volatile("ld.global.cv.u64 %0, [%0];" : "+l"(link)::"memory");
        }
        return link;
    }
};

/* Leaves the caches as a serial lap would, a hundred times sooner: the whole block touches the
 * links before the start, in order. Twice, as the first pass still meets what others left there. */
template <class Memory> __device__ uint64_t warm_caches(const chase &job, Memory memory) {
    const uint64_t first = (job.start + job.chain.links - job.warm_links) % job.chain.links;
    uint64_t sum = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint64_t index = threadIdx.x; index < job.warm_links; index += blockDim.x) {
            sum += memory.follow(memory.link_at(chain_offset(&job.chain, first + index)));
        }
        __syncthreads();
    }
    return sum;
}

template <class Memory> __device__ void warm_and_chase(const chase &job, Memory memory) {
    job.d_result->warm_sum = warm_caches(job, memory);
    if (threadIdx.x != 0) {
        return;
    }
    auto link = memory.link_at(chain_offset(&job.chain, job.start));
    for (int load = 0; load < CHASE_ODD_LOADS; load++) {
        link = memory.follow(link);
    }
    /* The first, short pass brings the loop into the instruction cache. */
    elapsed time = {};
#pragma unroll 1
    for (int pass = 0; pass < 2; pass++) {
        const elapsed start = stopwatch_start();
#pragma unroll 1
        for (int left = pass ? CHASE_TIMED_LOADS : CHASE_UNROLL; left; left -= CHASE_UNROLL) {
#pragma unroll
            for (int load = 0; load < CHASE_UNROLL; load++) {
                link = memory.follow(link);
            }
        }
        time = stopwatch_stop(start);
    }
    job.d_result->elapsed = time;
    job.d_result->end_offset = memory.offset_of(link);
}

/* With loads that bypass L1. Each benchmark that has a chain needs this one. */
static __global__ __launch_bounds__(CHASE_THREADS) void chase_l2(chase job) {
    warm_and_chase(job, global_memory<PAST_L1>{(uint64_t)job.d_memory});
}
