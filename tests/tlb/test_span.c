/* The same few lines, spread over a span: where they lie, and the check on their chase. */
#include "chase.h"
#include "unit.h"

enum { LINES = 8192, CACHE_SETS = 64 };

static struct chain chain_over(uint64_t span, uint64_t seed) {
    struct chain chain = chain_make(LINES, span / LINES, seed);
    chain.scattered = true;
    return chain;
}

TEST(each_part_of_the_span_has_one_line_and_no_cache_set_is_crowded) {
    for (uint64_t span = MIB; span <= 256 * GIB; span *= 4) {
        const struct chain chain = chain_over(span, span);
        bool taken[LINES] = {false};
        uint32_t in_set[CACHE_SETS] = {0};
        for (uint64_t position = 0; position < LINES; position++) {
            const uint64_t offset = chain_offset(&chain, position);
            assert_true(offset < span && offset % LINE_BYTES == 0 && !taken[offset / chain.stride]);
            taken[offset / chain.stride] = true;
            assert_in_range(++in_set[offset / LINE_BYTES % CACHE_SETS], 1,
                            1.5 * LINES / CACHE_SETS);
        }
    }
}

TEST(only_the_very_line_passes_as_the_end) {
    const struct chain chain = chain_over(64 * GIB, 1);
    for (uint64_t start = 0; start < LINES; start += 97) {
        const uint64_t end = chain_offset(&chain, (start + CHASE_LOADS) % LINES);
        assert_true(chase_end_is_right(&chain, start, CHASE_LOADS, end));
        assert_false(chase_end_is_right(&chain, start, CHASE_LOADS, end ^ LINE_BYTES));
        assert_false(chase_end_is_right(&chain, start, CHASE_LOADS, end ^ 4 * GIB));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_of_the_span_has_one_line_and_no_cache_set_is_crowded),
        cmocka_unit_test(only_the_very_line_passes_as_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
