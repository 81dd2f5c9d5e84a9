#include "toy.h"

#include <stdio.h>
#include <stdlib.h>

#include "harness/program.h"
#include "launch.h"
#include "unit.h"

static uint32_t points_begun;

static void prepare_kernel(const void *kernel, uint64_t shared_bytes) {
    gpu_prefer_l1(kernel);
    gpu_prefer_l1_beside(kernel, 1, shared_bytes);
    gpu_prefer_shared(kernel, shared_bytes);
    gpu_reserve_stack(kernel);
    launch_filling(kernel, WARP_LANES, 0);
}

static void measure(const struct point *point) {
    const uint64_t bytes = value_of(point, 0);
    points_begun += !stand_in.struck;
    bool fresh = false;
    void *d_kept = keep("table", 0, gpu_alloc, KIB, &fresh);
    if (fresh) {
        gpu_fill_random(d_kept, KIB, point->seed);
    }
    void *d_words = gpu_alloc(bytes), *words = pinned_alloc(bytes);
    gpu_texture_of(d_words, bytes, sizeof(uint32_t));
    gpu_copy_to_symbol(stand_in_kernel(), words, bytes);
    prepare_kernel(stand_in_kernel(), bytes);
    while (row_wants_repeat()) {
        gpu_poison(d_words, bytes);
        gpu_timer_start();
        stand_in_launch();
        gpu_copy_queued(words, d_words, bytes, GPU_QUEUE_SECOND);
        const double seconds = gpu_timer_stop();
        row_record((struct sample){seconds, 1e6, .checksum = gpu_xor_words(d_words, bytes)});
    }
    stand_in_launch(); /* which nothing here waits for */
}

static void do_nothing(void *context UNUSED, uint64_t first UNUSED, uint64_t end UNUSED) {}

static void measure_host(const struct point *point UNUSED) {
    while (row_wants_repeat()) {
        host_time(do_nothing, NULL, 2);
        row_record((struct sample){.latency_ns = 1});
    }
}

void toy_set_up(struct stand_in setting) {
    setenv("HWLOC_XMLFILE", "tests/transfer/two-sockets.xml", 1);
    stand_in = setting;
    points_begun = 0;
}

int toy_run(struct stand_in setting, const char *arguments) {
    const struct benchmark toy = {
        "toy",
        .variants = (const struct variant[]){{"any", .on_host = true}, {0}},
        .parameters = (const struct parameter[]){{"bytes", PARAMETER_SIZE, "8,16,24"}, {0}},
        .measure_gpu = measure,
        .measure_host = measure_host,
    };
    char command[256];
    snprintf(command, sizeof command, "--variant any --reps 1 --device 0 %s", arguments);
    toy_set_up(setting);
    const int status = run_program(&toy, command);
    assert_int_equal(stand_in.held, 0);
    return status;
}

uint32_t toy_points_begun(void) { return points_begun; }
