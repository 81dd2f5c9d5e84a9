/* Plans: headings, words, overrides, and the line that a refusal names. */
#include <stdlib.h>
#include <string.h>

#include "program.h"
#include "toy.h"
#include "unit.h"

static struct sweep sweep;
static const char *refusal;

static bool reads(const char *text, const struct device *device, enum profile profile) {
    sweep_free(&sweep);
    refusal = toy_read_plan(text, strlen(text), device, profile, &sweep);
    return !refusal;
}

/* Each line of the plans below has its own power of two, so the sum says which ones applied. */
static uint64_t lines_that_apply(const char *text, const struct device *device,
                                 enum profile profile) {
    assert_true(reads(text, device, profile));
    uint64_t sum = 0;
    for (size_t index = 0; index < sweep.count; index++) {
        sum += sweep.points[index]->variant == TOY_NEAR ? sweep.points[index]->seed : 0;
    }
    return sum;
}

static const char *refusal_of(const char *text) {
    return reads(text, &toy_gpu, PROFILE_DEFAULT) ? "accepted" : refusal;
}

TEST(headings_limit_lines_to_targets_and_profiles) {
    static const char plan[] =
        "toy --seed 1\n[gpu default full]\ntoy --seed 2\n"
        "[ HOST ] # any profile\ntoy --seed 4\n[quick,check]\ntoy --seed 8\n";
    assert_int_equal(lines_that_apply(plan, &toy_gpu, PROFILE_DEFAULT), 1 + 2);
    assert_int_equal(lines_that_apply(plan, &toy_gpu, PROFILE_FULL), 1 + 2);
    assert_int_equal(lines_that_apply(plan, &toy_gpu, PROFILE_CHECK), 1 + 8);
    assert_int_equal(lines_that_apply(plan, &toy_host, PROFILE_FULL), 1 + 4);
    assert_int_equal(lines_that_apply(plan, &toy_host, PROFILE_QUICK), 1 + 4 + 8);
}

TEST(a_line_is_read_as_it_would_be_typed) {
    static const char *const plans[] = {
        "toy --bytes \"1 KiB\" --seed '3'",
        "\t Toy\t--bytes=1K  --seed 3# why\n\n",
        "memfathom toy --bytes 1K --seed 3",
        "build/bin/memfathom-toy --bytes 1K --seed 3",
        "latency --stride 64 # it's not ours\rtoy --bytes 1K --seed 3\r",
        "\xef\xbb\xbf# one file\r\n\xef\xbb\xbftoy --bytes 1K --seed 3\r\n",
    };
    for (size_t index = 0; index < COUNT_OF(plans); index++) {
        assert_int_equal(lines_that_apply(plans[index], &toy_gpu, PROFILE_DEFAULT), 3);
        assert_int_equal(value_of(sweep.points[0], TOY_BYTES), KIB);
    }
}

TEST(the_command_line_overrides_values_and_picks_variants) {
    static const char text[] = "toy --variant near --bytes 8\ntoy --variant far --bytes 8 --reps 9";
    const struct options overrides = {{[OPTION_REPS] = "2", [TOY_BYTES] = "64"}};
    sweep_free(&sweep);
    sweep = (struct sweep){&toy, &toy_gpu, PROFILE_DEFAULT, .only_variants = "far"};
    plan_add_points((struct plan){"plan", text, strlen(text)}, &overrides, &sweep);
    assert_int_equal(sweep.count, 1);
    assert_int_equal(sweep.points[0]->variant, TOY_FAR);
    assert_int_equal(sweep.points[0]->reps, 2);
    assert_int_equal(value_of(sweep.points[0], TOY_BYTES), 64);
}

TEST(a_refusal_names_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {"toy\r\n\r\ntoy --bytes 0\r\n", "plan, line 3: --bytes: '0' is out of range"},
        {"[host full]\ntoy --order up", "line 2: --order: 'up'"},
        {"latncy --bytes 1K", "line 1: 'latncy' is not a benchmark; allowed: "},
        {"[gpu fast]", "'fast' is not one of gpu, host, quick, default, full, check"},
        {"[gpu", "a heading stands alone"},
        {"[gpu] toy", "a heading stands alone"},
        {"toy --bytes \"1K", "the quote \" is not closed"},
        {"toy --device host", "'--device' is not an option here"},
        {"toy -h", "'-h' is not an option here"},
        {"toy\n# gr\xf6\xdf\n", "line 2: not UTF-8"},
        {"toy\u00a0--bytes 1K", "has a character that is not ASCII"},
        {"toy \u2013bytes 1K", "'\u2013bytes' has a character that is not ASCII"},
        {"toy --bytes 0 # \u2013", "'0' is out of range"},
        {"\xff\xfet", "line 1: not UTF-8"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_has(refusal_of(cases[index][0]), cases[index][1]);
    }
}

TEST(the_limits_on_a_line_are_exact) {
    static char line[MAX_PLAN_LINE_BYTES + 2];
    memset(line, '#', MAX_PLAN_LINE_BYTES);
    assert_string_equal(refusal_of(line), "accepted");
    line[MAX_PLAN_LINE_BYTES] = '#';
    assert_has(refusal_of(line), "longer than the limit of 8192 bytes");

    char *end = stpcpy(line, "toy");
    for (int word = 1; word < 64; word++) {
        end = stpcpy(end, " --reps=1");
    }
    assert_string_equal(refusal_of(line), "accepted");
    stpcpy(end, " --reps=1");
    assert_has(refusal_of(line), "more than 64 words");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headings_limit_lines_to_targets_and_profiles),
        cmocka_unit_test(a_line_is_read_as_it_would_be_typed),
        cmocka_unit_test(the_command_line_overrides_values_and_picks_variants),
        cmocka_unit_test(a_refusal_names_the_line_and_the_cause),
        cmocka_unit_test(the_limits_on_a_line_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
