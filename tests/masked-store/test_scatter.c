/* The scatter and its tally, run on the CPU thread by thread, against the check. */
#include "unit.h"

#include "masked-store/step.h"
#include "random.h"

enum { MOST_WORDS = 3 * TILE_WORDS };

static uint32_t buffer[MOST_WORDS + TILE_WORDS];

static void fill_and_scatter(struct scatter scatter, enum addressing addressing, bool blend) {
    for (uint64_t i = 0; i < guarded_words(scatter.words); i++) {
        buffer[i] = pattern_at(scatter.before, i);
    }
    for (uint32_t tile = 0; tile < divide_up(scatter.words, TILE_WORDS); tile++) {
        for (uint32_t thread = 0; thread < ROW_WORDS; thread++) {
            if (addressing == BY_POINTER) {
                scatter_by_pointer(buffer, scatter, tile, thread, blend);
            } else {
                scatter_by_offset(buffer, scatter, tile, thread, blend);
            }
        }
    }
}

static uint32_t wrong_lane(struct scatter scatter) {
    struct lane_tally tallies[WARP_LANES] = {0};
    for (uint64_t i = 0; i < guarded_words(scatter.words); i++) {
        tally_word(&tallies[i % WARP_LANES], scatter, i, buffer[i]);
    }
    uint32_t lane = 0;
    while (lane < WARP_LANES && tallies[lane].stored == expected_tally(scatter, lane).stored &&
           tallies[lane].kept == expected_tally(scatter, lane).kept) {
        lane++;
    }
    return lane;
}

static struct scatter scatter_of(uint64_t words, uint32_t mask) {
    return (struct scatter){words, mask, {12345, 0x9e3779b9}, {~UINT32_C(12345), 0x9e3779b9}};
}

TEST(eight_lanes_are_exact_in_every_combination) {
    static const int32_t answer[] = {4, 4, 4, 4, -1, 4, 4, 4, -1};
    const struct scatter eight_lane_case = {8, 0xefefefef, {UINT32_MAX}, {4}};
    for (uint32_t combination = 0; combination < 4; combination++) {
        fill_and_scatter(eight_lane_case, combination & 1 ? BY_OFFSET : BY_POINTER,
                         combination & 2);
        assert_memory_equal(buffer, answer, sizeof answer);
        assert_int_equal(wrong_lane(eight_lane_case), WARP_LANES);
    }
}

TEST(any_mask_and_length_stores_just_its_words) {
    static const uint64_t edges[] = {1, ROW_WORDS, ROW_WORDS + 1, TILE_WORDS - 1, TILE_WORDS};
    for (uint32_t trial = 0; trial < 200; trial++) {
        const uint64_t words = trial / 4 < COUNT_OF(edges)
                                   ? edges[trial / 4]
                                   : 1 + random_below(random_word(1, trial), MOST_WORDS);
        const struct scatter scatter = scatter_of(words, random_word32(2, trial));
        fill_and_scatter(scatter, trial & 1 ? BY_OFFSET : BY_POINTER, trial & 2);

        uint64_t stored = 0;
        for (uint64_t i = 0; i < guarded_words(words); i++) {
            const bool on = i < words && (scatter.mask >> (i % 32) & 1);
            assert_int_equal(buffer[i], pattern_at(on ? scatter.stored : scatter.before, i));
            stored += on;
        }
        assert_int_equal(stored_words(scatter), stored);
        assert_int_equal(wrong_lane(scatter), WARP_LANES);
    }
}

TEST(one_wrong_word_of_any_kind_is_refused) {
    const struct scatter scatter = scatter_of(5000, 0xefefefef);
    const struct {
        uint64_t index;
        uint32_t word;
    } faults[] = {
        {4036, pattern_at(scatter.stored, 4036)}, /* a masked lane stored */
        {4037, pattern_at(scatter.before, 4037)}, /* a store was lost */
        {4037, pattern_at(scatter.stored, 4069)}, /* or went to another word of its lane */
        {4036, 0},                                /* a blend put back the wrong word */
        {5000, pattern_at(scatter.stored, 5000)}, /* the bound was not kept */
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        fill_and_scatter(scatter, BY_OFFSET, false);
        buffer[faults[i].index] = faults[i].word;
        assert_int_equal(wrong_lane(scatter), faults[i].index % WARP_LANES);
    }
}

TEST(a_tally_that_never_ran_is_refused) {
    assert_int_not_equal(expected_tally(scatter_of(8, 0), 0).kept, 0);
}

TEST(indices_do_not_wrap_at_32_bits) {
    const uint64_t wrap = UINT64_C(1) << 32;
    const uint32_t tile = (uint32_t)(wrap / TILE_WORDS);
    const struct scatter scatter = scatter_of(wrap + 40, 0x00000081);
    assert_int_equal(tile_start(tile), wrap);
    assert_int_equal(words_in_tile(scatter.words, 0), TILE_WORDS);
    assert_int_equal(words_in_tile(scatter.words, tile), 40);
    assert_int_equal(stored_words(scatter), wrap / 16 + 4);
    assert_int_not_equal(pattern_at(scatter.stored, wrap + 5), pattern_at(scatter.stored, 5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_lanes_are_exact_in_every_combination),
        cmocka_unit_test(any_mask_and_length_stores_just_its_words),
        cmocka_unit_test(one_wrong_word_of_any_kind_is_refused),
        cmocka_unit_test(a_tally_that_never_ran_is_refused),
        cmocka_unit_test(indices_do_not_wrap_at_32_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
