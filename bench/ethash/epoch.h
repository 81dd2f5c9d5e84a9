/* What an epoch fixes: the sizes of the cache and the dataset, and the cache's seed. */
#pragma once

#include "step.h"

/* After this epoch an item's number no longer fits the 32 bits that the algorithm gives it. */
enum { LAST_EPOCH = 32640 };
#define LARGEST_TABLE_BYTES (256 * GIB - PAGE_BYTES)

#define FIRST_CACHE_BYTES (16 * MIB)
#define CACHE_GROWTH_BYTES (128 * KIB)
#define FIRST_DATASET_BYTES GIB
#define DATASET_GROWTH_BYTES (8 * MIB)

/* A number of rows has 32 bits, and dividing those is the quicker. */
static inline bool has_odd_factor(uint32_t number) {
    for (uint32_t factor = 3; (uint64_t)factor * factor <= number; factor += 2) {
        if (number % factor == 0) {
            return true;
        }
    }
    return false;
}

/* A table has a prime number of rows, so that no walk falls into step with it. */
static inline uint64_t prime_rows_bytes(uint64_t bytes, uint64_t row_bytes) {
    uint32_t rows = (uint32_t)(bytes / row_bytes - 1);
    while (has_odd_factor(rows)) {
        rows -= 2;
    }
    return rows * row_bytes;
}

static inline uint64_t epoch_cache_bytes(uint32_t epoch) {
    return prime_rows_bytes(FIRST_CACHE_BYTES + epoch * CACHE_GROWTH_BYTES, LINE_BYTES);
}

static inline uint64_t epoch_dataset_bytes(uint32_t epoch) {
    return prime_rows_bytes(FIRST_DATASET_BYTES + epoch * DATASET_GROWTH_BYTES, PAGE_BYTES);
}

static inline union digest epoch_seed(uint32_t epoch) {
    union digest seed = {0};
    for (uint32_t past = 0; past < epoch; past++) {
        keccak(seed.pairs, KECCAK_256_WORDS, seed.pairs, KECCAK_256_WORDS);
    }
    return seed;
}

/* The last epoch whose cache, and dataset if that is stored, fit in `bytes`; 0 if none does. */
static inline uint32_t epoch_that_fits(uint64_t bytes, bool with_dataset) {
    const uint64_t first = FIRST_CACHE_BYTES + (with_dataset ? FIRST_DATASET_BYTES : 0);
    const uint64_t growth = CACHE_GROWTH_BYTES + (with_dataset ? DATASET_GROWTH_BYTES : 0);
    return (uint32_t)smaller((larger(bytes, first) - first) / growth, LAST_EPOCH);
}
