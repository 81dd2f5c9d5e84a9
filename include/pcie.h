/* What a PCIe link can carry. */
#pragma once

#include "portable.h"

/* In one direction, after line coding and before packet headers; NAN for a link that is unknown. */
double link_gb_per_s(int32_t generation, int32_t lanes);
