/* What a masked scatter must leave behind, worked out on the CPU from the mask alone. */
#pragma once

#include "step.h"

enum { EIGHT_LANES = 8 };

/* Eight lanes store 4 over words of -1, with lane 4 off. */
extern const struct scatter eight_lane_case;
/* `words` is the whole guarded buffer: 4 4 4 4 -1 4 4 4, and -1 from there on. */
bool eight_lanes_are_right(const uint32_t *words);

uint64_t stored_words(struct scatter scatter);
/* The first lane whose tally is not what the mask calls for, or WARP_LANES if all are right. */
uint32_t first_wrong_lane(struct scatter scatter, const struct lane_tally tallies[WARP_LANES]);
