/* The launchers of masked-store. A buffer holds guarded_words(scatter.words) words. */
#pragma once

#include "step.h"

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
