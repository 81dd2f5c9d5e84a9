/* Reading and writing the shared memory of a cluster's other blocks. Below compute capability 9.0
 * the kernels that need a cluster are empty, and main.c skips their rows.
 *
 * Every thread passes cluster_sync twice, unconditionally: once when the shares and barriers are
 * ready, and once before its block ends and takes its shared memory away. */
#include "step.h"

#include "bulk.cuh"
#include "chase.cuh"

#define HAS_CLUSTERS (__CUDA_ARCH__ >= 10 * CLUSTER_CAPABILITY)
#define KERNEL __global__ __launch_bounds__(BLOCK_THREADS) void

extern __shared__ __align__(128) uint4 shared_vectors[];

#if HAS_CLUSTERS
static __device__ __forceinline__ void cluster_sync() {
    asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

/* The same place in the shared memory of the block of that rank. */
static __device__ __forceinline__ uint32_t in_block(uint32_t address, uint32_t rank) {
    asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(rank));
    return address;
}

static __device__ __forceinline__ uint32_t load_word(uint32_t address) {
    asm volatile("ld.shared::cluster.u32 %0, [%0];" : "+r"(address)::"memory");
    return address;
}

static __device__ __forceinline__ void barrier_arrive_in_block(uint32_t barrier, uint32_t rank) {
    asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(in_block(barrier, rank))
                 : "memory");
}

/* Takes this block's part of the table from the buffer. */
static __device__ __forceinline__ void fill_share(const job &work) {
    const uint4 *from = (const uint4 *)work.d_buffer + __clusterRelativeBlockRank() * SHARE_VECTORS;
    for (uint32_t at = threadIdx.x; at < SHARE_VECTORS; at += blockDim.x) {
        shared_vectors[at] = from[at];
    }
}

/* A link is an address in the cluster, which names its block too. */
struct cluster_memory {
    uint32_t base, first_rank;

    __device__ uint32_t link_at(uint64_t offset) const {
        return in_block(base + offset % SHARE_BYTES, first_rank + (uint32_t)offset / SHARE_BYTES);
    }
    __device__ uint64_t offset_of(uint32_t link) const {
        uint32_t rank;
        asm("getctarank.shared::cluster.u32 %0, %1;" : "=r"(rank) : "r"(link));
        return (rank - first_rank) * SHARE_BYTES + link - in_block(base, rank);
    }
    __device__ uint32_t follow(uint32_t link) const { return load_word(link); }
};
#endif

KERNEL dsmem_latency(UNUSED chase job) {
#if HAS_CLUSTERS
    const uint32_t rank = __clusterRelativeBlockRank();
    const cluster_memory memory = {shared_address(shared_vectors),
                                   gridDim.x - chain_blocks(gridDim.x)};
    for (uint64_t position = threadIdx.x; position < job.chain.links; position += blockDim.x) {
        const uint64_t offset = chain_offset(&job.chain, position);
        if (memory.first_rank + offset / SHARE_BYTES == rank) {
            shared_vectors[offset % SHARE_BYTES / VECTOR_BYTES].x =
                memory.link_at(chain_offset(&job.chain, position + 1));
        }
    }
    cluster_sync();
    if (rank == 0) {
        warm_and_chase(job, memory);
    }
    cluster_sync();
#endif
}

template <class Load> static __device__ __forceinline__ void sum_loads(const job &work, Load load) {
    uint32_t sum = 0;
    KEEP_ROLLED
    for (uint32_t step = 0; step < work.walk.steps; step++) {
        UNROLL
        for (uint32_t at = 0; at < LOADS_PER_STEP; at++) {
            sum += load(step, at);
        }
    }
    work.walk.sums[grid_thread()] = sum;
}

KERNEL dsmem_random(UNUSED job work) {
#if HAS_CLUSTERS
    fill_share(work);
    cluster_sync();
    const uint32_t base = shared_address(shared_vectors), words = table_words(&work);
    uint32_t state = first_state(&work, (uint32_t)grid_thread());
    sum_loads(work, [&](uint32_t, uint32_t) {
        const uint32_t word = next_random_word(&state, words);
        return load_word(in_block(base + word % SHARE_WORDS * WORD_BYTES, word / SHARE_WORDS));
    });
    cluster_sync();
#endif
}

KERNEL l2_random(job work) {
    const uint32_t words = table_words(&work);
    uint32_t state = first_state(&work, (uint32_t)grid_thread());
    sum_loads(work, [&](uint32_t, uint32_t) {
        return __ldcg((const uint32_t *)work.d_buffer + next_random_word(&state, words));
    });
}

KERNEL dsmem_stream(UNUSED job work) {
#if HAS_CLUSTERS
    fill_share(work);
    cluster_sync();
    const uint32_t share = in_block(shared_address(shared_vectors),
                                    next_rank(__clusterRelativeBlockRank(), work.blocks));
    sum_loads(work, [&](uint32_t step, uint32_t load) {
        return load_word(share + streamed_word(threadIdx.x, step, load) * WORD_BYTES);
    });
    cluster_sync();
#endif
}

#if HAS_CLUSTERS
/* A warp's slot for one tile. `full` ends a phase when a tile has arrived in it. `empty` ends one
 * when all the slots that this warp fills, in whichever blocks, are ready for the next. */
struct slot {
    uint32_t tile, full, empty;
};

template <route ROUTE>
static __device__ __forceinline__ void send_tile(const job &work, slot own, uint32_t step) {
    const uint32_t warp = threadIdx.x / WARP_LANES, blocks = work.blocks, bytes = TILE_BYTES;
    const uint4 *from = (const uint4 *)work.d_buffer +
                        fetched_tile(&work, __clusterIdx().x, warp, step) * TILE_VECTORS;
    if constexpr (ROUTE == UNICAST) {
        bulk_copy(own.tile, from, bytes, own.full);
    } else if constexpr (ROUTE == MULTICAST) {
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
                     ".multicast::cluster [%0], [%1], %2, [%3], %4;" ::"r"(own.tile),
                     "l"(from), "r"(bytes), "r"(own.full), "h"((uint16_t)((1 << blocks) - 1))
                     : "memory");
    } else {
        const uint32_t to = next_rank(__clusterRelativeBlockRank(), blocks);
        asm volatile("cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes"
                     " [%0], [%1], %2, [%3];" ::"r"(in_block(own.tile, to)),
                     "r"(shared_address(shared_vectors) + pushed_tile(warp, step) * TILE_BYTES),
                     "r"(bytes), "r"(in_block(own.full, to))
                     : "memory");
    }
}
#endif

/* The warps of one number, one in each block, form a pipeline of their own. For a multicast,
 * each pipeline's sender is in another block, as far as there are blocks. */
template <route ROUTE> KERNEL dsmem_tiles(UNUSED job work) {
#if HAS_CLUSTERS
    __shared__ uint64_t full[BLOCK_WARPS], empty[BLOCK_WARPS];
    const uint32_t warp = threadIdx.x / WARP_LANES, blocks = work.blocks;
    const uint32_t rank = __clusterRelativeBlockRank();
    const uint32_t sender = ROUTE == MULTICAST ? warp % blocks
                            : ROUTE == PUSH    ? rank_before(rank, blocks)
                                               : rank;
    const bool leads = threadIdx.x % WARP_LANES == 0, sends = ROUTE == PUSH || sender == rank;
    const uint4 *tile = shared_vectors + share_bytes(ROUTE) / VECTOR_BYTES + warp * TILE_VECTORS;
    const slot own = {shared_address(tile), shared_address(&full[warp]),
                      shared_address(&empty[warp])};
    if constexpr (ROUTE == PUSH) {
        fill_share(work);
        show_to_copy_engine();
    }
    if (leads) {
        barrier_init(own.full, 1);
        barrier_init(own.empty, WARP_LANES * (ROUTE == MULTICAST ? blocks : 1));
    }
    cluster_sync();
    uint32_t sum = 0;
    KEEP_ROLLED
    for (uint32_t step = 0; step < work.walk.steps; step++) {
        if (leads) {
            barrier_arrive_expecting(own.full, TILE_BYTES);
        }
        /* Each lane says for itself that it has read the last tile. One could speak for the warp,
         * but racecheck cannot follow that into another block, and it is no faster. */
        barrier_arrive_in_block(own.empty, sender);
        if (leads && sends) {
            barrier_wait(own.empty, step);
            send_tile<ROUTE>(work, own, step);
        }
        __syncwarp();
        barrier_wait(own.full, step);
        sum += lane_sum(tile, TILE_VECTORS);
    }
    work.walk.sums[grid_thread()] = sum;
    cluster_sync();
#endif
}

const void *route_kernel(route wanted) {
    return pick_kernel(wanted, dsmem_latency, dsmem_random, dsmem_stream, dsmem_tiles<PUSH>,
                       dsmem_tiles<MULTICAST>, dsmem_tiles<UNICAST>, chase_l2, l2_random);
}
