/* How a launch's bytes are shared out among its tiles, and the CPU's reckoning of its results. */
#include "step.h"

struct job job_for(struct shape shape, uint64_t read_bytes, uint64_t written_bytes, bool in_place) {
    const uint64_t lines = larger(larger(read_bytes, written_bytes) / TRAFFIC_LINE_BYTES, 1);
    const uint64_t most = shape.threads * shape.unroll / LINE_VECTORS, sms = shape.even_over;
    const uint16_t full =
        (uint16_t)(sms ? divide_up(lines, divide_up(lines, most * sms) * sms) : most);
    struct job job = {{NULL, (uint32_t)(read_bytes / TRAFFIC_LINE_BYTES), full, full},
                      {NULL, (uint32_t)(written_bytes / TRAFFIC_LINE_BYTES), full, full},
                      .shape = shape};
    const uint64_t reading = divide_up(job.in.lines, full),
                   writing = divide_up(job.out.lines, full);
    job.first_writing_tile = shape.order == PHASED ? (uint32_t)reading : 0;
    job.tiles = (uint32_t)larger(larger(reading, job.first_writing_tile + writing), 1);
    if (shape.order == SPREAD && reading != writing) {
        struct side *const lesser = reading < writing ? &job.in : &job.out;
        lesser->tile_lines = (uint16_t)divide_up(lesser->lines, job.tiles);
        lesser->tile_step = in_place ? full : lesser->tile_lines;
    }
    return job;
}

/* Which of a side's tiles has its `index`th vector, and that vector's place in it. */
static uint32_t tile_holding(struct side side, uint64_t index, uint32_t *place) {
    const uint64_t vectors = (uint64_t)side.tile_lines * LINE_VECTORS;
    *place = (uint32_t)(index % vectors);
    return (uint32_t)(index / vectors);
}

static struct vector result_at(struct job job, struct input input, uint32_t tile, uint32_t place) {
    if (!has_place(job.in, tile, place)) {
        return written(made_up(tile, place), 1);
    }
    const uint64_t word = 4 * (input.first + first_vector(job.in, tile) + place);
    const struct vector v = {random_word32(input.seed, word), random_word32(input.seed, word + 1),
                             random_word32(input.seed, word + 2),
                             random_word32(input.seed, word + 3)};
    return written(v,
                   has_place(job.out, tile - job.first_writing_tile, place) ? input.passes + 1 : 1);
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
    const uint32_t nth = tile_holding(job.out, index, &place);
    *d_at = job.out.d_start + first_vector(job.out, nth) + place;
    return result_at(job, input, job.first_writing_tile + nth, place);
}
