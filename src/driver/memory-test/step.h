/* What each word of the memory test holds, and its two kernels. */
#pragma once

#include "random.h"

struct pattern {
    uint64_t seed;
    uint64_t first_word; /* of this piece, among all: so two pieces that share memory show */
    uint64_t flipped;    /* 0, then all ones: each bit must hold both values */
};

STEP_FUNCTION uint64_t pattern_word(struct pattern pattern, uint64_t index) {
    return random_word(pattern.seed, pattern.first_word + index) ^ pattern.flipped;
}

GPU_FUNCTION void launch_write_pattern(struct pattern pattern, uint64_t *d_words, uint64_t count);
/* It adds the right words and not the wrong ones, so that a check which did not run cannot pass. */
GPU_FUNCTION void launch_count_right(struct pattern pattern, const uint64_t *d_words,
                                     uint64_t count, uint64_t *d_right);
