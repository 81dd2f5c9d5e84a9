/* The memory's side of the model: how long a random read takes, for any size and any load. */
#pragma once

#include "../levels.h"
#include "../rows.h"
#include "station.h"

/* The size of compute-only's cache, which any L1 holds. */
#define IN_L1_BYTES 16384.0

struct sized {
    double bytes, value;
};

/* Something measured at several sizes, which rise. */
struct by_size {
    struct sized *at;
    size_t count;
};

struct reads {
    double full_chains, light_chains; /* light_chains is 0 if only the full device was measured */
    struct by_size full_ns;           /* the device's time for one read: 1 / its rate */
    struct by_size light_ns;          /* a chain's time for one read, at light_chains */
    struct by_size sharpness;
    struct by_size latency_ns; /* of a lone load, from the latency benchmark */
};

/* Among rows with `in_flight` and a rate, those with the device full, and those at the light load
 * that has most rows. */
struct rows rows_at_full_load(struct rows rows);
struct rows rows_at_light_load(struct rows rows);
struct load load_of(struct rows rows, size_t at);

/* From the `read` rows for one item size. full_ns is empty if there are none at full load. */
struct reads reads_of(const struct run *run, double item_bytes);

double reads_full_gops_per_s(const struct reads *reads, double bytes);
/* One read with nothing to queue behind: in a whole warp, and as the only chain. */
double reads_light_ns(const struct reads *reads, double bytes);
double reads_lone_ns(const struct reads *reads, double bytes);
struct station reads_station(const struct reads *reads, double bytes, struct load light);
bool reads_cover(const struct reads *reads, double bytes);
