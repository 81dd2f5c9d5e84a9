/* Where each thread of a cluster reads, for the kernels and for the CPU's replay alike. */
#pragma once

#include "chase.h"
#include "gpu.h"
#include "walk.h"

enum route { LATENCY, RANDOM, STREAM, PUSH, MULTICAST, UNICAST, L2_LATENCY, L2_RANDOM };

enum {
    MOST_BLOCKS = 16,
    WORD_BYTES = 4,
    /* Blocks are small, and several share an SM. The SMs that are left over by one layer of
     * clusters then get work too. Larger blocks streamed more slowly on an H100. */
    BLOCK_WARPS = 4,
    BLOCK_THREADS = BLOCK_WARPS * WARP_LANES,
    /* Each block's share of the cluster's table. */
    SHARE_BYTES = 32 * 1024,
    SHARE_WORDS = SHARE_BYTES / WORD_BYTES,
    SHARE_VECTORS = SHARE_BYTES / VECTOR_BYTES,
    LOADS_PER_STEP = 16, /* none of which waits for another */
    /* What one bulk copy brings to a warp. */
    TILE_BYTES = 8 * 1024,
    TILE_VECTORS = TILE_BYTES / VECTOR_BYTES,
};

STEP_FUNCTION bool needs_cluster(enum route route) {
    return route != L2_LATENCY && route != L2_RANDOM;
}

STEP_FUNCTION bool is_random(enum route route) { return route == RANDOM || route == L2_RANDOM; }

STEP_FUNCTION bool copies_tiles(enum route route) {
    return route == PUSH || route == MULTICAST || route == UNICAST;
}

/* What a thread reads in one step. */
STEP_FUNCTION uint32_t step_bytes(enum route route) {
    return copies_tiles(route) ? TILE_BYTES / WARP_LANES : LOADS_PER_STEP * WORD_BYTES;
}

/* A block's shared memory holds its share, if the route has a table, and then a tile for each warp,
 * if the route copies. */
STEP_FUNCTION uint32_t share_bytes(enum route route) {
    return route == MULTICAST || route == UNICAST ? 0 : (uint32_t)SHARE_BYTES;
}

/* The table in the cluster and the buffer in L2 hold the same words: random_word32(seed, index). A
 * walk's chains are the threads of the grid. */
struct job {
    enum route route;
    uint32_t blocks; /* in a cluster */
    struct walk walk;
    const void *d_buffer;
    uint32_t buffer_bytes; /* a power of two */
};

STEP_FUNCTION uint32_t next_rank(uint32_t rank, uint32_t blocks) { return (rank + 1) % blocks; }

STEP_FUNCTION uint32_t rank_before(uint32_t rank, uint32_t blocks) {
    return (rank + blocks - 1) % blocks;
}

/* random: one multiply and add a load, so that arithmetic is not the limit (Numerical Recipes'
 * constants). random_below32 uses the high bits, which are the good ones. */
STEP_FUNCTION uint32_t next_random_word(uint32_t *state, uint32_t words) {
    *state = *state * 1664525U + 1013904223U;
    return random_below32(*state, words);
}

STEP_FUNCTION uint32_t first_state(const struct job *job, uint32_t thread) {
    return (uint32_t)walk_key(&job->walk, thread);
}

STEP_FUNCTION uint32_t table_words(const struct job *job) {
    return job->route == L2_RANDOM ? job->buffer_bytes / WORD_BYTES : job->blocks * SHARE_WORDS;
}

/* stream: the block goes round and round its neighbour's share. */
STEP_FUNCTION uint32_t streamed_word(uint32_t thread_in_block, uint32_t step, uint32_t load) {
    const uint32_t first = step * LOADS_PER_STEP * BLOCK_THREADS % SHARE_WORDS;
    return first + load * BLOCK_THREADS + thread_in_block;
}

/* push: the tile of its share that a warp sends. */
STEP_FUNCTION uint32_t pushed_tile(uint32_t warp, uint32_t step) {
    return (warp + step) % (SHARE_BYTES / TILE_BYTES);
}

/* multicast and unicast: the tile of the buffer that this warp of each block of a cluster gets. */
STEP_FUNCTION uint32_t fetched_tile(const struct job *job, uint32_t cluster, uint32_t warp,
                                    uint32_t step) {
    /* Odd, so that a warp comes to every tile. */
    const uint32_t stride = (job->walk.chains / WARP_LANES / job->blocks) | 1;
    return (cluster * BLOCK_WARPS + warp + step * stride) & (job->buffer_bytes / TILE_BYTES - 1);
}

/* latency: the chain lies in all the blocks but the one that follows it, if there are others. */
STEP_FUNCTION uint32_t chain_blocks(uint32_t blocks) { return blocks > 1 ? blocks - 1 : 1; }

/* check.c: a chain_replay, for a struct job. */
uint32_t thread_sum(const void *context, uint64_t thread);

/* kernels.cu: the two latencies take a struct chase, and the others a struct job. */
GPU_FUNCTION const void *route_kernel(enum route route);
