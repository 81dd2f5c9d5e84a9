/* The kernels that are not timed: they make the data and the ids, and check the result. */
#include "step.h"

#include "kernel.cuh"

enum { BLOCK_THREADS = 256, MOST_BLOCKS = 8192 };

static uint32_t blocks_for(uint64_t count) {
    return (uint32_t)smaller(divide_up(count, BLOCK_THREADS), MOST_BLOCKS);
}

__global__ void make_words(recipe made) {
    for (uint64_t index = grid_thread(); index < made.count; index += grid_threads()) {
        make_word(&made, index);
    }
}

/* One layer of a bitonic sorting network: each id meets the one at `position ^ mask`. */
__global__ void order_pairs(uint32_t *ids, uint32_t count, uint32_t mask) {
    for (uint32_t low = grid_thread(); low < count; low += grid_threads()) {
        const uint32_t high = low ^ mask;
        if (low < high && high < count && ids[low] > ids[high]) {
            const uint32_t id = ids[low];
            ids[low] = ids[high];
            ids[high] = id;
        }
    }
}

__global__ void tally_side(probe checked, side which, tally *total) {
    const uint64_t terms = tally_terms(&checked.job, which);
    tally mine = {};
    for (uint64_t term = grid_thread(); term < terms; term += grid_threads()) {
        tally_add(&checked, which, term, &mine);
    }
    mine = {lanes_total(mine.sum), lanes_total(mine.terms), lanes_total(mine.descents)};
    if (threadIdx.x % WARP_LANES == 0) {
        atomicAdd((unsigned long long *)&total->sum, mine.sum);
        atomicAdd((unsigned long long *)&total->terms, mine.terms);
        atomicAdd((unsigned long long *)&total->descents, mine.descents);
    }
}

void launch_make(recipe made) { make_words<<<blocks_for(made.count), BLOCK_THREADS>>>(made); }

/* Each merge first folds a run onto its mirror image. Every layer then moves the smaller id down,
 * and so the count need not be a power of two. */
void launch_sort(uint32_t *d_ids, uint64_t count) {
    for (uint32_t run = 2; run / 2 < count; run *= 2) {
        order_pairs<<<blocks_for(count), BLOCK_THREADS>>>(d_ids, (uint32_t)count, run - 1);
        for (uint32_t distance = run / 4; distance; distance /= 2) {
            order_pairs<<<blocks_for(count), BLOCK_THREADS>>>(d_ids, (uint32_t)count, distance);
        }
    }
}

void launch_tally(probe checked, side which, tally *d_tally) {
    const uint32_t blocks_to_fill_a_card = 1024; /* more would only queue at the atomics */
    tally_side<<<blocks_to_fill_a_card, BLOCK_THREADS>>>(checked, which, d_tally);
}
