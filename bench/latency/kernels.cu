/* One chase for each kind of memory. The loads are in PTX, so that each is the instruction that its
 * name promises, with nothing between two of them. */
#include "step.h"

#include "chase.cuh"

__constant__ uint32_t constant_links[CONSTANT_BYTES / sizeof(uint32_t)];

struct shared_memory {
    uint32_t base;

    __device__ uint32_t link_at(uint64_t offset) const { return base + (uint32_t)offset; }
    __device__ uint64_t offset_of(uint32_t link) const { return link - base; }
    __device__ uint32_t follow(uint32_t link) const {
        asm volatile("ld.shared.u32 %0, [%0];" : "+r"(link)::"memory");
        return link;
    }
};

struct constant_memory {
    /* threadIdx.y is 0, but the compiler cannot know. Given an index that all lanes share, it would
     * take the warp's uniform path, which an indexed read of a constant table does not. */
    __device__ uint32_t link_at(uint64_t offset) const { return (uint32_t)offset + threadIdx.y; }
    __device__ uint64_t offset_of(uint32_t link) const { return link; }
    __device__ uint32_t follow(uint32_t link) const {
        asm volatile("{ .reg .u32 at; mov.u32 at, constant_links; add.u32 at, at, %0;"
                     "  ld.const.u32 %0, [at]; }"
                     : "+r"(link)::"memory");
        return link;
    }
};

struct texture_memory {
    cudaTextureObject_t texture;

    __device__ uint32_t link_at(uint64_t offset) const { return offset / sizeof(uint32_t); }
    __device__ uint64_t offset_of(uint32_t link) const { return link * sizeof(uint32_t); }
    __device__ uint32_t follow(uint32_t link) const { return tex1Dfetch<uint32_t>(texture, link); }
};

/* A warp's lanes interleave by 4 bytes, so each word of one thread has a line to itself. */
struct local_memory {
    uint32_t base;

    __device__ uint32_t link_at(uint64_t offset) const { return base + offset / WARP_LANES; }
    __device__ uint64_t offset_of(uint32_t link) const { return (link - base) * WARP_LANES; }
    __device__ uint32_t follow(uint32_t link) const {
        asm volatile("ld.local.u32 %0, [%0];" : "+r"(link)::"memory");
        return link;
    }
};

#define CHASE_KERNEL __global__ __launch_bounds__(CHASE_THREADS) void

CHASE_KERNEL chase_global(chase job) {
    warm_and_chase(job, global_memory<THROUGH_L1>{(uint64_t)job.d_memory});
}

CHASE_KERNEL chase_pinned(chase job) {
    warm_and_chase(job, global_memory<PAST_ALL_CACHES>{(uint64_t)job.d_memory});
}

CHASE_KERNEL chase_constant(chase job) { warm_and_chase(job, constant_memory{}); }

CHASE_KERNEL chase_texture(chase job) { warm_and_chase(job, texture_memory{job.texture}); }

CHASE_KERNEL chase_shared(chase job) {
    extern __shared__ uint64_t region[];
    const shared_memory memory = {(uint32_t)__cvta_generic_to_shared(region)};
    for (uint64_t position = threadIdx.x; position < job.chain.links; position += blockDim.x) {
        chain_write_link(&job.chain, position, region, memory.base, 1);
    }
    __syncthreads();
    warm_and_chase(job, memory);
}

CHASE_KERNEL chase_local(chase job) {
    uint32_t words[LOCAL_WORDS];
    const local_memory memory = {(uint32_t)__cvta_generic_to_local(words)};
    for (uint64_t position = 0; position < job.chain.links; position++) {
        words[chain_offset(&job.chain, position) / LINE_BYTES] =
            memory.link_at(chain_offset(&job.chain, position + 1));
    }
    warm_and_chase(job, memory);
}

__shared__ uint16_t single_cycles[SINGLE_TIMED_LOADS];
__shared__ volatile uint32_t last_link;

/* The store needs the load's result, so the clock is read again only once that has arrived. */
template <int LOADS> static __device__ __forceinline__ uint32_t time_loads(uint64_t &link) {
    const uint64_t start = cycles_now();
#pragma unroll
    for (int load = 0; load < LOADS; load++) {
        link = global_memory<THROUGH_L1>{}.follow(link);
    }
    last_link = (uint32_t)link;
    return (uint32_t)(cycles_now() - start);
}

/* Not inlined, so that the clock's cost is measured on the instructions that time the chain. */
static __device__ __noinline__ uint64_t time_each_load(uint64_t link, uint32_t loads) {
#pragma unroll 1
    for (uint32_t load = 0; load < loads; load++) {
        single_cycles[load % SINGLE_TIMED_LOADS] = min(time_loads<1>(link), LONGEST_CYCLES);
    }
    return link;
}

/* A hit in L1 that is timed by itself, less one in a run so long that the clock's cost rounds away.
 * The first passes bring the link and the code into their caches. */
static __device__ int32_t clock_cost(uint64_t *own_address) {
    enum { PASSES = 4, RUN_LOADS = 64 };
    uint64_t link = *own_address = (uint64_t)own_address;
    uint32_t run_cycles = UINT32_MAX;
#pragma unroll 1
    for (int pass = 0; pass < PASSES; pass++) {
        run_cycles = min(run_cycles, time_loads<RUN_LOADS>(link));
    }
    time_each_load(link, PASSES);
    return single_cycles[PASSES - 1] - (int32_t)(run_cycles / RUN_LOADS);
}

CHASE_KERNEL chase_single(chase job, single_result *result) {
    const global_memory<THROUGH_L1> memory = {(uint64_t)job.d_memory};
    if (threadIdx.x == 0) {
        result->clock_cycles = clock_cost(&result->own_address);
    }
    __syncthreads();
    result->chase.warm_sum = warm_caches(job, memory);
    if (threadIdx.x == 0) {
        const uint64_t first = memory.link_at(chain_offset(&job.chain, job.start));
        const elapsed start = stopwatch_start();
        result->chase.end_offset = memory.offset_of(time_each_load(first, SINGLE_LOADS));
        result->chase.elapsed = stopwatch_stop(start);
    }
    __syncthreads();
    for (uint32_t load = threadIdx.x; load < SINGLE_TIMED_LOADS; load += blockDim.x) {
        result->cycles[load] = single_cycles[load];
    }
}

const void *chase_kernel(memory wanted) {
    return pick_kernel(wanted, chase_global, chase_l2, chase_shared, chase_constant, chase_texture,
                       chase_local, chase_pinned, chase_single);
}

const void *constant_links_symbol(void) { return constant_links; }
