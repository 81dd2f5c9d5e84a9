/* What makes two rows, of different runs, the same point. */
#pragma once

#include "../table.h"

struct parameters {
    const struct table *table;
    size_t *columns;
    uint64_t *name_keys;
    size_t count;
    size_t variant, in_flight, numa_node;
    bool *is_full;    /* by row: its chains fill the device */
    double near_node; /* most transfers start from the node next to the GPU */
    uint64_t benchmark_key;
    /* Its rows are places on the chip. Those differ from run to run, so only their mean compares.
     */
    bool is_map;
};

struct parameters parameters_of(const struct table *table, const char *benchmark);
/* A hash of benchmark, variant and parameters, whatever the order of the columns or the spelling of
 * a number. A full device matches a full device, however many chains that takes, and the NUMA node
 * next to one GPU matches the node next to another. */
uint64_t point_key(const struct parameters *parameters, size_t row);
const char *point_text(const struct parameters *parameters, size_t row);
