/* The checks that are no timing: what NVML reports, whether results were right, and whether the run
 * can be believed. */
#pragma once

#include "check.h"

void check_states(const struct patient *patient, struct checks *checks);
/* Those whose limit a site may set. */
bool is_state_check(const char *name);
