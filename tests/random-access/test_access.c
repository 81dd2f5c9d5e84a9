/* The chains run on the CPU, and the checks are handed their results: right, and then corrupted. */
#include "random-access/step.h"
#include "unit.h"

enum { TABLE_BYTES = 37 * LARGEST_ITEM_BYTES, CHAINS = 13, STEPS = 41, SEED = 5 };

static uint64_t table[TABLE_BYTES / sizeof(uint64_t)];
static uint32_t sums[CHAINS];
static const struct device host = {TARGET_HOST};

static uint64_t table_xor(void) { return space_of(TARGET_HOST)->xor_words(table, sizeof table); }

static struct access_job fresh_job(enum access access, uint32_t item_bytes) {
    space_of(TARGET_HOST)->fill_random(table, sizeof table, SEED);
    space_of(TARGET_HOST)->poison(sums, sizeof sums);
    return (struct access_job){{SEED, 1000, CHAINS, STEPS, sums}, access,     table,
                               TABLE_BYTES / item_bytes,          item_bytes, .device = &host};
}

static bool chains_are_right(const struct access_job *job, const uint32_t *found) {
    return walk_sums_are_right(&job->walk, found, replayed_sum, job);
}

TEST(right_sums_pass_and_any_other_is_refused) {
    const struct access_job kinds[] = {{.access = READ},
                                       {.access = WRITE},
                                       {.access = READ, .rounds = 3},
                                       {.access = UPDATE, .rounds = 2, .written_pct = 50}};
    for (const struct access_job *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        for (uint32_t item_bytes = 4; item_bytes <= LARGEST_ITEM_BYTES; item_bytes *= 2) {
            struct access_job job = fresh_job(kind->access, item_bytes);
            job.rounds = kind->rounds;
            job.written_pct = kind->written_pct;
            assert_false(chains_are_right(&job, sums));
            access_on_host(&job, 0, CHAINS - 1);
            assert_false(chains_are_right(&job, sums));
            access_on_host(&job, CHAINS - 1, CHAINS);
            assert_true(chains_are_right(&job, sums));
            const uint64_t checksum = walk_checksum(&job.walk, sums);
            sums[0] ^= 1;
            assert_false(chains_are_right(&job, sums));
            assert_int_not_equal(walk_checksum(&job.walk, sums), checksum);
            sums[0] ^= 1;
            job.rounds++;
            assert_int_equal(chains_are_right(&job, sums), job.access == WRITE);
            job.rounds--;
            job.walk.first_step += STEPS;
            assert_false(chains_are_right(&job, sums));
        }
    }
}

TEST(reads_must_take_in_the_last_word_of_an_item) {
    struct access_job job = fresh_job(READ, LARGEST_ITEM_BYTES);
    for (uint32_t end = LARGEST_ITEM_BYTES; end <= TABLE_BYTES; end += LARGEST_ITEM_BYTES) {
        table[end / sizeof *table - 1] += UINT64_C(1) << 32;
    }
    access_on_host(&job, 0, CHAINS);
    assert_false(chains_are_right(&job, sums));
}

TEST(stores_must_arrive_whole_and_in_this_repeat) {
    for (uint32_t kind = 0; kind < 2 * 8; kind++) {
        struct access_job job = fresh_job(kind % 2 ? UPDATE : WRITE, 4 << kind / 2);
        job.written_pct = 25;
        access_on_host(&job, 0, CHAINS);
        assert_true(chains_are_right(&job, sums));
        for (uint32_t end = job.item_bytes; end <= TABLE_BYTES; end += job.item_bytes) {
            ((uint8_t *)table)[end - 1] ^= 1;
        }
        assert_false(chains_are_right(&job, sums));
        space_of(TARGET_HOST)->fill_random(table, sizeof table, SEED);
        assert_false(chains_are_right(&job, sums));
        assert_int_not_equal(write_salt(&job.walk) >> 16, write_salt(&(struct walk){SEED}) >> 16);
    }
}

TEST(an_update_writes_back_the_share_that_was_asked_for) {
    for (uint32_t pct = 0; pct <= 100; pct += 25) {
        const struct access_job job = {.written_pct = pct};
        uint32_t written = 0;
        for (uint64_t step = 0; step < 1000; step++) {
            written += writes_back(&job, walk_key(&job.walk, 0) + step * GOLDEN_STEP);
        }
        assert_true(abs((int)written - 10 * (int)pct) <= (pct % 100 ? 5 : 0));
    }
}

TEST(the_slices_of_the_blocks_tile_the_table) {
    enum { BLOCKS = 7, BLOCK_CHAINS = 32 };
    struct access_job job = {{.chains = BLOCKS * BLOCK_CHAINS}, SLICED, NULL, BLOCKS * GIB, 64};
    for (uint64_t chain = 0; chain < job.walk.chains; chain++) {
        assert_int_equal(slice_of(&job, chain).first, chain / BLOCK_CHAINS * GIB);
        assert_int_equal(slice_of(&job, chain).items, GIB);
    }
    job.items = 2;
    assert_int_equal(slice_of(&job, job.walk.chains - 1).first, 0);
    assert_int_equal(slice_of(&job, job.walk.chains - 1).items, 1);
}

TEST(one_lost_atomic_shows) {
    for (uint32_t item_bytes = 4; item_bytes <= 8; item_bytes *= 2) {
        struct access_job job = fresh_job(ATOMIC, item_bytes);
        const uint64_t before = table_xor();
        assert_false(atomics_arrived(&job, 0));
        access_on_host(&job, 0, CHAINS);
        assert_true(chains_are_right(&job, sums) && atomics_arrived(&job, before ^ table_xor()));
        const uint64_t operand = xor_operand(walk_key(&job.walk, 7) + 20 * GOLDEN_STEP);
        table[0] ^= item_bytes == 4 ? (uint32_t)operand : operand;
        assert_false(atomics_arrived(&job, before ^ table_xor()));
    }
}

/* With all data alike, chains that hashed the data alone would sit on one item, in the cache. */
TEST(chains_cover_a_table_past_4_gib_evenly_whatever_it_holds) {
    enum { PARTS = 16, WALKED_STEPS = 1600 };
    const struct walk walk = {SEED};
    for (uint64_t chain = 0; chain < CHAINS; chain++) {
        uint32_t visits[PARTS] = {0};
        uint64_t key = walk_key(&walk, chain);
        for (uint32_t step = 0; step < WALKED_STEPS; step++, key += GOLDEN_STEP) {
            visits[random_below(walk_hash(key, 0), PARTS * GIB) / GIB]++;
        }
        for (uint32_t part = 0; part < PARTS; part++) {
            assert_in_range(visits[part], 60, 140);
        }
    }
}

TEST(lanes_share_a_large_item_and_count_as_one_chain) {
    const struct device card = {TARGET_GPU, .processors = 10, .threads_per_processor = 2048};
    assert_int_equal(lanes_per_item(4), 1);
    assert_int_equal(lanes_per_item(16), 1);
    assert_int_equal(lanes_per_item(128), 8);
    assert_int_equal(walk_most_chains(&card, lanes_per_item(64)), 5120);
    assert_true(walk_load_pct(&card, 1280, lanes_per_item(64)) == 25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_sums_pass_and_any_other_is_refused),
        cmocka_unit_test(reads_must_take_in_the_last_word_of_an_item),
        cmocka_unit_test(stores_must_arrive_whole_and_in_this_repeat),
        cmocka_unit_test(an_update_writes_back_the_share_that_was_asked_for),
        cmocka_unit_test(the_slices_of_the_blocks_tile_the_table),
        cmocka_unit_test(one_lost_atomic_shows),
        cmocka_unit_test(chains_cover_a_table_past_4_gib_evenly_whatever_it_holds),
        cmocka_unit_test(lanes_share_a_large_item_and_count_as_one_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
