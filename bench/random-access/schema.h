#pragma once

#include "descriptor.h"
#include "energy.h"
#include "step.h"

enum { BYTES, ITEM, IN_FLIGHT, OPERATIONS, WRITTEN_PCT };
enum { LOAD_PCT, ENERGY_NJ };
enum { TABLE_UNIT_BYTES = 128 }; /* a cache line */

static const struct variant variants[] = {
    [READ] = {"read", "each address depends on the item just read", .on_host = true},
    [WRITE] = {"write", "stores, which wait for nothing", .on_host = true},
    [ATOMIC] = {"atomic", "atomic xors of 4 or 8 bytes, whose result is unused", .on_host = true},
    [UPDATE] = {"update", "a read that writes some items back, changed", .on_host = true},
    [SLICED] = {"sliced", "a read in which each block keeps to its own slice of the table"},
    {0},
};

static inline uint64_t most_chains(const struct point *point) {
    return walk_most_chains(point->device, lanes_per_item(value_of(point, ITEM)));
}

static const struct parameter parameters[] = {
    [BYTES] = {"bytes", PARAMETER_SIZE, "1G", "size of the table", .least = TABLE_UNIT_BYTES},
    [ITEM] = {"item", PARAMETER_SIZE, "8", "bytes of one access", .least = sizeof(uint32_t),
              .most = LARGEST_ITEM_BYTES, .power_of_two = true},
    [IN_FLIGHT] = {"in_flight", PARAMETER_COUNT, "max", "independent chains", .least = 1,
                   .most = 1 << 24, .largest = most_chains},
    [OPERATIONS] = {"operations", PARAMETER_COUNT, "0",
                    "integer operations between a read and the next address, over all its lanes",
                    .most = 1 << 16, .if_absent = "0"},
    [WRITTEN_PCT] = {"written_pct", PARAMETER_COUNT, "100",
                     "share of the items that update writes back", .most = 100},
    {0},
};

static const struct column columns[] = {
    [LOAD_PCT] = {"load_pct", "in_flight, as a share of full occupancy"},
    [ENERGY_NJ] = ENERGY_COLUMN,
    {0},
};

static const struct schema schema = {"random-access", variants, parameters, columns};
