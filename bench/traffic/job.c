/* How a launch's bytes are shared out among its tiles, and the CPU's reckoning of its results. */
#include "step.h"

struct job job_for(struct shape shape, uint64_t read_bytes, uint64_t written_bytes, bool in_place) {
    const uint32_t tile_vectors = shape.threads * shape.unroll, step = in_place ? tile_vectors : 0;
    const uint32_t full = tile_vectors / LINE_VECTORS << FRACTION_BITS;
    struct job job = {{NULL, read_bytes / VECTOR_BYTES, 0, full, step},
                      {NULL, written_bytes / VECTOR_BYTES, 0, full, step},
                      shape};
    const uint32_t reading = (uint32_t)divide_up(job.in.vectors, tile_vectors);
    const uint32_t writing = (uint32_t)divide_up(job.out.vectors, tile_vectors);
    job.out.first_tile = shape.phased ? reading : 0;
    job.tiles = (uint32_t)larger(larger(reading, job.out.first_tile + writing), 1);
    if (!shape.phased && reading != writing) {
        struct side *const lesser = reading < writing ? &job.in : &job.out;
        lesser->lines_per_tile = (uint32_t)divide_up(
            divide_up(lesser->vectors, LINE_VECTORS) << FRACTION_BITS, job.tiles);
    }
    return job;
}

/* The inverse of vectors_before. */
static uint32_t tile_holding(struct side side, uint64_t index) {
    const uint64_t lines = (index / LINE_VECTORS + 1) << FRACTION_BITS;
    return side.first_tile + (uint32_t)((lines - 1) / side.lines_per_tile);
}

static struct vector held_at(struct job job, struct input input, uint32_t tile, uint32_t place) {
    const struct span from = span_of(job.in, tile), to = span_of(job.out, tile);
    if (place >= from.count) {
        return made_up((uint32_t)to.first + place + tile);
    }
    const uint64_t word = 4 * (input.first + from.first + place);
    const struct vector v = {random_word32(input.seed, word), random_word32(input.seed, word + 1),
                             random_word32(input.seed, word + 2),
                             random_word32(input.seed, word + 3)};
    return written(v, place < to.count ? input.passes : 0);
}

uint32_t needle_at(struct job job, struct input input, uint64_t index) {
    const uint32_t tile = job.in.vectors ? tile_holding(job.in, index) : 0;
    const uint32_t place = job.in.vectors ? (uint32_t)(index - vectors_before(job.in, tile)) : 0;
    uint32_t sum = 0;
    for (uint32_t at = 0, threads = job.shape.threads; at < job.shape.unroll; at++) {
        sum += vector_sum(held_at(job, input, tile, at * threads + place % threads));
    }
    return sum;
}

struct vector output_at(struct job job, struct input input, uint64_t index, struct vector **d_at) {
    const uint32_t tile = tile_holding(job.out, index);
    const uint32_t place = (uint32_t)(index - vectors_before(job.out, tile));
    *d_at = job.out.d_start + span_of(job.out, tile).first + place;
    return written(held_at(job, input, tile, place), 1);
}
