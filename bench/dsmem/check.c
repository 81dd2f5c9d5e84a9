/* What one thread must have added up, by the CPU's reckoning. */
#include "step.h"

struct place {
    uint32_t cluster, rank, thread;
};

static uint32_t random_sum(const struct job *job, uint32_t thread) {
    uint32_t sum = 0, state = first_state(job, thread);
    for (uint32_t load = 0; load < job->walk.steps * LOADS_PER_STEP; load++) {
        sum += random_word32(job->walk.seed, next_random_word(&state, table_words(job)));
    }
    return sum;
}

static uint32_t streamed_sum(const struct job *job, struct place place) {
    const uint32_t first = next_rank(place.rank, job->blocks) * SHARE_WORDS;
    uint32_t sum = 0;
    for (uint32_t load = 0; load < job->walk.steps * LOADS_PER_STEP; load++) {
        const uint32_t word =
            streamed_word(place.thread, load / LOADS_PER_STEP, load % LOADS_PER_STEP);
        sum += random_word32(job->walk.seed, first + word);
    }
    return sum;
}

/* Each lane takes every 32nd vector of its warp's tile. */
static uint32_t tiles_sum(const struct job *job, struct place place) {
    const uint32_t warp = place.thread / WARP_LANES, lane = place.thread % WARP_LANES;
    const uint32_t sender_tiles = rank_before(place.rank, job->blocks) * (SHARE_BYTES / TILE_BYTES);
    uint32_t sum = 0;
    for (uint32_t step = 0; step < job->walk.steps; step++) {
        const uint64_t tile = job->route == PUSH ? sender_tiles + pushed_tile(warp, step)
                                                 : fetched_tile(job, place.cluster, warp, step);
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
    const uint32_t block = (uint32_t)thread / BLOCK_THREADS;
    const struct place place = {block / job->blocks, block % job->blocks,
                                (uint32_t)thread % BLOCK_THREADS};
    if (copies_tiles(job->route)) {
        return tiles_sum(job, place);
    }
    return job->route == STREAM ? streamed_sum(job, place) : random_sum(job, (uint32_t)thread);
}
