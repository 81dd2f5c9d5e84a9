/* The kernels' per-thread logic against the plain reference. */
#include "unit.h"

#include <math.h>
#include <string.h>

#include "local-array/step.h"

static const uint32_t window_lengths[] = {7, 11, 19, 35, 67};

static struct input input;
static uint32_t expected[THREAD_PERIOD];

static void prepare(enum workload workload, uint32_t elements, uint32_t seed, uint32_t distinct) {
    input_fill(&input, seed, distinct);
    expected_trails(&input, workload, elements, expected);
}

/* What lies between a thread's elements is NaN, so a stray read spoils the result. */
static uint32_t window_trail(enum placement placement, uint32_t elements, uint32_t thread) {
    static float array[MOST_ELEMENTS * BLOCK_THREADS];
    const uint32_t pitch = placement == SHARED ? BLOCK_THREADS : 1;
    const uint32_t start = input.starts[thread % WARP_LANES];
    for (size_t i = 0; i < COUNT_OF(array); i++) {
        array[i] = NAN;
    }
    array_load(array, pitch, elements, &input, thread, 0);
    return placement == REGISTERS ? window_by_constants(array, elements)
           : placement == SELECT  ? window_by_comparison(array, elements, start)
                                  : window_by_index(array, pitch, elements, start);
}

static void assert_window_agrees(uint32_t elements, uint32_t distinct) {
    prepare(WINDOW, elements, elements + distinct, distinct);
    /* An odd stride meets every lane, down from the grid's last thread. */
    for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
        const uint32_t thread = THREADS - 1 - lane * 8191;
        for (enum placement p = distinct == 1 ? REGISTERS : SELECT; p <= SHARED; p++) {
            assert_int_equal(window_trail(p, elements, thread), expected[thread % THREAD_PERIOD]);
        }
    }
}

TEST(every_window_variant_agrees_to_the_bit) {
    for (size_t i = 0; i < COUNT_OF(window_lengths); i++) {
        const uint32_t elements = window_lengths[i];
        assert_window_agrees(elements, 1);
        assert_window_agrees(elements, 3);
        assert_window_agrees(elements, (uint32_t)smaller(window_places(elements), WARP_LANES));
    }
}

TEST(sum_agrees_to_the_bit_from_either_start) {
    float array[SUM_TERMS + 1];
    prepare(SUM, SUM_TERMS + 1, 1, 2);
    for (uint32_t thread = THREADS - THREAD_PERIOD; thread < THREADS; thread++) {
        const uint32_t start = input.starts[thread % WARP_LANES];
        assert_int_equal(sum_steps(array, SUM_TERMS + start, start, &input, thread),
                         expected[thread % THREAD_PERIOD]);
    }
}

TEST(a_step_writes_the_mean_of_four_at_the_index) {
    float array[] = {1, 2, 4, 8, 16, 32, 64};
    const float after[] = {1, 2, 4, 30, 16, 32, 64};
    assert_float_equal(window_step(array, 1, 3), 30, 0);
    assert_memory_equal(array, after, sizeof after);
}

TEST(a_warp_has_exactly_the_distinct_starts_asked_for) {
    for (uint32_t distinct = 1; distinct <= WARP_LANES; distinct++) {
        input_fill(&input, 1, distinct);
        uint64_t seen = 0;
        for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
            seen |= UINT64_C(1) << input.starts[lane];
        }
        assert_int_equal(seen, (UINT64_C(1) << distinct) - 1);
    }
}

/* Seven elements converge long before the last step, which makes them the hardest case. */
TEST(the_array_stays_finite_and_the_trail_tells_starts_apart) {
    input_fill(&input, 1, 1);
    uint32_t trails[4];
    for (uint32_t start = 0; start < COUNT_OF(trails); start++) {
        float array[7];
        array_load(array, 1, COUNT_OF(array), &input, 0, 0);
        trails[start] = window_by_index(array, 1, COUNT_OF(array), start);
        for (size_t e = 0; e < COUNT_OF(array); e++) {
            assert_true(array[e] >= 1 && array[e] <= 2);
        }
        for (uint32_t other = 0; other < start; other++) {
            assert_int_not_equal(trails[start], trails[other]);
        }
    }
}

TEST(other_starts_or_another_seed_give_other_trails) {
    uint32_t first[THREAD_PERIOD];
    prepare(WINDOW, 35, 1, 32);
    memcpy(first, expected, sizeof first);
    prepare(WINDOW, 35, 1, 16);
    assert_memory_equal(first, expected, 16 * sizeof *first);
    assert_int_not_equal(first[16], expected[16]);
    prepare(WINDOW, 35, 2, 32);
    assert_int_not_equal(first[0], expected[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_window_variant_agrees_to_the_bit),
        cmocka_unit_test(sum_agrees_to_the_bit_from_either_start),
        cmocka_unit_test(a_step_writes_the_mean_of_four_at_the_index),
        cmocka_unit_test(a_warp_has_exactly_the_distinct_starts_asked_for),
        cmocka_unit_test(the_array_stays_finite_and_the_trail_tells_starts_apart),
        cmocka_unit_test(other_starts_or_another_seed_give_other_trails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
