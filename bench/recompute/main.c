/* Chains ask for random words of a dataset. `stored` reads each word; the other variants derive
 * its item again, from `depth` dependent reads of a smaller source table, and `partial` does so
 * for the items that it does not store. All walk the same chains and must give the same sums, a
 * sample of which the CPU replays. include/walk.h defines a chain. */
#include "benchmark.h"
#include "schema.h"

enum {
    /* Within every L1, yet enough lines that lanes seldom share one. */
    TINY_CACHE_BYTES = 16 * 1024,
    READS_PER_SHORT_CHAIN = 1 << 11,
    READS_PER_LONG_CHAIN = 1 << 14,
    FEW_CHAINS_SHARE = 16,
    ENOUGH_STEPS = 64, /* for a launch of `stored` to last far longer than it takes to start */
    CHECK_STEPS = 5,
    ROUNDS_PER_READ = 3,        /* about what takes as long as one read from DRAM */
    READS_PER_LAUNCH = 1 << 28, /* keeps a launch that stores items far under a watchdog's limit */
};

static void settle(struct point *point) {
    point->values[DATASET].number = round_down(value_of(point, DATASET), ITEM_BYTES);
    point->values[CACHE].number = round_down(value_of(point, CACHE), ITEM_BYTES);
    point->values[CACHE].present = point->variant != COMPUTE_ONLY;
    point->values[STORED_PCT].present = point->variant == PARTIAL;
}

/* Roughly what an item costs, in reads. It only sets how much work a launch gets. */
static uint64_t item_cost(const struct recipe *recipe) {
    return larger(recipe->depth, (recipe->depth + 1) * recipe->rounds / ROUNDS_PER_READ);
}

static struct recipe recipe_of(const struct point *point) {
    const uint64_t bytes =
        point->variant == COMPUTE_ONLY ? TINY_CACHE_BYTES : value_of(point, CACHE);
    const void *cache = keep_random("cache", point->device->target, bytes, point->seed);
    return (struct recipe){cache, (uint32_t)(bytes / ITEM_BYTES), (uint32_t)value_of(point, DEPTH),
                           (uint32_t)value_of(point, ROUNDS),
                           random_item(scramble(~point->seed), 0)};
}

static uint64_t stored_items(const struct point *point) {
    const uint64_t items = value_of(point, DATASET) / ITEM_BYTES;
    if (point->variant == PARTIAL) {
        return (uint64_t)((double)items * point->values[STORED_PCT].decimal / 100);
    }
    return point->variant == STORED ? items : 0;
}

static void store_dataset(const struct point *point, struct recompute_job *job) {
    const uint64_t items = stored_items(point), bytes = items * ITEM_BYTES;
    uint64_t key = point->seed;
    for (uint32_t parameter = CACHE; parameter <= ROUNDS; parameter++) {
        key = checksum_add(key, value_of(point, parameter));
    }
    bool fresh = false;
    job->dataset =
        keep_at_least("dataset", key, space_of(point->device->target)->alloc, bytes, &fresh);
    if (fresh && point->device->target == TARGET_HOST) {
        host_split(store_items_on_host, job, items);
    } else if (fresh) {
        const uint64_t batch = READS_PER_LAUNCH / item_cost(&job->recipe);
        for (uint64_t first = 0; first < items; first += batch) {
            launch_store_items(*job, first, smaller(batch, items - first));
        }
    }
}

static struct walk walk_of(const struct point *point, const struct recipe *recipe,
                           uint64_t chains) {
    /* Each launch finds L1 cold, and a few chains need many steps to make that negligible. */
    const bool is_long =
        point->device->target == TARGET_HOST || chains <= most_chains(point) / FEW_CHAINS_SHARE;
    const uint64_t most = divide_up(READS_PER_LONG_CHAIN, item_cost(recipe));
    const uint64_t fewest =
        clamped(divide_up(READS_PER_SHORT_CHAIN, item_cost(recipe)), ENOUGH_STEPS, most);
    return (struct walk){
        .seed = point->seed,
        .chains = (uint32_t)chains,
        .steps = point->check_only ? CHECK_STEPS : (uint32_t)(is_long ? most : fewest),
        .sums = space_of(point->device->target)->alloc(chains * sizeof(uint32_t)),
    };
}

static double stored_share(const struct point *point) {
    return (double)(stored_items(point) * ITEM_BYTES) / (double)value_of(point, DATASET);
}

/* Longer runs bring more chains to each derivation, but keep the first to arrive waiting. As for
 * the size of any batch, the best length grows as the root of a batch's cost over the rate of
 * arrivals. The rate is flat around it, and the factor is the best that an H100 showed. */
static uint32_t longest_run(const struct point *point, const struct recompute_job *job) {
    const double best = sqrt(0.5 * (double)item_cost(&job->recipe) / (1 - stored_share(point)));
    return (uint32_t)fmin(ceil(best), job->walk.steps);
}

static struct consumer_job job_of(const struct point *point) {
    struct recompute_job job = {.recipe = recipe_of(point),
                                .dataset_words = value_of(point, DATASET) / sizeof(uint32_t)};
    job.walk = walk_of(point, &job.recipe, value_of(point, IN_FLIGHT));
    if (stored_items(point) > 0) {
        store_dataset(point, &job);
        if (job.walk.steps < ENOUGH_STEPS && !point->check_only) {
            row_note("so costly an item leaves a chain few steps; starting them lowers this rate");
        }
    }
    return (struct consumer_job){job, stored_items(point) * ITEM_WORDS, longest_run(point, &job),
                                 point->variant, point->device};
}

static double run(struct consumer_job job) {
    if (job.device->target == TARGET_HOST) {
        return host_time(consume_on_host, &job, job.whole.walk.chains);
    }
    const struct launch launch = consumer_for(&job);
    gpu_prefer_l1_beside(launch.kernel, launch.blocks, launch.shared_bytes);
    return GPU_SECONDS_OF(LAUNCH(launch, &job));
}

static void launch_for_energy(void *context) {
    struct consumer_job *job = context;
    LAUNCH(consumer_for(job), job);
    job->whole.walk.first_step += job->whole.walk.steps;
}

/* A few chains would take too long to fill the caches, so full occupancy does it first. */
static void warm_caches(const struct point *point, struct consumer_job job) {
    job.whole.walk = walk_of(point, &job.whole.recipe, most_chains(point));
    job.whole.walk.first_step = UINT32_MAX;
    run(job);
}

static void measure(const struct point *point) {
    const struct space *space = space_of(point->device->target);
    const uint64_t chains = value_of(point, IN_FLIGHT), sums_bytes = chains * sizeof(uint32_t);
    row_set(LOAD_PCT, walk_load_pct(point->device, chains, PLACES_PER_CHAIN));
    struct consumer_job consumer = job_of(point);
    struct recompute_job *const job = &consumer.whole;
    if (chains < most_chains(point)) {
        warm_caches(point, consumer);
    }
    const double words = (double)chains * job->walk.steps, stored = stored_share(point);
    const double bytes_per_word =
        stored * sizeof(uint32_t) + (1 - stored) * job->recipe.depth * ITEM_BYTES;
    /* Of two tables, the caches serve no more than if both were as small as the smaller. */
    row_set_footprint(smaller(stored > 0 ? stored_items(point) * ITEM_BYTES : UINT64_MAX,
                              stored < 1 ? (uint64_t)job->recipe.lines * ITEM_BYTES : UINT64_MAX));
    uint32_t *sums = host_alloc(sums_bytes);
    for (; row_wants_repeat(); job->walk.first_step += job->walk.steps) {
        space->poison(job->walk.sums, sums_bytes);
        const double seconds = run(consumer);
        space->copy(sums, job->walk.sums, sums_bytes);
        ROW_CHECK(walk_sums_are_right(&job->walk, sums, replayed_sum, job),
                  "a chain's sum differs from the CPU's replay of it");
        row_record((struct sample){.seconds = seconds,
                                   .operations = words,
                                   .bytes = words * bytes_per_word,
                                   .checksum = walk_checksum(&job->walk, sums)});
    }
    energy_measure(ENERGY_NJ, launch_for_energy, &consumer, words);
}

BENCHMARK("Is it faster to read a stored value, or to derive it again?", .settle = settle,
          .measure_gpu = measure, .measure_host = measure)
