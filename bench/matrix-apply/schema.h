#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [NONE] = {"none", "no function: only the multiplies"},
    [REGISTERS] = {"registers", "on the fragment, with indices that the compiler knows"},
    [INDEXED] = {"indexed", "on the fragment, with a run-time index"},
    [SHARED] = {"shared", "stored to shared memory, changed there and loaded back"},
    [GLOBAL] = {"global", "the same round trip through global memory"},
    {0},
};

enum { TYPE };

static const char *const types[] = {
    [F16] = "f16", [BF16] = "bf16", [S8] = "s8", [U8] = "u8", [F64] = "f64", NULL};

static const struct parameter parameters[] = {
    [TYPE] = {"type", PARAMETER_CHOICE, "f16,bf16,s8,u8,f64", "the type of A and B",
              .choices = types},
    {0},
};

static inline double tera_ops(const struct point *point, struct reading reading) {
    const uint64_t type = value_of(point, TYPE);
    return reading.gops_per_s * 2 * TILE_SIDE(type) * TILE_SIDE(type) * TILE_DEPTH(type) / 1e3;
}

enum { TERA_OPS, LOCAL_BYTES };

static const struct column columns[] = {
    [TERA_OPS] = {"tera_ops_per_s", "10^12 arithmetic operations, at 2 x M x N x K a multiply",
                  .number = tera_ops, .restates_rate = true},
    [LOCAL_BYTES] = {"local_bytes", "local memory that the compiler gave each thread"},
    {0},
};

static const struct schema schema = {"matrix-apply", variants, parameters, columns};
