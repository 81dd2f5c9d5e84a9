/* Launches, played thread by thread on the CPU: every vector is moved once, and the check's
 * expectations are what the threads do. */
#include <stdlib.h>
#include <string.h>

#include "traffic/step.h"
#include "unit.h"

enum { SEED = 7, FIRST = 96, LARGEST = 5992, ROOM = LARGEST + 512 };

static struct vector in[ROOM], out[ROOM];
static uint8_t reads[ROOM], writes[ROOM];

/* Gives the number of threads whose sum is the needle. */
static uint32_t play(struct job job) {
    uint32_t finders = 0;
    for (uint32_t thread = 0; thread < job.tiles * job.shape.threads; thread++) {
        const uint32_t tile = thread / job.shape.threads;
        const uint32_t nth_out = tile - job.first_writing_tile;
        const uint64_t from = first_vector(job.in, tile), to = first_vector(job.out, nth_out);
        uint32_t sum = 0;
        for (uint32_t at = 0; at < job.shape.unroll; at++) {
            const uint32_t place = at * job.shape.threads + thread % job.shape.threads;
            struct vector held = made_up(tile, place);
            if (has_place(job.in, tile, place)) {
                held = job.in.d_start[from + place];
                reads[from + place]++;
            }
            if (has_place(job.out, nth_out, place)) {
                job.out.d_start[to + place] = written(held, 1);
                writes[to + place]++;
            }
            sum ^= vector_sum(written(held, 1));
        }
        finders += sum == job.needle;
    }
    return finders;
}

static void try_job(struct shape shape, uint64_t read, uint64_t write, bool in_place,
                    uint32_t trial) {
    for (uint64_t word = 0; word < 2 * (uint64_t)ROOM; word++) {
        const uint64_t bits = random_word(SEED, 2 * (uint64_t)FIRST + word);
        memcpy((char *)in + word * sizeof bits, &bits, sizeof bits);
    }
    struct job job = job_for(shape, read * VECTOR_BYTES, write * VECTOR_BYTES, in_place);
    job.in.d_start = in;
    job.out.d_start = in_place ? in : out;
    for (uint32_t pass = 0; pass < (in_place ? 3 : 1); pass++) {
        memset(reads, 0, sizeof reads);
        memset(writes, 0, sizeof writes);
        const struct input input = {SEED, pass, FIRST};
        const uint64_t index = sampled_thread(SEED, trial, read);
        job.needle = needle_at(job, input, index);
        assert_true(play(job) > 0);
        uint64_t read_once = 0, written_once = 0, covered = 0;
        for (uint64_t at = 0; at < ROOM; at++) {
            assert_true(reads[at] <= 1 && writes[at] <= 1);
            read_once += reads[at];
            written_once += writes[at];
            covered += reads[at] || writes[at];
            if (at < write) {
                struct vector *there, expected = output_at(job, input, at, &there);
                assert_memory_equal(there, &expected, sizeof expected);
            }
        }
        assert_true(read_once == read && written_once == write);
        assert_in_range(covered, larger(read, write), larger(read, write) + (in_place ? 512 : 0));
        if (read > 0 && !in_place) {
            in[index].y++;
            assert_int_equal(play(job), 0);
        }
    }
}

TEST(every_vector_moves_once_and_a_wrong_read_loses_the_needle) {
    static const uint64_t sizes[] = {0, 8, 136, 1024, 1032, LARGEST};
    uint32_t trial = 0;
    for (uint32_t kind = 0; kind < 20; kind++) {
        const struct shape shape = {128, kind % 2 ? 4 : 1, (enum order)(kind / 4 % 3),
                                    kind / 2 % 2 * 7};
        for (size_t at = 0; at < COUNT_OF(sizes) * COUNT_OF(sizes); at++) {
            try_job(shape, sizes[at / COUNT_OF(sizes)], sizes[at % COUNT_OF(sizes)], kind / 4 > 2,
                    trial++ % 5);
        }
    }
}

TEST(even_tiles_give_no_sm_much_more_than_its_share) {
    const struct shape shape = {1024, 4, SPREAD, 132};
    for (uint64_t lines = 1; lines < 10000000; lines += lines / 7 + 1) {
        const struct job job = job_for(shape, lines * TRAFFIC_LINE_BYTES, 0, false);
        const uint64_t rounds = divide_up(job.tiles, 132);
        assert_in_range(job.in.tile_lines, 1, 1024 * 4 / LINE_VECTORS);
        assert_in_range(rounds * job.in.tile_lines, lines / 132, lines / 132 + rounds);
    }
}

/* In place, the lesser side is spread out, and may end after the greater. */
TEST(in_place_no_tile_passes_the_room_that_is_left_for_one) {
    const struct shape shape = {1024, 10, SPREAD, 132};
    for (uint64_t large = 1; large < 1U << 30; large += large / 7 + 1) {
        for (uint64_t small = 1; small <= large; small += small / 3 + 1) {
            const struct job job =
                job_for(shape, large * TRAFFIC_LINE_BYTES, small * TRAFFIC_LINE_BYTES, true);
            const uint64_t end = first_vector(job.out, job.tiles) * VECTOR_BYTES;
            assert_true(end <= large * TRAFFIC_LINE_BYTES + MOST_TILE_BYTES);
            assert_in_range(job.out.tile_lines, divide_up(small, job.tiles), job.out.tile_step);
        }
    }
}

TEST(the_last_tile_ends_both_sides_of_a_launch_beyond_64_gib) {
    const uint64_t large = 130 * GIB / VECTOR_BYTES + 8;
    for (uint64_t small = 8; small < large; small *= 37) {
        const struct job job =
            job_for((struct shape){256, 1}, large * VECTOR_BYTES, small * VECTOR_BYTES, false);
        const uint32_t last = job.tiles - 1, place = (uint32_t)(large - first_vector(job.in, last));
        assert_true(has_place(job.in, last, place - 1) && !has_place(job.in, last, place));
        assert_true(first_vector(job.out, job.tiles) >= small);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_vector_moves_once_and_a_wrong_read_loses_the_needle),
        cmocka_unit_test(even_tiles_give_no_sm_much_more_than_its_share),
        cmocka_unit_test(in_place_no_tile_passes_the_room_that_is_left_for_one),
        cmocka_unit_test(the_last_tile_ends_both_sides_of_a_launch_beyond_64_gib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
