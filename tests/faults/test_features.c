/* What a card or a build lacks skips the row, with the reason; a fault fails it. */
#include "base.h"
#include "gpu.h"
#include "harness/program.h"
#include "launch.h"
#include "toy.h"
#include "unit.h"

/* The runtime's numbers, which are part of its interface. */
enum { INVALID_VALUE = 1, INVALID_CLUSTER_SIZE = 912 };

static struct tensor_map map;

static void measure(const struct point *point) {
    gpu_require_capability(stand_in_kernel(), CLUSTER_CAPABILITY, "clusters");
    gpu_tensor_map(&map, NULL, 1000, 512, 8);
    const uint32_t blocks = (uint32_t)value_of(point, 0);
    const struct launch launch =
        launch_filling_clusters(stand_in_kernel(), WARP_LANES, KIB, blocks);
    assert_int_equal(launch.blocks, 64 / blocks * blocks);
    while (row_wants_repeat()) {
        row_record((struct sample){.latency_ns = 1});
    }
}

static int run(struct stand_in setting) {
    const struct benchmark toy = {
        "toy",
        .variants = (const struct variant[]){{"any"}, {0}},
        .parameters =
            (const struct parameter[]){{"blocks", PARAMETER_COUNT, "2,32,8", .most = 32}, {0}},
        .measure_gpu = measure,
    };
    toy_set_up(setting);
    return run_program(&toy, "--variant any --device 0");
}

static void assert_row_is(size_t row, const char *status, const char *note) {
    assert_string_equal(printed_cell(row, "status"), status);
    assert_has(printed_cell(row, "note"), note);
}

TEST(a_tensor_map_counts_in_words_and_its_pitch_in_bytes) {
    assert_int_equal(run((struct stand_in){0}), EXIT_DONE);
    const uint64_t asked[] = {128, 1000, 512, 128, 8};
    assert_memory_equal(map.opaque, asked, sizeof asked);
}

TEST(what_is_lacking_is_named) {
    assert_int_equal(run((struct stand_in){.older_card = true}), EXIT_DONE);
    assert_row_is(0, "skipped", "clusters need compute capability 9.0; this card has 8.0");
    assert_int_equal(run((struct stand_in){.older_build = true}), EXIT_DONE);
    assert_row_is(0, "skipped", "9.0; this build is for 7.5: run make CUDA_ARCH=90");
}

TEST(a_cluster_that_is_too_large_costs_its_own_row_alone) {
    assert_int_equal(run((struct stand_in){{"cudaOccupancy", INVALID_CLUSTER_SIZE, .spared = 1}}),
                     EXIT_DONE);
    assert_row_is(1, "skipped", "this card holds no cluster of 32 blocks");
    assert_row_is(2, "ok", "");
    assert_int_equal(run((struct stand_in){0}), EXIT_DONE);
    assert_row_is(1, "skipped", "this card holds no cluster of 32 blocks");
}

TEST(a_call_that_fails_costs_one_row) {
    static const char *const calls[] = {"cudaGetDriverEntryPoint", "cuTensorMapEncodeTiled",
                                        "cudaFuncSetAttribute", "cudaOccupancyMaxActiveClusters"};
    for (size_t index = 0; index < COUNT_OF(calls); index++) {
        assert_int_equal(run((struct stand_in){{calls[index], INVALID_VALUE}}), EXIT_FAILED);
        assert_row_is(0, "failed", "error 1)");
        assert_row_is(2, "ok", "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tensor_map_counts_in_words_and_its_pitch_in_bytes),
        cmocka_unit_test(what_is_lacking_is_named),
        cmocka_unit_test(a_cluster_that_is_too_large_costs_its_own_row_alone),
        cmocka_unit_test(a_call_that_fails_costs_one_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
