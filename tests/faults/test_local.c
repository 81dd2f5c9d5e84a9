/* An array that is not where its variant says gets a note. The made-up kernel has 4 KiB of stack.
 */
#include "benchmark.h"
#include "harness/program.h"
#include "toy.h"
#include "unit.h"

static void measure(const struct point *point) {
    assert_int_equal(gpu_expect_local_bytes(stand_in_kernel(), value_of(point, 0)), 4 * KIB);
    while (row_wants_repeat()) {
        row_record((struct sample){.latency_ns = 1});
    }
}

TEST(local_memory_that_is_unexpected_or_too_small_is_noted) {
    const struct benchmark toy = {
        "toy",
        .variants = (const struct variant[]){{"any"}, {0}},
        .parameters =
            (const struct parameter[]){{"array", PARAMETER_COUNT, "0,4096,4097", .most = MIB}, {0}},
        .measure_gpu = measure,
    };
    toy_set_up((struct stand_in){0});
    assert_int_equal(run_program(&toy, "--variant any --device 0"), EXIT_DONE);
    assert_has(printed_cell(0, "note"), "gave this kernel local memory");
    assert_string_equal(printed_cell(1, "note"), "");
    assert_has(printed_cell(2, "note"), "out of local memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(local_memory_that_is_unexpected_or_too_small_is_noted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
