/* The blocks of a cluster can address each other's shared memory. One thread follows a chain
 * through it; or a full GPU reads random words from it, streams through it, or fills it with bulk
 * copies. The same work is done on L2, for comparison. The CPU replays a sample of the threads. */
#include "benchmark.h"
#include "schema.h"

enum {
    /* Enough for --check, and few enough for a sanitizer. */
    CHECKED_CLUSTERS = 2,
    CHECKED_STEPS = 3,
    /* Loads from a block's own shared memory are about this much faster than from another's. */
    OWN_MEMORY_SPEEDUP = 8,
};

static void settle(struct point *point) {
    if (!needs_cluster(point->variant)) {
        point->values[BLOCKS] = (struct value){0};
    } else if (point->variant == PUSH) {
        /* A bulk copy from shared memory may not go to its own block. */
        point->values[BLOCKS].number = larger(value_of(point, BLOCKS), 2);
    }
}

/* It stays in L2, and holds the table of the largest cluster. */
static uint32_t buffer_bytes_of(const struct device *device) {
    return (uint32_t)larger(in_l2_bytes(device->l2_bytes), (uint64_t)MOST_BLOCKS * SHARE_BYTES);
}

/* As many clusters as the GPU holds at once. Skips the row unless the card has such clusters. */
static struct launch full_launch(enum route route, uint32_t blocks) {
    const void *kernel = route_kernel(route);
    if (!needs_cluster(route)) {
        return launch_filling(kernel, BLOCK_THREADS, 0);
    }
    gpu_require_capability(kernel, CLUSTER_CAPABILITY, "clusters");
    const uint32_t bytes =
        share_bytes(route) + (copies_tiles(route) ? BLOCK_WARPS * TILE_BYTES : 0);
    return launch_filling_clusters(kernel, BLOCK_THREADS, bytes, blocks);
}

static void measure_latency(const struct point *point) {
    struct launch launch = full_launch(LATENCY, (uint32_t)value_of(point, BLOCKS));
    launch.blocks = launch.cluster_blocks;
    const uint64_t links = (uint64_t)chain_blocks(launch.blocks) * SHARE_BYTES / LINE_BYTES;
    chase_measure((struct chase){chain_make(links, LINE_BYTES, point->seed)}, launch, 0);
}

static void measure_l2_latency(const struct point *point) {
    const uint64_t bytes = buffer_bytes_of(point->device), links = bytes / LINE_BYTES;
    const struct chase chase = {chain_make(links, LINE_BYTES, point->seed), gpu_alloc(bytes),
                                .warm_links = links};
    chase_build(&chase.chain, chase.d_memory, (uint64_t)chase.d_memory, 1);
    chase_measure(chase, (struct launch){route_kernel(L2_LATENCY), 1, CHASE_THREADS}, 0);
}

/* So much that a launch lasts a millisecond or more. */
static uint64_t bytes_per_processor(enum route route, uint32_t blocks) {
    if (route == MULTICAST || route == UNICAST) {
        return 128 * MIB;
    }
    const bool loads_own_memory = blocks == 1 && (route == RANDOM || route == STREAM);
    return (is_random(route) ? 6 * MIB : 48 * MIB) * (loads_own_memory ? OWN_MEMORY_SPEEDUP : 1);
}

static void measure_rate(const struct point *point) {
    struct job job = {point->variant, (uint32_t)larger(value_of(point, BLOCKS), 1),
                      .walk.seed = point->seed, .buffer_bytes = buffer_bytes_of(point->device)};
    struct launch launch = full_launch(job.route, job.blocks);
    row_set(RESIDENT_BLOCKS, launch.blocks);
    launch.blocks = point->check_only ? CHECKED_CLUSTERS * job.blocks : launch.blocks;
    job.walk.chains = launch.blocks * BLOCK_THREADS;
    const uint64_t steps = point->device->processors * bytes_per_processor(job.route, job.blocks) /
                           step_bytes(job.route);
    job.walk.steps =
        point->check_only ? CHECKED_STEPS : (uint32_t)divide_up(steps, job.walk.chains);
    if (job.route == MULTICAST && point->device->compute_capability / 10 == 12) {
        row_note("the driver emulates a multicast on this card");
    }
    job.d_buffer = keep_random("buffer", TARGET_GPU, job.buffer_bytes, point->seed);
    const uint64_t sums_bytes = job.walk.chains * sizeof(uint32_t);
    job.walk.sums = gpu_alloc(sums_bytes);
    uint32_t *sums = host_alloc(sums_bytes);
    const double bytes = (double)job.walk.chains * job.walk.steps * step_bytes(job.route);
    for (; row_wants_repeat(); job.walk.first_step += job.walk.steps) {
        gpu_poison(job.walk.sums, sums_bytes);
        const double seconds = GPU_SECONDS_OF(LAUNCH(launch, &job));
        gpu_copy(sums, job.walk.sums, sums_bytes);
        ROW_CHECK(walk_sums_are_right(&job.walk, sums, thread_sum, &job),
                  "the sums of what was read differ from the CPU's");
        row_record((struct sample){.seconds = seconds,
                                   .operations = is_random(job.route) ? bytes / WORD_BYTES : 0,
                                   .bytes = bytes,
                                   .checksum = walk_checksum(&job.walk, sums)});
    }
}

static void measure(const struct point *point) {
    if (point->variant == LATENCY) {
        measure_latency(point);
    } else if (point->variant == L2_LATENCY) {
        measure_l2_latency(point);
    } else {
        measure_rate(point);
    }
}

BENCHMARK("How fast is another block's shared memory, beside L2?", .settle = settle,
          .measure_gpu = measure)
