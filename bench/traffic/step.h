/* Which vectors each thread of a launch reads and writes, and what it makes of them. */
#pragma once

#include "random.h"

enum { LINE_VECTORS = 8, TRAFFIC_LINE_BYTES = 128 };
enum { MOST_TILE_BYTES = 1024 * 10 * VECTOR_BYTES };
struct __attribute__((aligned(VECTOR_BYTES))) vector {
    uint32_t x, y, z, w;
};

/* The work is cut into tiles. A block takes one, and each of its threads up to `unroll` vectors of
 * the tile's input, and as many of its output. */
enum order {
    SPREAD, /* every tile has its share of both, so that the paths to and from L2 work at once */
    FRONT,  /* the first tiles have all of the lesser side, so that the last wait for no read */
    PHASED, /* all reads come first, so that DRAM seldom turns around */
};
struct shape {
    uint32_t threads, unroll;
    enum order order;
    uint32_t even_over; /* if not 0, tiles shrink until each of so many SMs has as many */
};
/* Only the largest blocks loop over tiles, one on each SM. In the smallest, every thread has a load
 * for its stores to wait for, even where few bytes are read. */
enum { LOOPING_THREADS = 1024, FEWEST_THREADS = 64 };
#define EACH_PLAIN(X) X(128, 2) X(128, 4) X(256, 1) X(256, 2) X(256, 4)
#define EACH_SHAPE(X) EACH_PLAIN(X) X(64, 8) X(64, 16) X(64, 32) X(1024, 2) X(1024, 4) X(1024, 10)

/* The input or the output. Tiles get whole lines of it, so that no two write to one sector. */
struct side {
    struct vector *d_start;
    uint32_t lines;
    /* A tile's lines, and how far it starts from the last. In place, that is the same on both
     * sides. */
    uint16_t tile_lines, tile_step;
};

/* One launch. Each thread XORs its vectors, and the one whose sum is `needle` says so. That
 * proves the reads at the price of one store, as no thread knows beforehand that it is not meant.
 * What every thread needs comes first, in one line of the constant cache. */
struct job {
    struct side in, out;
    uint32_t first_writing_tile, needle, *d_found;
    uint32_t tiles;
    struct shape shape;
};

/* Whether a side has a vector at this place of its `nth` tile. Each instruction before the first
 * load adds to the time, so it keeps to 32 bits: before a side's first tile, `nth` wraps around. */
STEP_FUNCTION bool has_place(struct side side, uint32_t nth, uint32_t place) {
    return place / LINE_VECTORS < side.tile_lines &&
           nth * side.tile_lines + place / LINE_VECTORS < side.lines;
}

STEP_FUNCTION uint64_t first_vector(struct side side, uint32_t nth) {
    return (uint64_t)(nth * side.tile_step) * LINE_VECTORS;
}

STEP_FUNCTION uint32_t vector_sum(struct vector v) { return v.x ^ v.y ^ v.z ^ v.w; }

/* Stands in where a thread has nothing to read. Its bits are mixed, so that nothing can compress
 * it. */
STEP_FUNCTION struct vector made_up(uint32_t tile, uint32_t place) {
    const uint32_t bits = tile * 0x2545f491 + place * 0x9e3779b9;
    const struct vector v = {bits, bits * 0x85ebca6b, bits * 0xc2b2ae35, bits * 0x27d4eb2f};
    return v;
}

/* A store waits for its load, as in a kernel whose output depends on its input. With fewer words
 * changed, ptxas moves them to other registers, and so waits for one load before it starts the
 * next. */
STEP_FUNCTION struct vector written(struct vector v, uint32_t times) {
    const struct vector changed = {v.x + times, v.y + times, v.z + times, v.w + times};
    return changed;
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

/* kernels.cu: each tile has a block, or so many take the tiles in turn. */
GPU_FUNCTION void traffic_launch(struct job job, uint32_t most_blocks, void *stream);
