/* What a row of gather holds, for the program and the report alike. */
#pragma once

#include "descriptor.h"
#include "ids/ids.h"
#include "step.h"

static const struct variant variants[] = {
    [SUM] = {"sum", "add up bags of 64 rows, and write one row for each", .on_host = true},
    [COPY] = {"copy", "write every row", .on_host = true},
    [SCATTER_ADD] = {"scatter-add", "add rows into the table", .on_host = true},
    [BACKWARD] = {"backward", "the gradient of sum, into a table of zeros", .on_host = true},
    {0},
};

enum { GIVEN, SORTED };
static const char *const orders[] = {[GIVEN] = "given", [SORTED] = "sorted", NULL};
static const char *const hashing[] = {"yes", NULL};

enum { BYTES, ITEM, SKEW, IDS, COLUMN, HASH, ORDER };
static const struct parameter parameters[] = {
    [BYTES] = {"bytes", PARAMETER_SIZE, NULL,
               "size of the table; if left out, 1G, or up to the largest id in --ids"},
    [ITEM] = {"item", PARAMETER_SIZE, "256", "bytes of one row, a multiple of 4",
              .least = sizeof(float), .most = LARGEST_ROW_BYTES},
    [SKEW] = {"skew", PARAMETER_DECIMAL, "0", "exponent of Zipf's law; 0 is uniform",
              .most = MOST_SKEW},
    [IDS] = {"ids", PARAMETER_TEXT, NULL,
             "a file of your own ids, .npy or text, in place of --skew"},
    [COLUMN] = {"column", PARAMETER_TEXT, NULL, COLUMN_HELP, .is_name = true},
    [HASH] = {"hash", PARAMETER_CHOICE, NULL, HASH_HELP, .choices = hashing, .is_flag = true},
    [ORDER] = {"order", PARAMETER_CHOICE, "given", "of the ids; the sort is not timed",
               .choices = orders},
    {0},
};

/* 0 for a user's file, whose length only the program knows. */
static inline double id_count_if_drawn(const struct point *point, struct reading reading UNUSED) {
    return point->values[IDS].present
               ? 0
               : (double)drawn_id_count(point->device, value_of(point, ITEM));
}

enum { ID_COUNT };
static const struct column columns[] = {
    [ID_COUNT] = {"id_count", "ids in one launch", id_count_if_drawn},
    {0},
};

static const struct schema schema = {"gather", variants, parameters, columns};
