/* One cycle through all the links of a region. Its order is a bijection that is computed, not
 * stored, so any thread can write any link and the CPU can say where a walk must end. */
#pragma once

#include "random.h"

enum { LINE_BYTES = 128, CHAIN_SHUFFLE_ROUNDS = 4 };

struct chain {
    uint64_t links, stride;
    uint64_t key;
    uint32_t bits; /* enough to number the links */
    bool linear;
    bool scattered; /* each link lies on a random line of its stride, not at the start */
};

static inline struct chain chain_make(uint64_t links, uint64_t stride, uint64_t seed) {
    const uint32_t bits = 64 - (uint32_t)__builtin_clzll(larger(links, 2) - 1);
    return (struct chain){links, stride, scramble(seed + GOLDEN_STEP), bits, false, false};
}

/* Every operation is a bijection on `bits` bits. Repeating the whole until the result is a link
 * narrows it to a bijection on the links. */
STEP_FUNCTION uint64_t chain_shuffle(const struct chain *chain, uint64_t index) {
    const uint64_t mask = (UINT64_C(1) << chain->bits) - 1;
    do {
        UNROLL
        for (uint32_t round = 0; round < CHAIN_SHUFFLE_ROUNDS; round++) {
            index = (index * GOLDEN_STEP + (chain->key >> (8 * round))) & mask;
            index ^= index >> ((chain->bits + 1) / 2);
        }
    } while (index >= chain->links);
    return index;
}

/* The byte offset of the link that comes at `position`, which may be up to one lap too far. */
STEP_FUNCTION uint64_t chain_offset(const struct chain *chain, uint64_t position) {
    position -= position >= chain->links ? chain->links : 0;
    const uint64_t link = chain->linear ? position : chain_shuffle(chain, position);
    const uint64_t line =
        chain->scattered ? random_below(scramble(chain->key + link), chain->stride / LINE_BYTES)
                         : 0;
    return link * chain->stride + line * LINE_BYTES;
}

/* A link holds origin + (the next link's offset) / unit: whatever the next load takes as it is, so
 * that no arithmetic lies between two loads. That is an address, or a texture's index. */
STEP_FUNCTION void chain_write_link(const struct chain *chain, uint64_t position, void *memory,
                                    uint64_t origin, uint32_t unit) {
    uint64_t *link = (uint64_t *)((char *)memory + chain_offset(chain, position));
    *link = origin + chain_offset(chain, position + 1) / unit;
}
