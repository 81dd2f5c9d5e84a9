/* One thread's share of a masked scatter, and of the tally that verifies every word of it. */
#pragma once

#include "portable.h"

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

STEP_FUNCTION uint32_t pattern_word(struct pattern pattern, uint64_t index) {
    const uint32_t product = ((uint32_t)index + (uint32_t)(index >> 32)) * pattern.step;
    return pattern.base + (product ^ (product >> 15));
}

struct scatter {
    uint64_t words;
    uint32_t mask; /* bit n lets lane n store */
    struct pattern before, stored;
};

STEP_FUNCTION bool lane_is_on(uint32_t mask, uint32_t thread) {
    return (mask >> (thread % WARP_LANES)) & 1;
}

STEP_FUNCTION uint64_t first_word(uint32_t block, uint32_t thread) {
    return (uint64_t)block * TILE_WORDS + thread;
}

/* `keep` is all ones in a lane that is off. As bit operations, a blend gives the compiler no branch
 * to move the load into. */
STEP_FUNCTION uint32_t blended(uint32_t old, uint32_t value, uint32_t keep) {
    return (old & keep) | (value & ~keep);
}

/* A raw pointer: the thread works out once how many words it has, and checks no store. */
STEP_FUNCTION void scatter_by_pointer(uint32_t *buffer, struct scatter scatter, uint64_t first,
                                      bool on, bool blend) {
    if (first >= scatter.words) {
        return;
    }
    const uint32_t rows = (uint32_t)smaller(divide_up(scatter.words - first, ROW_WORDS), TILE_ROWS);
    uint32_t *word = buffer + first;
    for (uint32_t row = 0; row < rows; row++, word += ROW_WORDS) {
        const uint32_t value = pattern_word(scatter.stored, first + (uint64_t)row * ROW_WORDS);
        if (blend) {
            *word = blended(*word, value, (uint32_t)on - 1);
        } else if (on) {
            *word = value;
        }
    }
}

/* A base and an offset: every access is checked against the bound, which joins the mask. */
STEP_FUNCTION void scatter_by_offset(uint32_t *buffer, struct scatter scatter, uint64_t first,
                                     bool on, bool blend) {
    uint32_t old[TILE_ROWS];
    UNROLL
    for (uint64_t row = 0; row < TILE_ROWS; row++) {
        const uint64_t offset = first + row * ROW_WORDS;
        old[row] = blend && offset < scatter.words ? buffer[offset] : 0;
    }
    UNROLL
    for (uint64_t row = 0; row < TILE_ROWS; row++) {
        const uint64_t offset = first + row * ROW_WORDS;
        const uint32_t value = pattern_word(scatter.stored, offset);
        if ((on || blend) && offset < scatter.words) {
            buffer[offset] = blend ? blended(old[row], value, (uint32_t)on - 1) : value;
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
    tally->stored += index < scatter.words && word == pattern_word(scatter.stored, index);
    tally->kept += word == pattern_word(scatter.before, index);
}
