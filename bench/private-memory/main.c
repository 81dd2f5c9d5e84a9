/* Every thread works through large arrays on its own stack, with and without pointers into them.
 * Their footprint grows past L1 and L2, and every thread must arrive at the CPU's answer. */
#include "benchmark.h"
#include "schema.h"

/* Short arrays are passed over again and again, so that a launch lasts about a millisecond. */
static uint32_t passes_for(const struct point *point) {
    const uint64_t elements_a_launch = 1 << 26;
    const uint64_t elements_a_thread =
        clamped(elements_a_launch / value_of(point, IN_FLIGHT), 400, 3200);
    return point->check_only ? 2
                             : (uint32_t)divide_up(elements_a_thread, value_of(point, ELEMENTS));
}

static struct launch prepare_launch(const struct point *point, uint32_t threads) {
    const void *kernel = private_kernel(point->variant, (uint32_t)value_of(point, ELEMENTS));
    gpu_prefer_l1(kernel);
    /* Few threads come in small blocks, so that they spread over all the SMs and their L1s. */
    const uint64_t warps = divide_up(divide_up(threads, WARP_LANES), point->device->processors);
    const uint32_t block_threads = (uint32_t)smaller(warps * WARP_LANES, MOST_BLOCK_THREADS);
    const uint32_t at_once = launch_filling(kernel, block_threads, 0).blocks * block_threads;
    if (threads > at_once) {
        row_note("only %u of the threads run at once", at_once);
    }

    const uint64_t array_bytes = array_bytes_of(point);
    const uint64_t local_bytes = gpu_expect_local_bytes(kernel, array_bytes);
    row_set(LOCAL_BYTES, (double)local_bytes);
    row_set(FOOTPRINT_BYTES,
            (double)(smaller(array_bytes, local_bytes) * smaller(threads, at_once)));
    gpu_reserve_stack(kernel);
    return (struct launch){kernel, (uint32_t)divide_up(threads, block_threads), block_threads};
}

/* In brackets, since a spreadsheet would take a cell that starts with a minus for a formula. */
static void show_words(const uint32_t out[OUT_WORDS]) {
    const char *text = "";
    for (uint32_t word = 0; word < OUT_WORDS; word++) {
        text = joined(text, " ", pool_printf("%d", (int32_t)out[word]));
    }
    row_set_text(OUT, pool_printf("[%s]", text));
}

static void measure(const struct point *point) {
    const uint32_t threads = (uint32_t)value_of(point, IN_FLIGHT);
    const struct launch launch = prepare_launch(point, threads);
    const struct job job = job_of((uint32_t)value_of(point, ELEMENTS), passes_for(point));
    const struct answer answer = expected_answer((enum stage)point->variant, job);

    const uint64_t bytes = (OUT_WORDS + threads) * sizeof(uint32_t);
    uint32_t *results = host_alloc(bytes), *d_results = gpu_alloc(bytes);
    while (row_wants_repeat()) {
        gpu_poison(d_results, bytes);
        const double seconds = GPU_SECONDS_OF(LAUNCH(launch, &job, &threads, &d_results));
        gpu_copy(results, d_results, bytes);
        ROW_CHECK(!memcmp(results, answer.out, sizeof answer.out),
                  "thread 0's words are not the CPU's");
        for (uint32_t thread = 0; thread < threads; thread++) {
            ROW_CHECK(results[OUT_WORDS + thread] == answer.trail,
                      "thread %u's result is not the CPU's", thread);
        }
        row_record(
            (struct sample){.seconds = seconds,
                            .operations = (double)threads * job.passes * job.elements,
                            .checksum = checksum_of_words(results, OUT_WORDS, sizeof *results)});
    }
    show_words(results);
}

BENCHMARK("What do large private arrays cost as they outgrow L1 and then L2?",
          .measure_gpu = measure)
