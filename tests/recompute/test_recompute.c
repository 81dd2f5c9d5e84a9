#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "recompute/step.h"

enum { SEED = 7, LINES = 97, ITEMS = 211, CHAINS = 13, STEPS = 9 };

static struct item cache[LINES], dataset[ITEMS];
static uint32_t sums[CHAINS];

static struct recompute_job small_job(uint32_t depth, uint32_t rounds) {
    for (uint32_t line = 0; line < LINES; line++) {
        cache[line] = random_item(SEED, line);
    }
    return (struct recompute_job){
        .walk = {.seed = SEED, .chains = CHAINS, .steps = STEPS, .sums = sums},
        .recipe = {cache, LINES, depth, rounds, random_item(SEED + 1, 0)},
        .dataset_words = (uint64_t)ITEMS * ITEM_WORDS,
    };
}

static bool sums_are_right(const struct recompute_job *job, const uint32_t *found) {
    return walk_sums_are_right(&job->walk, found, replayed_sum, job);
}

/* In two uneven shares, as threads would. Only `stored` finds the dataset there. */
static void consume(struct recompute_job job, enum variant_index variant) {
    struct consumer_job consumer = {job, variant == STORED ? job.dataset_words : 0, STEPS, variant};
    memset(sums, 0, sizeof sums);
    consume_on_host(&consumer, 0, 4);
    consume_on_host(&consumer, 4, CHAINS);
}

/* RFC 8439, section 2.1.1. */
TEST(the_quarter_round_is_the_published_one) {
    const struct quad got =
        quarter_round((struct quad){0x11111111, 0x01020304, 0x9b8d6f43, 0x01234567});
    const struct quad want = {0xea2a92f4, 0xcb1cf8ce, 0x4581472e, 0x5881c4bb};
    assert_memory_equal(&got, &want, sizeof want);
}

TEST(a_cache_line_is_its_part_of_the_random_stream) {
    const uint64_t line = 5 * GIB;
    const struct item item = random_item(SEED, line);
    for (uint32_t word = 0; word < ITEM_WORDS; word++) {
        assert_int_equal(item_word(&item, word), random_word32(SEED, line * ITEM_WORDS + word));
    }
}

TEST(one_bit_of_the_index_changes_every_word) {
    const struct recompute_job job = small_job(1, 1);
    const struct item plain = derive_item(&job.recipe, 0);
    for (uint32_t bit = 0; bit < 40; bit++) {
        const struct item flipped = derive_item(&job.recipe, UINT64_C(1) << bit);
        for (uint32_t word = 0; word < ITEM_WORDS; word++) {
            assert_int_not_equal(item_word(&flipped, word), item_word(&plain, word));
        }
    }
}

/* Otherwise a large cache would behave like a small one. */
TEST(the_first_read_falls_evenly_on_the_lines) {
    enum { PER_LINE = 400 };
    const struct recompute_job job = small_job(1, 1);
    uint32_t reads[LINES] = {0};
    for (uint32_t index = 0; index < LINES * PER_LINE; index++) {
        struct item mixed = first_state(index);
        mix(&job.recipe, &mixed);
        reads[chosen_line(&job.recipe, mixed.columns[0].a)]++;
    }
    for (uint32_t line = 0; line < LINES; line++) {
        assert_in_range(reads[line], PER_LINE * 3 / 4, PER_LINE * 5 / 4);
    }
}

TEST(an_item_depends_on_as_many_lines_as_its_depth) {
    const struct recompute_job job = small_job(3, 1);
    const struct item before = derive_item(&job.recipe, 42);
    uint32_t needed = 0;
    for (uint32_t line = 0; line < LINES; line++) {
        cache[line].columns[3].d ^= 1;
        const struct item after = derive_item(&job.recipe, 42);
        needed += memcmp(&before, &after, sizeof after) != 0;
        cache[line].columns[3].d ^= 1;
    }
    assert_int_equal(needed, 3);
}

TEST(every_way_gives_the_same_sums) {
    for (uint32_t depth = 1; depth <= 5; depth += 2) {
        struct recompute_job job = small_job(depth, depth % 3 + 1);
        consume(job, NAIVE);
        assert_true(sums_are_right(&job, sums));
        const uint64_t checksum = walk_checksum(&job.walk, sums);

        consume(job, RECOMPUTE);
        assert_int_equal(walk_checksum(&job.walk, sums), checksum);

        job.dataset = dataset;
        store_items_on_host(&job, 0, ITEMS);
        consume(job, STORED);
        assert_int_equal(walk_checksum(&job.walk, sums), checksum);
    }
}

/* What is not stored is poison, so reading it gives a wrong sum. */
TEST(partial_gives_the_same_sums_at_any_share_and_length_of_run) {
    for (uint64_t trial = 0; trial < 200; trial++) {
        const uint64_t items = sampled_thread(SEED, (uint32_t)trial / 4, ITEMS + 1);
        struct consumer_job job = {small_job(2, 1), items * ITEM_WORDS, 1U << trial % 4, PARTIAL};
        job.whole.dataset = dataset;
        memset(dataset, 0xdb, sizeof dataset);
        store_items_on_host(&job.whole, 0, items);
        memset(sums, 0, sizeof sums);
        consume_on_host(&job, 0, 1);
        consume_on_host(&job, 1, CHAINS);

        uint32_t found[CHAINS];
        memcpy(found, sums, sizeof sums);
        consume(job.whole, NAIVE);
        assert_memory_equal(found, sums, sizeof sums);
        assert_true(sums_are_right(&job.whole, found));
    }
}

TEST(partial_reads_what_is_stored) {
    struct consumer_job job = {small_job(2, 1), (uint64_t)ITEMS / 2 * ITEM_WORDS, 2, PARTIAL};
    job.whole.dataset = memset(dataset, 0xdb, sizeof dataset);
    consume_on_host(&job, 0, CHAINS);
    assert_false(sums_are_right(&job.whole, sums));
}

TEST(the_check_refuses_a_wrong_sum_a_stale_repeat_and_skipped_work) {
    struct recompute_job job = small_job(4, 2);
    consume(job, RECOMPUTE);
    assert_true(sums_are_right(&job, sums));

    sums[CHAINS - 1] ^= 1;
    assert_false(sums_are_right(&job, sums));
    sums[CHAINS - 1] ^= 1;

    struct recompute_job next = job, deeper = job, longer = job;
    next.walk.first_step += STEPS;
    deeper.recipe.depth++;
    longer.recipe.rounds++;
    assert_false(sums_are_right(&next, sums));
    assert_false(sums_are_right(&deeper, sums));
    assert_false(sums_are_right(&longer, sums));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quarter_round_is_the_published_one),
        cmocka_unit_test(a_cache_line_is_its_part_of_the_random_stream),
        cmocka_unit_test(one_bit_of_the_index_changes_every_word),
        cmocka_unit_test(the_first_read_falls_evenly_on_the_lines),
        cmocka_unit_test(an_item_depends_on_as_many_lines_as_its_depth),
        cmocka_unit_test(every_way_gives_the_same_sums),
        cmocka_unit_test(partial_gives_the_same_sums_at_any_share_and_length_of_run),
        cmocka_unit_test(partial_reads_what_is_stored),
        cmocka_unit_test(the_check_refuses_a_wrong_sum_a_stale_repeat_and_skipped_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
