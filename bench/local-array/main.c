/* Every thread does the same work on a small private array, which is held in five different ways.
 * Each way is a kernel of its own, and all must leave the same trail of values. */
#include "benchmark.h"
#include "schema.h"

static void settle(struct point *point) {
    if (value_of(point, WORKLOAD) == SUM) {
        point->values[ELEMENTS].number = point->variant == REGISTERS ? 0 : 1;
        point->values[DISTINCT].number = 1;
    }
}

static const void *prepare_kernel(const struct point *point) {
    const enum workload workload = (enum workload)value_of(point, WORKLOAD);
    const enum placement placement = (enum placement)point->variant;
    const void *kernel = array_kernel(workload, placement, value_of(point, ELEMENTS));
    ROW_SKIP_IF(!kernel, workload == SUM ? "sum has only the variants registers and local"
                                         : "window needs 7 elements or more");
    ROW_SKIP_IF(value_of(point, DISTINCT) > most_distinct(point),
                placement == REGISTERS ? "an index known at compile time is the same in every lane"
                                       : "distinct can be at most elements - 3");
    const struct kernel_facts facts = gpu_kernel_facts(kernel);
    const uint64_t array_bytes = elements_of(point) * sizeof(float);
    row_set(LOCAL_BYTES,
            (double)gpu_expect_local_bytes(kernel, placement == LOCAL ? array_bytes : 0));
    row_set(REGISTER_COUNT, facts.registers);
    if (placement == SHARED || placement == SHARED_CONFLICT) {
        gpu_prefer_shared(kernel, 0);
        if (facts.shared_bytes < array_bytes * BLOCK_THREADS) {
            row_note("the compiler kept the array out of shared memory");
        }
    } else if (facts.local_bytes > 0) {
        gpu_prefer_l1(kernel);
    }
    return kernel;
}

static void measure(const struct point *point) {
    /* Threads repeat each other's work, and a race detector would take minutes over all of them. */
    const uint32_t threads = point->check_only ? 2 * THREAD_PERIOD : THREADS;
    const struct launch launch = {prepare_kernel(point), threads / BLOCK_THREADS, BLOCK_THREADS};
    struct input *input = host_alloc(sizeof *input), *d_input = gpu_alloc(sizeof *input);
    input_fill(input, point->seed, (uint32_t)value_of(point, DISTINCT));
    gpu_copy(d_input, input, sizeof *input);
    uint32_t expected[THREAD_PERIOD];
    expected_trails(input, (enum workload)value_of(point, WORKLOAD), elements_of(point), expected);

    const uint64_t bytes = threads * sizeof(uint32_t);
    uint32_t *trails = host_alloc(bytes), *d_trails = gpu_alloc(bytes);
    while (row_wants_repeat()) {
        gpu_poison(d_trails, bytes);
        const double seconds = GPU_SECONDS_OF(LAUNCH(launch, &d_input, &d_trails));
        gpu_copy(trails, d_trails, bytes);
        for (uint32_t thread = 0; thread < threads; thread++) {
            const uint32_t right = expected[thread % THREAD_PERIOD];
            ROW_CHECK(trails[thread] == right, "thread %u gave 0x%08x, and the CPU 0x%08x", thread,
                      trails[thread], right);
        }
        const uint64_t checksum = checksum_of_words(trails, THREAD_PERIOD, sizeof *trails);
        row_record((struct sample){
            .seconds = seconds, .operations = (double)threads * STEPS, .checksum = checksum});
    }
}

BENCHMARK("Where should a small private array live when its index is known only at run time?",
          .settle = settle, .measure_gpu = measure)
