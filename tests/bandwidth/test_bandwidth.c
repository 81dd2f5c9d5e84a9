/* The kernels' indexing, run on the CPU; the checks, on right and on spoilt results; the jobs. */
#include "bandwidth/step.h"
#include "unit.h"

enum { SEED = 7, START = 0x5a5a5a5a };

static const struct device card = {
    .processors = 132,
    .threads_per_processor = 2048,
    .l2_bytes = 50 * MIB,
    .shared_bytes_per_processor = 228 * KIB,
};

TEST(a_pass_touches_every_vector_once) {
    enum { TILES = 3, VECTORS = TILES * TILE_VECTORS };
    uint8_t reads[VECTORS] = {0}, stores[VECTORS] = {0};
    for (uint32_t tile = 0; tile < TILES; tile++) {
        for (uint32_t at = 0; at < TILE_VECTORS; at++) {
            stores[stored_index(tile, at)]++;
            for (uint32_t threads = CACHE_READ_THREADS; threads <= DRAM_READ_THREADS;
                 threads *= 2) {
                reads[read_index(tile, threads, at % threads, at / threads)]++;
            }
        }
    }
    for (uint32_t index = 0; index < VECTORS; index++) {
        assert_int_equal(reads[index], 2);
        assert_int_equal(stores[index], 1);
    }
}

TEST(indices_and_data_do_not_wrap_at_32_bits) {
    const struct job job = job_for(&card, WRITE, 128 * GIB, SEED, false);
    const uint64_t last = 128 * GIB / VECTOR_BYTES - 1;
    assert_int_equal(stored_index(job.tiles - 1, TILE_VECTORS - 1), last);
    assert_int_equal(read_index(job.tiles - 1, DRAM_READ_THREADS, DRAM_READ_THREADS - 1, 1), last);
    assert_int_equal(job_moved_bytes(job), 128 * GIB);
    for (enum operation operation = READ; operation <= MEMCPY; operation++) {
        const struct job other = {.operation = operation, .seed = SEED};
        assert_false(vector_is_right(other, last, expected_vector(other, (uint32_t)last)));
    }
}

TEST(triad_is_b_plus_three_c) {
    const struct vector b = {{1, 2, 0xffffffff, 4}}, c = {{10, 0, 1, 0x80000000}};
    const struct vector a = {{31, 2, 2, 0x80000004}}, found = triad_vector(b, c);
    assert_memory_equal(&found, &a, sizeof a);
}

TEST(inputs_are_what_the_harness_fills_them_with) {
    for (uint32_t word = 0; word < 40; word++) {
        assert_int_equal(input_vector(SEED, 1, word / VECTOR_WORDS).words[word % VECTOR_WORDS],
                         random_word32(input_seed(SEED, 1), word));
    }
    assert_int_not_equal(input_seed(SEED, 0), input_seed(SEED, 1));
}

TEST(any_wrong_word_of_an_output_is_found) {
    enum { FIRST = 1000, COUNT = 4 };
    for (enum operation operation = WRITE; operation <= MEMCPY; operation++) {
        const struct job job = {.operation = operation, .seed = SEED};
        struct vector found[COUNT];
        for (uint32_t at = 0; at < COUNT; at++) {
            const struct vector b = input_vector(SEED, 0, FIRST + at);
            found[at] = operation == WRITE   ? written_vector(SEED, FIRST + at)
                        : operation == TRIAD ? triad_vector(b, input_vector(SEED, 1, FIRST + at))
                                             : b;
        }
        for (uint32_t at = 0; at < COUNT; at++) {
            assert_true(vector_is_right(job, FIRST + at, found[at]));
            assert_false(vector_is_right(job, FIRST + at + 1, found[at]));
            for (uint32_t word = 0; word < VECTOR_WORDS; word++) {
                struct vector wrong = found[at];
                wrong.words[word] ^= 1;
                assert_false(vector_is_right(job, FIRST + at, wrong));
            }
        }
    }
}

/* What the two reading kernels do, thread by thread. */
static void read_on_cpu(struct job job, uint32_t *sums) {
    for (uint32_t slot = 0; slot < SUM_SLOTS; slot++) {
        sums[slot] = START;
    }
    for (uint32_t block = 0; block < (job.l1_blocks ? job.l1_blocks : job.tiles); block++) {
        for (uint64_t at = 0; at < (job.l1_blocks ? job_vectors(job) : TILE_VECTORS); at++) {
            const uint64_t tile = job.l1_blocks ? at / TILE_VECTORS : block;
            const uint32_t load = at % TILE_VECTORS / CACHE_READ_THREADS;
            const uint64_t index =
                read_index(tile, CACHE_READ_THREADS, at % CACHE_READ_THREADS, load);
            sums[block % SUM_SLOTS] += job.passes * vector_sum(input_vector(job.seed, 0, index));
        }
    }
}

static void check_sums_of(uint64_t bytes) {
    const struct job job = job_for(&card, READ, bytes, SEED, true);
    uint32_t array_sum = 0;
    for (uint64_t word = 0; word < bytes / sizeof(uint32_t); word++) {
        array_sum += random_word32(SEED, word);
    }
    static uint32_t sums[SUM_SLOTS];
    read_on_cpu(job, sums);
    assert_true(sums_are_right(job, sums, START, array_sum));

    sums[5]++; /* one block saw another word */
    assert_false(sums_are_right(job, sums, START, array_sum));
    sums[0]--; /* and a second hides it from the total */
    assert_false(sums_are_right(job, sums, START, array_sum));

    for (struct job fewer = job; fewer.passes-- > 0;) {
        read_on_cpu(fewer, sums);
        assert_false(sums_are_right(job, sums, START, array_sum));
    }
}

TEST(a_read_from_l1_is_checked) { check_sums_of(48 * KIB); }
TEST(a_read_past_l1_is_checked) { check_sums_of(336 * KIB); }
TEST(a_read_with_more_blocks_than_sums_is_checked) { check_sums_of(33 * MIB); }

TEST(footprints_are_whole_tiles_in_each_array) {
    assert_int_equal(whole_footprint(READ, 1), 16 * KIB);
    assert_int_equal(whole_footprint(WRITE, 47 * KIB), 32 * KIB);
    assert_int_equal(whole_footprint(COPY, 16 * KIB), 32 * KIB);
    assert_int_equal(whole_footprint(MEMCPY, 8 * GIB), 8 * GIB);
    assert_int_equal(whole_footprint(TRIAD, 4 * GIB), 4 * GIB - 16 * KIB);
    assert_int_equal(job_for(&card, TRIAD, 12 * GIB, SEED, false).tiles * TILE_BYTES, 4 * GIB);
}

TEST(a_copy_takes_small_blocks_only_where_each_sm_has_much_bandwidth) {
    struct device device = {.processors = 100, .l2_bytes = MIB};
    assert_int_equal(job_for(&device, COPY, GIB, SEED, false).copy_threads, 1024); /* no peak */
    device.pins_gb_per_s = 2500;
    assert_int_equal(job_for(&device, COPY, GIB, SEED, false).copy_threads, 1024);
    device.pins_gb_per_s = 3500;
    assert_int_equal(job_for(&device, COPY, GIB, SEED, false).copy_threads, 256);
    assert_int_equal(job_for(&device, COPY, 64 * KIB, SEED, false).copy_threads, 1024);
}

TEST(levels_follow_the_card) {
    assert_int_equal(serving_level(&card, READ, 128 * KIB), LEVEL_L1);
    assert_int_equal(serving_level(&card, WRITE, 128 * KIB), LEVEL_L2);
    assert_int_equal(serving_level(&card, READ, 256 * KIB), LEVEL_L2);
    assert_int_equal(serving_level(&card, COPY, 32 * MIB), LEVEL_L2);
    assert_int_equal(serving_level(&card, READ, 64 * MIB), LEVEL_MIXED);
    assert_int_equal(serving_level(&card, READ, 128 * MIB), LEVEL_DRAM);
    const struct device small = {.l2_bytes = 4 * MIB, .shared_bytes_per_processor = 64 * KIB};
    assert_int_equal(serving_level(&small, READ, 128 * KIB), LEVEL_L2);
    assert_int_equal(serving_level(&small, READ, 64 * MIB), LEVEL_DRAM);
}

TEST(no_launch_is_tiny_or_endless) {
    for (enum operation operation = READ; operation < MEMCPY; operation++) {
        for (uint64_t asked = 1; asked < 200 * GIB; asked += asked / 2 + 1) {
            const uint64_t bytes = whole_footprint(operation, asked);
            const struct job job = job_for(&card, operation, bytes, SEED, false);
            assert_in_range(job.passes, 1, 65535);
            assert_in_range(job_moved_bytes(job), GIB - MIB, larger(bytes, 18 * GIB));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_touches_every_vector_once),
        cmocka_unit_test(indices_and_data_do_not_wrap_at_32_bits),
        cmocka_unit_test(triad_is_b_plus_three_c),
        cmocka_unit_test(inputs_are_what_the_harness_fills_them_with),
        cmocka_unit_test(any_wrong_word_of_an_output_is_found),
        cmocka_unit_test(a_read_from_l1_is_checked),
        cmocka_unit_test(a_read_past_l1_is_checked),
        cmocka_unit_test(a_read_with_more_blocks_than_sums_is_checked),
        cmocka_unit_test(footprints_are_whole_tiles_in_each_array),
        cmocka_unit_test(a_copy_takes_small_blocks_only_where_each_sm_has_much_bandwidth),
        cmocka_unit_test(levels_follow_the_card),
        cmocka_unit_test(no_launch_is_tiny_or_endless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
