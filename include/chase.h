/* Timing one GPU thread as it follows a chain. chase.cuh is the kernel's side. */
#pragma once

#include "chain.h"
#include "launch.h"

enum {
    CHASE_THREADS = 1024, /* one block: more would warm other SMs' caches, and both halves of L2 */
    CHASE_UNROLL = 32,
    CHASE_TIMED_LOADS = 8192,
    /* They make the total prime, so that no short chain ends where it began, as a kernel that did
     * nothing would. */
    CHASE_ODD_LOADS = 7,
    CHASE_LOADS = CHASE_ODD_LOADS + CHASE_UNROLL + CHASE_TIMED_LOADS,
};

struct chase_result {
    struct elapsed elapsed;
    uint64_t end_offset;
    uint64_t warm_sum; /* stored only so that the warm-up's loads cannot be dropped */
};

struct chase {
    struct chain chain;
    void *d_memory;
    uint64_t texture;
    uint64_t warm_links; /* how many links before the start are touched first */
    uint64_t start;      /* a position on the chain */
    struct chase_result *d_result;
};

static inline bool chase_end_is_right(const struct chain *chain, uint64_t start, uint64_t loads,
                                      uint64_t end_offset) {
    return end_offset == chain_offset(chain, (start + loads) % chain->links);
}

/* As many links as it takes to leave a cache of that size as a whole lap would. */
uint64_t chase_warm_links(const struct chain *chain, uint64_t cache_bytes);
/* Writes every link into GPU or pinned memory; see chain_write_link. */
void chase_build(const struct chain *chain, void *d_memory, uint64_t origin, uint32_t unit);
/* Runs the row's repeats: launches, checks and records. It sets `start` and `d_result`. The kernel
 * takes the chase, and may take `argument` after it. */
void chase_measure(struct chase chase, struct launch launch, uint32_t argument);
