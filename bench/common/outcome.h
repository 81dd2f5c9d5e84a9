/* The harness's side of row.h: measuring one point, and what came of it. */
#pragma once

#include "benchmark.h"

enum status { STATUS_LISTED, STATUS_OK, STATUS_NOISY, STATUS_SKIPPED, STATUS_FAILED };

struct own_cell {
    double number; /* NAN if the cell is text, or empty */
    char text[128];
};

struct outcome {
    enum status status; /* STATUS_LISTED in a dry run */
    struct reading reading;
    uint32_t reps; /* 0 if nothing was timed */
    char checksum[sizeof(struct digest_text)];
    char note[512];
    struct own_cell own_cells[MAX_COLUMNS];
};

/* Every cell empty. */
struct outcome outcome_blank(void);
struct outcome outcome_measure(const struct benchmark *benchmark, const struct point *point);

/* The most that loads and stores over `footprint_bytes` can move, in GB/s, if all of L2 helps;
 * INFINITY where the footprint is too small to say. */
double rate_limit_gb_per_s(const struct device *device, uint64_t footprint_bytes);
