/* --energy, on a made-up board where every launch costs the same. The stand-ins' timer gives each
 * launch 1 ms. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base.h"
#include "energy.h"
#include "harness/program.h"
#include "harness/sweep/sweep.h"
#include "toy.h"
#include "unit.h"

enum { LAUNCH_MILLIJOULES = 300, OPERATIONS = 1000000, NOT_SUPPORTED = 3, LAUNCH_FAILURE = 719 };

struct board {
    uint32_t launches_per_change; /* of the counter; 0 if it stands still */
    uint32_t reset_at_launch;
    uint32_t launches;
};
static struct board board;

static void launch(void *context) {
    struct board *launched = context;
    launched->launches++;
    if (launched->launches_per_change && launched->launches % launched->launches_per_change == 0) {
        stand_in.millijoules += (uint64_t)launched->launches_per_change * LAUNCH_MILLIJOULES;
    }
    if (launched->launches == launched->reset_at_launch) {
        stand_in.millijoules = 0;
    }
}

static void measure(const struct point *point UNUSED) {
    while (row_wants_repeat()) {
        row_record((struct sample){1e-3, OPERATIONS});
    }
    energy_measure(0, launch, &board, OPERATIONS);
}

static const struct variant variants[] = {{"any", .on_host = true}, {0}};
static const struct parameter parameters[] = {{"bytes", PARAMETER_SIZE, "8"}, {0}};
static const struct column columns[] = {ENERGY_COLUMN, {0}};
static const struct benchmark metered = {
    "latency", "", variants, parameters, columns, .measure_gpu = measure, .measure_host = measure,
};

static int run(struct board setting, struct fault fault, const char *arguments) {
    board = setting;
    toy_set_up((struct stand_in){fault, .millijoules = UINT64_C(1) << 40});
    return run_program(&metered, arguments);
}

static void assert_no_energy(const char *note) {
    assert_string_equal(printed_cell(0, "status"), "ok");
    assert_string_equal(printed_cell(0, "energy_nj"), "");
    assert_string_equal(printed_cell(0, "note"), note);
}

TEST(the_window_runs_from_one_change_of_the_counter_to_another) {
    /* A window of exactly one second would miss by 10% or more for the last two. */
    static const uint32_t periods[] = {1, 100, 300, 700};
    for (size_t index = 0; index < COUNT_OF(periods); index++) {
        assert_int_equal(run((struct board){periods[index]}, (struct fault){0},
                             "--device 0 --variant any --energy"),
                         EXIT_DONE);
        assert_string_equal(printed_cell(0, "energy_nj"), "300");
        assert_string_equal(printed_cell(0, "note"), "");
        assert_in_range(board.launches, 1000, 1100 + 2 * periods[index]);
    }
}

TEST(nothing_is_launched_unless_energy_is_asked_for_and_can_be_had) {
    static const struct {
        const char *arguments, *note;
        struct fault fault;
    } cases[] = {
        {"--device 0 --variant any", ""},
        {"--device 0 --variant any --energy --check", ""},
        {"--device host --variant any --energy", "the host has no energy counter"},
        {"--device 0 --variant any --energy",
         "NVML has no energy counter for this card",
         {"nvmlDeviceGetTotalEnergy", NOT_SUPPORTED}},
        {"--device 0 --variant any --energy",
         "NVML has no energy counter for this card",
         {"nvmlInit", NOT_SUPPORTED}},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_int_equal(run((struct board){100}, cases[index].fault, cases[index].arguments),
                         EXIT_DONE);
        assert_no_energy(cases[index].note);
        assert_int_equal(board.launches, 0);
    }
}

TEST(a_counter_that_stands_still_starts_again_or_fails_gives_no_figure) {
    static const struct {
        struct board board;
        struct fault fault;
    } cases[] = {
        {{0}},
        {{100, .reset_at_launch = 550}},
        {{100}, {"nvmlDeviceGetTotalEnergy", NOT_SUPPORTED, .spared = 30}},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_int_equal(
            run(cases[index].board, cases[index].fault, "--device 0 --variant any --energy"),
            EXIT_DONE);
        assert_no_energy("the energy counter stopped counting");
    }
}

TEST(a_launch_that_fails_in_the_window_fails_the_row) {
    const struct fault fault = {"cudaDeviceSynchronize", LAUNCH_FAILURE, .spared = 30};
    assert_int_equal(run((struct board){100}, fault, "--device 0 --variant any --energy"),
                     EXIT_FAILED);
    assert_string_equal(printed_cell(0, "energy_nj"), "");
}

TEST(a_line_of_a_plan_asks_for_its_own_points_even_if_an_earlier_line_has_them) {
    static const char plan[] = "latency --bytes 8,16\nlatency --bytes 16,24 --energy\n"
                               "latency --bytes 24,32\n";
    static const char *const wanted[] = {"", "300", "300", ""};
    char path[] = "/tmp/plan-XXXXXX", arguments[64];
    const int file = mkstemp(path);
    assert_int_equal(write(file, plan, strlen(plan)), strlen(plan));
    close(file);
    snprintf(arguments, sizeof arguments, "--device 0 --plan %s", path);
    assert_int_equal(run((struct board){100}, (struct fault){0}, arguments), EXIT_DONE);
    unlink(path);
    assert_int_equal(printed_rows(), COUNT_OF(wanted));
    for (size_t row = 0; row < COUNT_OF(wanted); row++) {
        assert_string_equal(printed_cell(row, "energy_nj"), wanted[row]);
    }
}

TEST(a_benchmark_without_the_column_has_no_such_option) {
    const struct benchmark plain = {"latency", "", variants, parameters};
    assert_int_equal(run_program(&plain, "--energy"), EXIT_USAGE);
    assert_has(printed_errors(), "'--energy' is not an option here");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_runs_from_one_change_of_the_counter_to_another),
        cmocka_unit_test(nothing_is_launched_unless_energy_is_asked_for_and_can_be_had),
        cmocka_unit_test(a_counter_that_stands_still_starts_again_or_fails_gives_no_figure),
        cmocka_unit_test(a_launch_that_fails_in_the_window_fails_the_row),
        cmocka_unit_test(a_line_of_a_plan_asks_for_its_own_points_even_if_an_earlier_line_has_them),
        cmocka_unit_test(a_benchmark_without_the_column_has_no_such_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
