/* One thread's share of a masked scatter, and of the tally that verifies every word of it. */
#pragma once

#include "launch.h"

enum variant_index { CONSTANT, VARIABLE, BLEND };
enum addressing { BY_POINTER, BY_OFFSET };

/* A block covers a tile, one row at a time, so word i always falls to lane i % 32. With one word a
 * thread, the GPU could not start blocks as fast as DRAM takes their stores. */
enum { ROW_WORDS = 512, TILE_ROWS = 8, TILE_WORDS = ROW_WORDS * TILE_ROWS };

/* A buffer's contents, as a function cheap enough to keep up with DRAM. Two patterns with one step
 * and different bases differ in every word. A step of 0 makes every word `base`. */
struct pattern {
    uint32_t base, step;
};

/* The tiles' pitch is odd, so that the pattern does not repeat where a 32-bit index would wrap. */
STEP_FUNCTION uint32_t pattern_word(struct pattern pattern, uint32_t tile, uint32_t offset) {
    return pattern.base + (tile * (TILE_WORDS + 1) + offset) * pattern.step;
}

STEP_FUNCTION uint32_t pattern_at(struct pattern pattern, uint64_t index) {
    return pattern_word(pattern, (uint32_t)(index / TILE_WORDS), (uint32_t)(index % TILE_WORDS));
}

struct scatter {
    uint64_t words;
    uint32_t mask; /* bit n lets lane n store */
    struct pattern before, stored;
};

STEP_FUNCTION uint64_t tile_start(uint32_t tile) { return (uint64_t)tile * TILE_WORDS; }

/* Only the last tile can be short. */
STEP_FUNCTION uint32_t words_in_tile(uint64_t words, uint32_t tile) {
    return (uint32_t)smaller(words - tile_start(tile), TILE_WORDS);
}

STEP_FUNCTION bool lane_is_on(uint32_t mask, uint32_t thread) {
    return (mask >> (thread % WARP_LANES)) & 1;
}

/* All ones in a lane that is on, zero in one that is off. */
STEP_FUNCTION uint32_t lane_bits(uint32_t mask, uint32_t thread) {
    uint32_t bits = lane_is_on(mask, thread) ? UINT32_MAX : 0;
#if defined(__CUDA_ARCH__)
    /* If the compiler sees that a blend is a choice, it loads only in the lanes that are off. */
    asm("" : "+r"(bits));
#endif
    return bits;
}

STEP_FUNCTION uint32_t blended(uint32_t old, uint32_t value, uint32_t on_bits) {
    return (old & ~on_bits) | (value & on_bits);
}

/* A raw pointer: the thread works out once how many words it has, and checks no access. */
STEP_FUNCTION void scatter_by_pointer(uint32_t *buffer, struct scatter scatter, uint32_t tile,
                                      uint32_t thread, bool blend) {
    const uint32_t rows = (words_in_tile(scatter.words, tile) + ROW_WORDS - 1 - thread) / ROW_WORDS;
    const uint32_t on_bits = lane_bits(scatter.mask, thread);
    uint32_t *word = buffer + tile_start(tile) + thread;
    for (uint32_t row = 0; row < rows; row++, word += ROW_WORDS) {
        const uint32_t value = pattern_word(scatter.stored, tile, row * ROW_WORDS + thread);
        if (blend) {
            *word = blended(*word, value, on_bits);
        } else if (lane_is_on(scatter.mask, thread)) {
            *word = value;
        }
    }
}

/* A base and an offset: every access is checked against the bound, which joins the mask. */
STEP_FUNCTION void scatter_by_offset(uint32_t *buffer, struct scatter scatter, uint32_t tile,
                                     uint32_t thread, bool blend) {
    uint32_t *const base = buffer + tile_start(tile);
    const uint32_t bound = words_in_tile(scatter.words, tile);
    const uint32_t on_bits = lane_bits(scatter.mask, thread);
    uint32_t old[TILE_ROWS];
    UNROLL
    for (uint32_t row = 0; row < TILE_ROWS; row++) {
        const uint32_t offset = row * ROW_WORDS + thread;
        old[row] = blend && offset < bound ? base[offset] : 0;
    }
    UNROLL
    for (uint32_t row = 0; row < TILE_ROWS; row++) {
        const uint32_t offset = row * ROW_WORDS + thread;
        const uint32_t value = pattern_word(scatter.stored, tile, offset);
        if ((blend || lane_is_on(scatter.mask, thread)) && offset < bound) {
            base[offset] = blend ? blended(old[row], value, on_bits) : value;
        }
    }
}

/* Words after the last that a scatter may touch: as far as a thread with no bound could reach. */
STEP_FUNCTION uint64_t guarded_words(uint64_t words) { return words + TILE_WORDS; }

/* How many of a lane's words hold the stored value, and how many their old one. The tally never
 * looks at the mask, so it cannot share a mistake with the scatter. */
struct lane_tally {
    uint64_t stored, kept;
};

STEP_FUNCTION void tally_word(struct lane_tally *tally, struct scatter scatter, uint64_t index,
                              uint32_t word) {
    tally->stored += index < scatter.words && word == pattern_at(scatter.stored, index);
    tally->kept += word == pattern_at(scatter.before, index);
}

/* kernels.cu: the launchers of masked-store. A buffer holds guarded_words(scatter.words) words. */

enum { MOST_PASSES = 65535 }; /* a grid's height */

/* NULL if the variant is `constant` and was not compiled for this mask. */
GPU_FUNCTION const void *scatter_kernel(enum variant_index variant, enum addressing addressing,
                                        uint32_t mask);
/* Every pass stores the same values. */
GPU_FUNCTION void launch_scatter(const void *kernel, uint32_t *d_buffer, struct scatter scatter,
                                 uint32_t passes);

/* Writes the pattern `before`. */
GPU_FUNCTION void launch_fill(uint32_t *d_buffer, struct scatter scatter);
/* Adds to one tally for each lane. */
GPU_FUNCTION void launch_tally(const uint32_t *d_buffer, struct scatter scatter,
                               struct lane_tally *d_tallies);

/* check.c: what a masked scatter must leave behind, worked out on the CPU from the mask alone. */

struct lane_tally expected_tally(struct scatter scatter, uint32_t lane);
uint64_t stored_words(struct scatter scatter);
