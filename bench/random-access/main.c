/* Many independent chains read, write or xor items at random places in a table. A chain's next
 * address is a hash of what it just read, so the number of chains is the number of accesses in
 * flight. The CPU replays a sample of the chains. include/walk.h defines a chain. */
#include "benchmark.h"
#include "schema.h"

/* A few milliseconds a repeat, on either target and at any load. */
enum { GPU_ACCESSES = 1 << 27, GPU_STEPS = 4096, HOST_STEPS = 1 << 15, CHECK_STEPS = 37 };

static void settle(struct point *point) {
    point->values[BYTES].number = round_down(value_of(point, BYTES), LARGEST_ITEM_BYTES);
}

static struct walk walk_of(const struct point *point, uint64_t chains) {
    const uint64_t steps = point->device->target == TARGET_GPU
                               ? smaller(GPU_ACCESSES / chains, GPU_STEPS)
                               : HOST_STEPS;
    return (struct walk){
        .seed = point->seed,
        .chains = (uint32_t)chains,
        .steps = point->check_only ? CHECK_STEPS : (uint32_t)steps,
        .sums = space_of(point->device->target)->alloc(chains * sizeof(uint32_t)),
    };
}

static struct access_job prepare(const struct point *point, const struct space *space) {
    const uint64_t bytes = value_of(point, BYTES);
    bool fresh = false;
    void *table = keep("table", checksum_add(point->seed, point->variant == READ), space->alloc,
                       bytes, &fresh);
    if (fresh || point->variant != READ) {
        space->fill_random(table, bytes, point->seed);
    }
    return (struct access_job){
        .walk = walk_of(point, value_of(point, IN_FLIGHT)),
        .access = (enum access)point->variant,
        .table = table,
        .items = bytes / value_of(point, ITEM),
        .item_bytes = (uint32_t)value_of(point, ITEM),
        .d_warp_time = space->alloc(sizeof(struct elapsed)),
    };
}

static struct sample run_on_gpu(struct access_job *job, const struct device *device) {
    gpu_prefer_l1(access_kernel(*job));
    gpu_set_bytes(job->d_warp_time, 0, sizeof *job->d_warp_time);
    gpu_timer_start();
    launch_access(*job, device);
    const double seconds = gpu_timer_stop();
    struct elapsed total;
    gpu_copy(&total, job->d_warp_time, sizeof total);
    const uint64_t threads = (uint64_t)job->walk.chains * lanes_per_item(job->item_bytes);
    const double warp_steps = (double)divide_up(threads, WARP_LANES) * job->walk.steps;
    return (struct sample){.seconds = seconds,
                           .latency_ns = (double)total.nanoseconds / warp_steps,
                           .latency_cycles = (double)total.cycles / warp_steps};
}

static struct sample run(struct access_job *job, const struct device *device) {
    if (device->target == TARGET_GPU) {
        return run_on_gpu(job, device);
    }
    const double seconds = host_time(access_on_host, job, job->walk.chains);
    return (struct sample){.seconds = seconds,
                           .latency_ns = job->access == READ ? 1e9 * seconds / job->walk.steps : 0};
}

struct energy_job {
    struct access_job job;
    const struct device *device;
};

static void launch_for_energy(void *context) {
    struct energy_job *energy = context;
    launch_access(energy->job, energy->device);
    energy->job.walk.first_step += energy->job.walk.steps;
}

/* A few chains would take too long to fill the caches, so full occupancy does it first. */
static void warm_caches(const struct point *point, struct access_job job) {
    job.walk = walk_of(point, most_chains(point));
    job.walk.first_step = UINT32_MAX;
    run(&job, point->device);
}

static void measure(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES), item = value_of(point, ITEM);
    if (point->variant == ATOMIC && item > sizeof(uint64_t)) {
        row_skip("an atomic xor has 4 or 8 bytes");
    }
    row_set(LOAD_PCT,
            walk_load_pct(point->device, value_of(point, IN_FLIGHT), lanes_per_item(item)));
    row_set_footprint(bytes);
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
        struct sample sample = run(&job, point->device);
        space->copy(sums, job.walk.sums, sums_bytes);
        if (!sums_are_right(&job, sums)) {
            row_fail("a chain's sum differs from the CPU's replay of it");
        }
        if ((job.access == WRITE && !writes_arrived(&job, space)) ||
            (job.access == ATOMIC &&
             !atomics_arrived(&job, xor_before ^ space->xor_words(job.table, bytes)))) {
            row_fail("the table does not hold what the chains stored");
        }
        sample.operations = accesses;
        sample.bytes = accesses * (double)item * (job.access == ATOMIC ? 2 : 1);
        sample.checksum = walk_checksum(&job.walk, sums);
        row_record(sample);
    }
    energy_measure(ENERGY_NJ, launch_for_energy, &(struct energy_job){job, point->device},
                   accesses);
}

static const struct benchmark random_access = {
    .schema = &schema,
    .question = "How many scattered accesses a second, and how long does each wait?",
    .settle = settle,
    .measure_gpu = measure,
    .measure_host = measure,
};

int main(int argc, char **argv) { return benchmark_main(&random_access, argc, argv); }
