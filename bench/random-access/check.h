/* Whether a repeat did what its job says. None of it uses the code that was timed. */
#pragma once

#include "space.h"
#include "step.h"

bool sums_are_right(const struct access_job *job, const uint32_t *sums);
/* Reads back a sample of the items that the chains wrote. */
bool writes_arrived(const struct access_job *job, const struct space *space);
/* `change` is the xor of the table's 64-bit words before the repeat and after it. */
bool atomics_arrived(const struct access_job *job, uint64_t change);
