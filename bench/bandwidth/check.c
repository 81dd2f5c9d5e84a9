#include "step.h"

enum { REPLAYED_SLOTS = 3 };

static uint32_t replay_slot(struct job job, uint64_t blocks, uint64_t slot) {
    const uint64_t vectors = job.l1_blocks ? job_vectors(job) : TILE_VECTORS;
    uint32_t sum = 0;
    for (uint64_t block = slot; block < blocks; block += SUM_SLOTS) {
        const uint64_t first = job.l1_blocks ? 0 : block * TILE_VECTORS;
        for (uint64_t index = first; index < first + vectors; index++) {
            sum += vector_sum(input_vector(job.seed, 0, index));
        }
    }
    return sum * job.passes;
}

uint32_t sums_gain(const uint32_t *sums, uint32_t start) {
    uint32_t gain = 0;
    for (uint32_t slot = 0; slot < SUM_SLOTS; slot++) {
        gain += sums[slot] - start;
    }
    return gain;
}

bool sums_are_right(struct job job, const uint32_t *sums, uint32_t start, uint32_t array_sum) {
    const uint64_t blocks = job.l1_blocks ? job.l1_blocks : job.tiles;
    for (uint32_t sample = 0; sample < REPLAYED_SLOTS; sample++) {
        const uint64_t slot = sampled_thread(job.seed, sample, blocks) % SUM_SLOTS;
        if (sums[slot] - start != replay_slot(job, blocks, slot)) {
            return false;
        }
    }
    const uint32_t readings = job.passes * (uint32_t)larger(job.l1_blocks, 1);
    return sums_gain(sums, start) == array_sum * readings;
}
