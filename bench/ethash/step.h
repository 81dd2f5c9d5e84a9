/* The steps of Ethash that the CPU and the GPU share.
 *
 * Both of its loops are one kind of walk: a word of the running mix picks a row of a table, and
 * that row is folded into the mix. Deriving a dataset item walks 256 rows of the cache, one line
 * each. A hash walks 64 rows of the dataset, its pages, two items each. */
#pragma once

#include "keccak.h"
#include "launch.h"
#include "lifetime.h"

enum {
    LINE_BYTES = 64,
    LINE_WORDS = 16,
    PAGE_LINES = 2,
    PAGE_BYTES = PAGE_LINES * LINE_BYTES,
    PAGE_WORDS = PAGE_LINES * LINE_WORDS,
    ITEM_PARENTS = 256,
    HASH_READS = 64,
    MIX_DIGEST_WORDS = PAGE_WORDS / 4,
};

enum variant_name { FULL, LIGHT, PARTIAL };

/* A line of the cache, or an item of the dataset. Keccak sees pairs of little-endian words. */
union __attribute__((aligned(16))) line {
    uint32_t words[LINE_WORDS];
    uint64_t pairs[LINE_WORDS / 2];
};

union digest {
    uint32_t words[MIX_DIGEST_WORDS];
    uint64_t pairs[KECCAK_256_WORDS];
    uint8_t bytes[4 * MIX_DIGEST_WORDS];
};

struct result {
    union digest mix, hash;
};

struct table {
    union line *lines; /* NULL for a dataset that is not stored */
    uint32_t rows;
    uint32_t reciprocal; /* 2^32 / rows, rounded down */
};

/* A batch of consecutive nonces. It keeps the first one's whole result, and of every hash the first
 * eight bytes, its head: storing more would take time from the reads. */
struct batch {
    struct table cache, dataset;
    union digest header;
    uint64_t first_nonce, hashes;
    struct result *first;
    uint64_t *heads;
    uint32_t stored_pages; /* the first of the dataset; the others are derived */
    uint32_t *d_started; /* in a GPU's `partial`, counts the hashes that warps have taken, from 0 */
};

STEP_FUNCTION struct table table_of(union line *lines, uint64_t rows) {
    return (struct table){lines, (uint32_t)rows, (uint32_t)(UINT32_MAX / rows)};
}

/* value % rows, with no division: the estimated quotient is exact or one too small. */
STEP_FUNCTION uint32_t table_wrap(struct table table, uint32_t value) {
    const uint32_t rest = value - (uint32_t)((uint64_t)value * table.reciprocal >> 32) * table.rows;
#if defined(__CUDA_ARCH__)
    return min(rest, rest - table.rows); /* one instruction, where the comparison is three */
#else
    return rest < table.rows ? rest : rest - table.rows;
#endif
}

STEP_FUNCTION const union line *table_row(struct table table, uint32_t row, uint32_t row_lines) {
    return table.lines + (uint64_t)row * row_lines;
}

STEP_FUNCTION uint32_t fnv(uint32_t mix, uint32_t word) { return mix * 0x01000193U ^ word; }

/* `salt` is the item's number, or the first word of the hash's seed. */
STEP_FUNCTION uint32_t walk_row(struct table table, uint32_t salt, uint32_t step,
                                uint32_t mix_word) {
    return table_wrap(table, fnv(salt ^ step, mix_word));
}

/* The page that a hash reads at this step. */
STEP_FUNCTION uint32_t wanted_page(struct table dataset, uint32_t salt, uint32_t step,
                                   const union line mix[PAGE_LINES]) {
    const uint32_t word = mix[step / LINE_WORDS % PAGE_LINES].words[step % LINE_WORDS];
    return walk_row(dataset, salt, step, word);
}

STEP_FUNCTION void line_fold(union line *mix, const union line *line) {
#if defined(__CUDACC__)
    UNROLL
#else
#pragma GCC unroll 2 /* if gcc unrolls all of it first, it no longer vectorises it */
#endif
    for (uint32_t word = 0; word < LINE_WORDS; word++) {
        mix->words[word] = fnv(mix->words[word], line->words[word]);
    }
}

INLINED_STEP union line line_hash(union line line) {
    keccak(line.pairs, KECCAK_512_WORDS, line.pairs, KECCAK_512_WORDS);
    return line;
}

/* An item is line_hash of this, after the walk. */
INLINED_STEP union line item_seed(struct table cache, uint32_t item) {
    union line line = *table_row(cache, table_wrap(cache, item), 1);
    line.words[0] ^= item;
    return line_hash(line);
}

/* Both lines of a hash's mix start as this. */
INLINED_STEP union line hash_seed(const struct batch *batch, uint64_t index) {
    const uint64_t *header = batch->header.pairs;
    const uint64_t message[] = {header[0], header[1], header[2], header[3],
                                batch->first_nonce + index};
    union line seed;
    keccak(seed.pairs, KECCAK_512_WORDS, message, COUNT_OF(message));
    return seed;
}

/* Four words of the walked mix make one of its digest. */
STEP_FUNCTION uint32_t mix_digest_word(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return fnv(fnv(fnv(a, b), c), d);
}

STEP_FUNCTION union digest mix_digest(const union line mix[PAGE_LINES]) {
    union digest digest;
    UNROLL
    for (size_t word = 0; word < MIX_DIGEST_WORDS; word++) {
        const uint32_t *four = &mix[word / 4].words[word % 4 * 4];
        digest.words[word] = mix_digest_word(four[0], four[1], four[2], four[3]);
    }
    return digest;
}

INLINED_STEP struct result hash_result(union line seed, union digest mix) {
    const uint64_t message[] = {seed.pairs[0], seed.pairs[1], seed.pairs[2], seed.pairs[3],
                                seed.pairs[4], seed.pairs[5], seed.pairs[6], seed.pairs[7],
                                mix.pairs[0],  mix.pairs[1],  mix.pairs[2],  mix.pairs[3]};
    struct result result;
    result.mix = mix;
    keccak(result.hash.pairs, KECCAK_256_WORDS, message, COUNT_OF(message));
    return result;
}

STEP_FUNCTION void batch_store(const struct batch *batch, uint64_t index, struct result result) {
    batch->heads[index] = result.hash.pairs[0];
    if (index == 0) {
        *batch->first = result;
    }
}

/* kernels.cu: Ethash's launches. Every pointer in their arguments is to GPU memory. */

enum { BLOCK_THREADS = 128 };

/* Derives the items from `first` up to, but not including, `end`. */
GPU_FUNCTION void launch_make_dataset(const struct batch *batch, uint64_t first, uint64_t end);
/* It takes a batch. `full` needs a thread for each hash, and `light` PAGE_LINES. `partial` needs
 * only as many blocks as the GPU holds at once: each takes further hashes until none is left. */
GPU_FUNCTION const void *hash_kernel(enum variant_name variant);

/* host.c: Ethash on the CPU, as fast as we know how. It makes the cache for a GPU too. */

/* Each line is a hash of the one before, so this is one thread's work. */
void cpu_make_cache(struct table cache, union digest seed);

/* Each is a host_work over a struct batch: the first counts items, the second hashes. */
void cpu_make_dataset(void *batch, uint64_t first, uint64_t end);
void cpu_hash(void *batch, uint64_t first, uint64_t end);

/* check.c: whether a batch's output is right: by the specification, written out plainly, and by the
 * test vectors that others have published. */

enum { SAMPLED_HASHES = 8 };

/* One hash, from the batch's cache alone, which must be in host memory. */
struct result reference_hash(const struct batch *batch, uint64_t index);
/* Compares the first result whole, and the heads of a sample. expected[i] is the reference's hash
 * at sampled_thread(seed, i, batch->hashes), and so begins with the first. */
bool output_is_right(const struct batch *batch, const struct space *space, uint32_t seed,
                     const struct result expected[SAMPLED_HASHES]);

/* Whether the batch's first nonce is a published case, with another answer than `first`. This is
 * what vouches for the cache and for Keccak, which the reference shares with the timed code. */
bool contradicts_published(const struct batch *batch, uint32_t epoch, const struct result *first);
