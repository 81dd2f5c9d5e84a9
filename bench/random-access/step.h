/* What one step of a chain reads or writes. */
#pragma once

#include "launch.h"
#include "lifetime.h"
#include "walk.h"

enum access { READ, WRITE, ATOMIC, UPDATE, SLICED };

/* The widest load. Neighbouring lanes share a larger item, so that it is one request. */
enum { LANE_BYTES = 16, LARGEST_ITEM_BYTES = WARP_LANES * LANE_BYTES, ROUND_OPERATIONS = 4 };

struct access_job {
    struct walk walk;
    enum access access;
    void *table;
    uint64_t items;
    uint32_t item_bytes;
    uint32_t rounds;             /* of arithmetic, in each lane, after each read */
    uint32_t written_pct;        /* of the items that were read */
    struct elapsed *d_warp_time; /* a GPU's reads add to it what each warp took */
    const struct device *device;
};

STEP_FUNCTION bool loads(enum access access) { return access != WRITE && access != ATOMIC; }

STEP_FUNCTION uint32_t lanes_per_item(uint64_t item_bytes) {
    return (uint32_t)divide_up(item_bytes, LANE_BYTES);
}

struct slice {
    uint64_t first, items;
};

/* The chains of a block share a slice, so a TLB needs only the slices of the SMs that it serves. */
STEP_FUNCTION struct slice slice_of(const struct access_job *job, uint64_t chain) {
    const uint32_t sharers = WALK_BLOCK_THREADS / lanes_per_item(job->item_bytes);
    const uint64_t slices =
        job->access == SLICED ? smaller(divide_up(job->walk.chains, sharers), job->items) : 1;
    const uint64_t items = job->items / slices;
    return (struct slice){chain / sharers % slices * items, items};
}

/* A round is two multiply-adds, a rotation and an xor. An SM has a pipeline for multiplies and one
 * for the rest, so this mix lets it issue an operation in every cycle. */
STEP_FUNCTION uint32_t worked(uint32_t word, uint32_t rounds) {
    const uint32_t odd = (uint32_t)GOLDEN_STEP;
    uint32_t other = word;
#if defined(__CUDA_ARCH__)
#pragma unroll 8
#endif
    for (uint32_t round = 0; round < rounds; round++) {
        word = word * odd + other;
        other = (other << 13 | other >> 19) * odd + word;
        word ^= other;
    }
    return word;
}

/* Stores wait for nothing, so their chains hash the key alone. */
STEP_FUNCTION uint64_t store_hash(uint64_t key) { return walk_hash(key, 0); }

STEP_FUNCTION uint32_t write_salt(const struct walk *walk) {
    return (uint32_t)random_word(walk->seed, walk->first_step);
}

/* A function of the address, so that racing stores leave one right answer, and of the repeat, so
 * that the last repeat's stores do not pass for this one's. */
STEP_FUNCTION uint32_t written_word(uint32_t salt, uint64_t word_index) {
    return ((uint32_t)word_index * (uint32_t)GOLDEN_STEP) ^ salt;
}

/* An update changes only the upper half of each word, and its chains use only the lower. So races
 * change no chain's path or sum. */
STEP_FUNCTION uint32_t used_bits(enum access access) { return access == UPDATE ? 0xffffU : ~0U; }

STEP_FUNCTION uint32_t updated_word(uint32_t word, uint32_t salt, uint64_t word_index) {
    return (word & used_bits(UPDATE)) | (written_word(salt, word_index) & ~used_bits(UPDATE));
}

STEP_FUNCTION bool writes_back(const struct access_job *job, uint64_t key) {
    return random_below32((uint32_t)(key >> 32), 100) < job->written_pct;
}

/* Over a chain these cancel, all but the first hash and the last. So the CPU knows the xor of the
 * whole table without replaying it, and one lost update shows. */
STEP_FUNCTION uint64_t xor_operand(uint64_t key) {
    return store_hash(key) ^ store_hash(key + GOLDEN_STEP);
}

/* kernels.cu */
GPU_FUNCTION struct launch access_launch(struct access_job job);

/* host.c: a host_work over an access_job. One thread runs its chains side by side. */
void access_on_host(void *context, uint64_t first_chain, uint64_t end_chain);

/* check.c: whether a repeat did what its job says. None of it uses the code that was timed. */

uint32_t replayed_sum(const void *context, uint64_t chain); /* a chain_replay */
/* `change` is the xor of the table's 64-bit words before the repeat and after it. */
bool atomics_arrived(const struct access_job *job, uint64_t change);
