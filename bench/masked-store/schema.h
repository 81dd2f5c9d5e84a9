#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [CONSTANT] = {"constant", "the mask is known to the compiler"},
    [VARIABLE] = {"variable", "the mask is a kernel argument"},
    [BLEND] = {"blend", "every lane loads its word, selects, and stores"},
    {0},
};

enum { MASK, ADDRESSING, BYTES };

static const char *const addressings[] = {[BY_POINTER] = "pointer", [BY_OFFSET] = "offset", NULL};

/* The guard and the tallies need room too. */
static inline uint64_t largest_buffer(const struct point *point) {
    return point->device->usable_bytes - smaller(point->device->usable_bytes / 2, 8 * MIB);
}

static const struct parameter parameters[] = {
    [MASK] = {"mask", PARAMETER_HEX32, "ffffffff,efefefef", "bit n lets lane n of each warp store"},
    [ADDRESSING] = {"addressing", PARAMETER_CHOICE, "pointer,offset",
                    "a raw pointer, or a base and an offset that is checked against the bound",
                    .choices = addressings},
    [BYTES] = {"bytes", PARAMETER_SIZE, "2G", "size of the buffer", .least = sizeof(uint32_t),
               .largest = largest_buffer},
    {0},
};

static inline double pass_ms(const struct point *point, struct reading reading) {
    const uint64_t words = value_of(point, BYTES) / sizeof(uint32_t);
    return (double)words / reading.gops_per_s / 1e6;
}

static const struct column columns[] = {
    {"pass_ms", "time of one pass over the buffer", .number = pass_ms, .restates_rate = true},
    {0},
};

static const struct schema schema = {"masked-store", variants, parameters, columns};
