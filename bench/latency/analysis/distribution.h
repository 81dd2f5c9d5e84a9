/* What the loads that were timed one by one say about the levels. */
#pragma once

#include "report/section.h"

/* Draws the distribution against size, and says what a far L2 is made of. */
void describe_distribution(struct section *section, const struct levels *levels);
