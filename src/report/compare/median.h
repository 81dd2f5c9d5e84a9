/* The baseline of a fleet: a made-up member that holds, point by point, the median of the runs. */
#pragma once

#include "comparison.h"

/* Sets one for each member that has a result; all start as NULL. */
void choose_medians(const struct comparison *comparison, const struct member **baselines);
