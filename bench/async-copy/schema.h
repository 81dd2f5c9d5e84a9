#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [LOAD] = {"load", "stream with plain 16-byte loads"},
    [CP_ASYNC] = {"cp-async", "stream into shared memory with 16-byte cp.async"},
    [BULK] = {"bulk", "stream into shared memory with bulk copies of a tile"},
    [TENSOR] = {"tensor", "the same with tensor copies (TMA), through a tensor map"},
    [LOAD_LATENCY] = {"load-latency", "one load at a time, each at the address that the last gave"},
    [BULK_LATENCY] = {"bulk-latency", "one bulk copy at a time, in the same way"},
    {0},
};

enum { BYTES, TILE, IN_FLIGHT_BYTES };

static inline uint32_t tile_bytes_of(const struct point *point) {
    return (uint32_t)clamped(value_of(point, TILE), ROW_BYTES, MOST_TILE_BYTES);
}

static inline struct shape shape_at(const struct point *point) {
    return shape_of(point->variant, value_of(point, IN_FLIGHT_BYTES), tile_bytes_of(point));
}

static inline uint64_t block_holds_bytes(const struct point *point) {
    const uint64_t by_threads = (uint64_t)MOST_THREADS * MOST_THREAD_STAGES * VECTOR_BYTES;
    const uint64_t room = point->device->shared_bytes_per_block - MOST_TILES * sizeof(uint64_t);
    if (moves_tiles(point->variant)) {
        return smaller(room / 2, (uint64_t)MOST_TILES * tile_bytes_of(point));
    }
    if (point->variant == CP_ASYNC) {
        return smaller(room / (MOST_THREAD_STAGES + 1) * MOST_THREAD_STAGES, by_threads);
    }
    return by_threads;
}

static inline uint64_t buffer_bytes_of(const struct point *point) {
    return larger(round_down(value_of(point, BYTES), MOST_TILE_BYTES), MOST_TILE_BYTES);
}

static inline uint64_t most_in_flight_bytes(const struct point *point) {
    return smaller(block_holds_bytes(point), buffer_bytes_of(point) / point->device->processors);
}

/* Far beyond any L2; more shows nothing new. */
static inline uint64_t bytes_for_dram(const struct point *point) {
    return smaller(point->device->usable_bytes / 2, 4 * GIB);
}

static const struct parameter parameters[] = {
    /* The place of a vector must fit in 31 bits. */
    [BYTES] = {"bytes", PARAMETER_SIZE, "max", "size of the buffer; max is 4 GiB, if that fits",
               .most = 32 * GIB, .largest = bytes_for_dram},
    [TILE] = {"tile", PARAMETER_SIZE, "4K",
              "size of one bulk or tensor copy; 512 or more to stream", .least = VECTOR_BYTES,
              .most = MOST_TILE_BYTES, .power_of_two = true},
    [IN_FLIGHT_BYTES] = {"in_flight_bytes", PARAMETER_SIZE, "4K..max",
                         "bytes that each SM has asked for and not yet received", .most = MIB,
                         .largest = most_in_flight_bytes},
    {0},
};

static inline const char *level_of(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES), l2_bytes = point->device->l2_bytes;
    /* An L2 of two halves may hold each line twice. */
    return bytes <= l2_bytes / 2 ? "L2" : bytes <= 2 * l2_bytes ? "mixed" : "DRAM";
}

static inline double threads_of(const struct point *point, struct reading reading UNUSED) {
    return is_latency(point->variant) ? (double)NAN : shape_at(point).threads;
}

static inline double stages_of(const struct point *point, struct reading reading UNUSED) {
    return is_latency(point->variant) ? (double)NAN : shape_at(point).stages;
}

static const struct column columns[] = {
    {"level", "what serves a buffer of this size: L2, mixed or DRAM", .text = level_of},
    {"threads", "threads on each SM", threads_of},
    {"stages", "loads in flight for each thread, or tiles in flight on each SM", stages_of},
    {0},
};

static const struct schema schema = {"async-copy", variants, parameters, columns};
