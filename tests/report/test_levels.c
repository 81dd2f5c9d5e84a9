/* Plateaus of made-up curves, whose levels are known because the test chose them. */
#include "unit.h"

#include "random.h"
#include "report/levels.h"

#include <math.h>
#include <stdio.h>

enum { MOST_POINTS = 2048, SEEDS = 300 };

/* Even in the logarithms; gentle at both ends; or as 1 - capacity / size, which has no end. */
enum climb { EVEN, GENTLE, RANDOM_REPLACEMENT };

/* Level i is flat up to bytes[i], then climbs to the next over ramp[i] doublings. */
struct shape {
    size_t count;
    double cycles[5], bytes[5], ramp[5];
    double points_per_doubling, noise, outlier_share;
    double creep; /* of the last level, for each doubling */
    enum climb climb;
};

struct made_curve {
    struct latency_point points[MOST_POINTS];
    size_t count;
};

static uint64_t seed, draws;

static double between(double least, double most) {
    return least + (most - least) * ldexp((double)random_word(seed, draws++), -64);
}

static double normal(void) { return between(-1, 1) + between(-1, 1) + between(-1, 1); }

static double cycles_at(const struct shape *shape, double bytes) {
    double cycles = shape->cycles[0];
    for (size_t i = 0; i + 1 < shape->count; i++) {
        const double beyond = log2(bytes / shape->bytes[i]);
        const double share = fmin(fmax(beyond / shape->ramp[i], 0), 1);
        const double step = shape->cycles[i + 1] - shape->cycles[i];
        if (shape->climb == EVEN) {
            cycles *= pow(shape->cycles[i + 1] / shape->cycles[i], share);
        } else if (shape->climb == GENTLE) {
            cycles += step * share * share * (3 - 2 * share);
        } else {
            cycles += step * fmax(1 - shape->bytes[i] / bytes, 0);
        }
        if (i + 2 == shape->count) {
            cycles *= pow(1 + shape->creep, fmax(beyond - shape->ramp[i], 0));
        }
    }
    return cycles;
}

static void sample(const struct shape *shape, struct made_curve *curve) {
    for (int step = 0;; step++) {
        const double bytes = round(1024 * exp2(step / shape->points_per_doubling));
        if (bytes > shape->bytes[shape->count - 1]) {
            return;
        }
        const double spike = between(0, 1) < shape->outlier_share ? between(1.3, 3) : 1;
        const double cycles = cycles_at(shape, bytes) * (1 + shape->noise * normal()) * spike;
        curve->points[curve->count++] = (struct latency_point){(uint64_t)bytes, cycles, cycles / 2};
    }
}

static struct levels levels_of(const struct shape *shape) {
    struct made_curve curve = {0};
    sample(shape, &curve);
    return levels_find(curve.points, curve.count);
}

static struct shape random_shape(uint64_t new_seed, double longest_ramp) {
    seed = new_seed;
    draws = 0;
    struct shape shape = {.count = (size_t)between(2, 6), .points_per_doubling = between(4, 16)};
    double cycles = between(4, 40), bytes = exp2(between(14, 18));
    for (size_t i = 0; i < shape.count; i++) {
        const double rise = between(1.4, 6);
        shape.cycles[i] = cycles;
        shape.bytes[i] = bytes;
        /* At least 40% a doubling. */
        shape.ramp[i] = between(0.05, fmin(longest_ramp, log(rise) / log(1.4)));
        cycles *= rise;
        bytes *= exp2(shape.ramp[i] + between(1.5, 4));
    }
    return shape;
}

static bool is_within(double found, double wanted, double share) {
    return fabs(found / wanted - 1) <= share;
}

static bool finds(const struct shape *shape) {
    const struct levels levels = levels_of(shape);
    bool right = levels.count == shape->count;
    for (size_t i = 0; right && i < shape->count; i++) {
        const struct level *level = &levels.level[i];
        right =
            is_within(level->latency_cycles, shape->cycles[i], 0.05) &&
            is_within(level->latency_ns, level->latency_cycles / 2, 1e-9) &&
            (i + 1 == shape->count || is_within((double)level->last_bytes, shape->bytes[i], 0.25));
    }
    return right;
}

static int misses(double longest_ramp, double noise, double outlier_share) {
    int missed = 0;
    for (uint64_t trial = 0; trial < SEEDS; trial++) {
        struct shape shape = random_shape(trial, longest_ramp);
        shape.noise = noise;
        shape.outlier_share = outlier_share;
        missed += !finds(&shape);
    }
    return missed;
}

TEST(clean_curves_of_two_to_five_levels) { assert_int_equal(misses(1, 0, 0), 0); }
TEST(slow_ramps_are_not_levels) { assert_int_equal(misses(4, 0, 0), 0); }
TEST(noise_of_one_percent) { assert_int_equal(misses(3, 0.01, 0), 0); }
/* Some of these curves do say something else: a spike on a plateau's last point looks like a ramp.
 */
TEST(noise_of_three_percent) { assert_in_range(misses(2, 0.03, 0), 0, SEEDS / 50); }
TEST(outliers) { assert_in_range(misses(2, 0.01, 0.03), 0, SEEDS / 30); }

/* Of one shape, under many draws of its noise. */
static int misses_of(struct shape shape) {
    int missed = 0;
    for (seed = 0; seed < SEEDS; seed++) {
        draws = 0;
        missed += !finds(&shape);
    }
    return missed;
}

static const struct shape small_steps = {
    4, {120, 235, 470, 720}, {0x1p15, 0x1p22, 0x1.cp27, 0x1p32}, {2, 2, 2}, 4};

TEST(noise_on_a_slow_ramp_is_no_level) {
    struct shape shape = small_steps;
    shape.noise = 0.03;
    int wrong = 0;
    for (seed = 0; seed < SEEDS; seed++) {
        draws = 0;
        wrong += levels_of(&shape).count != shape.count;
    }
    assert_in_range(wrong, 0, SEEDS / 100);
}

TEST(a_ramp_that_sets_in_gently) {
    struct shape shape = small_steps;
    shape.climb = GENTLE;
    shape.points_per_doubling = 10;
    shape.noise = 0.01;
    assert_in_range(misses_of(shape), 0, SEEDS / 50);
}

TEST(random_replacement_only_nears_a_level) {
    struct shape shape = {
        5,  {40, 65, 140, 330, 520},    {0x1p15, 0x1p18, 0x1.8p22, 0x1.68p26, 0x1p32}, {1, 1, 1, 1},
        10, .climb = RANDOM_REPLACEMENT};
    assert_true(finds(&shape));
    shape.noise = 0.01;
    assert_in_range(misses_of(shape), 0, SEEDS / 50);
}

static const struct shape split_l2 = {
    4, {32, 280, 520, 680}, {0x1p17, 0x1.8p24, 0x1.8p25, 0x1p36}, {0.6, 0.4, 0.4}, 4};

TEST(a_plateau_of_three_points) { assert_true(finds(&split_l2)); }

TEST(one_point_a_doubling) {
    assert_true(finds(&(struct shape){3, {4, 14, 200}, {0x1p15, 0x1p20, 0x1p28}, {1, 3}, 1}));
}

TEST(creep_is_not_a_level) {
    struct shape shape = split_l2;
    for (int percent = 1; percent <= 10; percent++) {
        shape.creep = percent / 100.0;
        shape.noise = 0.005;
        assert_int_equal(levels_of(&shape).count, 4);
    }
}

TEST(close_plateaus_are_one_with_the_wider_latency) {
    struct shape shape = {3, {30, 300, 336}, {0x1p16, 0x1p19, 0x1p30}, {0.5, 0.2}, 8};
    struct levels levels = levels_of(&shape);
    assert_int_equal(levels.count, 2);
    assert_float_equal(levels.level[1].latency_cycles, 336, 0.01);

    shape.bytes[1] = 0x1p28;
    levels = levels_of(&shape);
    assert_int_equal(levels.count, 2);
    assert_float_equal(levels.level[1].latency_cycles, 300, 0.01);

    shape.cycles[2] = 354;
    assert_true(finds(&shape));
}

TEST(order_and_repeats_change_nothing) {
    struct made_curve curve = {0};
    sample(&split_l2, &curve);
    const struct levels plain = levels_find(curve.points, curve.count);
    sample(&split_l2, &curve);
    const size_t twice = curve.count;
    sample(&split_l2, &curve);
    for (size_t i = twice; i < curve.count; i++) {
        curve.points[i].latency_cycles *= between(1, 3);
        curve.points[i].latency_ns = curve.points[i].latency_cycles / 2;
    }
    for (size_t i = 0; i < curve.count; i++) {
        struct latency_point *other = &curve.points[random_below(random_word(1, i), i + 1)];
        const struct latency_point held = *other;
        *other = curve.points[i];
        curve.points[i] = held;
    }
    const struct levels shuffled = levels_find(curve.points, curve.count);
    assert_int_equal(shuffled.count, plain.count);
    assert_memory_equal(shuffled.level, plain.level, sizeof plain.level);
}

TEST(too_little_has_no_level) {
    const struct latency_point climb[] = {{KIB, 10, NAN}, {2 * KIB, 20, NAN}, {4 * KIB, 40, NAN}};
    for (size_t count = 0; count <= COUNT_OF(climb); count++) {
        assert_int_equal(levels_find(climb, count).count, 0);
    }
}

static void assert_names(struct shape shape, struct stated_caches stated, const char *wanted) {
    struct levels levels = levels_of(&shape);
    levels_name(&levels, &stated);
    char names[200] = "";
    FILE *out = fmemopen(names, sizeof names, "w");
    for (const struct level *level = levels.level; level < levels.level + levels.count; level++) {
        fprintf(out, "[%s]", level->key ? level->key : level->name);
    }
    fclose(out);
    assert_string_equal(names, wanted);
}

TEST(names_on_a_gpu) {
    const struct stated_caches stated = {.is_gpu = true, .l2_bytes = 50 * MIB};
    assert_names(split_l2, stated, "[l1][l2][l2_far][dram]");
    assert_names(split_l2, (struct stated_caches){.is_gpu = true}, "[l1][l2][l2_far][dram]");
    /* The curve ends inside L2, so its last level is not DRAM. */
    assert_names((struct shape){2, {32, 280}, {0x1p17, 0x1p23}, {1}, 4}, stated, "[l1][l2]");
    assert_names(
        (struct shape){4, {28, 210, 430, 700}, {0x1p17, 0x1p22, 0x1p33, 0x1p36}, {1, 1, 1}, 4},
        (struct stated_caches){.is_gpu = true, .l2_bytes = 6 * MIB},
        "[l1][l2][dram][DRAM, from 16 GiB]");
}

TEST(dram_on_a_short_gpu_curve) {
    const struct stated_caches unstated = {.is_gpu = true};
    struct shape shape = split_l2;
    shape.bytes[3] = 0x1.8p26;
    assert_names(shape, (struct stated_caches){.is_gpu = true, .l2_bytes = 50 * MIB},
                 "[l1][l2][l2_far][dram]");
    assert_names(shape, unstated, "[l1][l2][l2_far][dram]");
    shape.count = 3;
    assert_names(shape, unstated, "[l1][l2][l2_far]");

    shape = (struct shape){3, {28, 210, 430}, {0x1p17, 0x1.8p22, 0x1p26}, {1, 0.3}, 4};
    assert_names(shape, unstated, "[l1][l2][dram]");
    shape.bytes[2] = 0x1.8p23;
    assert_names(shape, (struct stated_caches){.is_gpu = true, .l2_bytes = 6 * MIB},
                 "[l1][l2][dram]");
}

TEST(names_on_a_cpu) {
    const struct shape cpu = {4, {4, 14, 60, 250}, {0x1p15, 0x1p20, 0x1p24, 0x1p28}, {1, 1, 1}, 4};
    struct stated_caches stated = {.l1_bytes = 32 * KIB, .l2_bytes = MIB, .l3_bytes = 32 * MIB};
    assert_names(cpu, stated, "[l1][l2][l3][dram]");
    assert_names(cpu, (struct stated_caches){0}, "[l1][l2][l3][dram]");
    /* A virtual machine is told of the whole socket's L3. */
    stated.l3_bytes = 300 * MIB;
    assert_names(cpu, stated, "[l1][l2][l3][dram]");
    assert_names((struct shape){3, {4, 14, 250}, {0x1p15, 0x1p20, 0x1p28}, {1, 4}, 4}, stated,
                 "[l1][l2][dram]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_curves_of_two_to_five_levels),
        cmocka_unit_test(slow_ramps_are_not_levels),
        cmocka_unit_test(noise_of_one_percent),
        cmocka_unit_test(noise_of_three_percent),
        cmocka_unit_test(outliers),
        cmocka_unit_test(noise_on_a_slow_ramp_is_no_level),
        cmocka_unit_test(a_ramp_that_sets_in_gently),
        cmocka_unit_test(random_replacement_only_nears_a_level),
        cmocka_unit_test(a_plateau_of_three_points),
        cmocka_unit_test(one_point_a_doubling),
        cmocka_unit_test(creep_is_not_a_level),
        cmocka_unit_test(close_plateaus_are_one_with_the_wider_latency),
        cmocka_unit_test(order_and_repeats_change_nothing),
        cmocka_unit_test(too_little_has_no_level),
        cmocka_unit_test(names_on_a_gpu),
        cmocka_unit_test(dram_on_a_short_gpu_curve),
        cmocka_unit_test(names_on_a_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
