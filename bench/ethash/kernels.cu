/* Keccak wants a thread to hold a whole line, and memory wants a row to be read by neighbouring
 * lanes in one request. So each thread does its own Keccak, and for the walk in between a team of
 * lanes pools its chains: every lane holds 16 bytes of each. Threads past the end of the work still
 * walk, since their team needs them, but store nothing. */
#include "kernel.cuh"
#include "step.h"

#define KERNEL static __global__ __launch_bounds__(BLOCK_THREADS, RESIDENT_BLOCKS) void

enum {
    LINE_LANES = LINE_BYTES / sizeof(uint4),
    PAGE_LANES = PAGE_BYTES / sizeof(uint4),
    /* Leaves a thread 128 registers: room for all of its team's reads to be in flight at once. */
    RESIDENT_BLOCKS = 4,
};

static __device__ __forceinline__ uint32_t word_of(uint4 words, uint32_t index) {
    const uint32_t low = index & 1 ? words.y : words.x;
    const uint32_t high = index & 1 ? words.w : words.z;
    return index & 2 ? high : low;
}

static __device__ __forceinline__ uint4 fold(uint4 mix, uint4 words) {
    return {fnv(mix.x, words.x), fnv(mix.y, words.y), fnv(mix.z, words.z), fnv(mix.w, words.w)};
}

/* As many walks as the team has lanes. `salt` is that of this thread's own chain. */
template <uint32_t LANES>
static __device__ __forceinline__ void team_walk(table table, uint32_t steps, uint32_t salt,
                                                 uint4 (&mixes)[LANES]) {
    /* This lane's 16 bytes of every row. */
    table.lines = (line *)((uint4 *)table.lines + threadIdx.x % LANES);
    uint32_t salts[LANES];
    UNROLL
    for (uint32_t chain = 0; chain < LANES; chain++) {
        salts[chain] = __shfl_sync(WHOLE_WARP, salt, chain, LANES);
    }
    /* Four steps unrolled make word_of free, but eight chains would then spill registers. */
#pragma unroll(LANES == LINE_LANES ? 4 : 1)
    for (uint32_t step = 0; step < steps; step++) {
        const uint32_t holder = step / 4 % LANES; /* of the word that picks the row */
        uint4 reads[LANES];
        UNROLL
        for (uint32_t chain = 0; chain < LANES; chain++) {
            const uint32_t word = word_of(mixes[chain], step % 4);
            const uint32_t row =
                __shfl_sync(WHOLE_WARP, walk_row(table, salts[chain], step, word), holder, LANES);
            reads[chain] = __ldg((const uint4 *)table_row(table, row, LANES / LINE_LANES));
        }
        UNROLL
        for (uint32_t chain = 0; chain < LANES; chain++) {
            mixes[chain] = fold(mixes[chain], reads[chain]);
        }
    }
}

/* This lane's 16 bytes of the line that a member of its team has put in shared memory. */
template <uint32_t LANES>
static __device__ __forceinline__ uint4 &share_of(line *lines, uint32_t member) {
    return ((uint4 *)&lines[threadIdx.x / LANES * LANES + member])[threadIdx.x % LINE_LANES];
}

/* Every lane of the warp calls this together, each for an item of its own. */
static __device__ __forceinline__ line derive_item(table cache, uint32_t item) {
    __shared__ line lines[BLOCK_THREADS];
    lines[threadIdx.x] = item_seed(cache, item);
    __syncwarp();
    uint4 mixes[LINE_LANES];
    UNROLL
    for (uint32_t chain = 0; chain < LINE_LANES; chain++) {
        mixes[chain] = share_of<LINE_LANES>(lines, chain);
    }
    team_walk(cache, ITEM_PARENTS, item, mixes);
    UNROLL
    for (uint32_t chain = 0; chain < LINE_LANES; chain++) {
        share_of<LINE_LANES>(lines, chain) = mixes[chain];
    }
    __syncwarp();
    return line_hash(lines[threadIdx.x]);
}

KERNEL ethash_make_dataset(table cache, line *dataset, uint64_t first, uint64_t end) {
    const uint64_t item = first + grid_thread();
    const line derived = derive_item(cache, (uint32_t)item);
    if (item < end) {
        dataset[item] = derived;
    }
}

/* Warps drift apart, so while some wait for their reads, others do their Keccak. */
KERNEL ethash_full(batch batch) {
    __shared__ line seeds[BLOCK_THREADS];
    __shared__ digest digests[BLOCK_THREADS];
    const uint64_t index = grid_thread();
    const line seed = hash_seed(&batch, index);
    seeds[threadIdx.x] = seed;
    __syncwarp();
    uint4 mixes[PAGE_LANES];
    UNROLL
    for (uint32_t chain = 0; chain < PAGE_LANES; chain++) {
        mixes[chain] = share_of<PAGE_LANES>(seeds, chain);
    }
    team_walk(batch.dataset, HASH_READS, seed.words[0], mixes);
    const uint32_t lane = threadIdx.x % PAGE_LANES;
    UNROLL
    for (uint32_t chain = 0; chain < PAGE_LANES; chain++) {
        const uint4 mix = mixes[chain];
        digests[threadIdx.x - lane + chain].words[lane] =
            mix_digest_word(mix.x, mix.y, mix.z, mix.w);
    }
    __syncwarp();
    if (index < batch.hashes) {
        batch_store(&batch, index, hash_result(seeds[threadIdx.x], digests[threadIdx.x]));
    }
}

/* Two threads a hash, each deriving one item of every page and keeping that half of the mix. */
KERNEL ethash_light(batch batch) {
    __shared__ line halves[BLOCK_THREADS];
    const uint64_t index = grid_thread() / PAGE_LINES;
    const uint32_t half = threadIdx.x % PAGE_LINES;
    line *const mix = &halves[threadIdx.x - half];
    mix[half] = hash_seed(&batch, index);
    const uint32_t salt = mix[half].words[0];
    __syncwarp();
#pragma unroll 1
    for (uint32_t step = 0; step < HASH_READS; step++) {
        const line item = derive_item(
            batch.cache, wanted_page(batch.dataset, salt, step, mix) * PAGE_LINES + half);
        line_fold(&mix[half], &item);
        __syncwarp();
    }
    /* Hashing the seed again is cheaper than holding it through 128 other Keccaks. */
    if (half == 0 && index < batch.hashes) {
        batch_store(&batch, index, hash_result(hash_seed(&batch, index), mix_digest(mix)));
    }
}

/* `partial`. A derived page costs a hundred stored ones, so no lane may idle through a derivation.
 * Each lane therefore has a hash, twice as many as the warp can derive pages for at once. They run
 * on through stored pages, each at its own step, until enough of them wait for a derived one. */

enum {
    DERIVED_TOGETHER = WARP_LANES / PAGE_LINES,
    /* Ending a hash and starting the next takes the warp two Keccaks, however few lanes need it. */
    REPLACED_TOGETHER = WARP_LANES / 2,
};

/* A lane's step once its hash has read all its pages, and once no further hash is left for it. */
enum { ENDED = HASH_READS, RETIRED };

using page = line[PAGE_LINES];

/* Folds each running lane's page into its mix. A team reads its lanes' pages, as in `full`. */
static __device__ __forceinline__ void read_pages(table dataset, page *mixes, uint32_t running,
                                                  uint32_t row) {
    const uint32_t part = threadIdx.x % PAGE_LANES, team = threadIdx.x % WARP_LANES - part;
    uint4 reads[PAGE_LANES];
    UNROLL
    for (uint32_t member = 0; member < PAGE_LANES; member++) {
        const line *lines =
            table_row(dataset, __shfl_sync(WHOLE_WARP, row, member, PAGE_LANES), PAGE_LINES);
        reads[member] =
            running >> (team + member) & 1 ? __ldg((const uint4 *)lines + part) : uint4{};
    }
    UNROLL
    for (uint32_t member = 0; member < PAGE_LANES; member++) {
        if (running >> (team + member) & 1) {
            uint4 &mix = ((uint4 *)mixes[team + member])[part];
            mix = fold(mix, reads[member]);
        }
    }
}

/* How many lanes have a smaller `key`. */
static __device__ __forceinline__ uint32_t rank_of(uint32_t key) {
    uint32_t rank = 0;
    UNROLL
    for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
        rank += __shfl_sync(WHOLE_WARP, key, lane) < key;
    }
    return rank;
}

/* Derives the pages of the waiting hashes that are furthest behind, so that all end at about the
 * same time. Two lanes derive a page. Returns whether this lane's hash was served. */
static __device__ __forceinline__ bool derive_pages(table cache, page *mixes, uint32_t waiting,
                                                    uint32_t step, uint32_t row) {
    __shared__ uint8_t queues[BLOCK_THREADS / WARP_LANES][WARP_LANES];
    uint8_t *const queue = queues[threadIdx.x / WARP_LANES];
    const uint32_t lane = threadIdx.x % WARP_LANES, half = lane % PAGE_LINES;
    const bool waits = waiting >> lane & 1;
    const uint32_t place = rank_of((waits ? step : ENDED) * WARP_LANES + lane);
    queue[place] = (uint8_t)lane;
    __syncwarp();
    const uint32_t owner = queue[lane / PAGE_LINES];
    const bool is_wanted = waiting >> owner & 1;
    const uint32_t item = __shfl_sync(WHOLE_WARP, row, owner) * PAGE_LINES + half;
    /* Any spare lanes all derive item 0, whose lines stay in L1. */
    const line derived = derive_item(cache, is_wanted ? item : 0);
    if (is_wanted) {
        line_fold(&mixes[owner][half], &derived);
    }
    return waits && place < DERIVED_TOGETHER;
}

KERNEL ethash_partial(batch batch) {
    __shared__ page block_mixes[BLOCK_THREADS];
    const uint32_t lane = threadIdx.x % WARP_LANES;
    page *const mixes = &block_mixes[threadIdx.x - lane];
    /* A lane starts as if it had just ended a hash, with none to store. */
    uint32_t index = UINT32_MAX, step = ENDED;
    line seed = {};
    for (;;) {
        __syncwarp();
        const uint32_t row =
            step < ENDED ? wanted_page(batch.dataset, seed.words[0], step, mixes[lane]) : 0;
        const bool runs = step < ENDED && row < batch.stored_pages;
        const uint32_t running = __ballot_sync(WHOLE_WARP, runs);
        const uint32_t waiting = __ballot_sync(WHOLE_WARP, step < ENDED && !runs);
        const uint32_t ended = __ballot_sync(WHOLE_WARP, step == ENDED);
        __syncwarp();
        const bool enough_wait = __popc(waiting) >= DERIVED_TOGETHER;
        if (__popc(ended) >= REPLACED_TOGETHER || (ended && !running && !enough_wait)) {
            if (step != ENDED) {
                continue;
            }
            if (index < batch.hashes) {
                batch_store(&batch, index, hash_result(seed, mix_digest(mixes[lane])));
            }
            index = atomicAdd(batch.d_started, 1);
            step = RETIRED;
            if (index < batch.hashes) {
                mixes[lane][0] = mixes[lane][1] = seed = hash_seed(&batch, index);
                step = 0;
            }
        } else if (running && !enough_wait) {
            read_pages(batch.dataset, mixes, running, row);
            step += runs;
        } else if (waiting) {
            step += derive_pages(batch.cache, mixes, waiting, step, row);
        } else {
            return;
        }
    }
}

void launch_make_dataset(const batch *batch, uint64_t first, uint64_t end) {
    ethash_make_dataset<<<(uint32_t)divide_up(end - first, BLOCK_THREADS), BLOCK_THREADS>>>(
        batch->cache, batch->dataset.lines, first, end);
}

const void *hash_kernel(variant_name variant) {
    return pick_kernel(variant, ethash_full, ethash_light, ethash_partial);
}
