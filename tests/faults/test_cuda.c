/* Each call of the CUDA runtime fails in turn; and the errors that people meet are put in words. */
#include <string.h>

#include "base.h"
#include "harness/program.h"
#include "toy.h"
#include "unit.h"

/* The runtime's numbers, which are part of its interface. */
enum {
    OUT_OF_MEMORY = 2,
    STUB_LIBRARY = 34,
    INSUFFICIENT_DRIVER = 35,
    DEVICES_UNAVAILABLE = 46,
    NO_DEVICE = 100,
    NO_KERNEL_IMAGE = 209,
    UNSUPPORTED_PTX = 222,
    ILLEGAL_ADDRESS = 700,
    LAUNCH_TIMEOUT = 702,
};

static int run_with(struct fault fault, const char *arguments) {
    return toy_run((struct stand_in){fault}, arguments);
}

static void assert_row_is(size_t row, const char *status) {
    if (strcmp(printed_cell(row, "status"), status)) {
        fail_msg("after call %u, %s: row %zu is not %s\n%s", stand_in.fault.spared, stand_in.struck,
                 row, status, printed_output());
    }
    const bool is_ok = !strcmp(status, "ok");
    assert_int_equal(*printed_cell(row, "gops_per_s") != '\0', is_ok);
    assert_int_equal(*printed_cell(row, "checksum") != '\0', is_ok);
    assert_int_equal(*printed_cell(row, "note") == '\0', is_ok);
}

static void assert_gpu_was_refused(int status, const char *cause) {
    assert_int_equal(status, EXIT_NO_DEVICE);
    assert_string_equal(printed_output(), "");
    assert_has(printed_errors(), cause);
    assert_string_equal(strchr(printed_errors(), '\n'), "\n");
}

/* A failed release comes after its own row was made, and shows in the next. */
static void assert_fault_cost_its_row(struct fault fault, int status) {
    const size_t first_lost = toy_points_begun() - !stand_in.struck_release;
    const char *lost = fault.error == OUT_OF_MEMORY ? "skipped" : "failed";
    assert_int_equal(printed_rows(), TOY_POINTS);
    for (size_t row = 0; row < TOY_POINTS; row++) {
        assert_row_is(row, row == first_lost || (row > first_lost && fault.lasts) ? lost : "ok");
    }
    const bool failed = first_lost < TOY_POINTS && fault.error != OUT_OF_MEMORY;
    assert_int_equal(status, failed ? EXIT_FAILED : EXIT_DONE);
    assert_int_equal(*printed_errors() != '\0', failed);
}

static void fail_each_call_in_turn(int error, bool lasts) {
    const char *struck[64];
    size_t functions = 0;
    for (struct fault fault = {"cuda", error, .lasts = lasts};; fault.spared++) {
        const int status = run_with(fault, "--device GPU-a1");
        if (!stand_in.struck) {
            break;
        }
        if (toy_points_begun() == 0) {
            assert_gpu_was_refused(status, "cannot use the GPU: a made-up fault");
        } else {
            assert_fault_cost_its_row(fault, status);
        }
        size_t known = 0;
        for (struck[functions] = stand_in.struck; struck[known] != stand_in.struck;) {
            known++;
        }
        functions += known == functions;
    }
    assert_int_equal(functions, cuda_stand_ins);
}

TEST(with_no_fault_all_rows_are_ok_and_a_clock_that_never_ticked_is_empty) {
    assert_int_equal(run_with((struct fault){0}, ""), EXIT_DONE);
    assert_string_equal(printed_errors(), "");
    assert_int_equal(printed_rows(), TOY_POINTS);
    assert_row_is(0, "ok");
    assert_string_equal(printed_cell(0, "clock_mhz"), "");
}

TEST(a_call_that_fails_once_costs_one_row) { fail_each_call_in_turn(ILLEGAL_ADDRESS, false); }

TEST(a_fault_that_lasts_costs_all_later_rows) { fail_each_call_in_turn(ILLEGAL_ADDRESS, true); }

TEST(a_lack_of_memory_in_any_call_skips_the_row) {
    fail_each_call_in_turn(OUT_OF_MEMORY, false);
    fail_each_call_in_turn(OUT_OF_MEMORY, true);
}

TEST(a_point_that_does_not_fit_says_what_it_needs_and_the_rest_goes_on) {
    assert_int_equal(run_with((struct fault){0}, "--bytes 5G,100K,8"), EXIT_DONE);
    assert_row_is(0, "skipped");
    assert_string_equal(printed_cell(0, "note"),
                        "needs at least 5 GiB of GPU memory, and 256 MiB is free");
    assert_has(printed_cell(1, "note"), "needs 100 KiB of shared memory, and a block can have 99");
    assert_row_is(2, "ok");
    assert_int_equal(toy_run((struct stand_in){.taken_bytes = CARD_BYTES - MIB}, ""), EXIT_DONE);
    assert_has(printed_cell(0, "note"), "needs 16 MiB of GPU memory for stacks, and 1023 KiB is");
    assert_int_equal(run_with((struct fault){"cudaHostAlloc", OUT_OF_MEMORY}, ""), EXIT_DONE);
    assert_has(printed_cell(0, "note"), "cannot pin 8 B of host memory");
}

TEST(nothing_is_asked_for_beyond_the_free_memory_though_wsl2_would_grant_it) {
    const struct stand_in wsl2 = {.taken_bytes = 56 * MIB};
    assert_int_equal(toy_run(wsl2, "--bytes 300M,201M,8"), EXIT_DONE);
    assert_has(printed_cell(0, "note"),
               "needs at least 300 MiB of GPU memory, and 200 MiB is free");
    assert_row_is(1, "skipped");
    assert_row_is(2, "ok");
}

/* The toy takes its bytes twice: on the GPU, and pinned. CUDA counts the file cache as taken. */
TEST(an_integrated_gpu_takes_half_of_the_memory_at_most_on_both_sides_together) {
    struct stand_in jetson = {.integrated = true, .taken_bytes = CARD_BYTES - MIB};
    assert_int_equal(toy_run(jetson, "--bytes 129M,65M,8"), EXIT_DONE);
    assert_has(printed_cell(0, "note"), "and 128 MiB is its share of the system's memory");
    assert_has(printed_cell(1, "note"), "cannot pin 65 MiB");
    assert_row_is(2, "ok");
    /* With less of it available, the half is of that. The stacks count too. */
    jetson.files = (const char *const[]){"/proc/meminfo", "MemAvailable: 32768 kB\n", NULL};
    assert_int_equal(toy_run(jetson, ""), EXIT_DONE);
    assert_has(printed_cell(0, "note"),
               "needs 16 MiB of GPU memory for stacks, and 14 MiB is free");
}

TEST(a_gpu_that_cannot_be_used_is_explained_with_its_remedy) {
    static const struct {
        struct stand_in setting;
        const char *words;
    } cases[] = {
        {{{"cuda", INSUFFICIENT_DRIVER}, .without_driver = true}, "no NVIDIA driver was found"},
        {{{"cuda", INSUFFICIENT_DRIVER}, .older_driver = true}, "this build uses CUDA 1"},
        {{{"cudaFunc", UNSUPPORTED_PTX}, .older_driver = true}, "only 11.4; update the driver"},
        {{{"cudaFunc", NO_KERNEL_IMAGE}}, "the card's sm_90; run make CUDA_ARCH=90"},
        {{{"cuda", STUB_LIBRARY}}, "take its stubs folder out of LD_LIBRARY_PATH"},
        {{{"cuda", NO_DEVICE}}, "look at nvidia-smi and CUDA_VISIBLE_DEVICES"},
        {{{"cudaSetDevice", DEVICES_UNAVAILABLE}}, "another process has it in exclusive mode"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        /* Even `auto` does not turn to the CPU then. */
        assert_gpu_was_refused(toy_run(cases[index].setting, "--device auto"), cases[index].words);
    }
}

TEST(a_kernel_that_the_watchdog_stopped_says_so) {
    const struct fault fault = {"cudaDeviceSynchronize", LAUNCH_TIMEOUT};
    assert_int_equal(run_with(fault, ""), EXIT_FAILED);
    assert_row_is(0, "failed");
    assert_has(printed_cell(0, "note"), "the display's watchdog stopped the kernel");
}

TEST(a_request_for_no_gpu_or_for_two_is_refused) {
    assert_gpu_was_refused(run_with((struct fault){0}, "--device 2"), "no GPU matches '2'");
    assert_gpu_was_refused(run_with((struct fault){0}, "--device GPU-b"), "no GPU matches");
    assert_gpu_was_refused(run_with((struct fault){0}, "--device GPU-a"), "more than one GPU");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_fault_all_rows_are_ok_and_a_clock_that_never_ticked_is_empty),
        cmocka_unit_test(a_call_that_fails_once_costs_one_row),
        cmocka_unit_test(a_fault_that_lasts_costs_all_later_rows),
        cmocka_unit_test(a_lack_of_memory_in_any_call_skips_the_row),
        cmocka_unit_test(a_point_that_does_not_fit_says_what_it_needs_and_the_rest_goes_on),
        cmocka_unit_test(nothing_is_asked_for_beyond_the_free_memory_though_wsl2_would_grant_it),
        cmocka_unit_test(an_integrated_gpu_takes_half_of_the_memory_at_most_on_both_sides_together),
        cmocka_unit_test(a_gpu_that_cannot_be_used_is_explained_with_its_remedy),
        cmocka_unit_test(a_kernel_that_the_watchdog_stopped_says_so),
        cmocka_unit_test(a_request_for_no_gpu_or_for_two_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
