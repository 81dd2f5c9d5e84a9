/* The model, on made-up devices. Their rates come from mean value analysis, an exact solution of a
 * queueing network that shares no formula with the model. */
#include "unit.h"

#include "random.h"
#include "report/model.h"
#include "report/pool.h"
#include "report/run.h"

#include <math.h>
#include <string.h>

enum { FULL = 2048, LIGHT = 16, CHANNELS = 48, UNITS = 24 };

struct made_up {
    double cache_bytes, cache_ns, dram_ns; /* a lone read */
    double cache_service_ns, dram_service_ns;
    double round_ns, round_service_ns;
};

static const struct made_up usual = {32 * MIB, 150, 400, 0.25, 1, 50, 0.3};
static const double L1_NS = 20;

/* A station is a delay, then one of several queues. Returns operations a nanosecond. */
static double exact_rate(int chains, double delay_ns, double memory_ns, double arithmetic_ns) {
    double at_channel = 0, at_unit = 0, rate = 0;
    for (int n = 1; n <= chains; n++) {
        const double channel_ns = memory_ns * (1 + at_channel);
        const double unit_ns = arithmetic_ns * (1 + at_unit);
        rate = n / (delay_ns + CHANNELS * channel_ns + UNITS * unit_ns);
        at_channel = rate * channel_ns;
        at_unit = rate * unit_ns;
    }
    return rate;
}

static double mixed(const struct made_up *device, double bytes, double hit, double miss) {
    return miss + (hit - miss) * fmin(device->cache_bytes / bytes, 1);
}

/* With no rounds and a depth of 1, it is a plain read. */
static double true_rate(const struct made_up *device, double bytes, double depth, double rounds,
                        int chains) {
    const bool in_l1 = bytes <= 16 * KIB;
    const double read_ns = in_l1 ? L1_NS : mixed(device, bytes, device->cache_ns, device->dram_ns);
    const double service_ns =
        in_l1 ? 0.01 : mixed(device, bytes, device->cache_service_ns, device->dram_service_ns);
    const double all_rounds = (depth + 1) * rounds;
    return exact_rate(chains, depth * read_ns + all_rounds * device->round_ns, depth * service_ns,
                      all_rounds * device->round_service_ns);
}

static const struct table *table_of(const char *text, const char *landmark) {
    const char *error = NULL;
    const struct table *table = table_parse("made-up", text, strlen(text), landmark, &error);
    assert_non_null(table);
    return table;
}

static const char *latency_rows(const struct made_up *device) {
    const char *text = "status,bytes,latency_ns\n";
    for (uint64_t bytes = 4 * KIB; bytes <= 4 * GIB; bytes *= 2) {
        text = pool_printf("%sok,%.0f,%f\n", text, (double)bytes,
                           1 / true_rate(device, (double)bytes, 1, 0, 1));
    }
    return text;
}

static const char *read_rows(const struct made_up *device) {
    const char *text = "status,variant,bytes,item,in_flight,load_pct,gops_per_s\n";
    for (uint64_t bytes = 16 * KIB; bytes <= 4 * GIB; bytes *= 2) {
        for (int chains = LIGHT; chains <= FULL; chains *= 2) {
            text =
                pool_printf("%sok,read,%.0f,64,%d,%f,%f\n", text, (double)bytes, chains,
                            100.0 * chains / FULL, true_rate(device, (double)bytes, 1, 0, chains));
        }
    }
    return text;
}

static const char *compute_rows(const struct made_up *device, int most_rounds) {
    const char *text = "status,variant,dataset,cache,depth,rounds,in_flight,load_pct,gops_per_s\n";
    for (int depth = 1; depth <= 16; depth *= 4) {
        for (int rounds = 1; rounds <= most_rounds; rounds *= 2) {
            for (int chains = LIGHT; chains <= FULL; chains *= 2) {
                text = pool_printf("%sok,compute-only,1G,,%d,%d,%d,%f,%f\n", text, depth, rounds,
                                   chains, 100.0 * chains / FULL,
                                   true_rate(device, 16 * KIB, depth, rounds, chains));
            }
        }
    }
    return text;
}

static struct run *run_of(const struct made_up *device, const char *recompute_rows) {
    struct run *run = POOL_NEW(struct run, 1);
    run->meta = table_of(pool_printf("key,value\nl2_bytes,%.0f\n", device->cache_bytes), "key");
    const char *const files[][2] = {{"latency", latency_rows(device)},
                                    {"random-access", read_rows(device)},
                                    {"recompute", recompute_rows}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        *POOL_APPEND(run->benchmarks, run->benchmark_count) =
            (struct run_benchmark){files[i][0], table_of(files[i][1], "status"), true};
    }
    return run;
}

static const struct model *model_of(const struct run *run) {
    const char *missing = NULL;
    const struct model *model = model_of_run(run, &missing);
    assert_non_null(model);
    return model;
}

static const struct model *usual_model(void) {
    return model_of(run_of(&usual, compute_rows(&usual, 4)));
}

static double between(uint64_t seed, uint64_t draw, double least, double most) {
    return least * pow(most / least, ldexp((double)random_word(seed, draw), -64));
}

TEST(predicts_unmeasured_points_of_random_devices) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        const size_t mark = pool_mark();
        const struct made_up device = {exp2(round(between(seed, 0, 22, 26))),
                                       between(seed, 1, 100, 200),
                                       between(seed, 2, 300, 600),
                                       between(seed, 3, 0.2, 0.5),
                                       between(seed, 4, 0.8, 3),
                                       between(seed, 5, 30, 80),
                                       between(seed, 6, 0.15, 0.6)};
        const struct model *model = model_of(run_of(&device, compute_rows(&device, 4)));
        for (uint64_t draw = 10; draw < 400; draw += 4) {
            const bool is_full = draw % 8 == 2;
            const struct workload at = {
                GIB, (uint64_t)between(seed, draw, 64 * KIB, 2 * GIB),
                (uint64_t)between(seed, draw + 1, 1, 64), (uint64_t)between(seed, draw + 2, 1, 8),
                is_full ? FULL : (uint64_t)between(seed, draw + 3, 1, FULL)};
            const struct prediction made = model_predict(model, at);
            const double recomputed = true_rate(&device, (double)at.cache_bytes, (double)at.depth,
                                                (double)at.rounds, (int)at.in_flight);
            const double stored = true_rate(&device, GIB, 1, 0, (int)at.in_flight);
            assert_float_equal((made.recompute_gops_per_s / recomputed), 1, (is_full ? 0.1 : 0.15));
            assert_float_equal((made.stored_gops_per_s / stored), 1, 0.1);
            assert_true(made.recompute_gops_per_s <=
                        1.000001 * fmin(fmin(made.memory_gops_per_s, made.compute_gops_per_s),
                                        made.latency_gops_per_s));
        }
        pool_release(mark);
    }
}

TEST(names_each_bound) {
    const struct model *model = usual_model();
    assert_int_equal(model_predict(model, HEADLINE_WORKLOAD).bound, BOUND_DRAM);
    assert_int_equal(model_predict(model, (struct workload){GIB, MIB, 8, 4}).bound, BOUND_COMPUTE);
    assert_int_equal(model_predict(model, (struct workload){GIB, GIB, 8, 1, 32}).bound,
                     BOUND_LATENCY);
    struct made_up slow_cache = usual;
    slow_cache.cache_service_ns = 0.7;
    model = model_of(run_of(&slow_cache, compute_rows(&slow_cache, 4)));
    assert_int_equal(model_predict(model, (struct workload){GIB, MIB, 8, 1}).bound, BOUND_CACHE);
}

TEST(is_judged_by_rows_that_it_does_not_read) {
    const struct prediction plain = model_predict(usual_model(), HEADLINE_WORKLOAD);
    const struct run *run = run_of(
        &usual, pool_printf("%sok,recompute,1G,256M,8,1,2048,100,%.9f\n"
                            "ok,recompute,1G,256M,8,1,16,0.8,7\nok,naive,1G,256M,8,1,2048,100,7\n"
                            "failed,recompute,1G,256M,8,1,2048,100,\n"
                            "ok,stored,1G,256M,8,1,2048,100,%.9f\n",
                            compute_rows(&usual, 4), plain.recompute_gops_per_s / 1.25,
                            plain.stored_gops_per_s * 2));
    const struct model *model = model_of(run);
    const struct prediction again = model_predict(model, HEADLINE_WORKLOAD);
    assert_true(again.recompute_gops_per_s == plain.recompute_gops_per_s);
    assert_true(again.stored_gops_per_s == plain.stored_gops_per_s);

    const struct model_check check = model_check(model, run);
    assert_int_equal(check.count, 3);
    assert_int_equal(check.errors[POINT_FEW_CHAINS].count, 1);
    assert_float_equal(check.errors[POINT_FULL].max_pct, 25, 0.001);
    assert_float_equal(check.errors[POINT_STORED].median_pct, 50, 0.001);
}

TEST(break_even_is_the_last_point_that_wins) {
    struct made_up quick = usual;
    quick.round_service_ns = 0.05;
    quick.round_ns = 10;
    const struct model *model = model_of(run_of(&quick, compute_rows(&quick, 4)));
    struct workload at = {GIB, MIB, 2, 1};
    at.cache_bytes = break_even_cache_bytes(model, at);
    assert_in_range(at.cache_bytes, 32 * MIB, 64 * MIB);
    assert_true(model_predict(model, at).slowdown <= 1);
    at.cache_bytes += KIB;
    assert_true(model_predict(model, at).slowdown > 1);

    assert_int_equal(break_even_depth(model, (struct workload){GIB, MIB, 30, 1}), 3);
    assert_int_equal(break_even_depth(model, (struct workload){GIB, MIB, 1, 64}), 0);
    assert_int_equal(break_even_cache_bytes(model, (struct workload){GIB, MIB, 64, 1}), 0);
}

TEST(says_what_it_extrapolates) {
    const struct model *model = usual_model();
    assert_int_equal(model_predict(model, (struct workload){3 * GIB, 5 * MIB, 3, 3}).extrapolated,
                     0);
    assert_int_equal(model_predict(model, (struct workload){8 * GIB, MIB, 17, 1}).extrapolated,
                     BEYOND_DATASET | BEYOND_DEPTH);
    assert_int_equal(model_predict(model, (struct workload){GIB, KIB, 1, 5}).extrapolated,
                     BEYOND_CACHE | BEYOND_ROUNDS);
}

TEST(one_value_of_rounds_still_charges_for_more) {
    const struct model *model = model_of(run_of(&usual, compute_rows(&usual, 1)));
    const struct prediction made = model_predict(model, (struct workload){GIB, MIB, 4, 6});
    assert_float_equal((made.recompute_gops_per_s / true_rate(&usual, MIB, 4, 6, FULL)), 1, 0.1);
    assert_int_equal(made.extrapolated, BEYOND_ROUNDS);
}

/* A word is 1 ns of work, and 100 ns for a lone chain. */
static double word_ns_with_tail(double tail) {
    const char *text = "status,variant,depth,rounds,in_flight,load_pct,gops_per_s\n"
                       "ok,compute-only,1,1,16,0.8,0.16\n";
    for (int chains = FULL / 2; chains <= FULL; chains *= 2) {
        text = pool_printf("%sok,compute-only,1,1,%d,%d,%.9f\n", text, chains, 100 * chains / FULL,
                           chains / (chains + tail * 100));
    }
    const struct prediction made =
        model_predict(model_of(run_of(&usual, text)), (struct workload){GIB, MIB, 1, 1});
    return (FULL / made.recompute_gops_per_s - FULL) / made.word_ns;
}

TEST(a_tail_grows_with_the_reads_latency) {
    assert_float_equal(word_ns_with_tail(0.4), 0.4, 0.02);
    assert_float_equal(word_ns_with_tail(0), 0, 0.02);
}

TEST(names_the_benchmarks_that_are_missing) {
    struct run *run = run_of(&usual, "status,variant\nok,stored\n");
    const char *missing = NULL;
    assert_null(model_of_run(run, &missing));
    assert_string_equal(missing, "recompute");
    run->benchmark_count = 0;
    assert_null(model_of_run(run, &missing));
    assert_string_equal(missing, "latency random-access recompute");
    assert_true(isnan(random_read_gops_per_s(run, GIB, 64)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(predicts_unmeasured_points_of_random_devices),
        cmocka_unit_test(names_each_bound),
        cmocka_unit_test(is_judged_by_rows_that_it_does_not_read),
        cmocka_unit_test(break_even_is_the_last_point_that_wins),
        cmocka_unit_test(says_what_it_extrapolates),
        cmocka_unit_test(one_value_of_rounds_still_charges_for_more),
        cmocka_unit_test(a_tail_grows_with_the_reads_latency),
        cmocka_unit_test(names_the_benchmarks_that_are_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
