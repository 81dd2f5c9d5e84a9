/* The distribution of single loads, and the choice of sizes to refine, from made-up figures. */
#include "benchmark.h"
#include "latency/schema.h"
#include "unit.h"

enum { CLOCK_CYCLES = 10, NEAR_CYCLES = 200, FAR_CYCLES = 600 };

TEST(percentiles_are_net_of_the_clock_and_fall_on_times_that_occurred) {
    struct single_result result = {.clock_cycles = CLOCK_CYCLES};
    for (uint32_t load = 0; load < SINGLE_TIMED_LOADS; load++) {
        result.cycles[load] = CLOCK_CYCLES + (load % 4 ? NEAR_CYCLES : FAR_CYCLES);
    }
    struct histogram *histogram = test_calloc(1, sizeof *histogram);
    assert_float_equal(histogram_add(histogram, &result), 300, 0);
    assert_int_equal(histogram_percentile(histogram, 5), NEAR_CYCLES);
    assert_int_equal(histogram_percentile(histogram, 75), NEAR_CYCLES);
    assert_int_equal(histogram_percentile(histogram, 76), FAR_CYCLES);

    result.clock_cycles = 0;
    for (uint32_t load = 0; load < SINGLE_TIMED_LOADS; load++) {
        result.cycles[load] = LONGEST_CYCLES;
    }
    histogram_add(histogram, &result);
    assert_int_equal(histogram_percentile(histogram, 50), FAR_CYCLES);
    assert_int_equal(histogram_percentile(histogram, 100), LONGEST_CYCLES);
    test_free(histogram);
}

/* Each stride has a curve of its own, which steps after 600 links. */
static struct finished_point measured(struct point point) {
    static const struct device host = {TARGET_HOST};
    point.device = &host;
    const bool fits = value_of(&point, BYTES) <= 600 * value_of(&point, STRIDE);
    return (struct finished_point){point, {.latency_cycles = fits ? NEAR_CYCLES : FAR_CYCLES}};
}

TEST(each_curve_is_refined_by_itself_in_whole_links) {
    static const uint64_t strides[] = {64, 1000};
    struct finished_point finished[64];
    size_t count = 0;
    for (uint64_t links = 32; links <= 4096; links *= 2) {
        for (size_t at = 0; at < COUNT_OF(strides); at++) {
            finished[count++] = measured((struct point){
                .values = {[BYTES] = {true, links * strides[at]}, [STRIDE] = {true, strides[at]}}});
        }
    }
    uint64_t most_links[COUNT_OF(strides)] = {0};
    const size_t mark = pool_mark();
    for (struct point next; refine_curves(finished, count, &next); count++) {
        assert_true(count < COUNT_OF(finished));
        const uint64_t bytes = value_of(&next, BYTES), stride = value_of(&next, STRIDE);
        assert_int_equal(bytes % stride, 0);
        next.is_refined = true;
        finished[count] = measured(next);
        if (finished[count].reading.latency_cycles == NEAR_CYCLES) {
            most_links[stride == strides[1]] = bytes / stride;
        }
    }
    assert_in_range(most_links[0], 593, 600);
    assert_in_range(most_links[1], 593, 600);
    assert_int_equal(pool_mark(), mark); /* or a long sweep would fill the memory */
}

TEST(a_step_after_a_noisy_row_or_past_a_cpus_caches_is_left_alone) {
    struct finished_point finished[5];
    for (size_t at = 0; at < COUNT_OF(finished); at++) {
        finished[at] = measured(
            (struct point){.values = {[BYTES] = {true, 8 * KIB << at}, [STRIDE] = {true, 64}}});
    }
    struct point next;
    assert_true(refine_curves(finished, COUNT_OF(finished), &next));
    finished[2].reading.latency_ns = 100;
    assert_false(refine_curves(finished, COUNT_OF(finished), &next));
    finished[2].reading.latency_ns = 10;
    finished[2].is_noisy = true;
    assert_false(refine_curves(finished, COUNT_OF(finished), &next));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_are_net_of_the_clock_and_fall_on_times_that_occurred),
        cmocka_unit_test(each_curve_is_refined_by_itself_in_whole_links),
        cmocka_unit_test(a_step_after_a_noisy_row_or_past_a_cpus_caches_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
