/* What each block reads: one tile of the stream, and its share of the reads of the table. */
#pragma once

#include "device.h"
#include "launch.h"
#include "random.h"

enum hint { PLAIN, EVICT_FIRST, EVICT_LAST, PERSIST, FETCH };

/* As in `bandwidth`, a block takes one small tile and ends, which is what streams fastest. */
enum {
    BLOCK_THREADS = 256,
    THREAD_VECTORS = 4,
    TILE_BYTES = BLOCK_THREADS * THREAD_VECTORS * VECTOR_BYTES,
    /* Each warp adds what it read to one of these. They are few, and take little of L2. */
    SLOTS = 4096,
};

struct hinted_job {
    enum hint hint;
    uint32_t blocks, reads_per_block;
    uint64_t table_words;
    uint64_t first_read; /* new for each repeat, or it would replay what the last one cached */
    uint32_t seed;
};

STEP_FUNCTION uint64_t stream_seed(uint32_t seed) { return seed; }
STEP_FUNCTION uint64_t table_seed(uint32_t seed) { return ~(uint64_t)seed; }

/* The word of the table for a block's `read`th read. No read waits for another. */
STEP_FUNCTION uint64_t table_index(const struct hinted_job *job, uint32_t block, uint32_t read) {
    const uint64_t number = job->first_read + (uint64_t)block * job->reads_per_block + read;
    return random_below(scramble(number * GOLDEN_STEP + job->seed), job->table_words);
}

/* A slot's high half sums the words that were read, and its low half counts the warps. */
STEP_FUNCTION uint64_t slot_entry(uint32_t sum, uint32_t warps) {
    return (uint64_t)sum << 32 | warps;
}

#if !defined(__CUDACC__)
/* From a card and a point to the work of one launch. */

#define STREAM_BYTES (4 * GIB)
/* A card with few SMs streams less, so that a launch lasts a millisecond or two on any. */
#define STREAM_BYTES_PER_PROCESSOR (32 * MIB)
#define BRIEF_STREAM_BYTES ((SLOTS + UINT64_C(37)) * TILE_BYTES)

/* The largest power of two in a third of L2: a table that fits even where each half of L2 keeps a
 * copy, and that a stream pushes out. */
static inline uint64_t usual_table_bytes(const struct device *device, enum hint hint) {
    /* The fetch granularity acts only on misses, so its table is far larger than L2. */
    const uint64_t most =
        hint == FETCH ? smaller(GIB, device->usable_bytes / 2) : device->l2_bytes / 3;
    return larger(power_of_two_within(most), sizeof(uint64_t));
}

/* Whole tiles. `brief` asks for just enough to use every slot. */
static inline uint64_t stream_bytes_for(const struct device *device, bool brief) {
    const uint64_t wanted =
        brief ? BRIEF_STREAM_BYTES
              : larger(device->processors * STREAM_BYTES_PER_PROCESSOR, 16 * device->l2_bytes);
    return round_down(smaller(smaller(wanted, STREAM_BYTES), device->usable_bytes / 2), TILE_BYTES);
}

/* Makes a read for each `bytes_per_read` of the stream; FETCH ignores that. */
static inline struct hinted_job hinted_job_for(enum hint hint, uint64_t table_bytes,
                                               uint64_t stream_bytes, uint64_t bytes_per_read,
                                               uint32_t seed) {
    return (struct hinted_job){
        .hint = hint,
        .blocks = (uint32_t)(stream_bytes / TILE_BYTES),
        .reads_per_block = hint == FETCH ? BLOCK_THREADS : (uint32_t)(TILE_BYTES / bytes_per_read),
        .table_words = table_bytes / sizeof(uint32_t),
        .seed = seed,
    };
}

static inline uint64_t job_reads(const struct hinted_job *job) {
    return (uint64_t)job->blocks * job->reads_per_block;
}
#endif

/* kernels.cu */

GPU_FUNCTION const void *hinted_kernel(enum hint hint);

/* check.c */

/* Every slot, which began at zero, must have counted its warps. A sample is replayed in full. */
bool slots_are_right(const struct hinted_job *job, const uint64_t *slots);
