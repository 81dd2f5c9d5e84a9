/* The model, on a made-up card in round numbers, so that each answer can be worked out on paper.
 * test_explain.sh holds it to the recorded runs of real cards. */
#include "unit.h"

#include "random.h"
#include "report/model/model.h"

/* 100 SMs compute 12,800 chains at a time. */
enum { TURN = 12800, FULL = 8 * TURN, LIGHT = 1024 };

static const struct tier {
    double last_bytes, lone_ns, warp_ns, gops_per_s;
} tiers[] = {{128 * KIB, 20, 50, 400}, {32 * MIB, 120, 170, 120}, {INFINITY, 320, 550, 30}};

static const struct tier *tier_of(double bytes) {
    const struct tier *tier = tiers;
    while (bytes > tier->last_bytes) {
        tier++;
    }
    return tier;
}

static const struct table *table_of(const char *text, const char *landmark) {
    const char *error = NULL;
    const struct table *table = table_parse("made-up", text, strlen(text), landmark, &error);
    assert_non_null(table);
    return table;
}

/* At full occupancy the card takes 2 ps a word, 1 a read and 4 a round; a lone chain 20, 60 and 100
 * ns. */
static const char *compute_rows(int most_rounds) {
    const char *text = "status,variant,dataset,cache,depth,rounds,in_flight,load_pct,gops_per_s\n";
    for (int depth = 1; depth <= 16; depth *= 4) {
        for (int rounds = 1; rounds <= most_rounds; rounds *= 2) {
            const double all_rounds = (depth + 1) * rounds;
            text = pool_printf("%sok,compute-only,1G,,%d,%d,%d,100,%.9f\n"
                               "ok,compute-only,1G,,%d,%d,%d,1,%.9f\n",
                               text, depth, rounds, FULL, 1000 / (2 + depth + 4 * all_rounds),
                               depth, rounds, LIGHT, LIGHT / (20 + 60 * depth + 100 * all_rounds));
        }
    }
    return text;
}

static struct run *run_of(const char *recompute_rows) {
    const char *latencies = "status,bytes,latency_ns\n";
    const char *reads = "status,variant,bytes,item,in_flight,load_pct,gops_per_s\n";
    for (uint64_t size = 16 * KIB; size <= 4 * GIB; size *= 2) {
        const double bytes = (double)size;
        const struct tier *tier = tier_of(bytes);
        latencies = pool_printf("%sok,%.0f,%f\n", latencies, bytes, tier->lone_ns);
        reads = pool_printf("%sok,read,%.0f,64,%d,100,%f\nok,read,%.0f,4,%d,100,%f\n"
                            "ok,read,%.0f,4,%d,0.5,%.9f\n",
                            reads, bytes, FULL / 2, tier->gops_per_s, bytes, FULL * 2,
                            tier->gops_per_s, bytes, LIGHT, LIGHT / tier->warp_ns);
    }
    struct run *run = POOL_NEW(struct run, 1);
    run->meta = table_of("key,value\nprocessors,100\n", "key");
    const char *const files[][2] = {
        {"latency", latencies}, {"random-access", reads}, {"recompute", recompute_rows}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        *POOL_APPEND(run->benchmarks, run->benchmark_count) = (struct run_benchmark){
            files[i][0], table_completed(table_of(files[i][1], "status"), run), true};
    }
    return run;
}

static const struct model *model_of(const struct run *run) {
    const char *missing = NULL;
    const struct model *model = model_of_run(run, &missing);
    assert_non_null(model);
    return model;
}

static const struct model *usual_model(void) { return model_of(run_of(compute_rows(4))); }

static struct prediction predicted(uint64_t cache_bytes, uint64_t depth, uint64_t rounds,
                                   uint64_t in_flight) {
    return model_predict(usual_model(),
                         (struct workload){GIB, cache_bytes, depth, rounds, in_flight});
}

#define assert_near(value, wanted, share) assert_true(fabs((value) / (wanted)-1) <= (share))

TEST(the_three_limits_at_the_headline) {
    const struct prediction made = predicted(256 * MIB, 8, 1, 0);
    assert_near(made.memory_gops_per_s, 30.0 / 8, 1e-5);
    assert_near(made.ceiling_gops_per_s, 1000.0 / 46, 1e-5);
    assert_near(made.compute_gops_per_s, FULL / (FULL * 0.046 + 8 * 500 / 2.0), 1e-5);
    assert_near(made.word_ns, 1400 + 8 * 500, 1e-5);
    assert_near(made.recompute_gops_per_s, 3.75, 0.005);
    assert_near(made.stored_gops_per_s, 30, 0.005);
}

TEST(costs_carry_to_depths_and_rounds_that_were_not_measured) {
    const struct prediction made = predicted(64 * KIB, 49, 7, 0);
    assert_near(made.compute_gops_per_s, 1000.0 / (2 + 49 + 4 * 350), 1e-5);
    assert_near(made.word_ns, 20 + 60 * 49 + 100 * 350, 1e-5);
}

TEST(a_time_between_two_sizes_follows_the_share_that_misses) {
    /* 48 MiB is two thirds of the way from 1 / 32 to 1 / 64. */
    assert_near(predicted(48 * MIB, 1, 1, 0).reads_gops_per_s, 40, 1e-5);
}

TEST(a_warp_waits_for_its_slowest_read) {
    assert_near(predicted(GIB, 1, 1, 1).word_ns, 280 + 300, 1e-5);
    assert_near(predicted(GIB, 1, 1, 4).word_ns, 280 + 380, 1e-5);
    assert_near(predicted(GIB, 1, 1, 32).word_ns, 280 + 500, 1e-5);
    assert_near(predicted(GIB, 1, 1, 320).recompute_gops_per_s, 320.0 / 780, 1e-3);
    assert_near(predicted(GIB, 1, 1, 320).stored_gops_per_s, 320.0 / 550, 1e-3);
}

TEST(where_latency_meets_the_memory_limit_a_fifth_is_lost) {
    assert_near(predicted(GIB, 1, 1, UINT64_C(30) * 550).stored_gops_per_s, 30 / cbrt(2), 1e-5);
}

TEST(a_turn_that_is_half_full_takes_a_whole_one) {
    const double whole = predicted(64 * KIB, 8, 4, UINT64_C(2) * TURN).compute_gops_per_s;
    assert_near(predicted(64 * KIB, 8, 4, 3 * TURN / 2).compute_gops_per_s, 0.75 * whole, 1e-5);
    assert_near(predicted(64 * KIB, 8, 4, TURN / 2).compute_gops_per_s, whole, 1e-5);
}

static uint64_t up_to(uint64_t draw, double most) {
    return (uint64_t)pow(most, ldexp((double)random_word(1, draw), -64));
}

TEST(more_work_is_never_faster) {
    const struct model *model = usual_model();
    for (uint64_t draw = 0; draw < 4000; draw += 4) {
        const struct workload at = {GIB, 64 * up_to(draw, 1e9), up_to(draw + 1, 200),
                                    up_to(draw + 2, 50), up_to(draw + 3, 1e6)};
        const struct prediction made = model_predict(model, at);
        assert_true(made.recompute_gops_per_s > 0);
        assert_true(made.recompute_gops_per_s <=
                    1.000001 * fmin(fmin(made.memory_gops_per_s, made.compute_gops_per_s),
                                    made.latency_gops_per_s));
        struct workload harder[] = {at, at, at};
        harder[0].cache_bytes *= 2;
        harder[1].depth++;
        harder[2].rounds++;
        for (size_t i = 0; i < COUNT_OF(harder); i++) {
            assert_true(model_predict(model, harder[i]).slowdown >= 0.999999 * made.slowdown);
        }
    }
}

TEST(names_each_bound) {
    assert_int_equal(predicted(256 * MIB, 8, 1, 0).bound, BOUND_DRAM);
    assert_int_equal(predicted(MIB, 8, 1, 0).bound, BOUND_CACHE);
    assert_int_equal(predicted(MIB, 8, 4, 0).bound, BOUND_COMPUTE);
    assert_int_equal(predicted(GIB, 8, 1, 32).bound, BOUND_LATENCY);
}

TEST(is_judged_by_rows_that_it_does_not_read) {
    const struct prediction plain = model_predict(usual_model(), HEADLINE_WORKLOAD);
    const struct run *run = run_of(pool_printf(
        "%sok,recompute,1G,256M,8,1,102400,100,%.9f\n"
        "ok,recompute,1G,256M,8,1,16,0.1,7\nok,naive,1G,256M,8,1,102400,100,7\n"
        "failed,recompute,1G,256M,8,1,102400,100,\n"
        "ok,stored,1G,256M,8,1,102400,100,%.9f\n",
        compute_rows(4), plain.recompute_gops_per_s / 1.25, plain.stored_gops_per_s * 2));
    const struct model *model = model_of(run);
    const struct prediction again = model_predict(model, HEADLINE_WORKLOAD);
    assert_true(again.recompute_gops_per_s == plain.recompute_gops_per_s);
    assert_true(again.stored_gops_per_s == plain.stored_gops_per_s);

    assert_int_equal(model_check(model, run, POINT_FULL).rows.count, 1);
    assert_int_equal(model_check(model, run, POINT_FEW_CHAINS).rows.count, 1);
    assert_int_equal(model_check(model, run, POINT_STORED).rows.count, 1);
    assert_int_equal(model_check(model, run, POINT_PARTIAL).rows.count, 0);
    assert_near(model_check(model, run, POINT_FULL).max_pct, 25, 1e-4);
    assert_near(model_check(model, run, POINT_STORED).median_pct, 50, 1e-4);
}

TEST(break_even_is_the_last_point_that_keeps_up) {
    const struct model *model = usual_model();
    struct workload at = {GIB, MIB, 2, 1};
    at.cache_bytes = break_even_cache_bytes(model, at);
    assert_in_range(at.cache_bytes, 38 * MIB, 40 * MIB); /* where reads fall to 60 / 1.05 G/s */
    assert_true(model_predict(model, at).slowdown <= TIE_RATIO);
    at.cache_bytes++;
    assert_true(model_predict(model, at).slowdown > TIE_RATIO);

    assert_int_equal(break_even_depth(model, (struct workload){GIB, MIB, 30, 1}), 4);
    assert_int_equal(break_even_depth(model, (struct workload){GIB, MIB, 1, 64}), 0);
    assert_int_equal(break_even_cache_bytes(model, (struct workload){GIB, MIB, 64, 1}), 0);
}

TEST(break_even_agrees_with_the_verdict_even_on_a_jagged_curve) {
    const char *reads = "status,variant,bytes,item,in_flight,load_pct,gops_per_s\n";
    for (uint32_t bit = 12; bit <= 34; bit++) {
        reads = pool_printf("%sok,read,%.0f,64,%d,100,%d\n", reads, ldexp(1, (int)bit), FULL,
                            28 + (int)random_below(random_word(2, bit), 6));
    }
    struct run *run = run_of(compute_rows(4));
    run->benchmarks[1].table = table_completed(table_of(reads, "status"), run);
    const struct model *model = model_of(run);
    uint32_t losses = 0;
    for (uint64_t draw = 0; draw < 1500; draw += 3) {
        const struct workload at = {64 * up_to(draw, 1e9), 64 * up_to(draw + 1, 1e9) + draw,
                                    up_to(draw + 2, 3), 1};
        const bool loses = model_predict(model, at).slowdown > TIE_RATIO;
        assert_int_equal(break_even_depth(model, at) < at.depth, loses);
        assert_int_equal(break_even_cache_bytes(model, at) < at.cache_bytes, loses);
        losses += loses;
    }
    assert_in_range(losses, 100, 400);
}

TEST(partial_adds_the_times_of_both_ways) {
    const struct model *model = usual_model();
    const struct prediction whole = model_predict(model, HEADLINE_WORKLOAD);
    assert_near(model_predict_partial(model, HEADLINE_WORKLOAD, 0).gops_per_s,
                whole.recompute_gops_per_s, 1e-9);
    assert_near(model_predict_partial(model, HEADLINE_WORKLOAD, 100).gops_per_s,
                whole.stored_gops_per_s, 1e-9);
    assert_near(model_predict_partial(model, HEADLINE_WORKLOAD, 75).gops_per_s,
                1 / (0.75 / 30 + 0.25 / 3.75), 0.005);
    assert_int_equal(model_predict_partial(model, HEADLINE_WORKLOAD, 0).ways.extrapolated, 0);
}

TEST(a_stored_part_crowds_the_source_table_out_of_the_caches) {
    const struct model *model = usual_model();
    /* With a quarter of the reads, 16 MiB are served like 64. */
    const struct workload crowded = {GIB, 16 * MIB, 1, 1}, roomy = {16 * MIB, 16 * MIB, 1, 1};
    assert_near(model_predict_partial(model, crowded, 75).ways.recompute_gops_per_s,
                predicted(64 * MIB, 1, 1, 0).recompute_gops_per_s, 1e-9);
    assert_near(model_predict_partial(model, roomy, 75).ways.recompute_gops_per_s,
                predicted(16 * MIB, 1, 1, 0).recompute_gops_per_s, 1e-9);
}

TEST(says_what_it_extrapolates) {
    assert_int_equal(predicted(5 * MIB, 3, 3, 7).extrapolated, 0);
    assert_int_equal(predicted(KIB, 17, 5, 0).extrapolated,
                     BEYOND_CACHE | BEYOND_DEPTH | BEYOND_ROUNDS);
    const struct model *sparse =
        model_of(run_of("status,variant,depth,rounds,in_flight,gops_per_s\n"
                        "ok,compute-only,8,1,102400,20\n"));
    assert_int_equal(model_predict(sparse, (struct workload){8 * GIB, MIB, 8, 1, 7}).extrapolated,
                     BEYOND_DATASET | BEYOND_IN_FLIGHT);
}

TEST(one_value_of_rounds_still_charges_for_more) {
    const struct model *model = model_of(run_of(compute_rows(1)));
    const struct prediction made = model_predict(model, (struct workload){GIB, MIB, 4, 6});
    assert_near(made.ceiling_gops_per_s, 1000.0 / 126, 0.25);
    assert_int_equal(made.extrapolated, BEYOND_ROUNDS);
}

TEST(names_the_benchmarks_that_are_missing) {
    struct run *run = run_of("status,variant\nok,stored\n");
    const char *missing = NULL;
    assert_null(model_of_run(run, &missing));
    assert_string_equal(missing, "recompute");
    run->benchmark_count = 0;
    assert_null(model_of_run(run, &missing));
    assert_string_equal(missing, "latency random-access recompute");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_limits_at_the_headline),
        cmocka_unit_test(costs_carry_to_depths_and_rounds_that_were_not_measured),
        cmocka_unit_test(a_time_between_two_sizes_follows_the_share_that_misses),
        cmocka_unit_test(a_warp_waits_for_its_slowest_read),
        cmocka_unit_test(where_latency_meets_the_memory_limit_a_fifth_is_lost),
        cmocka_unit_test(a_turn_that_is_half_full_takes_a_whole_one),
        cmocka_unit_test(more_work_is_never_faster),
        cmocka_unit_test(names_each_bound),
        cmocka_unit_test(is_judged_by_rows_that_it_does_not_read),
        cmocka_unit_test(break_even_is_the_last_point_that_keeps_up),
        cmocka_unit_test(break_even_agrees_with_the_verdict_even_on_a_jagged_curve),
        cmocka_unit_test(partial_adds_the_times_of_both_ways),
        cmocka_unit_test(a_stored_part_crowds_the_source_table_out_of_the_caches),
        cmocka_unit_test(says_what_it_extrapolates),
        cmocka_unit_test(one_value_of_rounds_still_charges_for_more),
        cmocka_unit_test(names_the_benchmarks_that_are_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
