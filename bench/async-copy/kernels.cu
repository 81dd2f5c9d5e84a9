/* Four ways to stream, and two to follow a chain. A kernel whose instructions an architecture lacks
 * is empty there, and main.c skips its rows. */
#include "step.h"

#include "bulk.cuh"
#include "chase.cuh"

#define STREAM_KERNEL __global__ __launch_bounds__(MOST_THREADS, 1) void

/* A tensor copy needs this alignment. */
extern __shared__ __align__(128) uint4 slots[];

__global__ void fill_differences(uint32_t *words, uint64_t count, uint32_t seed) {
    for (uint64_t word = grid_thread(); word < count; word += grid_threads()) {
        words[word] = data_word(seed, word);
    }
}

static __device__ __forceinline__ void report(tally *total, uint32_t sum) {
    sum = lanes_total(sum);
    if (threadIdx.x % WARP_LANES == 0) {
        atomicAdd(&total->sum, sum);
    }
    if (threadIdx.x == 0) {
        total->ran_on[this_sm() % MOST_PROCESSORS] = 1;
    }
}

template <uint32_t STAGES> STREAM_KERNEL stream_load(job work) {
    const uint4 *data = (const uint4 *)work.d_data;
    uint32_t piece = work.stream.first + (uint32_t)grid_thread();
    uint32_t sum = 0;
    /* Unrolled, it would have more loads in flight than the row says. */
    KEEP_ROLLED
    for (uint32_t step = 0; step < work.stream.steps; step += STAGES) {
        uint4 loaded[STAGES];
        UNROLL
        for (uint32_t stage = 0; stage < STAGES; stage++) {
            loaded[stage] = __ldcg(data + take_piece(work.stream, &piece));
        }
        UNROLL
        for (uint32_t stage = 0; stage < STAGES; stage++) {
            sum += words_total(loaded[stage]);
        }
    }
    report(work.d_tally, sum);
}

/* A thread reads only what it copied itself, so the block needs no barrier. */
template <uint32_t STAGES> STREAM_KERNEL stream_cp_async(UNUSED job work) {
#if __CUDA_ARCH__ >= 10 * CP_ASYNC_CAPABILITY
    const uint4 *data = (const uint4 *)work.d_data;
    uint32_t piece = work.stream.first + (uint32_t)grid_thread();
    const auto issue = [&](uint32_t slot, bool is_due) {
        if (is_due) {
            asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(
                             shared_address(&slots[slot * blockDim.x + threadIdx.x])),
                         "l"(data + take_piece(work.stream, &piece))
                         : "memory");
        }
        /* The last groups are empty, so that the wait below keeps its meaning. */
        asm volatile("cp.async.commit_group;" ::: "memory");
    };
    UNROLL
    for (uint32_t stage = 0; stage < STAGES; stage++) {
        issue(stage, true);
    }
    uint32_t sum = 0, oldest = 0, spare = STAGES;
    KEEP_ROLLED
    for (uint32_t step = 0; step < work.stream.steps; step++) {
        asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 1) : "memory");
        issue(spare, step + STAGES < work.stream.steps);
        sum += words_total(slots[oldest * blockDim.x + threadIdx.x]);
        spare = oldest;
        oldest = oldest == STAGES ? 0 : oldest + 1;
    }
    report(work.d_tally, sum);
#endif
}

template <method METHOD>
static __device__ __forceinline__ void copy_tile(const job &work, const tensor_map &map,
                                                 uint32_t tile, uint32_t to, uint32_t barrier) {
    const uint32_t first_vector = tile * work.stream.piece_vectors;
    if constexpr (METHOD == BULK) {
        bulk_copy(to, (const uint4 *)work.d_data + first_vector, work.shape.stage_bytes, barrier);
    } else {
        asm volatile("cp.async.bulk.tensor.2d" OWN_SHARED ".global.tile"
                     ".mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];" ::"r"(to),
                     "l"(&map), "r"(0), "r"(first_vector / WARP_LANES), "r"(barrier)
                     : "memory");
    }
    barrier_arrive_expecting(barrier, work.shape.stage_bytes);
}

/* Each warp has two slots. When a tile arrives in one, the warp asks for the next in the other, and
 * only then reads: so it always has one tile in flight. */
template <method METHOD>
STREAM_KERNEL stream_tiles(UNUSED job work, UNUSED const __grid_constant__ tensor_map map) {
#if __CUDA_ARCH__ >= 10 * CLUSTER_CAPABILITY
    __shared__ uint64_t barriers[MOST_TILES];
    const uint32_t warp = warp_uniform(threadIdx.x / WARP_LANES);
    const uint32_t vectors = work.stream.piece_vectors, tile_bytes = work.shape.stage_bytes;
    const uint4 *pair = &slots[2 * warp * vectors];
    const uint32_t pair_address = warp_uniform(shared_address(pair));
    const uint32_t barrier = warp_uniform(shared_address(&barriers[warp]));
    const bool issues = threadIdx.x % WARP_LANES == 0;
    uint32_t piece = work.stream.first + blockIdx.x * work.shape.stages + warp;
    const uint32_t first_tile = take_piece(work.stream, &piece);
    if (issues) {
        barrier_init(barrier, 1);
        copy_tile<METHOD>(work, map, first_tile, pair_address, barrier);
    }
    __syncwarp();
    uint32_t sum = 0;
    KEEP_ROLLED
    for (uint32_t step = 0; step < work.stream.steps; step++) {
        const uint32_t next_tile = take_piece(work.stream, &piece);
        barrier_wait(barrier, step);
        /* Every lane has seen this phase end, and has read the slot that is filled next. */
        __syncwarp();
        if (issues && step + 1 < work.stream.steps) {
            copy_tile<METHOD>(work, map, next_tile, pair_address + (step + 1) % 2 * tile_bytes,
                              barrier);
        }
        __syncwarp();
        sum += lane_sum(pair + step % 2 * vectors, vectors);
    }
    report(work.d_tally, sum);
#endif
}

#if __CUDA_ARCH__ >= 10 * CLUSTER_CAPABILITY
/* To follow a link is to copy the tile that starts there, and read the next link from the copy. */
struct copied_memory : global_memory<PAST_L1> {
    uint32_t slot, tile_bytes, barrier;
    uint32_t copies;

    __device__ uint64_t follow(uint64_t link) {
        bulk_copy(slot, (const void *)link, tile_bytes, barrier);
        barrier_arrive_expecting(barrier, tile_bytes);
        barrier_wait(barrier, copies++);
        asm volatile("ld.shared.u64 %0, [%1];" : "=l"(link) : "r"(slot) : "memory");
        return link;
    }
};

/* There is one slot and one barrier, so the whole block warms L2 with plain loads. */
template <> __device__ uint64_t warm_caches(const chase &job, copied_memory memory) {
    return warm_caches(job, global_memory<PAST_L1>{memory.base});
}
#endif

__global__ __launch_bounds__(CHASE_THREADS) void chase_by_bulk(UNUSED chase job,
                                                               UNUSED uint32_t tile_bytes) {
#if __CUDA_ARCH__ >= 10 * CLUSTER_CAPABILITY
    __shared__ uint64_t barrier;
    if (threadIdx.x == 0) {
        barrier_init(shared_address(&barrier), 1);
    }
    warm_and_chase(job, copied_memory{{(uint64_t)job.d_memory},
                                      warp_uniform(shared_address(slots)),
                                      tile_bytes,
                                      warp_uniform(shared_address(&barrier)),
                                      0});
#endif
}

template <uint32_t STAGES> static const void *staged_kernel(method wanted) {
    return pick_kernel(wanted, stream_load<STAGES>, stream_cp_async<STAGES>, stream_tiles<BULK>,
                       stream_tiles<TENSOR>, chase_l2, chase_by_bulk);
}

/* The stages of a thread are a power of two. The other kernels serve any number. */
const void *method_kernel(method wanted, uint32_t stages) {
    return pick_kernel(__builtin_ctz(stages | MOST_THREAD_STAGES), staged_kernel<1>(wanted),
                       staged_kernel<2>(wanted), staged_kernel<4>(wanted),
                       staged_kernel<8>(wanted));
}

void launch_fill(void *d_data, uint64_t bytes, uint32_t seed) {
    const uint32_t blocks_to_fill_a_card = 1024;
    fill_differences<<<blocks_to_fill_a_card, MOST_THREADS>>>((uint32_t *)d_data,
                                                              bytes / sizeof(uint32_t), seed);
}
