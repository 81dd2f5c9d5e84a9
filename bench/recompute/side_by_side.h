/* A CPU thread's fast way to derive items: several at once, in vector registers. */
#pragma once

#include "step.h"

/* Turns each first state into its item. `count` is at most HOST_CHAINS_PER_THREAD. */
void derive_side_by_side(const struct recipe *recipe, struct item *states, uint64_t count);
