/* A stretch of time as a kernel measured it, in the form that it hands to the host. */
#pragma once

#include "portable.h"

struct elapsed {
    uint64_t cycles;
    uint64_t nanoseconds;
};
