/* What the machine, and the control groups that this process is in, allow it. */
#pragma once

#include "portable.h"

/* The memory that can be had without swapping, and without being killed. */
uint64_t allowed_memory_bytes(void);
/* How many CPUs' worth of time a quota allows; INFINITY if there is no quota. */
double allowed_cpus(void);
