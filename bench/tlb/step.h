/* The kernel of tlb. */
#pragma once

#include "chase.h"

GPU_FUNCTION const void *span_kernel(void);
