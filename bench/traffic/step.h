/* Which vectors each thread of a launch reads and writes, and what it makes of them. */
#pragma once

#include "random.h"

enum { VECTOR_BYTES = 16, SECTOR_BYTES = 32, LINE_VECTORS = 8, FRACTION_BITS = 16 };
enum { MOST_THREADS = 1024, MOST_UNROLL = 8, MOST_TILE_BYTES = 1024 * MOST_UNROLL * VECTOR_BYTES };
struct __attribute__((aligned(VECTOR_BYTES))) vector {
    uint32_t x, y, z, w;
};

/* The work is cut into tiles. A block takes one, and each of its threads up to `unroll` vectors of
 * the tile's input, and as many of its output. Every tile has its share of both, so that the paths
 * to and from L2 work at once. If `phased`, all reads come first, so DRAM seldom turns around. */
struct shape {
    uint32_t threads, unroll;
    bool phased;
};

/* The input or the output. Tiles get whole lines of it, so that no two write to one sector. */
struct side {
    struct vector *d_start;
    uint64_t vectors;
    uint32_t first_tile, lines_per_tile; /* the second has FRACTION_BITS */
    uint32_t tile_step; /* in place, a tile's input and output both start at a multiple of this */
};

/* One launch. Each thread adds up what it reads, and the one whose sum is `needle` says so. That
 * proves the reads at the price of one store, as no thread knows beforehand that it is not meant.
 */
struct job {
    struct side in, out;
    struct shape shape;
    uint32_t tiles, needle, *d_found;
};

struct span {
    uint64_t first;
    uint32_t count;
};

STEP_FUNCTION uint64_t vectors_before(struct side side, uint32_t tile) {
    return ((uint64_t)(tile - side.first_tile) * side.lines_per_tile >> FRACTION_BITS) *
           LINE_VECTORS;
}

STEP_FUNCTION struct span span_of(struct side side, uint32_t tile) {
    const uint64_t first = vectors_before(side, tile);
    const uint64_t end = smaller(vectors_before(side, tile + 1), side.vectors);
    const struct span span = {side.tile_step ? (uint64_t)tile * side.tile_step : first,
                              first < end ? (uint32_t)(end - first) : 0};
    return span;
}

STEP_FUNCTION uint32_t vector_sum(struct vector v) { return v.x + v.y + v.z + v.w; }

/* Stands in where a thread has nothing to read. It is random, so that nothing can compress it. */
STEP_FUNCTION struct vector made_up(uint32_t place) {
    const uint32_t bits = (place ^ place >> 7) * 0x9e3779b9;
    const struct vector v = {bits, bits * 0x85ebca6b, bits * 0xc2b2ae35, bits * 0x27d4eb2f};
    return v;
}

/* A store waits for its load, as in a kernel whose output depends on its input. */
STEP_FUNCTION struct vector written(struct vector read, uint32_t times) {
    read.x += times;
    return read;
}

/* job.c. The job has no addresses and no needle yet. */
struct job job_for(struct shape shape, uint64_t read_bytes, uint64_t written_bytes, bool in_place);

/* What the CPU knows of a launch's input: the random words of `seed` from vector `first` on, after
 * so many launches have worked on them in place. */
struct input {
    uint32_t seed, passes;
    uint64_t first;
};
/* The sum of the thread that reads the `index`th vector, or of the first thread if none does. */
uint32_t needle_at(struct job job, struct input input, uint64_t index);
/* The `index`th vector that is written, and where. */
struct vector output_at(struct job job, struct input input, uint64_t index, struct vector **d_at);

/* kernels.cu: `sms` blocks take the tiles in turn; with 0, each tile has a block of its own. */
GPU_FUNCTION void traffic_launch(struct job job, uint32_t sms, void *stream);
