/* A step: each party reads the word that its neighbour wrote in the step before, and writes its
 * own. Every variant does the same steps, through L2, so only the wait between them differs. */
#pragma once

#include "random.h"

enum handoff { HOST, STREAM, GRAPH, EARLY, GRID, CLUSTER, BLOCK, FLAG, FENCE };

enum { BLOCK_THREADS = 256, CLUSTER_BLOCKS = 8, MOST_POLLS = 1 << 24 };

/* A line for each party, so that none queues behind another's stores. Steps use the two words in
 * turn: a party may then write while its neighbour still reads. */
struct __attribute__((aligned(128))) mailbox {
    uint32_t words[2];
    uint32_t steps_done; /* the flag of FLAG and FENCE */
};

struct relay {
    struct mailbox *boxes;
    uint32_t parties; /* blocks; in BLOCK, the warps of every block */
    uint32_t ring;    /* so many parties pass words around among themselves */
    uint32_t steps;
};

STEP_FUNCTION uint32_t neighbour_of(struct relay relay, uint32_t party) {
    return (party + 1) % relay.ring ? party + 1 : party + 1 - relay.ring;
}

/* A bijection, so a word that was read too early stays wrong to the end. */
STEP_FUNCTION uint32_t passed_on(uint32_t word, uint32_t party) {
    return word * (uint32_t)GOLDEN_STEP + party + 1;
}

/* All the steps on the CPU, in boxes that the CPU can reach. */
static inline void replay(struct relay relay) {
    for (uint32_t step = 0; step < relay.steps; step++) {
        for (uint32_t party = 0; party < relay.parties; party++) {
            relay.boxes[party].words[(step + 1) % 2] =
                passed_on(relay.boxes[neighbour_of(relay, party)].words[step % 2], party);
        }
    }
}

GPU_FUNCTION const void *handoff_kernel(enum handoff handoff);
/* Up to EARLY it launches that one step; from GRID on, all of them. */
GPU_FUNCTION void handoff_launch(enum handoff handoff, struct relay relay, uint32_t step,
                                 void *stream);
