#include "step.h"

/* An item narrower than a word counts as its value, and a wider one as the sum of its words. */
static uint32_t item_sum(uint64_t seed, uint64_t offset, uint64_t width) {
    const uint32_t mask = width < sizeof(uint32_t) ? (UINT32_C(1) << width * 8) - 1 : UINT32_MAX;
    uint32_t sum = 0;
    for (uint64_t at = offset; at < offset + width; at += sizeof(uint32_t)) {
        sum += (random_word32(seed, at / sizeof(uint32_t)) >> at % sizeof(uint32_t) * 8) & mask;
    }
    return sum;
}

uint32_t lanes_sum(struct lanes lanes, uint64_t width, uint64_t seed, uint64_t thread) {
    const uint64_t loads = (uint64_t)lanes.batches * BATCH_LOADS;
    const uint64_t ring = (uint64_t)lanes.groups * BATCH_LOADS;
    const uint64_t first = thread / WARP_LANES * loads;
    uint32_t sum = 0;
    /* One lap of the ring is enough: each place counts as often as the thread comes by. */
    for (uint64_t load = 0; load < smaller(loads, ring); load++) {
        const uint64_t offset =
            (first + load) % ring * lanes.pitch + thread % WARP_LANES * lanes.stride;
        sum += (uint32_t)divide_up(loads - load, ring) * item_sum(seed, offset, width);
    }
    return sum;
}

uint32_t walk_sum(struct walk walk, uint64_t width, uint64_t seed) {
    uint32_t sum = 0;
    for (uint64_t step = 0; step < WALK_STEPS; step++) {
        sum += item_sum(seed, step * walk.stride % walk.span, width);
    }
    return sum;
}
