/* Many independent chains of dependent accesses. A chain's next address is a hash of the data that
 * it just read, of its number and of the step's number. With the data alone, chains would merge
 * into a few short cycles that fit in the cache. */
#pragma once

#include "device.h"
#include "random.h"

enum {
    WALK_BLOCK_THREADS = 128,
    WALK_SAMPLES = 4,            /* chains that the CPU replays after each repeat */
    HOST_CHAINS_PER_THREAD = 16, /* about as many misses as a core keeps in flight */
};

struct walk {
    uint64_t seed;
    uint64_t first_step; /* new for each repeat, or it would replay what the last one cached */
    uint32_t chains, steps;
    uint32_t *sums; /* what each chain returns */
};

/* A chain's key stands for its number and the step's; the next step's is GOLDEN_STEP more. */
STEP_FUNCTION uint64_t walk_key(const struct walk *walk, uint64_t chain) {
    return random_word(~walk->seed, chain) + walk->first_step * GOLDEN_STEP;
}

/* One multiply is enough, since random_below uses the high bits. More would slow the walk. */
STEP_FUNCTION uint64_t walk_hash(uint64_t key, uint32_t data) {
    return (key ^ (key >> 32) ^ data) * UINT64_C(0xd6e8feb86659fd93);
}

/* A few chains go in blocks of one warp, which spreads them over all the SMs. */
static inline uint32_t walk_block_threads(uint64_t threads, const struct device *device) {
    return threads <= device_resident_threads(device) / 4 ? (uint32_t)WARP_LANES
                                                          : (uint32_t)WALK_BLOCK_THREADS;
}

/* The chains that fill the device, when each takes the place of `lanes` threads on a GPU. */
static inline uint64_t walk_most_chains(const struct device *device, uint32_t lanes) {
    return device->target == TARGET_GPU ? device_resident_threads(device) / lanes
                                        : (uint64_t)device->processors * HOST_CHAINS_PER_THREAD;
}

/* Skips the row if the device cannot hold that many at once; otherwise gives their share of it. */
double walk_load_pct(const struct device *device, uint64_t chains, uint32_t lanes);

/* Compares a sample of the chains' sums with what `replay` works out for them. */
typedef uint32_t chain_replay(const void *job, uint64_t chain);
bool walk_sums_are_right(const struct walk *walk, const uint32_t *sums, chain_replay *replay,
                         const void *job);
uint64_t walk_checksum(const struct walk *walk, const uint32_t *sums);
