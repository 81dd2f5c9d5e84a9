#include "step.h"

#include "kernel.cuh"

/* Column c of lane l's line. The spare slot puts the four columns of a line in different banks. */
using exchange = quad[COLUMNS][WARP_LANES + 1];
extern __shared__ exchange exchanges[];

/* Four neighbours fetch their four lines together, a column each, so that a line is one request.
 * Shared memory then hands each its own. Mixing stays within a thread: split over the four lanes,
 * it would spend longer on shuffles than on arithmetic. */
static __device__ item fetch_together(const recipe &how, uint32_t line) {
    exchange &slots = exchanges[threadIdx.x / WARP_LANES];
    const uint32_t lane = threadIdx.x % WARP_LANES, column = lane % COLUMNS;
    /* Shifted by the column, so that an address is one multiply-add. */
    const item *lines = (const item *)&how.cache->columns[column];
    uint4 loaded[COLUMNS];
    UNROLL
    for (uint32_t owner = 0; owner < COLUMNS; owner++) {
        loaded[owner] = __ldg((const uint4 *)&lines[__shfl_sync(WHOLE_WARP, line, owner, COLUMNS)]);
    }
    UNROLL
    for (uint32_t owner = 0; owner < COLUMNS; owner++) {
        (uint4 &)slots[column][lane - column + owner] = loaded[owner];
    }
    __syncwarp();
    const item mine = {{slots[0][lane], slots[1][lane], slots[2][lane], slots[3][lane]}};
    __syncwarp();
    return mine;
}

static __device__ item derive_together(const recipe &how, uint64_t index) {
    item state = first_state(index);
    mix(&how, &state);
    KEEP_ROLLED
    for (uint32_t read = 0; read < how.depth; read++) {
        const item line = fetch_together(how, chosen_line(&how, state.columns[0].a));
        absorb(&state, &line);
        mix(&how, &state);
    }
    return state;
}

/* In `naive`, a thread makes four loads for its line, and each is a request of its own. */
template <variant_index WAY> __device__ uint32_t word_at(const recompute_job &job, uint64_t index) {
    if constexpr (WAY == STORED) {
        return ((const uint32_t *)job.dataset)[index];
    } else {
        const item derived = WAY == NAIVE ? derive_item(&job.recipe, index / ITEM_WORDS)
                                          : derive_together(job.recipe, index / ITEM_WORDS);
        return item_word(&derived, index % ITEM_WORDS);
    }
}

/* Lanes fetch for each other, so those past the end stay, and repeat the last one's work. */
static __device__ uint64_t own_task(uint64_t tasks) { return smaller(grid_thread(), tasks - 1); }

/* The consumer is the same, wherever its words come from. */
template <variant_index WAY> __device__ void consume(const recompute_job &job) {
    const uint32_t chain = own_task(job.walk.chains);
    uint64_t key = walk_key(&job.walk, chain);
    uint32_t data = 0, sum = 0;
    for (uint32_t step = 0; step < job.walk.steps; step++, key += GOLDEN_STEP) {
        data = word_at<WAY>(job, wanted_word(&job, key, data));
        sum += data;
    }
    if (chain == grid_thread()) {
        job.walk.sums[chain] = sum;
    }
}

#define JOB const __grid_constant__ recompute_job job
#define KERNEL                                                                                     \
    __global__ __launch_bounds__(WALK_BLOCK_THREADS,                                               \
                                 RESIDENT_THREADS / PLACES_PER_CHAIN / WALK_BLOCK_THREADS) void

KERNEL consume_stored(JOB) { consume<STORED>(job); }
KERNEL consume_naive(JOB) { consume<NAIVE>(job); }
KERNEL consume_recomputed(JOB) { consume<RECOMPUTE>(job); }

/* Lanes fall out of step here: each counts its own steps, and the warp ends with its last. */
KERNEL consume_partial(const __grid_constant__ consumer_job partial) {
    const recompute_job &job = partial.whole;
    const uint32_t chain = own_task(job.walk.chains);
    uint64_t key = walk_key(&job.walk, chain), index = wanted_word(&job, key, 0);
    uint32_t steps_left = job.walk.steps, sum = 0;
    const auto take = [&](uint32_t data) {
        sum += data;
        steps_left--;
        key += GOLDEN_STEP;
        index = wanted_word(&job, key, data);
    };
    while (__any_sync(WHOLE_WARP, steps_left > 0)) {
#pragma unroll 1
        for (uint32_t run = 0;
             run < partial.longest_run && steps_left > 0 && index < partial.stored_words; run++) {
            take(word_at<STORED>(job, index));
        }
        const bool waits = steps_left > 0 && index >= partial.stored_words;
        if (__any_sync(WHOLE_WARP, waits)) {
            /* The other lanes only help to fetch. They derive item 0, whose lines stay in L1. */
            const uint32_t data = word_at<RECOMPUTE>(job, waits ? index : 0);
            if (waits) {
                take(data);
            }
        }
    }
    if (chain == grid_thread()) {
        job.walk.sums[chain] = sum;
    }
}

KERNEL store_items(JOB, uint64_t first, uint64_t count) {
    const item derived = derive_together(job.recipe, first + own_task(count));
    if (grid_thread() < count) {
        job.dataset[first + grid_thread()] = derived;
    }
}

static uint32_t exchange_bytes(uint32_t block) { return block / WARP_LANES * sizeof(exchange); }

void launch_store_items(recompute_job job, uint64_t first, uint64_t count) {
    const uint32_t block = WALK_BLOCK_THREADS, blocks = (uint32_t)divide_up(count, block);
    store_items<<<blocks, block, exchange_bytes(block)>>>(job, first, count);
}

launch consumer_for(const consumer_job *job) {
    const void *kernel = pick_kernel(job->variant, consume_stored, consume_recomputed,
                                     consume_naive, consume_recomputed, consume_partial);
    const uint32_t chains = job->whole.walk.chains, block = walk_block_threads(chains, job->device);
    const bool exchanges_lines = job->variant != STORED && job->variant != NAIVE;
    return {kernel, (uint32_t)divide_up(chains, block), block,
            exchanges_lines ? exchange_bytes(block) : 0, 0};
}
