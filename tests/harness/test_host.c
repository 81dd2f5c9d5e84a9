/* The CPU's side: memory, threads, and a whole program on them. */
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

#include "lifetime.h"
#include "program.h"
#include "unit.h"

enum { MOST_ITEMS = 1001 };

static void visit(void *context, uint64_t first, uint64_t end) {
    for (uint64_t item = first; item < end; item++) {
        ((atomic_uint *)context)[item]++;
    }
}

TEST(threads_share_out_every_item_once) {
    static const uint64_t counts[] = {0, 1, 2, 3, MOST_ITEMS};
    for (size_t index = 0; index < COUNT_OF(counts); index++) {
        atomic_uint visits[MOST_ITEMS + 1] = {0};
        host_split(visit, visits, counts[index]);
        assert_true(host_time(visit, visits, counts[index]) >= 0);
        for (uint64_t item = 0; item <= MOST_ITEMS; item++) {
            assert_int_equal(visits[item], item < counts[index] ? 2 : 0);
        }
    }
}

TEST(a_large_block_lies_on_huge_pages_until_its_point_ends) {
    const uint64_t available_bytes = host_available_bytes(), bytes = 3 * MIB + 8;
    char *block = host_alloc(bytes);
    assert_int_equal((uintptr_t)block % (2 * MIB), 0);
    assert_int_equal(block[0] | block[bytes - 1], 0);
    assert_int_equal(host_available_bytes(), available_bytes - bytes);
    lifetime_end_point(true);
    assert_int_equal(host_available_bytes(), available_bytes);
    assert_int_equal(msync(block, 1, MS_ASYNC), -1);
}

TEST(data_is_random_and_known_by_its_index) {
    const struct space *space = space_of(TARGET_HOST);
    uint64_t words[MOST_ITEMS], folded = 0, ones = 0;
    space->fill_random(words, sizeof words, 0);
    for (uint64_t index = 0; index < MOST_ITEMS; index++) {
        assert_int_equal(words[index], random_word(0, index));
        assert_int_equal(words[index] >> 32, random_word32(0, 2 * index + 1));
        folded ^= words[index];
        ones += (uint64_t)__builtin_popcountll(words[index]);
    }
    assert_in_range(ones, 31 * MOST_ITEMS, 33 * MOST_ITEMS);
    assert_int_equal(space->xor_words(words, sizeof words), folded);
    /* SplitMix64's published first output for the seed 0. */
    assert_int_equal(words[0], UINT64_C(0xe220a8397b1dcdaf));
}

TEST(samples_include_the_first_and_the_last_thread) {
    assert_int_equal(sampled_thread(9, 0, 5 * GIB), 0);
    assert_int_equal(sampled_thread(9, 1, 5 * GIB), 5 * GIB - 1);
    assert_int_equal(random_below(UINT64_MAX, 5 * GIB), 5 * GIB - 1);
    assert_int_equal(random_below32(UINT32_MAX, 7), 6);
}

static void allocate_and_check(const struct point *point) {
    host_alloc(value_of(point, 0));
    if (value_of(point, 0) == 13) {
        row_fail("unlucky");
    }
    row_record((struct sample){0});
}

TEST(the_rest_goes_on_after_a_skip_and_after_a_failure) {
    const struct benchmark benchmark = {
        "toy",
        .variants = (const struct variant[]){{"any", .on_host = true}, {0}},
        .parameters = (const struct parameter[]){{"bytes", PARAMETER_SIZE}, {0}},
        .measure_host = allocate_and_check,
    };
    assert_int_equal(run_program(&benchmark, "--device host --check --bytes 200T,8"), 0);
    assert_string_equal(printed_cell(0, "status"), "skipped");
    assert_has(printed_cell(0, "note"), "needs 200 TiB of host memory, and ");
    assert_string_equal(printed_cell(1, "status"), "ok");

    assert_int_equal(run_program(&benchmark, "--device host --check --bytes 13,8"), 1);
    assert_int_equal(printed_rows(), 2);
    assert_string_equal(printed_cell(0, "status"), "failed");
    assert_string_equal(printed_cell(1, "status"), "ok");
    assert_has(printed_errors(), "point 1 (any) failed: unlucky");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_out_every_item_once),
        cmocka_unit_test(a_large_block_lies_on_huge_pages_until_its_point_ends),
        cmocka_unit_test(data_is_random_and_known_by_its_index),
        cmocka_unit_test(samples_include_the_first_and_the_last_thread),
        cmocka_unit_test(the_rest_goes_on_after_a_skip_and_after_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
