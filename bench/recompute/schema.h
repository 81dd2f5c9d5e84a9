#pragma once

#include "descriptor.h"
#include "energy.h"
#include "step.h"

enum { DATASET, CACHE, DEPTH, ROUNDS, IN_FLIGHT, STORED_PCT };
enum { LOAD_PCT, ENERGY_NJ };

static const struct variant variants[] = {
    [STORED] = {"stored", "read each word from the dataset", .on_host = true},
    [RECOMPUTE] = {"recompute", "derive its item from the source table, as fast as we can",
                   .on_host = true, .sized_by = "cache"},
    [NAIVE] = {"naive", "derive it with the obvious code", .on_host = true, .sized_by = "cache"},
    [COMPUTE_ONLY] = {"compute-only", "recompute, from a table that fits in L1", .on_host = true,
                      .level = "L1"},
    [PARTIAL] = {"partial", "read the items that are stored, and derive the others",
                 .on_host = true},
    {0},
};

/* The same for every variant, so that all walk the same chains and give the same checksum. */
static inline uint64_t most_chains(const struct point *point) {
    return walk_most_chains(point->device, PLACES_PER_CHAIN);
}

static const struct parameter parameters[] = {
    [DATASET] = {"dataset", PARAMETER_SIZE, "1G", "size of the dataset", .least = ITEM_BYTES,
                 .is_buffer = true},
    [CACHE] = {"cache", PARAMETER_SIZE, "256M", "size of the source table that it is derived from",
               .least = ITEM_BYTES, .most = 255 * GIB, .is_buffer = true},
    [DEPTH] = {"depth", PARAMETER_COUNT, "8", "dependent reads of that table for one item",
               .least = 1, .most = 1024},
    [ROUNDS] = {"rounds", PARAMETER_COUNT, "1", "rounds of arithmetic in one mix", .least = 1,
                .most = 64},
    [IN_FLIGHT] = {"in_flight", PARAMETER_COUNT, "max", "independent chains", .least = 1,
                   .most = 1 << 24, .largest = most_chains},
    [STORED_PCT] = {"stored_pct", PARAMETER_DECIMAL, "50",
                    "share of the dataset that partial stores", .most = 100},
    {0},
};

static const struct column columns[] = {
    [LOAD_PCT] = {"load_pct", "in_flight, as a share of full occupancy"},
    [ENERGY_NJ] = ENERGY_COLUMN,
    {0},
};

static const struct schema schema = {"recompute", variants, parameters, columns};
