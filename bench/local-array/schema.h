#pragma once

#include "descriptor.h"
#include "step.h"

enum { WORKLOAD, ELEMENTS, DISTINCT };
enum { LOCAL_BYTES, REGISTER_COUNT };

static const struct variant variants[] = {
    [REGISTERS] = {"registers", "indices known at compile time: the fastest case"},
    [SELECT] = {"select", "in registers, selected by comparing the index with every position"},
    [LOCAL] = {"local", "a plain array with a run-time index, which goes to local memory"},
    [SHARED] = {"shared", "in shared memory, each thread in a bank of its own"},
    [SHARED_CONFLICT] = {"shared-conflict",
                         "in shared memory, a power-of-two row a thread: bank conflicts"},
    {0},
};

static const char *const workloads[] = {[SUM] = "sum", [WINDOW] = "window", NULL};
/* A choice, because each length is a kernel of its own. The first two are those of `sum`. */
static const char *const lengths[] = {"5", "6", "7", "11", "19", "35", "67", NULL};

static inline uint32_t elements_of(const struct point *point) {
    return (uint32_t)strtoul(lengths[value_of(point, ELEMENTS)], NULL, 10);
}

static inline uint64_t most_distinct(const struct point *point) {
    if (value_of(point, WORKLOAD) == SUM || point->variant == REGISTERS) {
        return 1;
    }
    return smaller(window_places(elements_of(point)), WARP_LANES);
}

static const struct parameter parameters[] = {
    [WORKLOAD] = {"workload", PARAMETER_CHOICE, "window",
                  "add five neighbours, or slide a window of four and write back",
                  .choices = workloads},
    [ELEMENTS] = {"elements", PARAMETER_CHOICE, "35",
                  "floats in each thread's array; sum always has 5 in registers and 6 in local",
                  .choices = lengths},
    [DISTINCT] = {"distinct", PARAMETER_COUNT, "1..max", "different indices in a warp", .least = 1,
                  .most = WARP_LANES, .largest = most_distinct},
    {0},
};

static const struct column columns[] = {
    [LOCAL_BYTES] = {"local_bytes", "local memory that the compiler gave each thread"},
    [REGISTER_COUNT] = {"registers", "registers that it gave each thread"},
    {0},
};

static const struct schema schema = {"local-array", variants, parameters, columns};
