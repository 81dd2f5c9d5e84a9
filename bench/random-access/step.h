/* What one step of a chain reads or writes. */
#pragma once

#include "space.h"
#include "walk.h"

enum access { READ, WRITE, ATOMIC };

/* The widest load. Neighbouring lanes share a larger item, so that it is one request. */
enum { LANE_BYTES = 16, LARGEST_ITEM_BYTES = 128 };

struct access_job {
    struct walk walk;
    enum access access;
    void *table;
    uint64_t items;
    uint32_t item_bytes;
    struct elapsed *d_warp_time; /* a GPU's reads add to it what each warp took */
};

STEP_FUNCTION uint32_t lanes_per_item(uint64_t item_bytes) {
    return (uint32_t)divide_up(item_bytes, LANE_BYTES);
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

/* Over a chain these cancel, all but the first hash and the last. So the CPU knows the xor of the
 * whole table without replaying it, and one lost update shows. */
STEP_FUNCTION uint64_t xor_operand(uint64_t key) {
    return store_hash(key) ^ store_hash(key + GOLDEN_STEP);
}

/* kernels.cu */

GPU_FUNCTION void launch_access(struct access_job job, const struct device *device);
GPU_FUNCTION const void *access_kernel(struct access_job job);

/* host.c */

/* A host_work over an access_job: one thread runs its chains side by side. */
void access_on_host(void *context, uint64_t first_chain, uint64_t end_chain);

/* check.c: whether a repeat did what its job says. None of it uses the code that was timed. */

bool sums_are_right(const struct access_job *job, const uint32_t *sums);
/* Reads back a sample of the items that the chains wrote. */
bool writes_arrived(const struct access_job *job, const struct space *space);
/* `change` is the xor of the table's 64-bit words before the repeat and after it. */
bool atomics_arrived(const struct access_job *job, uint64_t change);
