#pragma once

#include "descriptor.h"
#include "step.h"

enum { ELEMENTS, IN_FLIGHT };
enum { LOCAL_BYTES, FOOTPRINT_BYTES, OUT };

static const struct variant variants[] = {
    [VALUES] = {"values", "two arrays of integers: 8 bytes an element",
                .sized_by = "footprint_bytes"},
    [POINTERS] = {"pointers", "and two of pointers into them: 24 bytes",
                  .sized_by = "footprint_bytes"},
    [DOUBLE_POINTERS] = {"double-pointers", "and one of pointers to those pointers: 32 bytes",
                         .sized_by = "footprint_bytes"},
    {0},
};

static inline uint64_t resident_threads(const struct point *point) {
    return device_resident_threads(point->device);
}

static const struct parameter parameters[] = {
    [ELEMENTS] = {"elements", PARAMETER_COUNT, "800", "length of each of a thread's arrays",
                  .least = 2, .most = MOST_ELEMENTS},
    [IN_FLIGHT] = {"in_flight", PARAMETER_COUNT, "32768", "threads; max is full occupancy",
                   .least = 1, .most = 1 << 20, .largest = resident_threads},
    {0},
};

static inline uint64_t array_bytes_of(const struct point *point) {
    return value_of(point, ELEMENTS) * bytes_per_element((enum stage)point->variant);
}

/* Unless the compiler or the occupancy makes it less, which the program then sets itself. */
static inline double footprint_of(const struct point *point, struct reading reading UNUSED) {
    return (double)(array_bytes_of(point) *
                    smaller(value_of(point, IN_FLIGHT), resident_threads(point)));
}

static const struct column columns[] = {
    [LOCAL_BYTES] = {"local_bytes", "the stack frame that each thread really got"},
    [FOOTPRINT_BYTES] = {"footprint_bytes", "what all the threads together touch of their frames",
                         .number = footprint_of},
    [OUT] = {"out", "the eight words that the GPU computed, as signed numbers"},
    {0},
};

static const struct schema schema = {"private-memory", variants, parameters, columns};
