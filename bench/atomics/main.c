/* At full occupancy, every thread adds to counters that it chooses at random. The fewer they are,
 * the more the adds collide. In `shared`, a block counts in its own copy and merges that at the
 * end, as a privatised histogram does. A second kernel then weighs the counters, which must agree
 * with what the threads say that they added. */
#include "benchmark.h"
#include "schema.h"

/* The rate depends on which L2 slices a few counters fall in. A smaller allocation would start
 * wherever earlier ones left room, and this one starts on a page. */
#define PAGE_BYTES (2 * MIB)

struct buffers {
    void *d_counters;
    uint32_t *d_ledgers, *ledgers;
    struct counter_tally *d_tally;
};

/* Two blocks fill an SM, so there are few copies to merge. Where only one copy fits, one runs. */
static struct adding_job job_of(const struct point *point) {
    const struct device *device = point->device;
    struct adding_job job = {
        .placement = (enum placement)point->variant,
        .type = (enum counter_type)value_of(point, TYPE),
        .targets = (uint32_t)value_of(point, TARGETS),
        .block_threads = (uint32_t)smaller(device->threads_per_processor / 2, MOST_BLOCK_THREADS),
    };
    const void *kernel = adding_kernel(job);
    if (job.placement == SHARED && job.targets > most_targets(point)) {
        row_skip("needs shared memory for %" PRIu32 " counters, and a block has room for %" PRIu64,
                 job.targets, most_targets(point));
    }
    if (job.placement == SHARED) {
        gpu_prefer_shared(kernel, copy_bytes(&job));
    }
    job.blocks =
        device->processors * gpu_blocks_per_processor(kernel, job.block_threads, copy_bytes(&job));
    choose_adds(&job, point->check_only);
    return job;
}

static double time_job(struct adding_job job, struct buffers buffers) {
    gpu_timer_start();
    launch_adding(job, buffers.d_counters, buffers.d_ledgers);
    return gpu_timer_stop();
}

static uint32_t check_job(const struct adding_job *job, struct buffers buffers) {
    struct counter_tally tally;
    gpu_set_bytes(buffers.d_tally, 0, sizeof tally);
    launch_counter_tally(*job, buffers.d_counters, buffers.d_tally);
    gpu_copy(&tally, buffers.d_tally, sizeof tally);
    gpu_copy(buffers.ledgers, buffers.d_ledgers, job_warps(job) * sizeof *buffers.ledgers);
    if (!ledgers_are_right(job, buffers.ledgers)) {
        row_fail("a warp's adds differ from the CPU's replay of them");
    }
    if (!counters_match_ledgers(job, buffers.ledgers, tally)) {
        row_fail("the counters do not hold what the threads added");
    }
    return tally.weighted_sum;
}

static void measure(const struct point *point) {
    struct adding_job job = job_of(point);
    const uint64_t counters_bytes = (uint64_t)job.targets * COUNTER_BYTES;
    const uint64_t ledgers_bytes = job_warps(&job) * sizeof(uint32_t);
    const struct buffers buffers = {gpu_alloc(larger(counters_bytes, PAGE_BYTES)),
                                    gpu_alloc(ledgers_bytes), host_alloc(ledgers_bytes),
                                    gpu_alloc(sizeof *buffers.d_tally)};
    double fixed_seconds = INFINITY;
    for (uint32_t repeat = 0; row_wants_repeat(); repeat++) {
        job.seed = random_word(point->seed, repeat);
        gpu_set_bytes(buffers.d_counters, 0, counters_bytes);
        /* The check below covers this launch too, which must leave the counters at zero. */
        struct adding_job without_adds = job;
        without_adds.steps = 0;
        fixed_seconds = fmin(fixed_seconds, time_job(without_adds, buffers));

        gpu_poison(buffers.d_ledgers, ledgers_bytes);
        const double seconds = time_job(job, buffers);
        row_record((struct sample){.seconds = seconds,
                                   .operations = (double)job_adds(&job),
                                   .checksum = check_job(&job, buffers)});
    }
    row_set(BLOCKS, job.blocks);
    row_set(FIXED_US, point->check_only ? NAN : 1e6 * fixed_seconds);
}

static const struct benchmark atomics = {
    .schema = &schema,
    .question = "How fast are atomic adds under contention, and when should a histogram be "
                "privatised?",
    .measure_gpu = measure,
};

int main(int argc, char **argv) { return benchmark_main(&atomics, argc, argv); }
