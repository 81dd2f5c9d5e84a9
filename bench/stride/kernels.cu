#include "kernel.cuh"
#include "step.h"

/* Every word counts, or the compiler would narrow the load. */
static __device__ uint32_t sum_of(uint32_t word) { return word; }
static __device__ uint32_t sum_of(uint2 words) { return words.x + words.y; }
static __device__ uint32_t sum_of(uint4 words) { return words_total(words); }

template <typename Item, source from>
static __device__ __forceinline__ uint32_t load(const uint8_t *address) {
    const Item *const item = (const Item *)address;
    return sum_of(from == FROM_SHARED ? *item : from == FROM_L1 ? __ldca(item) : __ldcg(item));
}

template <typename Item, source from>
static __device__ __forceinline__ uint32_t sum_batches(const uint8_t *buffer, lanes layout) {
    if (from != PAST_L1) {
        layout.pitch = ON_CHIP_PITCH; /* as it was, but now the compiler knows */
    }
    const uint32_t lane = threadIdx.x % WARP_LANES;
    uint32_t group = first_group(layout, blockIdx.x * BLOCK_WARPS + threadIdx.x / WARP_LANES);
    uint32_t sum = 0;
    for (uint32_t batch = 0; batch < layout.batches; batch++) {
        UNROLL
        for (uint32_t i = 0; i < BATCH_LOADS; i++) {
            sum += load<Item, from>(buffer + lane_offset(layout, group, i, lane));
        }
        group = next_group(layout, group);
    }
    return sum;
}

template <typename Item>
__global__ void __launch_bounds__(BLOCK_THREADS)
    lanes_shared(const uint8_t *buffer, lanes layout, uint32_t *sums) {
    __shared__ uint4 copy[ON_CHIP_BYTES / sizeof(uint4)];
    for (uint32_t i = threadIdx.x; i < COUNT_OF(copy); i += BLOCK_THREADS) {
        copy[i] = ((const uint4 *)buffer)[i];
    }
    __syncthreads();
    sums[grid_thread()] = sum_batches<Item, FROM_SHARED>((const uint8_t *)copy, layout);
}

template <source from, typename Item>
__global__ void __launch_bounds__(BLOCK_THREADS)
    lanes_global(const uint8_t *buffer, lanes layout, uint32_t *sums) {
    sums[grid_thread()] = sum_batches<Item, from>(buffer, layout);
}

/* L1 does not outlast a launch, so the block makes the warming lap here, and one thread goes on. */
template <typename Item>
__global__ void __launch_bounds__(BLOCK_THREADS)
    steps_l1(const uint8_t *buffer, walk path, walk_result *result) {
    uint32_t warmed = 0;
    for (uint64_t offset = threadIdx.x * path.stride; offset < path.span;
         offset += BLOCK_THREADS * path.stride) {
        warmed += load<Item, FROM_L1>(buffer + offset);
    }
    /* A barrier alone would not wait for loads whose values nobody uses. */
    uint32_t value = (uint32_t)__syncthreads_or((int)warmed);
    if (threadIdx.x != 0) {
        return;
    }
    uint32_t sum = 0;
    uint64_t offset = 0;
    const elapsed start = stopwatch_start();
#pragma unroll 8
    for (uint32_t step = 0; step < WALK_STEPS; step++) {
        value = load<Item, FROM_L1>(buffer + offset + (uint64_t)value * path.zero);
        sum += value;
        offset = next_step(path, offset);
    }
    *result = {stopwatch_stop(start), sum};
}

template <typename Item> static const void *kernel_of(source from, bool walks) {
    return walks ? (const void *)steps_l1<Item>
                 : pick_kernel(from, lanes_shared<Item>, lanes_global<FROM_L1, Item>,
                               lanes_global<PAST_L1, Item>);
}

const void *stride_kernel(source from, uint64_t width, bool walks) {
    return pick_kernel(__builtin_ctzll(width), kernel_of<uint8_t>(from, walks),
                       kernel_of<uint16_t>(from, walks), kernel_of<uint32_t>(from, walks),
                       kernel_of<uint2>(from, walks), kernel_of<uint4>(from, walks));
}
