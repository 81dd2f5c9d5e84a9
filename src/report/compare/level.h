/* The level of memory that serves a row. It follows from the sizes that the device states, and not
 * from any timing, so a slow level cannot move its own borders. */
#pragma once

#include "report/tables/tables.h"

/* Each border between two caches is a level of its own here, as two cards differ most there. */
enum memory_level {
    IN_ANY, /* the benchmark has no sizes */
    IN_SHARED,
    IN_CONSTANT,
    IN_L1,
    BETWEEN_L1_AND_L2,
    IN_L2,
    IN_UPPER_L2,
    IN_L3,
    BETWEEN_CACHE_AND_DRAM,
    IN_DRAM,
    /* A small copy is mostly the cost of the call, and hides the link's rate. */
    IN_SMALL_PINNED,
    IN_PINNED,
    IN_SMALL_PAGEABLE,
    IN_PAGEABLE,
    MEMORY_LEVELS
};

/* For the column `level`: "DRAM". */
const char *level_name(enum memory_level level);
/* To follow a speed: "in DRAM". */
const char *level_phrase(enum memory_level level);

static inline bool is_border(enum memory_level level) {
    return level == BETWEEN_L1_AND_L2 || level == IN_UPPER_L2 || level == BETWEEN_CACHE_AND_DRAM;
}

/* One for each row of the table. */
const enum memory_level *levels_of_rows(const struct run *run, const struct table *table);

/* Whether the run chose that point for itself, on a step of its own curve. No other run has it. */
bool is_refined(const struct table *table, size_t row);

struct variant;
/* One with no marks, if this build does not know it. */
const struct variant *variant_named(const struct schema *schema, const char *name);
