/* The trade between storing a dataset and recomputing it, in a published algorithm. A batch of
 * hashes reads the stored dataset (`full`), derives its pages from the cache (`light`), or does
 * some of each (`partial`). A sample is compared with the specification's hash, and the first with
 * published test vectors. */
#include "benchmark.h"
#include "schema.h"

enum {
    /* `full` needs many waves of blocks, to hide the first one's Keccak and the last one's. A
     * single wave of `light` is already as long. */
    FULL_WAVES = 32,
    HOST_FULL_HASHES_PER_THREAD = 32768,
    HOST_LIGHT_HASHES_PER_THREAD = 128,
    CHECKED_HASHES = BLOCK_THREADS + 5,
    ITEMS_PER_LAUNCH = 1 << 20,
};

/* An epoch's size takes a search for a prime, so it is worked out only where it is needed. */
static void settle(struct point *point) {
    const uint32_t epoch = (uint32_t)value_of(point, EPOCH);
    struct value *const cache = &point->values[CACHE], *const dataset = &point->values[DATASET];
    cache->number =
        cache->present ? round_down(cache->number, LINE_BYTES) : epoch_cache_bytes(epoch);
    dataset->number =
        dataset->present ? round_down(dataset->number, PAGE_BYTES) : epoch_dataset_bytes(epoch);
    cache->present = dataset->present = true;
    point->values[STORED_PCT].present = point->variant == PARTIAL;
}

static uint64_t stored_pages(const struct point *point) {
    const uint64_t pages = value_of(point, DATASET) / PAGE_BYTES;
    if (point->variant == PARTIAL) {
        return (uint64_t)((double)pages * point->values[STORED_PCT].decimal / 100);
    }
    return point->variant == FULL ? pages : 0;
}

static double derived_share(const struct point *point) {
    return 1 - (double)(stored_pages(point) * PAGE_BYTES) / (double)value_of(point, DATASET);
}

/* How many hashes it takes to derive as many pages as one of `light` does, up to `most`. */
static uint64_t hashes_like_one_light(const struct point *point, uint64_t most) {
    return (uint64_t)fmin(ceil(1 / derived_share(point)), (double)most);
}

static struct launch one_wave(const struct point *point) {
    return launch_filling(hash_kernel(point->variant), BLOCK_THREADS, 0);
}

static uint64_t timed_hashes(const struct point *point) {
    if (point->device->target == TARGET_HOST) {
        const uint64_t most = HOST_FULL_HASHES_PER_THREAD / HOST_LIGHT_HASHES_PER_THREAD;
        return hashes_like_one_light(point, most) * HOST_LIGHT_HASHES_PER_THREAD * host_threads();
    }
    const uint64_t wave_threads = (uint64_t)one_wave(point).blocks * BLOCK_THREADS;
    return point->variant == LIGHT ? wave_threads / PAGE_LINES
                                   : wave_threads * hashes_like_one_light(point, FULL_WAVES);
}

/* A table outlives its point, for as long as the epoch and the sizes stay the same. */
static union line *kept_lines(const struct point *point, const char *name, uint64_t bytes,
                              allocator *allocate, bool *fresh) {
    const uint64_t key = checksum_add(scramble(value_of(point, EPOCH)), value_of(point, CACHE));
    return keep_at_least(name, key, allocate, bytes, fresh);
}

/* A batch with its output and the stored part of its dataset allocated, but with no cache yet. */
static struct batch new_batch(const struct point *point, bool *fresh_dataset) {
    allocator *const allocate = space_of(point->device->target)->alloc;
    struct batch batch = {
        .dataset = table_of(NULL, value_of(point, DATASET) / PAGE_BYTES),
        .stored_pages = (uint32_t)stored_pages(point),
        .first_nonce = value_of(point, NONCE),
        .hashes = point->check_only ? CHECKED_HASHES : timed_hashes(point),
    };
    memcpy(batch.header.bytes, point->values[HEADER].digest, DIGEST_BYTES);
    if (stored_pages(point) > 0) {
        batch.dataset.lines =
            kept_lines(point, "dataset", stored_pages(point) * PAGE_BYTES, allocate, fresh_dataset);
    }
    batch.first = allocate(sizeof *batch.first);
    batch.heads = allocate(batch.hashes * sizeof *batch.heads);
    return batch;
}

/* This is the slow part, so it comes after every allocation that might skip the point. */
static struct table host_cache(const struct point *point) {
    bool fresh = false;
    const struct table cache =
        table_of(kept_lines(point, "cache", value_of(point, CACHE), host_alloc, &fresh),
                 value_of(point, CACHE) / LINE_BYTES);
    if (fresh) {
        cpu_make_cache(cache, epoch_seed((uint32_t)value_of(point, EPOCH)));
    }
    return cache;
}

static double time_batch(const struct point *point, struct batch *batch) {
    if (point->device->target == TARGET_HOST) {
        return host_time(cpu_hash, batch, batch->hashes);
    }
    const uint64_t threads = batch->hashes * (point->variant == LIGHT ? PAGE_LINES : 1);
    /* In a check of `partial`, too, some lanes must go on to a second hash. */
    const uint64_t blocks = point->variant == PARTIAL
                                ? smaller(one_wave(point).blocks, threads / BLOCK_THREADS)
                                : divide_up(threads, BLOCK_THREADS);
    const struct launch launch = {hash_kernel(point->variant), (uint32_t)blocks, BLOCK_THREADS};
    gpu_set_bytes(batch->d_started, 0, sizeof *batch->d_started);
    return GPU_SECONDS_OF(LAUNCH(launch, batch));
}

static void repeat(const struct point *point, struct batch *batch, const struct result *expected) {
    const struct space *space = space_of(point->device->target);
    const double bytes_per_hash =
        HASH_READS * PAGE_BYTES * (1 + derived_share(point) * (ITEM_PARENTS - 1));
    while (row_wants_repeat()) {
        space->poison(batch->first, sizeof *batch->first);
        space->poison(batch->heads, batch->hashes * sizeof *batch->heads);
        const double seconds = time_batch(point, batch);
        ROW_CHECK(output_is_right(batch, space, point->seed, expected),
                  "a hash differs from the CPU's reference");
        row_record((struct sample){.seconds = seconds,
                                   .operations = (double)batch->hashes,
                                   .bytes = (double)batch->hashes * bytes_per_hash});
        row_set_digest(expected->hash.bytes); /* which the batch has just been seen to hold */
        row_set_text(MIX_COLUMN, digest_text(expected->mix.bytes));
    }
}

static void measure(const struct point *point) {
    const bool on_gpu = point->device->target == TARGET_GPU;
    const uint64_t items = stored_pages(point) * PAGE_LINES, cache_bytes = value_of(point, CACHE);
    bool fresh_dataset = false;
    struct batch batch = new_batch(point, &fresh_dataset);
    union line *d_cache = on_gpu ? gpu_alloc(cache_bytes) : NULL;
    batch.cache = host_cache(point);
    struct result expected[SAMPLED_HASHES];
    for (uint32_t at = 0; at < SAMPLED_HASHES; at++) {
        expected[at] = reference_hash(&batch, sampled_thread(point->seed, at, batch.hashes));
    }
    ROW_CHECK(!contradicts_published(&batch, (uint32_t)value_of(point, EPOCH), expected),
              "the CPU's reference hash is not the published one");
    if (on_gpu) {
        gpu_copy(d_cache, batch.cache.lines, cache_bytes);
        batch.cache.lines = d_cache;
        for (uint64_t first = 0; fresh_dataset && first < items; first += ITEMS_PER_LAUNCH) {
            launch_make_dataset(&batch, first, smaller(first + ITEMS_PER_LAUNCH, items));
        }
        gpu_wait();
        batch.d_started = gpu_alloc(sizeof *batch.d_started);
        /* Of two tables, the caches serve no more than if both were as small as the smaller. */
        row_set_footprint(smaller(items > 0 ? items * LINE_BYTES : UINT64_MAX,
                                  derived_share(point) > 0 ? cache_bytes : UINT64_MAX));
    } else if (fresh_dataset) {
        host_split(cpu_make_dataset, &batch, items);
    }
    repeat(point, &batch, expected);
}

BENCHMARK("What does a real memory-hard hash lose by recomputing its dataset?", .settle = settle,
          .measure_gpu = measure, .measure_host = measure)
