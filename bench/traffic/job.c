/* How a launch's bytes are shared out among its tiles, and the CPU's reckoning of its results. */
#include "step.h"

struct job job_for(struct shape shape, uint64_t read_bytes, uint64_t written_bytes, bool in_place) {
    const uint32_t tile_lines = shape.threads * shape.unroll / LINE_VECTORS,
                   full = tile_lines << FRACTION_BITS;
    struct job job = {{NULL, (uint32_t)(read_bytes / TRAFFIC_LINE_BYTES), 0, full, full},
                      {NULL, (uint32_t)(written_bytes / TRAFFIC_LINE_BYTES), 0, full, full},
                      shape};
    const uint32_t reading = (uint32_t)divide_up(job.in.lines, tile_lines);
    const uint32_t writing = (uint32_t)divide_up(job.out.lines, tile_lines);
    job.out.first_tile = shape.phased ? reading : 0;
    job.tiles = (uint32_t)larger(larger(reading, job.out.first_tile + writing), 1);
    if (!shape.phased && reading != writing) {
        struct side *const lesser = reading < writing ? &job.in : &job.out;
        lesser->tile_lines =
            (uint32_t)divide_up((uint64_t)lesser->lines << FRACTION_BITS, job.tiles);
        lesser->tile_step = in_place ? full : lesser->tile_lines;
    }
    return job;
}

/* The tile that has a side's `index`th vector, and that vector's place in it. */
static uint32_t tile_holding(struct side side, uint64_t index, uint32_t *place) {
    const uint64_t lines = (index / LINE_VECTORS + 1) << FRACTION_BITS;
    const uint32_t tile = side.first_tile + (uint32_t)((lines - 1) / side.tile_lines);
    *place = (uint32_t)(index - (uint64_t)lines_before(side, tile, side.tile_lines) * LINE_VECTORS);
    return tile;
}

static struct vector result_at(struct job job, struct input input, uint32_t tile, uint32_t place) {
    const struct span from = span_of(job.in, tile), to = span_of(job.out, tile);
    if (place >= from.count) {
        return written(made_up(tile, place), 1);
    }
    const uint64_t word = 4 * (input.first + from.first + place);
    const struct vector v = {random_word32(input.seed, word), random_word32(input.seed, word + 1),
                             random_word32(input.seed, word + 2),
                             random_word32(input.seed, word + 3)};
    return written(v, place < to.count ? input.passes + 1 : 1);
}

uint32_t needle_at(struct job job, struct input input, uint64_t index) {
    uint32_t place = 0, sum = 0;
    const uint32_t tile = job.in.lines ? tile_holding(job.in, index, &place) : 0;
    for (uint32_t at = 0, threads = job.shape.threads; at < job.shape.unroll; at++) {
        sum ^= vector_sum(result_at(job, input, tile, at * threads + place % threads));
    }
    return sum;
}

struct vector output_at(struct job job, struct input input, uint64_t index, struct vector **d_at) {
    uint32_t place = 0;
    const uint32_t tile = tile_holding(job.out, index, &place);
    *d_at = job.out.d_start + span_of(job.out, tile).first + place;
    return result_at(job, input, tile, place);
}
