/* The kernels of local-array: one for each workload, variant and length of the array. */
#pragma once

#include "step.h"

enum workload { SUM, WINDOW };
enum placement { REGISTERS, SELECT, LOCAL, SHARED, SHARED_CONFLICT };

/* NULL for a combination that does not exist. */
GPU_FUNCTION const void *array_kernel(enum workload workload, enum placement placement,
                                      uint32_t elements);
/* Writes one trail for each thread. */
GPU_FUNCTION void launch_array_kernel(const void *kernel, uint32_t threads,
                                      const struct input *d_input, uint32_t *d_trails);
