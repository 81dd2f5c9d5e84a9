/* The chases of latency, one for each kind of memory. */
#pragma once

#include "chase.h"

enum memory { GLOBAL, L2, SHARED, CONSTANT, TEXTURE, LOCAL, PINNED, SINGLE };

enum {
    CONSTANT_BYTES = 64 * 1024, /* all that a program may have */
    /* Enough to outgrow L1, at a line a word; more would reserve over 4 GiB of stacks on a large
     * card. */
    LOCAL_WORDS = 3072,
    /* Their times wait in shared memory. So few fit its smallest share, and cost L1 nothing. */
    SINGLE_TIMED_LOADS = 2048,
    SINGLE_ODD_LOADS = 5, /* the total is prime, as CHASE_LOADS is */
    SINGLE_LOADS = SINGLE_ODD_LOADS + SINGLE_TIMED_LOADS,
    LONGEST_CYCLES = UINT16_MAX, /* a longer load counts as this long */
    PERCENTILE_STEP = 5,
    PERCENTILE_COUNT = 100 / PERCENTILE_STEP - 1,
};

struct single_result {
    struct chase_result chase;
    uint64_t own_address; /* a chain of one link, for measuring the clock */
    int32_t clock_cycles; /* what reading the clock adds to a load */
    uint16_t cycles[SINGLE_TIMED_LOADS];
};

GPU_FUNCTION const void *chase_kernel(enum memory memory);
GPU_FUNCTION const void *constant_links_symbol(void);

/* single.c */

/* How many loads took each number of cycles. */
struct histogram {
    uint32_t loads[LONGEST_CYCLES + 1];
    uint64_t total;
};
/* Adds a launch's loads, net of the clock's cost, and returns their mean. */
double histogram_add(struct histogram *histogram, const struct single_result *result);
/* The fewest cycles that this share of the loads stays within. */
uint32_t histogram_percentile(const struct histogram *histogram, uint32_t percent);
/* Runs the row's repeats, as chase_measure does, and fills the columns of percentiles. */
void single_measure(struct chase job, struct launch launch);

/* refine.c */

struct finished_point;
struct point;
bool refine_curves(const struct finished_point *finished, size_t count, struct point *next);

/* host.c */

/* Builds the chain in the CPU's memory and runs the row's repeats on one bound thread. */
void chase_on_host(struct chain chain);
