/* What makes two rows, of different runs, the same point. */
#pragma once

#include "report/tables/tables.h"

struct matched_column {
    size_t column;
    size_t digest; /* the column with the digest of the file that it names, or NO_COLUMN */
    uint64_t name_key;
    bool is_local;
    double usual; /* of one that is local: its commonest value */
};

struct parameters {
    const struct table *table;
    struct matched_column *columns;
    size_t count;
    size_t variant, in_flight;
    bool *is_full; /* by row: its chains fill the device */
    uint64_t benchmark_key;
    bool is_map;
};

struct parameters parameters_of(const struct table *table, const char *benchmark);
/* A hash of benchmark, variant and parameters, whatever the order of the columns or the spelling of
 * a number. A full device matches a full device, however many chains that takes, and the NUMA node
 * next to one GPU matches the node next to another. */
uint64_t point_key(const struct parameters *parameters, size_t row);
const char *point_text(const struct parameters *parameters, size_t row);
