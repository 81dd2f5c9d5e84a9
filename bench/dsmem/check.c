/* What one thread must have added up, by the CPU's reckoning. */
#include "step.h"

static uint32_t loads_sum(const struct job *job, uint32_t thread, uint32_t rank) {
    const uint32_t next_share = next_rank(rank, job->blocks) * SHARE_WORDS;
    uint32_t sum = 0, state = first_state(job, thread);
    for (uint32_t step = 0; step < job->walk.steps; step++) {
        for (uint32_t load = 0; load < LOADS_PER_STEP; load++) {
            const uint32_t word =
                job->route == STREAM
                    ? next_share + streamed_word(thread % BLOCK_THREADS, step, load)
                    : next_random_word(&state, table_words(job));
            sum += random_word32(job->walk.seed, word);
        }
    }
    return sum;
}

/* Each lane takes every 32nd vector of its warp's tile. */
static uint32_t tiles_sum(const struct job *job, uint32_t thread, uint32_t rank) {
    const uint32_t cluster = thread / BLOCK_THREADS / job->blocks;
    const uint32_t warp = thread % BLOCK_THREADS / WARP_LANES, lane = thread % WARP_LANES;
    const uint32_t sender_tiles = rank_before(rank, job->blocks) * (SHARE_BYTES / TILE_BYTES);
    uint32_t sum = 0;
    for (uint32_t step = 0; step < job->walk.steps; step++) {
        const uint64_t tile = job->route == PUSH ? sender_tiles + pushed_tile(warp, step)
                                                 : fetched_tile(job, cluster, warp, step);
        for (uint32_t at = lane; at < TILE_VECTORS; at += WARP_LANES) {
            for (uint32_t word = 0; word < VECTOR_WORDS; word++) {
                sum +=
                    random_word32(job->walk.seed, (tile * TILE_VECTORS + at) * VECTOR_WORDS + word);
            }
        }
    }
    return sum;
}

uint32_t thread_sum(const void *context, uint64_t thread) {
    const struct job *job = context;
    const uint32_t rank = (uint32_t)thread / BLOCK_THREADS % job->blocks;
    return (copies_tiles(job->route) ? tiles_sum : loads_sum)(job, (uint32_t)thread, rank);
}
