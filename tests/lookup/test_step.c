/* The shipped functions against known values, and the patterns against their definitions. */
#include "unit.h"

#include "lookup/lookup.h"
#include "zipf.h"

static const struct device cpu = {TARGET_HOST};

/* Through the C compiler, as the benchmark does it. */
static void evaluate(const char *name, uint32_t index, const uint32_t *inputs, void *entry) {
    const struct program *program = program_of_filling(function_named(name), &cpu);
    program->code.work(&(struct lookup_filling){entry, inputs, &index}, 0, 1);
}

static uint32_t word_of(const char *name, uint32_t index) {
    uint32_t word = 0;
    evaluate(name, index, NULL, &word);
    return word;
}

static double half_of(const char *name, uint32_t index) {
    const uint32_t half = word_of(name, index), exponent = half >> 10 & 31;
    const double size =
        exponent ? ldexp(1024 + half % 1024, (int)exponent - 25) : ldexp(half % 1024, -24);
    return half >> 15 ? -size : size;
}

/* Each level is a quantile of the normal distribution, scaled so that the last is 1. */
TEST(nf4_has_the_levels_of_its_definition) {
    const double last_probability = 0.9677083, last_quantile = 1.8481308;
    for (uint32_t code = 0; code < 16; code++) {
        const double steps = code > 7 ? (code - 7) / 8.0 : (code - 7.0) / 7;
        const double probability = 0.5 * erfc(-half_of("nf4", code) * last_quantile / M_SQRT2);
        assert_true(fabs(probability - 0.5 - steps * (last_probability - 0.5)) < 2e-4);
    }
}

TEST(crc32_gives_the_published_check_value) {
    assert_int_equal(word_of("crc32", 1), 0x77073096);
    uint32_t crc = UINT32_MAX;
    for (const char *at = "123456789"; *at; at++) {
        crc = crc >> 8 ^ word_of("crc32", (crc ^ (uint8_t)*at) & 0xff);
    }
    assert_int_equal(~crc, 0xcbf43926);
}

TEST(gelu_reads_its_index_as_a_half) {
    assert_true(fabs(half_of("gelu", 0x3c00) - 0.8413447) < 0x1p-12);  /* 1 */
    assert_true(fabs(half_of("gelu", 0xc000) + 0.04550026) < 0x1p-16); /* -2 */
    assert_true(half_of("gelu", 0x7bff) == 65504);
    assert_true(half_of("gelu", 2) == 0x1p-24); /* subnormal */
}

TEST(rope_turns_by_position_times_frequency) {
    _Alignas(8) float pair[2];
    evaluate("rope", 3 * 64, NULL, pair);
    assert_true(fabs(pair[0] - 0.14112001) < 1e-6 && fabs(pair[1] + 0.9899925) < 1e-6);
    evaluate("rope", 100 * 64 + 32, NULL, pair); /* 100 over the root of 10,000 */
    assert_true(fabs(pair[0] - 0.84147098) < 1e-5 && fabs(pair[1] - 0.54030231) < 1e-5);
}

TEST(philox_gives_the_published_block) {
    const uint32_t published[] = {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8};
    _Alignas(16) uint32_t block[4];
    evaluate("philox", 0, NULL, block);
    assert_memory_equal(block, published, sizeof block);
}

TEST(dropout_keeps_what_philox_puts_above_a_tenth) {
    for (uint32_t index = 0; index < 100; index++) {
        _Alignas(16) uint32_t blocks[8];
        evaluate("philox", 2 * index, NULL, blocks);
        evaluate("philox", 2 * index + 1, NULL, &blocks[4]);
        for (uint32_t at = 0; at < 8; at++) {
            assert_int_equal(word_of("dropout", index) >> at & 1, blocks[at] > UINT32_MAX / 10);
        }
    }
}

TEST(twiddle_gives_the_powers_of_a_root_of_unity) {
    const uint64_t prime = 2013265921, root = word_of("twiddle", 1);
    assert_int_equal(word_of("twiddle", 1 << 19), prime - 1);
    for (uint64_t exponent = 0, power = 1; exponent < 1 << 20; exponent++) {
        if (exponent % 997 == 0) {
            assert_int_equal(word_of("twiddle", (uint32_t)exponent), power);
        }
        power = power * root % prime;
    }
}

TEST(chain_reads_eight_words_each_of_which_chooses_the_next) {
    /* Worked out in Python, over inputs that are 0. */
    const uint32_t places[] = {51732602, 35916484, 59705061, 44548175,
                               41369197, 7503871,  63556994, 18314464};
    uint32_t *inputs = calloc(1 << 26, sizeof *inputs), plain = 0, changed = 0;
    evaluate("chain", 5, inputs, &plain);
    assert_int_equal(plain, 0xd11774e0);
    for (size_t at = 0; at < COUNT_OF(places); at++) {
        inputs[places[at]] = 1;
        evaluate("chain", 5, inputs, &changed);
        assert_int_not_equal(changed, plain);
        inputs[places[at]] = 0;
    }
    free(inputs);
}

static uint32_t next_bits(uint32_t bits, uint32_t key) {
    return lookup_advance((struct lookup_shape){0}, NULL, bits, key, 0, 0);
}

static uint32_t index_of(uint32_t pattern, struct lookup_indices how, uint32_t bits,
                         uint32_t lane) {
    const struct lookup_shape shape = {pattern, .is_power_of_two = is_power_of_two(how.entries)};
    return lookup_index(shape, how, bits, lane, 0);
}

static uint32_t first_index(uint32_t pattern, uint32_t entries, uint32_t thread) {
    const uint32_t key = lookup_key(pattern, 7, thread);
    return index_of(pattern, indices_for(entries), next_bits(key, key), thread % LOOKUP_LANES);
}

TEST(indices_are_the_fields_of_a_word_and_dependent_ones_take_in_the_sum) {
    struct lookup_shape shape = {LOOKUP_RANDOM, .is_power_of_two = 1, .fields = 8, .entries = 16};
    for (uint32_t field = 0; field < 8; field++) {
        const uint32_t bits = lookup_field(shape, 0x76543210, field);
        assert_int_equal(lookup_index(shape, indices_for(16), bits, 0, 5), field);
    }
    shape.pattern = LOOKUP_DEPENDENT;
    assert_int_equal(lookup_index(shape, indices_for(16), 0x13, 0, 5), 6);
}

TEST(beside_traffic_linear_indices_go_through_the_table_in_order) {
    const struct lookup_shape shape = {LOOKUP_LINEAR, 4, 1, .read_rows = 1};
    const struct lookup_job job = {indices_for(1024)};
    for (uint32_t at = 0; at < 4096; at++) {
        const uint32_t bits = lookup_advance(shape, &job, 0, 0, at / 128, at / 32 % 4);
        assert_int_equal(lookup_index(shape, job.indices, bits, at % 32, 0), at % 1024);
    }
}

TEST(tiles_read_the_fraction_of_a_byte_that_was_asked_for) {
    const struct point point = {.values[STREAM].decimal = 0.53};
    const uint32_t rows = tile_rows(&point, STREAM, (struct lookup_shape){.steps = 128});
    assert_int_equal(lookup_first_row(1000, rows), 1000 * 128 * 53 / 100 / 16);
}

TEST(no_index_reaches_the_end_of_the_table) {
    const uint32_t sizes[] = {1, 2, 3, 31, 32, 33, 1000, 65536, (1U << 31) - 1, 1U << 31};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        const struct lookup_indices how = indices_for(sizes[size]);
        for (uint32_t draw = 0; draw < 40000; draw++) {
            const uint32_t bits = draw < 8 ? 0 - draw / 4 : (uint32_t)random_word(1, draw);
            assert_true(index_of(draw % 4, how, bits, draw / 4 % 32) < sizes[size]);
        }
    }
}

TEST(lanes_relate_as_their_pattern_says) {
    for (uint32_t thread = 65; thread < 96; thread++) {
        assert_int_equal(first_index(LOOKUP_SAME, 1 << 20, thread),
                         first_index(LOOKUP_SAME, 1 << 20, 64));
        assert_int_equal(first_index(LOOKUP_LINEAR, 1 << 20, thread),
                         first_index(LOOKUP_LINEAR, 1 << 20, thread - 1) + 1);
        assert_int_not_equal(first_index(LOOKUP_RANDOM, 1 << 20, thread),
                             first_index(LOOKUP_RANDOM, 1 << 20, thread - 1));
    }
    assert_int_not_equal(first_index(LOOKUP_SAME, 1 << 20, 96),
                         first_index(LOOKUP_SAME, 1 << 20, 64));
}

/* 32 balls in 32 bins: the fullest holds 3.5 on average, which is what a bank conflict costs. */
TEST(random_lanes_conflict_as_chance_has_it_at_every_step) {
    enum { WARPS = 200, STEPS = 50 };
    const struct lookup_indices how = indices_for(1024);
    double fullest = 0;
    for (uint32_t warp = 0; warp < WARPS; warp++) {
        uint32_t banks[STEPS][LOOKUP_LANES] = {0}, most[STEPS] = {0};
        for (uint32_t lane = 0; lane < LOOKUP_LANES; lane++) {
            const uint32_t key = lookup_key(LOOKUP_RANDOM, 3, warp * LOOKUP_LANES + lane);
            for (uint32_t step = 0, bits = key; step < STEPS; step++) {
                bits = next_bits(bits, key);
                const uint32_t bank = index_of(LOOKUP_RANDOM, how, bits, lane) % LOOKUP_LANES;
                most[step] = (uint32_t)larger(most[step], ++banks[step][bank]);
            }
        }
        for (uint32_t step = 0; step < STEPS; step++) {
            fullest += most[step];
        }
    }
    assert_true(fabs(fullest / (WARPS * STEPS) - 3.53) < 0.05);
}

TEST(zipf_draws_each_rank_as_often_as_gather_does) {
    enum { SIZE = 1000, DRAWS = 1 << 20 };
    static uint32_t counts[SIZE];
    const struct lookup_indices how = indices_for(SIZE);
    for (uint32_t draw = 0; draw < DRAWS; draw++) {
        counts[lookup_zipf(how, draw << 12)]++;
    }
    const struct zipf law = zipf_make(SIZE, 1.05);
    for (uint32_t rank = 0; rank < SIZE; rank++) {
        const double share = zipf_share_below(&law, rank + 1) - zipf_share_below(&law, rank);
        assert_true(fabs(counts[rank * how.scatter % SIZE] - share * DRAWS) < 4);
    }
}

/* On a GPU, freeing it would make the next point wait. */
TEST(a_point_with_less_traffic_keeps_the_buffer_of_the_last) {
    const struct device one_cpu = {TARGET_HOST, .processors = 1};
    struct point point = {&one_cpu, .variant = NONE, .check_only = true};
    host_read_allowance(GIB);
    point.values[FUNCTION].text = "crc32";
    point.values[ENTRIES].number = 256;
    point.values[WRITTEN].decimal = 4;
    point.values[LOOKUPS] = (struct value){true, MIB};
    trial_of(&point).written[0] = 7;
    point.values[LOOKUPS].number /= 2;
    assert_int_equal(trial_of(&point).written[0], 7);
    lifetime_end_program();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nf4_has_the_levels_of_its_definition),
        cmocka_unit_test(crc32_gives_the_published_check_value),
        cmocka_unit_test(gelu_reads_its_index_as_a_half),
        cmocka_unit_test(rope_turns_by_position_times_frequency),
        cmocka_unit_test(philox_gives_the_published_block),
        cmocka_unit_test(dropout_keeps_what_philox_puts_above_a_tenth),
        cmocka_unit_test(twiddle_gives_the_powers_of_a_root_of_unity),
        cmocka_unit_test(chain_reads_eight_words_each_of_which_chooses_the_next),
        cmocka_unit_test(indices_are_the_fields_of_a_word_and_dependent_ones_take_in_the_sum),
        cmocka_unit_test(beside_traffic_linear_indices_go_through_the_table_in_order),
        cmocka_unit_test(tiles_read_the_fraction_of_a_byte_that_was_asked_for),
        cmocka_unit_test(no_index_reaches_the_end_of_the_table),
        cmocka_unit_test(lanes_relate_as_their_pattern_says),
        cmocka_unit_test(random_lanes_conflict_as_chance_has_it_at_every_step),
        cmocka_unit_test(zipf_draws_each_rank_as_often_as_gather_does),
        cmocka_unit_test(a_point_with_less_traffic_keeps_the_buffer_of_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
