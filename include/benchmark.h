/* How a benchmark describes itself to the harness, which does the rest: options, plans, sweeps,
 * repeats, statistics and CSV. A benchmark's main.c needs no other header of the harness. */
#pragma once

#include "descriptor.h"
#include "energy.h"
#include "gpu.h"
#include "host.h"
#include "lifetime.h"
#include "random.h"

/* A point that is done. A skipped or failed one has no figure in its reading. */
struct finished_point {
    struct point point;
    struct reading reading;
    bool is_noisy;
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
    /* Optional, with REFINED_COLUMN: offers --refine. After the listed points, it is shown those
     * that asked for that and those that it has added, and names one more, or returns false. */
    bool (*refine)(const struct finished_point *finished, size_t count, struct point *next);
};

/* The whole program; returns its exit status. */
int benchmark_main(const struct benchmark *benchmark, int argc, char **argv);

/* The `main` of a benchmark that has a schema.h: BENCHMARK("Question?", .measure_gpu = measure) */
#define BENCHMARK(...)                                                                             \
    int main(int argc, char **argv) {                                                              \
        const struct benchmark described = {schema.name, .variants = schema.variants,              \
                                            .parameters = schema.parameters,                       \
                                            .columns = schema.columns, .question = __VA_ARGS__};   \
        return benchmark_main(&described, argc, argv);                                             \
    }
