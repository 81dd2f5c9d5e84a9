/* The whole GPU streams through arrays in order, which gives the most that each level of memory
 * delivers. Each block moves one tile and ends; a second kernel then compares every word. */
#include "benchmark.h"
#include "schema.h"

static void settle(struct point *point) {
    point->values[BYTES].number = whole_footprint(point->variant, value_of(point, BYTES));
}

static struct arrays make_arrays(struct job job) {
    const uint64_t array_bytes = job.tiles * TILE_BYTES;
    struct arrays arrays = {0};
    if (job.operation == READ) {
        arrays.d_sums = gpu_alloc(SUM_SLOTS * sizeof *arrays.d_sums);
    } else {
        arrays.d_output = gpu_alloc(array_bytes);
    }
    for (uint32_t input = 0; input < input_count(job.operation); input++) {
        arrays.d_inputs[input] = gpu_alloc(array_bytes);
        gpu_fill_random(arrays.d_inputs[input], array_bytes, input_seed(job.seed, input));
    }
    return arrays;
}

static struct sample time_job(struct job job, struct arrays arrays) {
    gpu_timer_start();
    if (job.operation == MEMCPY) {
        for (uint32_t pass = 0; pass < job.passes; pass++) {
            gpu_copy_queued(arrays.d_output, arrays.d_inputs[0], job.tiles * TILE_BYTES,
                            GPU_QUEUE_FIRST);
        }
    } else {
        bandwidth_launch(job, arrays);
    }
    return (struct sample){.seconds = gpu_timer_stop(), .bytes = (double)job_moved_bytes(job)};
}

/* A kernel compares every vector, and the CPU a few runs of them. Returns the sum of the words. */
static uint64_t check_array(struct job job, const struct vector *d_array, struct tally *d_tally) {
    struct tally tally;
    gpu_set_bytes(d_tally, 0, sizeof tally);
    bandwidth_launch_tally(job, d_array, d_tally);
    gpu_copy(&tally, d_tally, sizeof tally);
    ROW_CHECK(tally.right_vectors == job_vectors(job), "only %llu of %" PRIu64 " vectors are right",
              tally.right_vectors, job_vectors(job));
    enum { SAMPLED_RUNS = 3, RUN_VECTORS = 64 };
    for (uint32_t sample = 0; sample < SAMPLED_RUNS; sample++) {
        const uint64_t first =
            sampled_thread(job.seed, sample, job_vectors(job) / RUN_VECTORS) * RUN_VECTORS;
        struct vector found[RUN_VECTORS];
        gpu_copy(found, d_array + first, sizeof found);
        for (uint32_t at = 0; at < RUN_VECTORS; at++) {
            ROW_CHECK(vector_is_right(job, first + at, found[at]),
                      "vector %" PRIu64 " differs from the CPU's", first + at);
        }
    }
    return tally.sum_of_words;
}

static void repeat_reading(struct job job, struct arrays arrays, struct tally *d_tally) {
    if (job.l1_blocks) {
        const void *kernel = bandwidth_l1_kernel();
        gpu_prefer_l1_beside(kernel, job.l1_blocks, gpu_kernel_facts(kernel).shared_bytes);
    }
    const uint32_t array_sum = (uint32_t)check_array(job, arrays.d_inputs[0], d_tally);
    uint32_t sums[SUM_SLOTS];
    while (row_wants_repeat()) {
        gpu_poison(arrays.d_sums, sizeof sums);
        struct sample sample = time_job(job, arrays);
        gpu_copy(sums, arrays.d_sums, sizeof sums);
        ROW_CHECK(sums_are_right(job, sums, POISON_WORD, array_sum),
                  "the sums of what was read differ from the CPU's");
        sample.checksum = sums_gain(sums, POISON_WORD);
        row_record(sample);
    }
}

static void repeat_storing(struct job job, struct arrays arrays, struct tally *d_tally) {
    while (row_wants_repeat()) {
        gpu_poison(arrays.d_output, job.tiles * TILE_BYTES);
        struct sample sample = time_job(job, arrays);
        sample.checksum = check_array(job, arrays.d_output, d_tally);
        row_record(sample);
    }
}

static void measure(const struct point *point) {
    const struct device *device = point->device;
    const uint64_t bytes = value_of(point, BYTES);
    const struct job job = job_for(device, point->variant, bytes, point->seed, point->check_only);
    const struct arrays arrays = make_arrays(job);
    struct tally *d_tally = gpu_alloc(sizeof *d_tally);
    row_set_footprint(bytes);
    (job.operation == READ ? repeat_reading : repeat_storing)(job, arrays, d_tally);
    const bool has_peak = job.from_dram && device->pins_gb_per_s > 0;
    const double pins_pct = has_peak ? 100 * row_reading().gb_per_s / device->pins_gb_per_s : NAN;
    if (pins_pct > 100) {
        /* Some L2s hold on to a part of what does not fit. */
        row_set_text(LEVEL, level_names[LEVEL_MIXED]);
    } else {
        row_set(PINS_PCT, pins_pct);
    }
}

BENCHMARK("How fast can the whole GPU stream through memory?", .settle = settle,
          .measure_gpu = measure)
