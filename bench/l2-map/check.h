/* The lines as the CPU lays them out, and whether a survey really walked them. */
#pragma once

#include "step.h"

enum { LINES_BYTES = MOST_SLICES * SLICE_PITCH_BYTES };

/* Fills `image`, of LINES_BYTES, with pointers that hold once it is copied to `address`. */
void lay_out_lines(uint64_t *image, uint64_t address, uint32_t seed);

/* Whether the survey that covers `slice` was made from `sm`, and timed every step in that line. */
bool survey_is_right(const struct survey *survey, uint32_t seed, uint32_t sm, uint32_t slice);
