/* The gradient of `sum`, with no sort of the whole list. An atomic add to each row would waste time
 * in two ways. DRAM would have to read a row that holds only zeros, so the first id of each row
 * stores it. And the adds to a hot row would queue in L2, so a block adds up its repeats first. */
#include "step.h"

#include "gpu.h"
#include "kernel.cuh"

enum { CLAIM_THREADS = 256, CLAIMED_WORDS = 32768 };

/* The id that sets its row's bit is the first. A block lists those among its `ids_each`, and stores
 * their rows. */
template <class Piece> __global__ void backward_store_first(gather_job job, uint32_t ids_each) {
    __shared__ uint32_t first_count, first_ids[CLAIM_THREADS], first_bags[CLAIM_THREADS];
    __shared__ uint32_t recent_ids[CLAIM_THREADS];
    recent_ids[threadIdx.x] = UINT32_MAX;
    if (threadIdx.x == 0) {
        first_count = 0;
    }
    __syncthreads();
    const uint32_t position = blockIdx.x * ids_each + threadIdx.x;
    if (threadIdx.x < ids_each && position < job.id_count) {
        const uint32_t id = job.ids[position], bit = 1U << id % 32;
        uint32_t *const word = job.claimed_rows + id / 32;
        /* Atomics on a hot id's word would queue. L1 turns most away, and while it still holds a
         * stale 0, one of the block's threads tries for all. */
        const bool is_first = !(__ldca(word) & bit) &&
                              atomicExch(&recent_ids[id % CLAIM_THREADS], id) != id &&
                              !(atomicOr(word, bit) & bit);
        job.is_stored[position] = is_first;
        if (is_first) {
            const uint32_t at = atomicAdd(&first_count, 1);
            first_ids[at] = id;
            first_bags[at] = position / BAG_ROWS;
        }
    }
    __syncthreads();
    const uint32_t pieces = job.row_words / WORDS<Piece>;
    for (uint32_t piece = threadIdx.x; piece < first_count * pieces; piece += CLAIM_THREADS) {
        const uint32_t at = piece / pieces, column = piece % pieces;
        __stcs((Piece *)job.table + (uint64_t)first_ids[at] * pieces + column,
               __ldg((const Piece *)job.batch + (uint64_t)first_bags[at] * pieces + column));
    }
}

enum { TILE_THREADS = 1024, MOST_TILE_IDS = (UINT8_MAX + 1) * BAG_ROWS };
constexpr uint32_t LEFT_OUT = UINT32_MAX;

/* A block's ids, with equal ones side by side, and the bag that each came from. The adds in L2 set
 * the time, and a larger tile needs fewer. Older cards have room for only half of the largest. */
template <uint32_t IDS> struct tile {
    union {
        uint32_t buckets[IDS];
        uint32_t ids[IDS];
    };
    uint8_t bags[IDS];
    uint32_t count;
};

/* Turns the buckets' sizes into their starts. Their order does not matter, so no scan is needed. */
template <uint32_t IDS> static __device__ __forceinline__ void place_buckets(tile<IDS> *own) {
    uint32_t size = 0;
    for (uint32_t at = threadIdx.x; at < IDS; at += TILE_THREADS) {
        size += own->buckets[at];
    }
    uint32_t start = atomicAdd(&own->count, size);
    for (uint32_t at = threadIdx.x; at < IDS; at += TILE_THREADS) {
        size = own->buckets[at];
        own->buckets[at] = start;
        start += size;
    }
}

/* A counting sort by a hash of the id. Two ids that share a bucket only cut each other's runs. */
template <uint32_t IDS>
static __device__ __forceinline__ void group_ids(const gather_job &job, tile<IDS> *own) {
    constexpr uint32_t IDS_EACH = IDS / TILE_THREADS;
    uint32_t places[IDS_EACH]; /* first the bucket, and above that the place in it */
#pragma unroll
    for (uint32_t nth = 0; nth < IDS_EACH; nth++) {
        const uint32_t at = nth * TILE_THREADS + threadIdx.x, position = blockIdx.x * IDS + at;
        const bool exists = position < job.id_count;
        const uint32_t bucket =
            random_below32((exists ? job.ids[position] : 0) * (uint32_t)(GOLDEN_STEP >> 32), IDS);
        places[nth] = !exists || (job.is_stored && job.is_stored[position]) ? LEFT_OUT : bucket;
        own->buckets[at] = 0;
    }
    if (threadIdx.x == 0) {
        own->count = 0;
    }
    __syncthreads();
#pragma unroll
    for (uint32_t nth = 0; nth < IDS_EACH; nth++) {
        if (places[nth] != LEFT_OUT) {
            places[nth] += atomicAdd(&own->buckets[places[nth]], 1) * IDS;
        }
    }
    __syncthreads();
    place_buckets(own);
    __syncthreads();
#pragma unroll
    for (uint32_t nth = 0; nth < IDS_EACH; nth++) {
        if (places[nth] != LEFT_OUT) {
            places[nth] = own->buckets[places[nth] % IDS] + places[nth] / IDS;
        }
    }
    __syncthreads();
#pragma unroll
    for (uint32_t nth = 0; nth < IDS_EACH; nth++) {
        const uint32_t at = nth * TILE_THREADS + threadIdx.x;
        if (places[nth] != LEFT_OUT) {
            own->ids[places[nth]] = __ldg(&job.ids[blockIdx.x * IDS + at]);
            own->bags[places[nth]] = (uint8_t)(at / BAG_ROWS);
        }
    }
    __syncthreads();
}

static __device__ __forceinline__ void add(float *sum, float term) { *sum += term; }
static __device__ __forceinline__ void add(float4 *sum, float4 term) {
    *sum = {sum->x + term.x, sum->y + term.y, sum->z + term.z, sum->w + term.w};
}

/* Atomics on several floats at once came with compute capability 9.0 and CUDA 12.1. */
template <class Piece> static __device__ __forceinline__ void add_atomically(Piece *to, Piece sum) {
#if __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12010
    atomicAdd(to, sum);
#else
    for (uint32_t word = 0; word < WORDS<Piece>; word++) {
        atomicAdd((float *)to + word, ((const float *)&sum)[word]);
    }
#endif
}

/* The grid's y picks `lanes` pieces of each row, so that L1 holds that much of the tile's bags.
 * Each group of so many lanes walks a stretch of the tile, and adds to the table where a run ends.
 */
template <class Piece, uint32_t IDS>
__global__ __launch_bounds__(TILE_THREADS, 1) void backward_add_repeats(gather_job job,
                                                                        uint32_t lanes) {
    extern __shared__ uint32_t shared[];
    tile<IDS> &own = *(tile<IDS> *)shared;
    group_ids(job, &own);
    const uint32_t pieces = job.row_words / WORDS<Piece>;
    const uint32_t column = blockIdx.y * lanes + threadIdx.x % lanes;
    /* An odd length starts the groups of a warp in different banks. */
    const uint32_t length = (own.count / (TILE_THREADS / lanes) + 1) | 1;
    const uint32_t first = threadIdx.x / lanes * length;
    const uint32_t end = column < pieces ? min(first + length, own.count) : 0;
    const Piece *const from =
        (const Piece *)job.batch + (uint64_t)blockIdx.x * (IDS / BAG_ROWS) * pieces + column;
    Piece sum = {};
#pragma unroll 8
    for (uint32_t at = first; at < end; at++) {
        add(&sum, __ldg(from + own.bags[at] * pieces));
        if (at + 1 == end || own.ids[at + 1] != own.ids[at]) {
            add_atomically((Piece *)job.table + (uint64_t)own.ids[at] * pieces + column, sum);
            sum = {};
        }
    }
}

template <class Piece, uint32_t IDS> static void launch_with(const gather_job &job) {
    const uint32_t slice_bytes = 512, pieces = job.row_words / WORDS<Piece>;
    if (job.is_stored) {
        const uint32_t ids_each =
            (uint32_t)clamped(CLAIMED_WORDS / job.row_words, 1, CLAIM_THREADS);
        backward_store_first<Piece>
            <<<(uint32_t)divide_up(job.id_count, ids_each), CLAIM_THREADS>>>(job, ids_each);
    }
    const uint32_t lanes = (uint32_t)smaller(pieces, slice_bytes / sizeof(Piece));
    const dim3 grid((uint32_t)divide_up(job.id_count, IDS), (uint32_t)divide_up(pieces, lanes));
    const auto kernel = backward_add_repeats<Piece, IDS>;
    gpu_prefer_shared((const void *)kernel, sizeof(tile<IDS>));
    gpu_prefer_l1_beside((const void *)kernel, 1, sizeof(tile<IDS>));
    kernel<<<grid, TILE_THREADS, sizeof(tile<IDS>)>>>(job, lanes);
}

void launch_backward(gather_job job) {
    if (job.row_words % 4) {
        launch_with<float, MOST_TILE_IDS / 2>(job);
    } else if (job.shared_bytes < sizeof(tile<MOST_TILE_IDS>)) {
        launch_with<float4, MOST_TILE_IDS / 2>(job);
    } else {
        launch_with<float4, MOST_TILE_IDS>(job);
    }
}
