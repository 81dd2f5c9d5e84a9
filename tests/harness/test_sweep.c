/* From a command line to its points: options, lists, ranges, `max`, and their limits. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "program.h"
#include "toy.h"
#include "unit.h"

static struct options options;
static struct sweep sweep;
static const char *refusal;

static void expand(const void *arguments) {
    int count = 0;
    char **words = command_of(arguments, &count);
    options = options_parse(&toy, count, words, FROM_COMMAND_LINE);
    sweep.profile = options.profile;
    sweep_add(&sweep, &options, true);
}

static bool expands(const struct device *device, const char *arguments) {
    sweep_free(&sweep);
    sweep = (struct sweep){&toy, device};
    refusal = refusal_by(expand, arguments);
    return !refusal;
}

/* One parameter's values, in the order of the points of the first variant. */
static const char *values_of(uint32_t parameter, const char *arguments) {
    static char text[512];
    assert_true(expands(&toy_gpu, arguments));
    char *end = text;
    for (size_t index = 0; index < sweep.count && sweep.points[index]->variant == TOY_NEAR;
         index++) {
        end += sprintf(end, " %" PRIu64, value_of(sweep.points[index], parameter));
    }
    return text + 1;
}

static const char *refusal_of(const char *arguments) {
    return expands(&toy_gpu, arguments) ? "accepted" : refusal;
}

TEST(lists_and_ranges_give_their_values_in_order) {
    assert_string_equal(values_of(TOY_BYTES, "--bytes 2K,64,1K"), "2048 64 1024");
    assert_string_equal(values_of(TOY_BYTES, "--bytes=64..300"), "64 128 256");
    assert_string_equal(values_of(TOY_IN_FLIGHT, "--in-flight 100..400/2"), "100 141 200 283 400");
    assert_string_equal(values_of(TOY_IN_FLIGHT, "--in-flight 0..9+3,7..7"), "0 3 6 9 7");
    assert_string_equal(values_of(TOY_BYTES, "--bytes 2G..8G"), "2147483648 4294967296 8589934592");
}

TEST(in_l2_follows_the_card) {
    static const uint64_t sizes[][2] = {
        {126 * MIB, 8 * MIB}, {16 * MIB, 8 * MIB}, {6400 * KIB, 2 * MIB}, {2304 * KIB, MIB}};
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        const struct device card = {TARGET_GPU, .usable_bytes = GIB, .l2_bytes = sizes[index][0]};
        assert_true(expands(&card, "--variant near --bytes 1G,in-l2"));
        assert_int_equal(value_of(sweep.points[1], TOY_BYTES), sizes[index][1]);
    }
    assert_has(refusal_of("--in-flight in-l2"), "is not a whole number");
}

TEST(max_stops_at_the_last_point_that_fits) {
    assert_string_equal(values_of(TOY_BYTES, "--bytes 128K..max"), "131072 262144 524288");
    assert_string_equal(values_of(TOY_BYTES, "--bytes MAX"), "1024000");
    assert_string_equal(values_of(TOY_BYTES, "--bytes 2M..max"), "2097152");
    assert_string_equal(values_of(TOY_IN_FLIGHT, "--width 4,32 --in-flight max"), "24 3");
    assert_string_equal(values_of(TOY_WIDTH, "--width max"), "524288");
}

TEST(the_last_parameter_runs_fastest) {
    assert_string_equal(values_of(TOY_BYTES, "--in-flight 1,2 --bytes 8,16"), "8 8 16 16");
    assert_string_equal(values_of(TOY_IN_FLIGHT, "--in-flight 1,2 --bytes 8,16"), "1 2 1 2");
}

TEST(points_that_settle_alike_are_measured_once) {
    assert_string_equal(values_of(TOY_BYTES, "--bytes 1..17+1,8"), "8 16 24");
    assert_true(expands(&toy_gpu, "--variant far --order random,LINEAR"));
    assert_int_equal(sweep.count, 1);
}

TEST(presets_suit_the_target_and_the_profile) {
    assert_true(expands(&toy_gpu, ""));
    assert_int_equal(sweep.count, 2);
    assert_int_equal(value_of(sweep.points[0], TOY_BYTES), 4 * KIB);
    assert_int_equal(sweep.points[0]->seed, 1);
    assert_int_equal(sweep.points[0]->reps, 5);
    assert_false(sweep.points[0]->values[TOY_MASK].present);
    assert_true(expands(&toy_host, "--profile quick --seed 4294967295"));
    assert_int_equal(sweep.count, 1);
    assert_int_equal(value_of(sweep.points[0], TOY_BYTES), 2 * KIB);
    assert_int_equal(sweep.points[0]->seed, UINT32_MAX);
    assert_int_equal(sweep.points[0]->reps, 3);
}

TEST(a_plan_is_followed_unless_a_sweep_alone_is_given) {
    assert_true(expands(&toy_gpu, "--reps 2") && options.follows_plan);
    assert_true(expands(&toy_gpu, "--bytes 8") && !options.follows_plan);
    assert_true(expands(&toy_gpu, "--bytes 8 --profile full") && options.follows_plan);
}

TEST(check_holds_on_either_side_of_a_profile) {
    assert_true(expands(&toy_gpu, "--check --profile quick") && sweep.points[0]->check_only);
    assert_true(expands(&toy_gpu, "--profile quick --check") && sweep.points[0]->check_only);
}

TEST(hex_is_read_with_or_without_its_prefix) {
    assert_string_equal(values_of(TOY_MASK, "--mask 0XFF,10,00000001"), "255 16 1");
    assert_string_equal(values_of(TOY_NONCE, "--nonce ffffffffffffffff"), "18446744073709551615");
}

TEST(a_refusal_names_the_option_and_what_is_allowed) {
    static const char *const cases[][2] = {
        {"--bytes 0", "--bytes: '0' is out of range; allowed: 1 B to 256 TiB"},
        {"--bytes 99999999999T", "'99999999999T' is too large"},
        {"--bytes 1G..1K", "'1G..1K' is reversed"},
        {"--bytes 1K,", "'' is not a size"},
        {"--bytes 1,024", "no thousands separator"},
        {"--bytes 1K...4K", "'.4K' is not a size"},
        {"--bytes 1K..4K+0", "the step '0' must be 1 or more"},
        {"--bytes 1K..4K/0", "per doubling '0' must be 1 or more"},
        {"--bytes 1K --bytes 2K", "--bytes is given twice"},
        {"--bytes", "--bytes needs a value"},
        {"--width 12", "--width: '12' is not a power of two"},
        {"--width 4..64/2", "only powers of two"},
        {"--in-flight 1001", "--in-flight: '1001' is out of range; allowed: 0 to 1000"},
        {"--in-flight 0..8", "cannot double from 0"},
        {"--order up", "--order: 'up' is not one of random, linear"},
        {"--variant nearer", "--variant: 'nearer' is not one of near, far"},
        {"--mask 123456789", "is not 1 to 8 hex digits"},
        {"--nonce 0x", "is not 1 to 16 hex digits"},
        {"--header ab", "is not 64 hex digits"},
        {"--seed 4294967296", "from 0 to 4294967295"},
        {"--reps -1", "--reps: '-1' is not a whole number from 1 to 1000"},
        {"--profile check", "is not one of quick, default, full"},
        {"--device GPU-xyz", "is not auto, host, an index or a UUID"},
        {"--bytes 8 --colour", "'--colour' is not an option here; allowed: --bytes --width"},
        {"--bytes 256 MiB", "'MiB' is not an option"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_has(refusal_of(cases[index][0]), cases[index][1]);
    }
}

TEST(the_limit_on_points_is_exact_and_counts_repeated_ones) {
    assert_true(expands(&toy_host, "--bytes 8..800000+8"));
    assert_int_equal(sweep.count, MAX_POINTS);
    assert_has(refusal_of("--bytes 1..50001+1"), "more than 100000 points");
    assert_has(refusal_of("--bytes 1..2/99999999999"), "more than 100000 points");
    assert_has(refusal_of("--bytes 1..900+1 --in-flight 1..200+1"), "--bytes: the ranges make");
    assert_has(refusal_of("--bytes 1..200+1 --in-flight 1..900+1"), "--in-flight: the ranges");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_and_ranges_give_their_values_in_order),
        cmocka_unit_test(in_l2_follows_the_card),
        cmocka_unit_test(max_stops_at_the_last_point_that_fits),
        cmocka_unit_test(the_last_parameter_runs_fastest),
        cmocka_unit_test(points_that_settle_alike_are_measured_once),
        cmocka_unit_test(presets_suit_the_target_and_the_profile),
        cmocka_unit_test(a_plan_is_followed_unless_a_sweep_alone_is_given),
        cmocka_unit_test(check_holds_on_either_side_of_a_profile),
        cmocka_unit_test(hex_is_read_with_or_without_its_prefix),
        cmocka_unit_test(a_refusal_names_the_option_and_what_is_allowed),
        cmocka_unit_test(the_limit_on_points_is_exact_and_counts_repeated_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
