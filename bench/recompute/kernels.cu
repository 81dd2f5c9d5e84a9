#include "kernels.h"

#include "kernel.cuh"

/* Four lanes derive an item together, a column each. A cache line is then one request, 16 bytes a
 * lane, that lands in the very registers where it is needed; only the diagonals cross lanes. */
struct four_lanes {
    static constexpr uint32_t lanes = COLUMNS;
    const recompute_job &job;
    const uint32_t lane = threadIdx.x % COLUMNS;
    const quad keys = job.recipe.keys.columns[lane];

    static __device__ uint32_t from_lane(uint32_t word, uint32_t lane) {
        return __shfl_sync(~0U, word, lane, COLUMNS);
    }

    __device__ quad mixed(quad q) const {
        uint32_t left = job.recipe.rounds;
#pragma unroll 1
        do {
            q = quarter_round(keyed_multiply(q, keys));
            q = quarter_round({q.a, from_lane(q.b, lane + 1), from_lane(q.c, lane + 2),
                               from_lane(q.d, lane + 3)});
            q = {q.a, from_lane(q.b, lane + 3), from_lane(q.c, lane + 2), from_lane(q.d, lane + 1)};
        } while (--left);
        return q;
    }

    __device__ quad column_of(uint64_t index) const {
        /* Shifted by the lane, so that an address is one multiply-add. */
        const item *lines = (const item *)&job.recipe.cache->columns[lane];
        quad q = mixed(first_column(index));
#pragma unroll 1
        for (uint32_t read = 0; read < job.recipe.depth; read++) {
            const uint32_t line = chosen_line(&job.recipe, from_lane(q.a, 0));
            q = mixed(xored(q, lines[line].columns[0]));
        }
        return q;
    }

    __device__ uint32_t word(uint64_t index) const {
        return from_lane(quad_word(column_of(index / ITEM_WORDS), index), index / COLUMN_WORDS);
    }
};

/* The obvious code: a thread makes four loads for each line. */
struct one_thread {
    static constexpr uint32_t lanes = 1;
    const recompute_job &job;

    __device__ uint32_t word(uint64_t index) const {
        const item derived = derive_item(&job.recipe, index / ITEM_WORDS);
        return item_word(&derived, index % ITEM_WORDS);
    }
};

struct from_dataset {
    static constexpr uint32_t lanes = 1;
    const recompute_job &job;

    __device__ uint32_t word(uint64_t index) const {
        return ((const uint32_t *)job.dataset)[index];
    }
};

/* The consumer is the same, wherever its words come from. */
template <class Source> __device__ void consume(const recompute_job &job) {
    const uint32_t chain = grid_thread() / Source::lanes;
    if (chain >= job.walk.chains) {
        return;
    }
    const Source source = {job};
    uint64_t key = walk_key(&job.walk, chain);
    uint32_t data = 0, sum = 0;
    for (uint32_t step = 0; step < job.walk.steps; step++, key += GOLDEN_STEP) {
        data = source.word(wanted_word(&job, key, data));
        sum += data;
    }
    if (threadIdx.x % Source::lanes == 0) {
        job.walk.sums[chain] = sum;
    }
}

#define JOB const __grid_constant__ recompute_job job

__global__ void consume_stored(JOB) { consume<from_dataset>(job); }

__global__ void consume_naive(JOB) { consume<one_thread>(job); }

__global__ __launch_bounds__(WALK_BLOCK_THREADS,
                             RESIDENT_THREADS / WALK_BLOCK_THREADS) void consume_recomputed(JOB) {
    consume<four_lanes>(job);
}

__global__ void store_items(JOB, uint64_t first, uint64_t count) {
    const uint64_t index = first + grid_thread() / COLUMNS;
    if (index < first + count) {
        const four_lanes source = {job};
        job.dataset[index].columns[source.lane] = source.column_of(index);
    }
}

static void (*const consumers[])(recompute_job) = {consume_stored, consume_recomputed,
                                                   consume_naive};

void launch_store_items(recompute_job job, uint64_t first, uint64_t count) {
    const uint32_t blocks = (uint32_t)divide_up(count * COLUMNS, WALK_BLOCK_THREADS);
    store_items<<<blocks, WALK_BLOCK_THREADS>>>(job, first, count);
}

void launch_consume(recompute_job job, enum way way, const device *device) {
    const uint64_t threads = (uint64_t)job.walk.chains * (way == BY_FOUR_LANES ? COLUMNS : 1);
    const uint32_t block = walk_block_threads(threads, device);
    consumers[way]<<<(uint32_t)divide_up(threads, block), block>>>(job);
}

const void *consume_kernel(enum way way) { return (const void *)consumers[way]; }
