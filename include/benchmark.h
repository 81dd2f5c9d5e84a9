/* How a benchmark describes itself to the harness, which does the rest: options, plans, sweeps,
 * repeats, statistics and CSV. A benchmark's main.c needs no other header of the harness. */
#pragma once

#include "device.h"
#include "gpu.h"
#include "host.h"
#include "lifetime.h"
#include "random.h"
#include "row.h"
#include "size.h"

enum { MAX_PARAMETERS = 8 };

struct point;

/* Each of the three tables below ends with {0}. */
struct variant {
    const char *name;
    const char *help;
    bool on_host; /* every variant runs on a GPU; some run on the CPU too */
};

enum parameter_type {
    PARAMETER_SIZE,   /* bytes: 256M, 1.5G */
    PARAMETER_COUNT,  /* a whole number */
    PARAMETER_CHOICE, /* one of `choices`; the value is its index */
    PARAMETER_HEX32,
    PARAMETER_HEX64,
    PARAMETER_DIGEST, /* 64 hex digits, in the value's `digest` */
};

struct parameter {
    const char *name; /* the column; the option has hyphens for its underscores */
    enum parameter_type type;
    const char *preset; /* as it would be typed; NULL leaves the value absent */
    const char *help;
    const char *host_preset;    /* where the CPU needs another one */
    const char *const *choices; /* ends with NULL */
    /* Outside these bounds a size or a count is bad usage. A size is never 0, and `most` may be
     * left out for a size. */
    uint64_t least, most;
    bool power_of_two;
    /* What `max` means, given the variant and the parameters before this one. Left out, it is the
     * device's usable memory for a size, and `most` for a count. */
    uint64_t (*largest)(const struct point *point);
};

/* A result column of the benchmark's own, filled with row_set. */
struct column {
    const char *name;
    const char *help;
};

struct value {
    bool present; /* an absent value is an empty cell */
    uint64_t number;
    uint8_t digest[DIGEST_BYTES];
};

/* One row's question: a variant, and a value for each parameter, both by their table's index. */
struct point {
    const struct device *device;
    uint32_t variant;
    struct value values[MAX_PARAMETERS];
    uint32_t seed;
    uint32_t reps;
    bool check_only; /* --check: one pass, whose timing is thrown away */
};

struct benchmark {
    const char *name;
    const char *question;
    const struct variant *variants;
    const struct parameter *parameters;
    const struct column *columns; /* optional */
    /* Optional: rounds values to what will really be measured, and clears those that do not apply.
     * Points that come out equal are measured once. It must not call the GPU or row_*. */
    void (*settle)(struct point *point);
    /* Each sets one point up, then loops as row.h shows. The second is optional. */
    void (*measure_gpu)(const struct point *point);
    void (*measure_host)(const struct point *point);
};

static inline uint64_t value_of(const struct point *point, uint32_t parameter) {
    return point->values[parameter].number;
}

/* The whole program; returns its exit status. */
int benchmark_main(const struct benchmark *benchmark, int argc, char **argv);
