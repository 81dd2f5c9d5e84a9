/* The checks of rates and latencies, one for each level of memory. */
#pragma once

#include "check.h"

void check_speeds(const struct patient *patient, struct checks *checks);
/* NULL if there is no such check. */
const char *unit_of_speed_check(const char *name);
