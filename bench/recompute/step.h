/* How a dataset's item is derived from the source table, `cache`. It has the shape of a memory-hard
 * hash, but it is not a cryptographic one. */
#pragma once

#include "launch.h"
#include "walk.h"

enum variant_index { STORED, RECOMPUTE, NAIVE, COMPUTE_ONLY, PARTIAL };

enum { ITEM_BYTES = 64, ITEM_WORDS = 16, COLUMNS = 4, COLUMN_WORDS = 4 };

/* The state, like an item and a line of the table, is four columns of four neighbouring words. */
struct __attribute__((aligned(16))) quad {
    uint32_t a, b, c, d;
};

struct item {
    struct quad columns[COLUMNS];
};

struct recipe {
    const struct item *cache;
    uint32_t lines, depth, rounds;
    struct item keys;
};

struct recompute_job {
    struct walk walk;
    struct recipe recipe;
    struct item *dataset; /* NULL unless it is stored, whole or in part */
    uint64_t dataset_words;
};

/* The chains of a warp, or of a CPU thread, derive together. So that most of them then have an item
 * to derive, each first runs on through stored words, until it wants one that is not. On a GPU
 * only `partial` looks beyond `whole`. */
struct consumer_job {
    struct recompute_job whole;
    uint64_t stored_words; /* the first so many */
    uint32_t longest_run;  /* stored words that a chain may read while the others wait for it */
    enum variant_index variant;
    const struct device *device;
};

STEP_FUNCTION uint32_t rotated(uint32_t word, uint32_t bits) {
    return word << bits | word >> (32 - bits);
}

STEP_FUNCTION struct quad xored(struct quad x, struct quad y) {
    return (struct quad){x.a ^ y.a, x.b ^ y.b, x.c ^ y.c, x.d ^ y.d};
}

STEP_FUNCTION uint32_t quad_word(struct quad quad, uint32_t word) {
    return word & 2 ? (word & 1 ? quad.d : quad.c) : (word & 1 ? quad.b : quad.a);
}

STEP_FUNCTION struct quad keyed_multiply(struct quad state, struct quad keys) {
    const uint32_t odd = 0x9e3779b1;
    state = xored(state, keys);
    return (struct quad){state.a * odd, state.b * odd, state.c * odd, state.d * odd};
}

/* Add, rotate, xor, with the rotations of Bernstein's ChaCha. */
STEP_FUNCTION struct quad quarter_round(struct quad q) {
    q.a += q.b;
    q.d = rotated(q.d ^ q.a, 16);
    q.c += q.d;
    q.b = rotated(q.b ^ q.c, 12);
    q.a += q.b;
    q.d = rotated(q.d ^ q.a, 8);
    q.c += q.d;
    q.b = rotated(q.b ^ q.c, 7);
    return q;
}

/* 128 operations: the multiply, then a quarter round down each column and along each diagonal. */
STEP_FUNCTION void mix_round(const struct recipe *recipe, struct item *state) {
    struct quad *columns = state->columns;
    UNROLL
    for (uint32_t at = 0; at < COLUMNS; at++) {
        columns[at] = quarter_round(keyed_multiply(columns[at], recipe->keys.columns[at]));
    }
    UNROLL
    for (uint32_t at = 0; at < COLUMNS; at++) {
        uint32_t *a = &columns[at].a, *b = &columns[(at + 1) % COLUMNS].b;
        uint32_t *c = &columns[(at + 2) % COLUMNS].c, *d = &columns[(at + 3) % COLUMNS].d;
        const struct quad diagonal = quarter_round((struct quad){*a, *b, *c, *d});
        *a = diagonal.a;
        *b = diagonal.b;
        *c = diagonal.c;
        *d = diagonal.d;
    }
}

/* With the first round outside the loop, a GPU xors a line and a key in one instruction. */
STEP_FUNCTION void mix(const struct recipe *recipe, struct item *state) {
    mix_round(recipe, state);
    KEEP_ROLLED
    for (uint32_t round = 1; round < recipe->rounds; round++) {
        mix_round(recipe, state);
    }
}

/* `leading_word` is the state's first. */
STEP_FUNCTION uint32_t chosen_line(const struct recipe *recipe, uint32_t leading_word) {
    return random_below32(leading_word, recipe->lines);
}

/* Every column starts alike; the keys tell them apart. */
STEP_FUNCTION struct item first_state(uint64_t index) {
    const uint32_t low = (uint32_t)index;
    const struct quad column = {low, (uint32_t)(index >> 32), low, low};
    return (struct item){{column, column, column, column}};
}

STEP_FUNCTION void absorb(struct item *state, const struct item *line) {
    UNROLL
    for (uint32_t at = 0; at < COLUMNS; at++) {
        state->columns[at] = xored(state->columns[at], line->columns[at]);
    }
}

STEP_FUNCTION struct item derive_item(const struct recipe *recipe, uint64_t index) {
    struct item state = first_state(index);
    for (uint32_t read = 0; read < recipe->depth; read++) {
        mix(recipe, &state);
        absorb(&state, &recipe->cache[chosen_line(recipe, state.columns[0].a)]);
    }
    mix(recipe, &state);
    return state;
}

/* By comparison: an index known only at run time would send a GPU's state to local memory. */
STEP_FUNCTION uint32_t item_word(const struct item *item, uint32_t word) {
    const struct quad *columns = item->columns;
    const struct quad row = {quad_word(columns[0], word), quad_word(columns[1], word),
                             quad_word(columns[2], word), quad_word(columns[3], word)};
    return quad_word(row, word / COLUMN_WORDS);
}

/* The index of the dataset's word that a chain wants next. */
STEP_FUNCTION uint64_t wanted_word(const struct recompute_job *job, uint64_t key, uint32_t data) {
    return random_below(walk_hash(key, data), job->dataset_words);
}

/* The 64 bytes at `index` of the random stream `seed`. The table is that of the point's seed. */
static inline struct item random_item(uint64_t seed, uint64_t index) {
    struct item item;
    for (uint32_t word = 0; word < ITEM_WORDS; word++) {
        ((uint32_t *)&item)[word] = random_word32(seed, index * ITEM_WORDS + word);
    }
    return item;
}

/* kernels.cu */

/* A state and a line need twice the registers that a thread has in a full SM. */
enum { PLACES_PER_CHAIN = 2 };

GPU_FUNCTION void launch_store_items(struct recompute_job job, uint64_t first, uint64_t count);
/* Its kernel takes a consumer_job, or only the recompute_job that starts it. */
GPU_FUNCTION struct launch consumer_for(const struct consumer_job *job);

/* host.c: a host_work over a recompute_job, and one over a consumer_job. */

void store_items_on_host(void *context, uint64_t first_item, uint64_t end_item);
void consume_on_host(void *context, uint64_t first_chain, uint64_t end_chain);

/* side_by_side.c: a CPU thread's fast way to derive items: several at once, in vector registers. */

/* Turns each first state into its item. `count` is at most HOST_CHAINS_PER_THREAD. */
void derive_side_by_side(const struct recipe *recipe, struct item *states, uint64_t count);

/* check.c: a chain_replay, from the seed alone: it reads neither table nor dataset. */
uint32_t replayed_sum(const void *context, uint64_t chain);
