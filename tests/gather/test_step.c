/* The drawn ids, the host's loops, and the check that both targets share. */
#include "near.h"

#include "gather/step.h"
#include "gpu.h"

TEST(a_rank_follows_the_closed_formula) {
    static const double skews[] = {0, 0.5, 0.8, 1, 1.05, 2};
    const double ranks = 1e6;
    for (const double *skew = skews; skew < skews + COUNT_OF(skews); skew++) {
        const struct zipf zipf = zipf_make((uint64_t)ranks, *skew);
        for (uint64_t draw = 0; draw < 1000; draw++) {
            const uint64_t bits = random_word(1, draw);
            const double u = (double)bits * 0x1p-64, power = 1 - *skew;
            const double plain = *skew == 1
                                     ? pow(ranks + 1, u) - 1
                                     : pow(1 + u * (pow(ranks + 1, power) - 1), 1 / power) - 1;
            const double rank = (double)zipf_rank(&zipf, bits);
            assert_true(rank == floor(plain));
            assert_true(zipf_share_below(&zipf, rank) <= u &&
                        u < zipf_share_below(&zipf, rank + 1));
        }
        assert_int_equal(zipf_rank(&zipf, 0), 0);
        assert_in_range(zipf_rank(&zipf, UINT64_MAX), (uint64_t)ranks - 2, (uint64_t)ranks - 1);
    }
}

TEST(the_hottest_row_gets_its_share_and_every_row_is_reached) {
    enum { ROWS = 100, DRAWS = 100000 };
    const struct id_source source = id_source_make(ROWS, 1, 7);
    uint64_t uses[ROWS] = {0}, most = 0, fewest = DRAWS;
    for (uint64_t position = 0; position < DRAWS; position++) {
        const uint32_t id = drawn_id(&source, position);
        assert_in_range(id, 0, ROWS - 1);
        uses[id]++;
    }
    for (uint32_t row = 0; row < ROWS; row++) {
        most = larger(most, uses[row]);
        fewest = smaller(fewest, uses[row]);
    }
    assert_near((double)most / DRAWS, log(2) / log(ROWS + 1), 0.005);
    assert_true(fewest > 0 && uses[0] < most);
}

enum { ROWS = 50, IDS = 3 * BAG_ROWS + 5, WORDS = 7, SEED = 3 };

static float table[ROWS * WORDS], batch[IDS * WORDS];
static uint32_t ids[IDS];

static struct gather_job job_for(enum gather gather) {
    make_array(TARGET_HOST, (struct recipe){table, COUNT_OF(table), SEED, TABLE_BITS});
    memset(batch, POISON_BYTE, sizeof batch);
    if (writes_table(gather)) {
        make_array(TARGET_HOST, (struct recipe){batch, COUNT_OF(batch), SEED, ADDEND_BITS});
    }
    make_array(TARGET_HOST, (struct recipe){ids, IDS, .ids = id_source_make(ROWS, 0.8, SEED)});
    return (struct gather_job){gather, table, batch, ids, ROWS, IDS, WORDS, SEED, 1};
}

TEST(the_host_moves_what_a_plain_loop_does) {
    for (enum gather gather = SUM; gather <= BACKWARD; gather++) {
        const struct gather_job job = job_for(gather);
        float plain[IDS * WORDS] = {0};
        if (writes_table(gather)) {
            memcpy(plain, table, sizeof table);
        }
        for (uint32_t at = 0; at < IDS * WORDS; at++) {
            const uint32_t position = at / WORDS, in_table = ids[position] * WORDS + at % WORDS;
            const bool has_bags = gather == SUM || gather == BACKWARD;
            const uint32_t in_batch = has_bags ? position / 64 * WORDS + at % WORDS : at;
            if (writes_table(gather)) {
                plain[in_table] += batch[in_batch];
            } else {
                plain[in_batch] += table[in_table];
            }
        }
        gather_on_host(job);
        assert_memory_equal(writes_table(gather) ? table : batch, plain,
                            written_rows(&job) * WORDS * sizeof(float));
    }
}

static uint64_t held_by(struct probe probe) { return tally_of(TARGET_HOST, probe, HELD).sum; }

/* With one column it sees a fault in one word of each row, and with all, in every word. */
TEST(the_check_sees_a_wrong_word_and_a_wrong_id) {
    for (enum gather gather = SUM; gather <= BACKWARD; gather++) {
        for (uint32_t columns = 1; columns <= WORDS; columns += WORDS - 1) {
            const struct probe probe = {job_for(gather), 5, columns};
            const uint64_t sent = tally_of(TARGET_HOST, probe, SENT).sum;
            const uint64_t expected = sent + (writes_table(gather) ? held_by(probe) : 0);
            assert_int_not_equal(held_by(probe), expected);
            gather_on_host(probe.job);
            assert_int_equal(held_by(probe), expected);

            float *written = writes_table(gather) ? table : batch;
            uint64_t seen = 0;
            for (uint64_t word = 0; word < written_rows(&probe.job) * WORDS; word++) {
                written[word] += 1;
                seen += held_by(probe) != expected;
                written[word] -= 1;
            }
            assert_int_equal(seen, written_rows(&probe.job) * columns);
            ids[IDS - 1] ^= 1;
            assert_int_not_equal(tally_of(TARGET_HOST, probe, SENT).sum, sent);
        }
    }
}

TEST(the_check_counts_ids_that_are_out_of_order) {
    const struct probe probe = {job_for(SUM), 5, 1};
    for (uint32_t position = 0; position < IDS; position++) {
        ids[position] = position / 4;
    }
    assert_int_equal(tally_of(TARGET_HOST, probe, SENT).descents, 0);
    ids[IDS - 1] = 0;
    assert_int_equal(tally_of(TARGET_HOST, probe, SENT).descents, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rank_follows_the_closed_formula),
        cmocka_unit_test(the_hottest_row_gets_its_share_and_every_row_is_reached),
        cmocka_unit_test(the_host_moves_what_a_plain_loop_does),
        cmocka_unit_test(the_check_sees_a_wrong_word_and_a_wrong_id),
        cmocka_unit_test(the_check_counts_ids_that_are_out_of_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
