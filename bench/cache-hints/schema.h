#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [PLAIN] = {"plain", "a stream and random reads of a table, with no hint"},
    [EVICT_FIRST] = {"evict-first", "the stream's loads are marked evict-first"},
    [EVICT_LAST] = {"evict-last", "and the table's loads are marked evict-last"},
    [PERSIST] = {"persist", "L2 is set aside, and the table has an access policy window"},
    [FETCH] = {"fetch", "the table alone, at an L2 fetch granularity"},
    {0},
};

/* Beyond twice L2 there is little left for a hint to keep. */
static inline uint64_t largest_table(const struct point *point) {
    const uint64_t room = point->device->usable_bytes / 2;
    return point->variant == FETCH ? room : smaller(2 * point->device->l2_bytes, room);
}

enum { BYTES, STREAM, FETCH_BYTES };
static const struct parameter parameters[] = {
    [BYTES] = {"bytes", PARAMETER_SIZE, NULL,
               "size of the table [up to a third of L2; in fetch, up to 1G]",
               .least = sizeof(uint64_t), .largest = largest_table},
    [STREAM] = {"stream", PARAMETER_SIZE, "64", "bytes streamed for each read of the table",
                .least = sizeof(uint32_t), .most = TILE_BYTES, .power_of_two = true},
    [FETCH_BYTES] = {"fetch", PARAMETER_SIZE, "32..128", "in fetch, the L2 fetch granularity",
                     .least = 32, .most = 128, .power_of_two = true},
    {0},
};

enum { STREAMED_BYTES, SET_ASIDE_BYTES, DEFAULT_FETCH };
static const struct column columns[] = {
    [STREAMED_BYTES] = {"streamed_bytes", "the length of the stream"},
    [SET_ASIDE_BYTES] = {"set_aside_bytes", "in persist, the part of L2 that was set aside"},
    [DEFAULT_FETCH] = {"default_fetch", "in fetch, the granularity that a program starts with"},
    {0},
};

static const struct schema schema = {"cache-hints", variants, parameters, columns};
