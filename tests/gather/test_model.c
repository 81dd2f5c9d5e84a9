/* The model of gather, against a simulated cache and against arithmetic on a made-up card. */
#include "near.h"

#include "gather/analysis/model.h"
#include "gather/ids/ids.h"
#include "gather/step.h"

enum { IDS = 200000, ROWS = 20000 };
static uint32_t ids[IDS];

static struct id_list drawn_list(double skew, bool is_sorted) {
    const struct id_source source = id_source_make(ROWS, skew, 1);
    for (uint32_t position = 0; position < IDS; position++) {
        ids[position] = drawn_id(&source, position);
    }
    if (is_sorted) {
        ids_sort(ids, IDS);
    }
    return (struct id_list){ids, IDS};
}

static double modelled_misses(struct id_list list, uint64_t row_bytes, double lines) {
    const struct reuse *reuse = reuse_of(list, row_bytes, LINE_BYTES);
    return reuse_missed(reuse, reuse_window(reuse, lines));
}

/* An exact LRU cache: its lines stand in the order of their last use. */
static double simulated_misses(uint64_t row_bytes, uint32_t capacity) {
    static uint32_t lines[ROWS];
    uint32_t held = 0, misses = 0;
    for (uint32_t position = 0; position < IDS; position++) {
        const uint32_t line = (uint32_t)(ids[position] * row_bytes / LINE_BYTES);
        uint32_t at = 0;
        while (at < held && lines[at] != line) {
            at++;
        }
        misses += at == held;
        held = (uint32_t)smaller(larger(held, at + 1), capacity);
        memmove(lines + 1, lines, smaller(at, capacity - 1) * sizeof *lines);
        lines[0] = line;
    }
    return (double)misses / IDS;
}

/* The report tests the model on drawn ids, so a list of the same ids must get the same answer. */
TEST(a_list_and_its_law_both_miss_as_an_lru_cache_does) {
    enum { CAPACITY = 300 };
    static const double skews[] = {0, 0.8, 1.05};
    for (const double *skew = skews; skew < skews + COUNT_OF(skews); skew++) {
        for (uint32_t form = 0; form < 4; form++) {
            const bool is_sorted = form % 2;
            const uint64_t row_bytes = form / 2 ? 32 : LINE_BYTES;
            const struct id_list list = drawn_list(*skew, is_sorted);
            const struct id_list law = {NULL, IDS, ROWS, *skew, is_sorted};
            const double simulated = simulated_misses(row_bytes, CAPACITY);
            assert_near(modelled_misses(list, row_bytes, CAPACITY), simulated, 0.01);
            assert_near(modelled_misses(law, row_bytes, CAPACITY), simulated, 0.01);
        }
    }
}

/* In each list every id comes as often as any other, so counts alone could not tell them apart. */
TEST(the_order_of_a_list_counts) {
    const struct id_list list = {ids, IDS};
    for (uint32_t position = 0; position < IDS; position++) {
        ids[position] = position % 1000;
    }
    assert_near(modelled_misses(list, LINE_BYTES, 990), 1, 0);
    assert_near(modelled_misses(list, LINE_BYTES, 1010), 1000.0 / IDS, 0.001);
    for (uint32_t position = 0; position < IDS; position++) {
        ids[position] = position / 400 * 100 + position % 100;
    }
    assert_near(modelled_misses(list, LINE_BYTES, 200), 0.25, 0.01);
    assert_near(modelled_misses((struct id_list){ids, 1}, LINE_BYTES, 200), 1, 0);
}

/* Only DRAM is slow: 1 ns for half a line, and 1.5 for a whole one. */
static const struct gather_model card = {
    .tiers = {[TIER_L1] = {.exists = true, 128 * KIB, true, 1e-3, 2e-3},
              [TIER_L2] = {.exists = true, MIB, false, 2e-3, 4e-3},
              [TIER_DRAM] = {.exists = true, 0, false, 1, 1.5}},
    .on_gpu = true,
    .processors = 10,
};

static void assert_row_ns(struct id_list list, uint64_t row_bytes, double ns) {
    const double streamed_ns = 1.5 * (4 + (double)row_bytes / 64) / 128;
    const struct gather_prediction made = gather_predict(&card, list, row_bytes);
    assert_near(1 / made.gops_per_s, ns + streamed_ns, 0.01 * ns);
    assert_int_equal(made.bound, TIER_DRAM);
}

TEST(a_row_costs_the_lines_and_halves_that_it_touches) {
    const struct id_list uniform = {NULL, IDS, UINT32_MAX};
    assert_row_ns(uniform, 4, 1);
    assert_row_ns(uniform, 64, 1);
    assert_row_ns(uniform, 256, 3);
    assert_row_ns(uniform, 96, (1.5 + 2 + 2 + 1.5) / 4); /* the middle two of four straddle lines */
    for (uint32_t position = 0; position < IDS; position++) {
        ids[position] = position;
    }
    assert_row_ns((struct id_list){ids, IDS}, 32, 1.5 / 4);
}

TEST(each_level_serves_what_it_holds_of_a_uniform_table) {
    const struct id_list list = {NULL, GIB, 4 * MIB / 256};
    const struct gather_prediction made = gather_predict(&card, list, 256);
    assert_near(made.share[TIER_L1], 1.0 / 32, 0.001);
    assert_near(made.share[TIER_L2], 1.0 / 4 - 1.0 / 32, 0.001);
    assert_near(made.share[TIER_L3], 0, 0);
    assert_near(made.share[TIER_DRAM], 3.0 / 4, 0.001);
}

/* 4,096 ids fill a twentieth of this L2, so what it would hold must follow from their repeats. */
TEST(a_short_list_gives_the_steady_shares_of_its_law) {
    static const double skews[] = {0, 0.8, 1.05, 1.2};
    static const uint64_t table_rows[] = {30000, 1 << 24};
    struct gather_model large = card;
    large.tiers[TIER_L2].bytes = 20 * MIB;
    for (uint32_t form = 0; form < 2 * COUNT_OF(skews); form++) {
        const struct id_list law = {NULL, GIB, table_rows[form % 2], skews[form / 2]};
        const struct id_list list = {ids, 4096, law.table_rows, .is_warm = true};
        const struct id_source source = id_source_make(law.table_rows, law.skew, 1);
        make_array(TARGET_HOST, (struct recipe){ids, list.count, .ids = source});
        assert_near(gather_predict(&large, list, 256).share[TIER_DRAM],
                    gather_predict(&large, law, 256).share[TIER_DRAM], 0.08);
    }
}

TEST(only_ids_that_span_more_than_the_reach_pay_for_it) {
    struct gather_model far = card;
    far.tiers[TIER_TLB] = (struct tier_costs){.exists = true, 256 * MIB, true, 0.5};
    far.reads = (struct by_size){(struct sized[]){{64 * GIB, 1}, {128 * GIB, 10}}, 2};
    far.reach_bytes = 64 * GIB;
    for (uint64_t span = 32 * GIB; span <= 128 * GIB; span *= 4) {
        const struct id_source source = id_source_make(span / 256, 0, 1);
        make_array(TARGET_HOST, (struct recipe){ids, IDS, .ids = source});
        const struct id_list list = {ids, IDS, 128 * GIB / 256};
        assert_near(1 / gather_predict(&far, list, 256).gops_per_s, span > 64 * GIB ? 10 : 3.1,
                    0.1);
    }
}

/* A block of `sum` takes 128 ids of such rows, so each of an id's ten uses goes to another SM. */
TEST(a_repeat_on_another_sm_hits_l2_and_not_l1) {
    for (uint32_t position = 0; position < IDS; position++) {
        ids[position] = position / 1280 * 128 + position % 128;
    }
    const struct gather_prediction made = gather_predict(&card, (struct id_list){ids, IDS}, 256);
    assert_near(made.share[TIER_L1], 0, 0.001);
    assert_near(made.share[TIER_L2], 0.9, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_and_its_law_both_miss_as_an_lru_cache_does),
        cmocka_unit_test(the_order_of_a_list_counts),
        cmocka_unit_test(a_row_costs_the_lines_and_halves_that_it_touches),
        cmocka_unit_test(each_level_serves_what_it_holds_of_a_uniform_table),
        cmocka_unit_test(a_short_list_gives_the_steady_shares_of_its_law),
        cmocka_unit_test(only_ids_that_span_more_than_the_reach_pay_for_it),
        cmocka_unit_test(a_repeat_on_another_sm_hits_l2_and_not_l1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
