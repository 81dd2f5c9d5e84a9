/* The sums that the stride benchmark's threads must arrive at, over a buffer filled from `seed`. */
#pragma once

#include "step.h"

uint32_t lanes_sum(struct lanes lanes, uint64_t width, uint64_t seed, uint64_t thread);
uint32_t walk_sum(struct walk walk, uint64_t width, uint64_t seed);
