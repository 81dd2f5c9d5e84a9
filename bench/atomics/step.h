/* Which counter each add goes to, and what it adds. */
#pragma once

#include "launch.h"
#include "walk.h"

enum placement { GLOBAL, SHARED };
enum counter_type { U32, F32, F16X2 };

enum { COUNTER_BYTES = 4, MOST_BLOCK_THREADS = 1024 };

struct adding_job {
    enum placement placement;
    enum counter_type type;
    uint32_t targets;
    uint32_t blocks, block_threads;
    uint32_t steps; /* adds of each thread */
    /* An add is of 1 if its `lot` is at most this, and otherwise of 0. */
    uint32_t last_winning_lot;
    uint64_t seed; /* new for each repeat, or it would replay what the last one cached */
};

struct choice {
    uint32_t target;
    uint32_t lot; /* random bits that are independent of the target */
    bool is_one;
};

STEP_FUNCTION uint32_t first_state(const struct adding_job *job, uint32_t thread) {
    return (uint32_t)random_word(job->seed, thread);
}

/* Shared memory takes an add every few cycles, so choosing it may cost only two multiplies: a
 * linear congruential step (the multiplier is L'Ecuyer's), and scaling that to the counters. The
 * product's low half is what the scaling leaves of the random bits. */
STEP_FUNCTION struct choice next_add(const struct adding_job *job, uint32_t *state) {
    *state = *state * UINT32_C(2891336453) + 1;
    const uint64_t product = (uint64_t)*state * job->targets;
    const uint32_t lot = (uint32_t)product;
    return (struct choice){(uint32_t)(product >> 32), lot, lot <= job->last_winning_lot};
}

/* The CPU cannot replay a billion adds. So each warp keeps a ledger, which gains the weight of
 * every counter that it adds 1 to. All ledgers together must equal the counters times their
 * weights. */
STEP_FUNCTION uint32_t weight_of(uint32_t target) { return target + 1; }

STEP_FUNCTION uint32_t job_warps(const struct adding_job *job) {
    return job->blocks * job->block_threads / WARP_LANES;
}

#if !defined(__CUDACC__)
/* How long a launch is, and how its sums stay exact. */

enum { BRIEF_STEPS = 7 };

/* Up to here, every whole number is a value of the type. */
static inline uint64_t largest_exact_count(enum counter_type type) {
    /* An integer may wrap, since the ledgers wrap alike. */
    static const uint64_t counts[] = {[U32] = UINT64_MAX, [F32] = 1 << 24, [F16X2] = 1 << 11};
    return counts[type];
}

static inline uint64_t job_adds(const struct adding_job *job) {
    return (uint64_t)job->blocks * job->block_threads * job->steps;
}

/* Sets `steps` and `last_winning_lot` from the rest. `brief` asks for only a few steps. */
static inline void choose_adds(struct adding_job *job, bool brief) {
    /* Contention slows the adds by up to a hundred times, so few counters get few steps. A launch
     * then lasts about a millisecond. Integers in shared memory are fast at any number of counters.
     */
    const uint64_t steps = job->placement == GLOBAL ? clamped(job->targets / 32, 4, 256)
                           : job->type == U32       ? 4096
                                              : clamped(job->targets * UINT64_C(16), 16, 1024);
    job->steps = brief ? BRIEF_STEPS : (uint32_t)steps;
    /* A counter is to reach half of that count on average. Even for f16x2, the other half is 32
     * standard deviations. */
    const uint64_t ones_each = largest_exact_count(job->type) / 2;
    const uint64_t adds_each = divide_up(job_adds(job), job->targets);
    job->last_winning_lot =
        adds_each <= ones_each ? UINT32_MAX : (uint32_t)((ones_each << 32) / adds_each);
}
#endif

/* kernels.cu */

/* It adds to the counters, and writes a ledger for each warp. */
GPU_FUNCTION const void *adding_kernel(enum counter_type type, enum placement placement);

struct counter_tally {
    uint32_t whole_counters; /* those that hold a count: a whole number, which is not negative */
    uint32_t weighted_sum;
};
GPU_FUNCTION const void *tally_kernel(enum counter_type type);

/* check.c: whether a launch did its job, by the CPU's reckoning. */

/* A chain_replay, for a struct adding_job. */
uint32_t warp_ledger(const void *context, uint64_t warp);
bool counters_match_ledgers(const struct adding_job *job, const uint32_t *ledgers,
                            struct counter_tally tally);
