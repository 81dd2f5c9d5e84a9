/* The settings of L2 are put back, however a point ends. The made-up card allows a window of
 * 128 MiB, sets up to 2.5 MiB aside, and gives 1024 for any limit that was not changed. */
#include <stdio.h>
#include <string.h>

#include "base.h"
#include "gpu.h"
#include "harness/program.h"
#include "l2_stand_in.h"
#include "toy.h"
#include "unit.h"

enum { UNSUPPORTED_LIMIT = 215, ILLEGAL_ADDRESS = 700, USUAL_LIMIT = 1024 };
enum ending { DONE, SKIPS, FAILS };

static uint64_t set_aside_bytes, earlier_fetch_bytes;

static void measure(const struct point *point) {
    set_aside_bytes = l2_persist(NULL, value_of(point, 0));
    earlier_fetch_bytes = l2_set_fetch_bytes(128);
    if (point->variant == SKIPS) {
        row_skip("as asked");
    }
    if (point->variant == FAILS) {
        row_fail("as asked");
    }
    while (row_wants_repeat()) {
        row_record((struct sample){1e-3, 1e6});
    }
}

static int run(struct stand_in setting, const char *arguments) {
    const struct benchmark toy = {
        "toy",
        .variants = (const struct variant[]){{"done"}, {"skips"}, {"fails"}, {0}},
        .parameters = (const struct parameter[]){{"bytes", PARAMETER_SIZE, "64K"}, {0}},
        .measure_gpu = measure,
    };
    char command[128];
    snprintf(command, sizeof command, "--device 0 %s", arguments);
    toy_set_up(setting);
    l2_stand_in = (struct l2_stand_in){0};
    const int status = run_program(&toy, command);
    assert_int_equal(stand_in.held, 0);
    for (size_t limit = 0; limit < COUNT_OF(stand_in.changed_limits); limit++) {
        assert_int_equal(stand_in.changed_limits[limit], 0);
    }
    return status;
}

TEST(a_point_that_ends_in_any_way_leaves_nothing_to_the_next) {
    assert_int_equal(run((struct stand_in){0}, "--variant skips,fails,done"), EXIT_FAILED);
    assert_string_equal(printed_cell(2, "status"), "ok");
    assert_int_equal(earlier_fetch_bytes, USUAL_LIMIT);
    assert_int_equal(l2_stand_in.demotions, 3);
}

TEST(a_call_that_fails_leaves_nothing_either) {
    for (struct fault fault = {"cuda", ILLEGAL_ADDRESS};; fault.spared++) {
        const int status = run((struct stand_in){fault}, "--variant done");
        if (!stand_in.struck) {
            assert_int_equal(status, EXIT_DONE);
            break;
        }
        const bool after_the_row =
            stand_in.struck_release || strstr(stand_in.struck, "ResetPersisting");
        assert_int_equal(status == EXIT_DONE, after_the_row);
    }
}

TEST(the_window_and_the_part_set_aside_follow_the_table_and_the_card) {
    run((struct stand_in){0}, "--variant done --bytes 64K");
    assert_int_equal(set_aside_bytes, 64 * KIB);
    assert_int_equal(l2_stand_in.window_bytes, 64 * KIB);
    assert_true(l2_stand_in.hit_ratio == 1);
    run((struct stand_in){0}, "--variant done --bytes 200M");
    assert_int_equal(set_aside_bytes, 2560 * KIB);
    assert_int_equal(l2_stand_in.window_bytes, 128 * MIB);
}

TEST(a_driver_that_ignores_a_limit_is_taken_at_its_word) {
    assert_int_equal(run((struct stand_in){.ignores_limits = true}, "--variant done --bytes 4K"),
                     EXIT_DONE);
    assert_int_equal(set_aside_bytes, USUAL_LIMIT);
    assert_true(l2_stand_in.hit_ratio == 0.25F);
    assert_string_equal(printed_cell(0, "status"), "skipped");
    assert_has(printed_cell(0, "note"), "keeps the fetch granularity at 1 KiB");
}

TEST(a_driver_that_refuses_a_limit_skips_the_row) {
    static const char *const calls[] = {"cudaDeviceGetLimit", "cudaDeviceSetLimit"};
    for (size_t at = 0; at < COUNT_OF(calls); at++) {
        const struct fault fault = {calls[at], UNSUPPORTED_LIMIT};
        assert_int_equal(run((struct stand_in){fault}, "--variant done"), EXIT_DONE);
        assert_string_equal(printed_cell(0, "status"), "skipped");
        assert_has(printed_cell(0, "note"), "does not let this process change");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_that_ends_in_any_way_leaves_nothing_to_the_next),
        cmocka_unit_test(a_call_that_fails_leaves_nothing_either),
        cmocka_unit_test(the_window_and_the_part_set_aside_follow_the_table_and_the_card),
        cmocka_unit_test(a_driver_that_ignores_a_limit_is_taken_at_its_word),
        cmocka_unit_test(a_driver_that_refuses_a_limit_skips_the_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
