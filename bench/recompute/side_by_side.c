#include "step.h"

/* The program picks the widest vectors that its CPU has when it starts. */
#if defined(__x86_64__)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

enum { GROUP = 8 }; /* items in a vector */

/* The states of some chains, word by word, so that one vector instruction works on them all. */
struct group {
    uint32_t words[ITEM_WORDS][GROUP];
    const struct item *lines[GROUP]; /* that are on their way */
};

static inline struct item state_in(const struct group *group, uint64_t at) {
    struct item state;
    for (uint32_t word = 0; word < ITEM_WORDS; word++) {
        ((uint32_t *)&state)[word] = group->words[word][at];
    }
    return state;
}

static inline void set_state(struct group *group, uint64_t at, struct item state) {
    for (uint32_t word = 0; word < ITEM_WORDS; word++) {
        group->words[word][at] = ((const uint32_t *)&state)[word];
    }
}

VECTORISED static void absorb_group(struct group *group) {
    for (uint32_t word = 0; word < ITEM_WORDS; word++) {
        for (uint64_t at = 0; at < GROUP; at++) {
            group->words[word][at] ^= ((const uint32_t *)group->lines[at])[word];
        }
    }
}

VECTORISED static void mix_group(struct group *restrict group,
                                 const struct recipe *restrict recipe) {
    for (uint32_t round = 0; round < recipe->rounds; round++) {
        for (uint64_t at = 0; at < GROUP; at++) {
            struct item state = state_in(group, at);
            mix_round(recipe, &state);
            set_state(group, at, state);
        }
    }
}

/* While one group mixes, the lines of the other are on their way. */
void derive_side_by_side(const struct recipe *recipe, struct item *states, uint64_t count) {
    /* A vector that is partly filled is slower than one filled up with zeros. */
    struct group groups[HOST_CHAINS_PER_THREAD / GROUP] = {0};
    for (uint64_t at = 0; at < count; at++) {
        set_state(&groups[at / GROUP], at % GROUP, states[at]);
    }
    for (uint32_t read = 0; read <= recipe->depth; read++) {
        for (struct group *group = groups; group < groups + divide_up(count, GROUP); group++) {
            if (read > 0) {
                absorb_group(group);
            }
            mix_group(group, recipe);
            for (uint64_t at = 0; read < recipe->depth && at < GROUP; at++) {
                group->lines[at] = &recipe->cache[chosen_line(recipe, group->words[0][at])];
                __builtin_prefetch(group->lines[at]);
            }
        }
    }
    for (uint64_t at = 0; at < count; at++) {
        states[at] = state_in(&groups[at / GROUP], at % GROUP);
    }
}
