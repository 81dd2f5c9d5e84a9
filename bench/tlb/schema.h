#pragma once

#include "descriptor.h"
#include "step.h"

enum { SPAN, LINES };

static const struct variant variants[] = {
    {"global", "loads that bypass L1 and hit L2", .level = "L2"},
    {0},
};

static inline uint64_t lines_in_span(const struct point *point) {
    return value_of(point, SPAN) / LINE_BYTES;
}

static const struct parameter parameters[] = {
    [SPAN] = {"span", PARAMETER_SIZE, "1M..max/2", "range of addresses that the lines lie in",
              .is_buffer = true},
    [LINES] = {"lines", PARAMETER_COUNT, "8192", "lines of 128 bytes in the chain", .least = 2,
               .most = 1 << 20, .largest = lines_in_span},
    {0},
};

static const struct schema schema = {"tlb", variants, parameters};
