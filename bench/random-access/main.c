/* Many independent chains read, write, xor or update items at random places in a table. A chain's
 * next address is a hash of what it just read, so the number of chains is the number of accesses in
 * flight. The CPU replays a sample of the chains. include/walk.h defines a chain. */
#include "benchmark.h"
#include "schema.h"

/* A few milliseconds a repeat, on either target and at any load. */
enum { GPU_ACCESSES = 1 << 27, GPU_STEPS = 4096, HOST_STEPS = 1 << 15, CHECK_STEPS = 37 };
/* The CPU replays the arithmetic too, so a chain takes fewer steps for each so many operations. */
enum { OPERATIONS_LIKE_A_STEP = 256 };

static uint64_t round_operations(const struct point *point) {
    return (uint64_t)ROUND_OPERATIONS * lanes_per_item(value_of(point, ITEM));
}

static void settle(struct point *point) {
    const uint64_t unit = larger(TABLE_UNIT_BYTES, value_of(point, ITEM));
    point->values[BYTES].number = larger(round_down(value_of(point, BYTES), unit), unit);
    const uint64_t operations = loads(point->variant) ? value_of(point, OPERATIONS) : 0;
    point->values[OPERATIONS].number = round_down(operations, round_operations(point));
    if (point->variant != UPDATE) {
        point->values[WRITTEN_PCT] = (struct value){0};
    }
}

static struct walk walk_of(const struct point *point, uint64_t chains) {
    const bool on_gpu = point->device->target == TARGET_GPU;
    /* Beyond 64 GiB, TLB misses make a read up to seven times as slow. */
    const uint64_t accesses = value_of(point, BYTES) > 64 * GIB ? GPU_ACCESSES / 4 : GPU_ACCESSES;
    const uint64_t steps = divide_up(on_gpu ? smaller(accesses / chains, GPU_STEPS) : HOST_STEPS,
                                     1 + value_of(point, OPERATIONS) / OPERATIONS_LIKE_A_STEP);
    return (struct walk){
        .seed = point->seed,
        .chains = (uint32_t)chains,
        .steps = point->check_only ? CHECK_STEPS : (uint32_t)steps,
        .sums = space_of(point->device->target)->alloc(chains * sizeof(uint32_t)),
    };
}

static struct access_job prepare(const struct point *point, const struct space *space) {
    const uint64_t bytes = value_of(point, BYTES);
    const bool stores = point->variant != READ && point->variant != SLICED;
    bool fresh = false;
    void *table =
        keep_at_least("table", checksum_add(point->seed, stores), space->alloc, bytes, &fresh);
    if (fresh || stores) {
        space->fill_random(table, bytes, point->seed);
    }
    return (struct access_job){
        .walk = walk_of(point, value_of(point, IN_FLIGHT)),
        .access = (enum access)point->variant,
        .table = table,
        .items = bytes / value_of(point, ITEM),
        .item_bytes = (uint32_t)value_of(point, ITEM),
        .rounds = (uint32_t)(value_of(point, OPERATIONS) / round_operations(point)),
        .written_pct = (uint32_t)value_of(point, WRITTEN_PCT),
        .device = point->device,
        .d_warp_time = space->alloc(sizeof(struct elapsed)),
    };
}

static struct sample run(struct access_job *job) {
    if (job->device->target == TARGET_HOST) {
        const double seconds = host_time(access_on_host, job, job->walk.chains);
        const double step_ns = 1e9 * seconds / job->walk.steps;
        return (struct sample){.seconds = seconds, .latency_ns = loads(job->access) ? step_ns : 0};
    }
    const struct launch launch = access_launch(*job);
    gpu_prefer_l1(launch.kernel);
    gpu_set_bytes(job->d_warp_time, 0, sizeof *job->d_warp_time);
    const double seconds = GPU_SECONDS_OF(LAUNCH(launch, job));
    struct elapsed total;
    gpu_copy(&total, job->d_warp_time, sizeof total);
    const uint64_t threads = (uint64_t)job->walk.chains * lanes_per_item(job->item_bytes);
    const double warp_steps = (double)divide_up(threads, WARP_LANES) * job->walk.steps;
    return (struct sample){.seconds = seconds,
                           .latency_ns = (double)total.nanoseconds / warp_steps,
                           .latency_cycles = (double)total.cycles / warp_steps};
}

static void launch_for_energy(void *context) {
    struct access_job *job = context;
    LAUNCH(access_launch(*job), job);
    job->walk.first_step += job->walk.steps;
}

/* A few chains would take too long to fill the caches, so full occupancy does it first. */
static void warm_caches(const struct point *point, struct access_job job) {
    job.walk = walk_of(point, most_chains(point));
    job.walk.first_step = UINT32_MAX;
    run(&job);
}

static void measure(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES), item = value_of(point, ITEM);
    ROW_SKIP_IF(point->variant == ATOMIC && item > sizeof(uint64_t),
                "an atomic xor has 4 or 8 bytes");
    row_set(LOAD_PCT,
            walk_load_pct(point->device, value_of(point, IN_FLIGHT), lanes_per_item(item)));
    row_set_footprint(point->variant == SLICED ? 0 : bytes); /* every L1 holds other slices */
    const struct space *space = space_of(point->device->target);
    struct access_job job = prepare(point, space);
    const uint64_t sums_bytes = job.walk.chains * sizeof(uint32_t);
    uint32_t *sums = host_alloc(sums_bytes);
    if (job.walk.chains < most_chains(point)) {
        warm_caches(point, job);
    }
    const double accesses = (double)job.walk.chains * job.walk.steps;
    for (; row_wants_repeat(); job.walk.first_step += job.walk.steps) {
        const uint64_t xor_before = job.access == ATOMIC ? space->xor_words(job.table, bytes) : 0;
        space->poison(job.walk.sums, sums_bytes);
        struct sample sample = run(&job);
        space->copy(sums, job.walk.sums, sums_bytes);
        ROW_CHECK(walk_sums_are_right(&job.walk, sums, replayed_sum, &job),
                  "a chain's sum or stores differ from the CPU's replay of it");
        ROW_CHECK(job.access != ATOMIC ||
                      atomics_arrived(&job, xor_before ^ space->xor_words(job.table, bytes)),
                  "the table does not hold what the chains stored");
        sample.operations = accesses;
        sample.bytes =
            accesses * (double)item * (job.access == ATOMIC ? 2 : 1 + job.written_pct / 100.0);
        sample.checksum = walk_checksum(&job.walk, sums);
        row_record(sample);
    }
    energy_measure(ENERGY_NJ, launch_for_energy, &job, accesses);
}

BENCHMARK("How many scattered accesses a second, and how long does each wait?", .settle = settle,
          .measure_gpu = measure, .measure_host = measure)
