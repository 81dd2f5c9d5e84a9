/* What surrounds a measurement: NVML, the operating system, and whatever disturbs the card. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"
#include "driver/device/meta.h"
#include "harness/program.h"
#include "toy.h"
#include "unit.h"

enum { NO_PERMISSION = 4 };
enum { IDLE = 0x01, POWER_CAP = 0x04, SLOWDOWN = 0x08, HEAT = 0x20 };

static const struct stand_in disturbed = {.partitioned = true,
                                          .drives_display = true,
                                          .other_processes = 2,
                                          .clock_events = POWER_CAP | HEAT};

static struct stand_in disturbed_with(struct fault fault) {
    struct stand_in setting = disturbed;
    setting.fault = fault;
    return setting;
}

static const char *meta_of(struct stand_in setting, const char *request) {
    toy_set_up(setting);
    memset(library_errors, 0, sizeof library_errors);
    capture_start();
    meta_begin();
    meta_print_opened(request);
    capture_end();
    assert_int_equal(stand_in.held, 0);
    return printed_output();
}

static void assert_run_goes_on(struct stand_in setting, const char *arguments) {
    assert_int_equal(toy_run(setting, arguments), EXIT_DONE);
    assert_int_equal(printed_rows(), TOY_POINTS);
    for (size_t row = 0; row < TOY_POINTS; row++) {
        assert_string_equal(printed_cell(row, "status"), "ok");
    }
}

TEST(a_quiet_card_is_recorded_as_quiet) {
    const struct stand_in quiet = {.clock_events = IDLE};
    const char *meta = meta_of(quiet, "0");
    assert_has(meta, "\nwatchdog,off\n");
    assert_has(meta, "\nmig,off\n");
    assert_has(meta, "\nother_processes,0\n");
    assert_has(meta, "\npcie_max_lanes,16\necc_uncorrected,0\nremap_pending,0\nremap_failed,0\n");
    assert_null(strstr(meta, "throttling"));
    assert_has(meta, "\npins_gb_per_s,64\n"); /* 32 bytes, twice a cycle, at 1000 MHz */
    assert_run_goes_on(quiet, "");
    assert_string_equal(printed_cell(0, "note"), "");
}

TEST(disturbances_are_recorded_under_an_old_driver_and_a_new_one) {
    struct stand_in setting = disturbed;
    for (int older = 0; older < 2; older++) {
        setting.older_driver = older;
        const char *meta = meta_of(setting, "0");
        assert_has(meta, "\nwatchdog,on\n");
        assert_has(meta, "\nthrottling,\"power cap, heat\"\n");
        assert_run_goes_on(setting, "");
        assert_string_equal(printed_cell(TOY_POINTS - 1, "note"),
                            "throttled: power cap, heat; another process is using the GPU");
    }
}

TEST(a_hardware_slowdown_counts_only_if_it_lasts) {
    assert_run_goes_on((struct stand_in){.nvml.passing_events = SLOWDOWN}, "");
    assert_string_equal(printed_cell(0, "note"), "");
    assert_has(meta_of((struct stand_in){.clock_events = SLOWDOWN}, "0"),
               "\nthrottling,lasting hardware slowdown\n");
}

TEST(a_fact_is_recorded_unless_its_call_failed) {
    static const char *const facts[][2] = {
        {"nvmlSystemGetDriverVersion", "\ndriver,1.2.3\n"},
        {"nvmlDeviceGetMigMode", "\nmig,on\n"},
        {"nvmlDeviceGetComputeRunningProcesses", "\nother_processes,2\n"},
        {"nvmlDeviceGetCurrentClocks", "\nthrottling,"},
        {"nvmlDeviceGetEnforcedPowerLimit", "\npower_limit_w,250\n"},
        {"nvmlDeviceGetMaxPcieLinkGeneration", "\npcie_generation,4\n"},
        {"nvmlDeviceGetCurrPcieLinkWidth", "\npcie_lanes,8\n"},
    };
    for (size_t failing = 0; failing < COUNT_OF(facts); failing++) {
        const char *meta =
            meta_of(disturbed_with((struct fault){facts[failing][0], NO_PERMISSION}), "0");
        for (size_t fact = 0; fact < COUNT_OF(facts); fact++) {
            assert_int_equal(strstr(meta, facts[fact][1]) == NULL, fact == failing);
        }
    }
}

TEST(no_failure_of_nvml_stops_a_run_or_its_description) {
    static const char *const kinds[] = {"nvml", "dlopen", "dlsym"};
    for (size_t index = 0; index < 2 * COUNT_OF(kinds); index++) {
        struct fault fault = {kinds[index / 2], NO_PERMISSION, .lasts = index % 2};
        do {
            assert_run_goes_on(disturbed_with(fault), "");
            assert_has(meta_of(disturbed_with(fault), "0"), "\nuuid,MIG-a0a0a0a0-a0a0-");
            fault.spared++;
        } while (stand_in.struck);
        assert_true(fault.spared > 1);
    }
}

TEST(a_run_without_nvml_says_what_it_will_miss) {
    static const char *const calls[] = {"dlopen", "nvmlInit", "nvmlDeviceGetHandleByPci"};
    for (size_t index = 0; index < COUNT_OF(calls); index++) {
        assert_run_goes_on(disturbed_with((struct fault){calls[index], NO_PERMISSION}), "");
        assert_has(printed_errors(), "NVML is not available");
        assert_string_equal(printed_cell(0, "note"), "");
    }
}

TEST(a_card_that_cannot_be_partitioned_has_mig_off) {
    assert_has(meta_of((struct stand_in){.lacks_mig = true}, "0"), "\nmig,off\n");
}

TEST(only_the_processes_of_its_own_mig_instance_disturb_a_run) {
    struct stand_in setting = {.partitioned = true, .neighbour_processes = 6};
    assert_has(meta_of(setting, "0"), "\nother_processes,0\n");
    assert_run_goes_on(setting, "");
    assert_string_equal(printed_cell(0, "note"), "");
    setting.other_processes = 1;
    assert_has(meta_of(setting, "0"), "\nother_processes,1\n");
    /* The whole card's count is no answer. */
    setting.fault = (struct fault){"nvmlDeviceGetHandleByUUID", NO_PERMISSION};
    assert_null(strstr(meta_of(setting, "0"), "other_processes"));
}

TEST(an_integrated_gpu_has_no_stated_peak_and_no_link) {
    const char *meta = meta_of((struct stand_in){.integrated = true}, "0");
    assert_has(meta, "\nintegrated,yes\n");
    assert_null(strstr(meta, "pins_gb_per_s"));
    assert_null(strstr(meta, "memory_clock_mhz"));
    assert_null(strstr(meta, "pcie_"));
    assert_null(strstr(meta_of((struct stand_in){0}, "0"), "integrated"));
}

/* The toy has two threads. */
TEST(a_cpu_quota_is_named_on_the_rows_that_it_can_slow) {
    static const char groups[] = "4:cpu,cpuacct:/job/step\n0::/job/step\n";
    static const struct {
        const char *files[7], *quota;
        bool slows;
    } cases[] = {
        {{"/sys/fs/cgroup/cpu.max", "150000 100000\n"}, "1.5", true},
        {{"/proc/self/cgroup", groups, "/sys/fs/cgroup/job/step/cpu.max", "max 100000\n",
          "/sys/fs/cgroup/job/cpu.max", "25000 50000\n"},
         "0.5",
         true},
        {{"/proc/self/cgroup", groups, "/sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n",
          "/sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n"},
         "1",
         true},
        {{"/sys/fs/cgroup/cpu.max", "200000 100000\n"}, "2", false},
        {{"/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n", "/sys/fs/cgroup/cpu/cpu.cfs_period_us",
          "100000\n"}},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const struct stand_in setting = {.files = cases[index].files};
        const char *const quota = cases[index].quota;
        const char *const line = strstr(meta_of(setting, "host"), "\ncpu_quota,");
        assert_true(quota ? line && strtod(strchr(line, ',') + 1, NULL) == strtod(quota, NULL)
                          : !line);
        char note[128] = "";
        if (cases[index].slows) {
            snprintf(note, sizeof note,
                     "a CPU quota of %s CPUs is too small for 2 threads, so this may be slow",
                     quota);
        }
        assert_run_goes_on(setting, "--device host");
        assert_string_equal(printed_cell(0, "note"), note);
    }
}

TEST(a_refusal_to_bind_is_noted_and_the_run_goes_on) {
    const struct stand_in refusing = {{"hwloc_set_cpubind", EPERM, .lasts = true}};
    assert_run_goes_on(refusing, "");
    assert_has(printed_errors(), "cannot bind next to the GPU (Operation not permitted)");
    assert_has(meta_of(refusing, "0"), "\nbinding,0-3\n");
    assert_run_goes_on(refusing, "--device host");
    assert_string_equal(printed_cell(0, "note"), "the system refused to bind the threads to CPUs");
}

/* The first thread is already waiting for the second at the start line. */
TEST(a_thread_that_cannot_start_fails_one_row_and_hangs_no_other) {
    const struct stand_in limited = {{"pthread_create", EAGAIN, .spared = 1}};
    assert_int_equal(toy_run(limited, "--device host"), EXIT_FAILED);
    assert_has(printed_cell(0, "note"), "cannot start 2 threads");
    assert_string_equal(printed_cell(1, "status"), "ok");
}

TEST(a_quota_that_shows_only_at_close_fails_the_run) {
    assert_int_equal(toy_run((struct stand_in){{"close", EDQUOT, .lasts = true}}, ""), EXIT_FAILED);
    assert_has(printed_errors(), "cannot write the results: Disk quota exceeded");
}

/* As under CUDA_VISIBLE_DEVICES=1,0: the first card by PCI address is CUDA's second. */
TEST(nvml_and_the_binding_follow_the_cards_address_and_not_its_index) {
    static const struct {
        const char *request, *pci, *cpus;
        int card;
    } cases[] = {
        {"0", "0000:d8:00.0", "2-3", 0},
        {"1", "0000:3b:00.0", "0-1", 1},
        {"gpu-A1", "0000:3b:00.0", "0-1", 1},
        {"GPU-a0a0a0a0-a0a0-a0a0-a0a0-a0a0a0a0a0a0", "0000:d8:00.0", "2-3", 0},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_has(meta_of((struct stand_in){.chosen_card = -1}, cases[index].request),
                   cases[index].pci);
        assert_int_equal(stand_in.chosen_card, cases[index].card);
        assert_string_equal(stand_in.monitored_pci, cases[index].pci);
        assert_string_equal(stand_in.wanted_cpus, cases[index].cpus);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiet_card_is_recorded_as_quiet),
        cmocka_unit_test(disturbances_are_recorded_under_an_old_driver_and_a_new_one),
        cmocka_unit_test(a_hardware_slowdown_counts_only_if_it_lasts),
        cmocka_unit_test(a_fact_is_recorded_unless_its_call_failed),
        cmocka_unit_test(no_failure_of_nvml_stops_a_run_or_its_description),
        cmocka_unit_test(a_run_without_nvml_says_what_it_will_miss),
        cmocka_unit_test(a_card_that_cannot_be_partitioned_has_mig_off),
        cmocka_unit_test(only_the_processes_of_its_own_mig_instance_disturb_a_run),
        cmocka_unit_test(an_integrated_gpu_has_no_stated_peak_and_no_link),
        cmocka_unit_test(a_cpu_quota_is_named_on_the_rows_that_it_can_slow),
        cmocka_unit_test(a_refusal_to_bind_is_noted_and_the_run_goes_on),
        cmocka_unit_test(a_thread_that_cannot_start_fails_one_row_and_hangs_no_other),
        cmocka_unit_test(a_quota_that_shows_only_at_close_fails_the_run),
        cmocka_unit_test(nvml_and_the_binding_follow_the_cards_address_and_not_its_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
