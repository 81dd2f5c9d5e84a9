/* The shape of a stream, the place of each of its loads, and the sum that it must give. */
#pragma once

#include "chase.h"
#include "gpu.h"

enum method { LOAD, CP_ASYNC, BULK, TENSOR, LOAD_LATENCY, BULK_LATENCY };

enum {
    ROW_BYTES = WARP_LANES * VECTOR_BYTES,  /* what a warp takes at once; a row of the tensor */
    MOST_THREADS = 1024,                    /* of the one block on each SM */
    MOST_THREAD_STAGES = 8,                 /* loads in flight for a thread: 32 registers */
    MOST_TILES = MOST_THREADS / WARP_LANES, /* in flight; each has a warp */
    MOST_TILE_BYTES = 32 * 1024,
};

STEP_FUNCTION bool is_latency(enum method method) { return method >= LOAD_LATENCY; }
STEP_FUNCTION bool moves_tiles(enum method method) { return method == BULK || method == TENSOR; }

/* How one SM keeps its bytes in flight. A stage is one vector for each thread or, for bulk and
 * tensor copies, one tile, which has a warp to itself. */
struct shape {
    uint32_t threads, stages;
    uint32_t stage_bytes;
};

/* The largest that has at most `in_flight_bytes`, or else the smallest. Threads come before stages:
 * a warp's loads tend to be waited for together, while warps run apart. */
static inline struct shape shape_of(enum method method, uint64_t in_flight_bytes,
                                    uint32_t tile_bytes) {
    if (moves_tiles(method)) {
        const uint32_t tiles = (uint32_t)larger(in_flight_bytes / tile_bytes, 1);
        return (struct shape){tiles * WARP_LANES, tiles, tile_bytes};
    }
    uint32_t stages = 1;
    while (in_flight_bytes / stages / ROW_BYTES * WARP_LANES > MOST_THREADS) {
        stages *= 2;
    }
    const uint32_t warps = (uint32_t)larger(in_flight_bytes / stages / ROW_BYTES, 1);
    return (struct shape){warps * WARP_LANES, stages, warps * ROW_BYTES};
}

/* The next copy is issued before the last is read, so it needs room of its own. */
static inline uint64_t shared_bytes_of(enum method method, struct shape shape) {
    const uint64_t slots = moves_tiles(method) ? 2 * shape.stages : shape.stages + 1;
    return method == LOAD ? 0 : slots * shape.stage_bytes;
}

/* The buffer is a ring of pieces: vectors for threads, or tiles for warps. In each step, all the
 * readers on the GPU take neighbouring pieces. The ring is a whole number of steps, so a piece
 * always has the same reader. Two SMs that asked for one line at once would share the answer, and
 * seem faster than the memory is. */
struct stream {
    uint32_t piece_vectors;
    uint32_t pieces, readers;
    uint32_t first; /* the piece of reader 0 in step 0 */
    uint32_t steps;
};

/* Gives the reader's piece, and moves `piece` on to that of its next step. */
STEP_FUNCTION uint32_t take_piece(struct stream stream, uint32_t *piece) {
    const uint32_t taken = *piece, next = taken + stream.readers;
    *piece = next >= stream.pieces ? next - stream.pieces : next;
    return taken;
}

/* Each word is the difference of two random numbers. So the data is random, and yet the CPU knows
 * the sum of any stretch of it from the two ends. */
STEP_FUNCTION uint32_t sum_before(uint32_t seed, uint64_t word) {
    return (uint32_t)(random_word(seed, word) - random_word(seed, 0));
}

STEP_FUNCTION uint32_t data_word(uint32_t seed, uint64_t word) {
    return sum_before(seed, word + 1) - sum_before(seed, word);
}

#if !defined(__CUDACC__)
/* How much one launch reads, and what it must add up to. */

/* A launch lasts a millisecond or more on any card: it waits for this many trips to memory, or
 * else moves this much for each SM. */
enum { ROUND_TRIPS = 2560, BRIEF_ROUND_TRIPS = 5 };
#define BYTES_PER_PROCESSOR (40 * MIB)

/* `bytes` must hold what all the blocks have in flight. `brief` asks for just enough steps to use
 * every slot again. */
static inline struct stream stream_for(enum method method, struct shape shape, uint32_t blocks,
                                       uint64_t bytes, bool brief) {
    const uint64_t in_flight_bytes = (uint64_t)shape.stages * shape.stage_bytes;
    const uint32_t trips =
        brief ? BRIEF_ROUND_TRIPS
              : (uint32_t)smaller(ROUND_TRIPS, BYTES_PER_PROCESSOR / in_flight_bytes);
    const bool by_warps = moves_tiles(method);
    const uint32_t piece_bytes = by_warps ? shape.stage_bytes : VECTOR_BYTES;
    return (struct stream){
        .piece_vectors = piece_bytes / VECTOR_BYTES,
        .pieces = (uint32_t)(round_down(bytes, blocks * in_flight_bytes) / piece_bytes),
        .readers = blocks * (by_warps ? shape.stages : shape.threads),
        .steps = by_warps ? trips : trips * shape.stages,
    };
}

static inline uint64_t pieces_read(struct stream stream) {
    return (uint64_t)stream.steps * stream.readers;
}

static inline uint64_t stream_bytes(struct stream stream) {
    return pieces_read(stream) * stream.piece_vectors * VECTOR_BYTES;
}

/* The same stream, starting where this one ends. */
static inline struct stream stream_after(struct stream stream) {
    stream.first = (uint32_t)((stream.first + pieces_read(stream)) % stream.pieces);
    return stream;
}

/* From the start of the ring, for as many laps as it takes. */
static inline uint32_t sum_of_pieces(struct stream stream, uint32_t seed, uint64_t count) {
    const uint64_t piece_words = (uint64_t)stream.piece_vectors * VECTOR_WORDS;
    const uint32_t laps = (uint32_t)(count / stream.pieces);
    return laps * sum_before(seed, stream.pieces * piece_words) +
           sum_before(seed, count % stream.pieces * piece_words);
}

static inline uint32_t stream_sum(struct stream stream, uint32_t seed) {
    return sum_of_pieces(stream, seed, stream.first + pieces_read(stream)) -
           sum_of_pieces(stream, seed, stream.first);
}
#endif

/* kernels.cu */

enum { MOST_PROCESSORS = 1024 };

struct tally {
    uint32_t sum;                    /* of all the words that were read */
    uint8_t ran_on[MOST_PROCESSORS]; /* 1 at the number of each SM that had a block */
};

struct job {
    enum method method;
    struct shape shape;
    struct stream stream;
    uint32_t blocks;
    const void *d_data;
    struct tally *d_tally;
};

GPU_FUNCTION void launch_fill(void *d_data, uint64_t bytes, uint32_t seed);
/* A stream's kernel takes a job, and then a tensor_map that only TENSOR reads. */
GPU_FUNCTION const void *method_kernel(enum method method, uint32_t stages);
