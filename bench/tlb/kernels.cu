#include "step.h"

#include "chase.cuh"

const void *span_kernel(void) { return (const void *)chase_l2; }
