/* Loads lie a fixed distance apart: across a warp's lanes, which shows coalescing and bank
 * conflicts, or along one thread's dependent steps, which shows sectors and lines. The CPU replays
 * the sums of a sample of the threads. */
#include "benchmark.h"
#include "schema.h"

enum { SAMPLED_THREADS = 6, CHECKED_BLOCKS = 3, CHECKED_BATCHES = 11 };

static void settle(struct point *point) {
    const uint64_t width = value_of(point, WIDTH);
    point->values[STRIDE].number = divide_up(value_of(point, STRIDE), width) * width;
    if (point->variant == SHARED) {
        point->values[BETWEEN].number = LANES;
        point->values[BYTES].number = ON_CHIP_BYTES;
    } else if (value_of(point, BETWEEN) == STEPS) {
        point->values[BYTES].number = smaller(value_of(point, BYTES), LARGEST_WALK);
    }
}

/* All small points share one allocation. */
static const void *random_buffer(const struct point *point) {
    const uint64_t bytes = divide_up(value_of(point, BYTES), 4 * MIB) * 4 * MIB;
    return keep_random("buffer", TARGET_GPU, bytes, point->seed);
}

static struct launch prepare_launch(const struct point *point, struct shape shape,
                                    struct lanes lanes) {
    const void *kernel = stride_kernel(shape.source, shape.width, false);
    if (shape.source == FROM_SHARED) {
        gpu_prefer_shared(kernel, 0);
    } else {
        gpu_prefer_l1(kernel);
    }
    if (point->check_only || shape.source == PAST_L1) {
        const uint32_t blocks = point->check_only ? CHECKED_BLOCKS : streaming_blocks(lanes);
        return (struct launch){kernel, blocks, BLOCK_THREADS};
    }
    return launch_filling(kernel, BLOCK_THREADS, 0);
}

/* Returns a checksum of the sampled sums. */
static uint64_t verify_sums(const struct point *point, struct lanes lanes, const uint32_t *d_sums,
                            uint64_t threads) {
    uint64_t checksum = 0;
    for (uint32_t sample = 0; sample < SAMPLED_THREADS; sample++) {
        const uint64_t thread = sampled_thread(point->seed, sample, threads);
        uint32_t sum;
        gpu_copy(&sum, d_sums + thread, sizeof sum);
        ROW_CHECK(sum == lanes_sum(lanes, value_of(point, WIDTH), point->seed, thread),
                  "the sum of thread %" PRIu64 " differs from the CPU's", thread);
        checksum = checksum_add(checksum, sum);
    }
    return checksum;
}

static void measure_lanes(const struct point *point) {
    const struct shape shape = shape_of(point);
    struct lanes lanes = lay_lanes(shape);
    ROW_SKIP_IF(lanes.groups == 0, "%s is too small for a warp's loads at this stride",
                size_text(shape.bytes));
    lanes.batches = point->check_only ? CHECKED_BATCHES : lanes.batches;
    const struct launch launch = prepare_launch(point, shape, lanes);
    const uint64_t threads = (uint64_t)launch.blocks * BLOCK_THREADS;
    const uint64_t loads = threads * lanes.batches * BATCH_LOADS;
    const void *d_buffer = random_buffer(point);
    uint32_t *d_sums = keep("sums", 0, gpu_alloc, threads * sizeof(uint32_t), NULL);

    /* Only there does each line come from DRAM, so that the peak memory bandwidth is a limit. */
    if (!strcmp(level_of(point), "DRAM")) {
        row_set_footprint(shape.bytes / shape.stride * shape.width);
    }
    while (row_wants_repeat()) {
        gpu_poison(d_sums, threads * sizeof(uint32_t));
        const double seconds = GPU_SECONDS_OF(LAUNCH(launch, &d_buffer, &lanes, &d_sums));
        row_record((struct sample){.seconds = seconds,
                                   .operations = (double)loads,
                                   .bytes = (double)(loads * shape.width),
                                   .checksum = verify_sums(point, lanes, d_sums, threads)});
    }
}

static void measure_steps(const struct point *point) {
    const uint64_t stride = value_of(point, STRIDE), width = value_of(point, WIDTH);
    const struct walk walk = {.stride = stride, .span = round_down(value_of(point, BYTES), stride)};
    ROW_SKIP_IF(walk.span == 0, "the buffer is smaller than one stride");
    const struct launch launch = {stride_kernel(FROM_L1, width, true), 1, BLOCK_THREADS};
    gpu_prefer_l1(launch.kernel);
    const void *d_buffer = random_buffer(point);
    struct walk_result *d_result = keep("walk", 0, gpu_alloc, sizeof *d_result, NULL);
    const uint32_t expected = walk_sum(walk, width, point->seed);

    while (row_wants_repeat()) {
        struct walk_result result;
        gpu_poison(d_result, sizeof result);
        LAUNCH(launch, &d_buffer, &walk, &d_result);
        gpu_wait();
        gpu_copy(&result, d_result, sizeof result);
        ROW_CHECK(result.sum == expected, "the walk's sum differs from the CPU's");
        row_record((struct sample){.latency_ns = (double)result.elapsed.nanoseconds / WALK_STEPS,
                                   .latency_cycles = (double)result.elapsed.cycles / WALK_STEPS,
                                   .checksum = result.sum});
    }
}

static void measure(const struct point *point) {
    (value_of(point, BETWEEN) == STEPS ? measure_steps : measure_lanes)(point);
}

BENCHMARK("What does a load cost when its neighbours lie a fixed distance away?", .settle = settle,
          .measure_gpu = measure)
