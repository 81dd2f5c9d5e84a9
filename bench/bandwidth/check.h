/* Whether a launch did its job, by the CPU's reckoning. */
#pragma once

#include "step.h"

/* `found` is a copy of the output's vectors from `first` on. */
bool vectors_are_right(struct job job, uint64_t first, const struct vector *found, uint32_t count);

/* A read adds to SUM_SLOTS sums that all began at `start`. Together they must have gained the
 * array's sum once for each time it was read, and a sample of them is replayed load by load. */
bool sums_are_right(struct job job, const uint32_t *sums, uint32_t start, uint32_t array_sum);
uint32_t sums_gain(const uint32_t *sums, uint32_t start);
