/* Whether a batch's output is right: by the specification, written out plainly, and by the test
 * vectors that others have published. */
#pragma once

#include "step.h"

enum { SAMPLED_HASHES = 8 };

/* What is compared of a batch: its first result, and the heads of a sample of its hashes. */
struct outcome {
    struct result first;
    uint64_t heads[SAMPLED_HASHES];
};

/* One hash, from the batch's cache alone, which must be in host memory. */
struct result reference_hash(const struct batch *batch, uint64_t index);
/* Sample i is the hash at sampled_thread(seed, i, batch->hashes). */
struct outcome reference_outcome(const struct batch *batch, uint32_t seed);
bool outcome_is_right(const struct outcome *found, const struct outcome *expected);

/* Whether the batch's first nonce is a published case, with another answer than `first`. This is
 * what vouches for the cache and for Keccak, which the reference shares with the timed code. */
bool contradicts_published(const struct batch *batch, uint32_t epoch, const struct result *first);
