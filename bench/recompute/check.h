#pragma once

#include "step.h"

/* Replays a sample of the chains from the seed alone: it reads neither cache nor dataset. */
bool sums_are_right(const struct recompute_job *job, const uint32_t *sums);
