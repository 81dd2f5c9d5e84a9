/* Plateaus of made-up curves, whose levels are known because the test chose them. */
#include "unit.h"

#include "base.h"
#include "random.h"
#include "report/model/model.h"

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
    return levels_find((struct latency_curve){curve.points, curve.count});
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
    const struct levels plain = levels_find((struct latency_curve){curve.points, curve.count});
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
    const struct levels shuffled = levels_find((struct latency_curve){curve.points, curve.count});
    assert_int_equal(shuffled.count, plain.count);
    assert_memory_equal(shuffled.level, plain.level, sizeof plain.level);
}

TEST(too_little_has_no_level) {
    const struct latency_point climb[] = {{KIB, 10, NAN}, {2 * KIB, 20, NAN}, {4 * KIB, 40, NAN}};
    for (size_t count = 0; count <= COUNT_OF(climb); count++) {
        assert_int_equal(levels_find((struct latency_curve){climb, count}).count, 0);
    }
}

/* Corners of a curve, as sizes and latencies; between them it is straight in the logarithms. */
struct corner {
    double bytes, cycles;
};

static struct made_curve through(const struct corner *corners, double points_per_doubling) {
    struct made_curve curve = {0};
    const double start = corners->bytes;
    for (int step = 0;; step++) {
        const double bytes = round(start * exp2(step / points_per_doubling));
        while (corners[1].bytes > 0 && bytes > corners[1].bytes) {
            corners++;
        }
        if (corners[1].bytes == 0) {
            return curve;
        }
        const double share = log(bytes / corners->bytes) / log(corners[1].bytes / corners->bytes);
        curve.points[curve.count++] = (struct latency_point){
            (uint64_t)bytes, corners->cycles * pow(corners[1].cycles / corners->cycles, share),
            NAN};
    }
}

#define THROUGH(points_per_doubling, ...)                                                          \
    through((const struct corner[]){__VA_ARGS__, {0}}, points_per_doubling)

/* `wanted` reads "4 to 32 KiB, 200", with latencies to two digits. */
static void assert_levels(const struct made_curve *curve, const char *wanted) {
    const struct levels levels = levels_find((struct latency_curve){curve->points, curve->count});
    char found[200] = "";
    FILE *out = fmemopen(found, sizeof found, "w");
    for (const struct level *level = levels.level; level < levels.level + levels.count; level++) {
        const double unit = pow(10, floor(log10(level->latency_cycles) + 1e-9) - 1);
        fprintf(out, "%s%g", level > levels.level ? ", " : "",
                round(level->latency_cycles / unit) * unit);
        if (level->has_end) {
            fprintf(out, " to %s", size_text(level->last_bytes));
        }
    }
    fclose(out);
    assert_string_equal(found, wanted);
}

TEST(a_last_plateau_ends_where_the_curve_climbs_past_it) {
    struct made_curve curve = THROUGH(1, {0x1p12, 4}, {0x1p17, 4}, {0x1p18, 20}, {0x1p21, 20},
                                      {0x1p22, 27}, {0x1p24, 300});
    assert_levels(&curve, "4 to 128 KiB, 20 to 2 MiB");
    /* One high point may be a spike. */
    curve = THROUGH(4, {0x1p12, 4}, {0x1p17, 4}, {0x1p18, 20}, {0x1p24, 20});
    curve.points[curve.count - 1].latency_cycles = 50;
    assert_levels(&curve, "4 to 128 KiB, 20");
}

TEST(close_sizes_give_an_exact_end) {
    for (uint64_t end = 56 * KIB; end < 58 * KIB; end += 256) {
        struct made_curve curve = {0};
        for (uint64_t bytes = 46 * KIB; bytes <= 64 * KIB; bytes += 256) {
            const uint64_t stairs = bytes > end ? 1 + (bytes - end) / 1536 : 0;
            curve.points[curve.count++] = (struct latency_point){bytes, 60 + 20 * (double)stairs};
        }
        const struct levels levels = levels_find((struct latency_curve){curve.points, curve.count});
        assert_int_equal(levels.count, 1);
        assert_true(levels.level[0].has_end);
        assert_int_equal(levels.level[0].last_bytes, end);
    }
}

/* The share of loads that miss the TLB grows as 1 - reach / size. */
TEST(creep_to_a_wider_plateau_leaves_the_level_where_it_began) {
    for (int miss_cycles = 70; miss_cycles <= 130; miss_cycles += 20) {
        struct made_curve curve =
            THROUGH(12, {0x1p12, 250}, {0x1p22, 250}, {0x1p24, 600}, {0x1p32, 600});
        for (struct latency_point *at = curve.points; at < curve.points + curve.count; at++) {
            at->latency_cycles += miss_cycles * fmax(1 - 0x1p26 / (double)at->bytes, 0);
        }
        assert_levels(&curve, "250 to 4 MiB, 600");
    }
}

TEST(a_tilted_plateau_between_steps) {
    struct made_curve curve = THROUGH(2, {0x1p16, 6}, {0x1p22, 6}, {0x1p23, 14}, {0x1p24, 16.5},
                                      {0x1p26, 100}, {0x1p30, 100});
    assert_levels(&curve, "6 to 4 MiB, 15 to 16 MiB, 100");
    curve = THROUGH(1, {0x1p12, 2}, {0x1p15, 2}, {0x1p16, 15}, {0x1p18, 21.6}, {0x1p20, 150},
                    {0x1p24, 150});
    assert_levels(&curve, "2 to 32 KiB, 18 to 256 KiB, 150");
}

TEST(a_dip_is_no_level) {
    struct made_curve curve = THROUGH(2, {0x1p10, 2}, {0x1p14, 2}, {0x1.6p14, 8}, {0x1p18, 8},
                                      {0x1p20, 100}, {0x1p26, 100});
    curve.points[10].latency_cycles = 6.3;
    curve.points[11].latency_cycles = 6;
    assert_levels(&curve, "2 to 16 KiB, 8 to 256 KiB, 100");
}

TEST(a_short_plateau_needs_a_clear_step_after_it) {
    struct made_curve curve = THROUGH(4, {0x1p18, 50}, {0x1p23, 50}, {0x1.3p23, 350},
                                      {0x1.7p23, 350}, {0x1.ap23, 410}, {0x1p30, 410});
    assert_levels(&curve, "50 to 8 MiB, 410");
    curve = THROUGH(4, {0x1p18, 50}, {0x1p23, 50}, {0x1.3p23, 350}, {0x1.7p23, 350},
                    {0x1.ap23, 450}, {0x1p30, 450});
    assert_levels(&curve, "50 to 8 MiB, 350 to 11.3 MiB, 450");
}

TEST(noisy_points_make_no_level_but_may_end_one) {
    struct made_curve curve = THROUGH(4, {0x1p18, 50}, {0x1p22, 50}, {0x1.2p22, 110}, {0x1p24, 110},
                                      {0x1.2p24, 400}, {0x1p30, 400});
    assert_levels(&curve, "50 to 4 MiB, 110 to 16 MiB, 400");
    for (struct latency_point *at = curve.points; at < curve.points + curve.count; at++) {
        at->is_noisy = at->bytes >= 2 * MIB && at->bytes <= 16 * MIB;
    }
    assert_levels(&curve, "50 to 4 MiB, 400");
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

TEST(no_level_of_a_cpu_is_named_twice) {
    const struct stated_caches stated = {
        .l1_bytes = 32 * KIB, .l2_bytes = MIB, .l3_bytes = 32 * MIB};
    static const struct {
        struct shape shape;
        double l3_cycles;
        uint64_t l3_bytes;
    } cases[] = {
        /* The TLB parts L3, or DRAM; a ledge lies on the way from one to the other. */
        {{5, {4, 14, 45, 60, 500}, {0x1p15, 0x1p19, 0x1p22, 0x1p24, 0x1p30}}, 45, 16 * MIB},
        {{5, {4, 14, 45, 400, 550}, {0x1p15, 0x1p19, 0x1p22, 0x1p24, 0x1p30}}, 45, 4 * MIB},
        {{5, {4, 14, 45, 110, 500}, {0x1p15, 0x1p19, 0x1p22, 0x1p23, 0x1p30}}, 45, 4 * MIB},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        struct shape shape = cases[at].shape;
        shape.points_per_doubling = 4;
        for (size_t i = 0; i < shape.count; i++) {
            shape.ramp[i] = 0.2;
        }
        struct levels levels = levels_of(&shape);
        assert_int_equal(levels.count, 5);
        assert_names(shape, stated, "[l1][l2][l3][dram]");
        levels_name(&levels, &stated);
        assert_float_equal(levels.level[2].latency_cycles, cases[at].l3_cycles, 0.01);
        assert_int_equal(levels.level[2].last_bytes, cases[at].l3_bytes);
    }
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
        cmocka_unit_test(a_last_plateau_ends_where_the_curve_climbs_past_it),
        cmocka_unit_test(close_sizes_give_an_exact_end),
        cmocka_unit_test(creep_to_a_wider_plateau_leaves_the_level_where_it_began),
        cmocka_unit_test(a_tilted_plateau_between_steps),
        cmocka_unit_test(a_dip_is_no_level),
        cmocka_unit_test(a_short_plateau_needs_a_clear_step_after_it),
        cmocka_unit_test(noisy_points_make_no_level_but_may_end_one),
        cmocka_unit_test(names_on_a_gpu),
        cmocka_unit_test(dram_on_a_short_gpu_curve),
        cmocka_unit_test(names_on_a_cpu),
        cmocka_unit_test(no_level_of_a_cpu_is_named_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
