/* The lines that are timed, and the chain of pointers inside each. */
#pragma once

#include "launch.h"
#include "random.h"

enum {
    LINE_BYTES = 128,
    LINE_LINKS = LINE_BYTES / sizeof(uint64_t),
    /* L2 deals out addresses in pieces of up to 4 KiB, so neighbouring lines would share a half.
     * This pitch moves to another piece, and to another line in it. */
    SLICE_PITCH_BYTES = 4096 + LINE_BYTES,
    /* All within one 2 MiB page, so that translation costs each the same. */
    MOST_SLICES = 256,
    /* One untimed lap brings the line into L2, and two are timed. */
    WARM_STEPS = LINE_LINKS,
    TIMED_STEPS = 2 * LINE_LINKS,
    SURVEY_SLICES = 16,
};

/* What one launch finds, from one SM, for SURVEY_SLICES lines in turn. */
struct survey {
    uint32_t claim; /* taken by the first block that finds itself on that SM */
    uint32_t sm;    /* where that block was when it finished */
    struct elapsed whole;
    uint32_t cycles[SURVEY_SLICES]; /* for TIMED_STEPS accesses */
    uint32_t traces[SURVEY_SLICES];
};

STEP_FUNCTION uint32_t link_offset(uint32_t slice, uint32_t link) {
    return slice * SLICE_PITCH_BYTES + link * (uint32_t)sizeof(uint64_t);
}

/* Modulo a power of two, 5x plus any odd number visits every value before it repeats. */
STEP_FUNCTION uint32_t next_link(uint32_t seed, uint32_t slice, uint32_t link) {
    return (5 * link + (random_word32(seed, slice) | 1)) % LINE_LINKS;
}

/* A trace depends on every pointer that came back, and on their order. */
STEP_FUNCTION uint32_t trace_add(uint32_t trace, uint32_t offset) { return trace * 69069 + offset; }

/* kernels.cu */

enum request { LOAD, ATOMIC };

struct order {
    enum request request;
    uint32_t sm;
    uint32_t first_slice;
    uint32_t unclaimed; /* what the survey's `claim` holds at the launch */
};

GPU_FUNCTION void l2_map_launch(struct order order, void *d_lines, struct survey *d_survey);

/* check.c: the lines as the CPU lays them out, and whether a survey really walked them. */

enum { LINES_BYTES = MOST_SLICES * SLICE_PITCH_BYTES };

/* Fills `image`, of LINES_BYTES, with pointers that hold once it is copied to `address`. */
void lay_out_lines(uint64_t *image, uint64_t address, uint32_t seed);

/* Whether the survey that covers `slice` was made from `sm`, and timed every step in that line. */
bool survey_is_right(const struct survey *survey, uint32_t seed, uint32_t sm, uint32_t slice);
