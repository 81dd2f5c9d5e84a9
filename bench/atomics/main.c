/* At full occupancy, every thread adds to counters that it chooses at random. The fewer they are,
 * the more the adds collide. In `shared`, a block counts in its own copy and merges that at the
 * end, as a privatised histogram does. A second kernel then weighs the counters, which must agree
 * with what the threads say that they added. */
#include "benchmark.h"
#include "schema.h"

/* The rate depends on which L2 slices a few counters fall in. A smaller allocation would start
 * wherever earlier ones left room, and this one starts on a page. */
#define PAGE_BYTES (2 * MIB)

/* Two blocks fill an SM, so there are few copies to merge. Where only one copy fits, one runs. */
static struct launch prepare_launch(const struct point *point) {
    const void *kernel = adding_kernel((enum counter_type)value_of(point, TYPE), point->variant);
    const uint64_t targets = value_of(point, TARGETS);
    const uint32_t copy_bytes = point->variant == SHARED ? (uint32_t)targets * COUNTER_BYTES : 0;
    if (point->variant == SHARED) {
        gpu_prefer_shared(kernel, copy_bytes);
    }
    const uint64_t threads = smaller(point->device->threads_per_processor / 2, MOST_BLOCK_THREADS);
    return launch_filling(kernel, (uint32_t)threads, copy_bytes);
}

static void measure(const struct point *point) {
    const struct launch adding = prepare_launch(point);
    struct adding_job job = {point->variant, (enum counter_type)value_of(point, TYPE),
                             (uint32_t)value_of(point, TARGETS), adding.blocks,
                             adding.block_threads};
    choose_adds(&job, point->check_only);
    const struct launch tallying = {tally_kernel(job.type), job.blocks, job.block_threads};
    const uint64_t counters_bytes = (uint64_t)job.targets * COUNTER_BYTES;
    const uint64_t ledgers_bytes = job_warps(&job) * sizeof(uint32_t);
    void *d_counters = gpu_alloc(larger(counters_bytes, PAGE_BYTES));
    uint32_t *d_ledgers = gpu_alloc(ledgers_bytes), *ledgers = host_alloc(ledgers_bytes);
    struct counter_tally tally, *d_tally = gpu_alloc(sizeof tally);
    double fixed_seconds = INFINITY;
    for (uint32_t repeat = 0; row_wants_repeat(); repeat++) {
        job.seed = random_word(point->seed, repeat);
        gpu_set_bytes(d_counters, 0, counters_bytes);
        /* The check below covers this launch too, which must leave the counters at zero. */
        struct adding_job idle = job;
        idle.steps = 0;
        fixed_seconds =
            fmin(fixed_seconds, GPU_SECONDS_OF(LAUNCH(adding, &idle, &d_counters, &d_ledgers)));

        gpu_poison(d_ledgers, ledgers_bytes);
        const double seconds = GPU_SECONDS_OF(LAUNCH(adding, &job, &d_counters, &d_ledgers));
        gpu_set_bytes(d_tally, 0, sizeof tally);
        LAUNCH(tallying, &d_counters, &job.targets, &d_tally);
        gpu_copy(&tally, d_tally, sizeof tally);
        gpu_copy(ledgers, d_ledgers, ledgers_bytes);
        const struct walk warps = {job.seed, .chains = job_warps(&job)};
        ROW_CHECK(walk_sums_are_right(&warps, ledgers, warp_ledger, &job),
                  "a warp's adds differ from the CPU's replay of them");
        ROW_CHECK(counters_match_ledgers(&job, ledgers, tally),
                  "the counters do not hold what the threads added");
        row_record((struct sample){.seconds = seconds,
                                   .operations = (double)job_adds(&job),
                                   .checksum = tally.weighted_sum});
    }
    row_set(BLOCKS, job.blocks);
    row_set(FIXED_US, point->check_only ? NAN : 1e6 * fixed_seconds);
}

BENCHMARK("How fast are atomic adds under contention, and when should a histogram be privatised?",
          .measure_gpu = measure)
