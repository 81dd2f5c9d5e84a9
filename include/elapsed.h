/* A stretch of time as a kernel measured it, in the form that it hands to the host. */
#pragma once

#include "portable.h"

struct elapsed {
    uint64_t cycles;
    uint64_t nanoseconds;
};

static inline double elapsed_clock_mhz(struct elapsed time) {
    return 1e3 * (double)time.cycles / (double)time.nanoseconds;
}
