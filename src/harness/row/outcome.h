/* What came of measuring one point. */
#pragma once

#include "descriptor.h"

enum { MAX_REPS = 1000 };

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
void outcome_set_checksum(struct outcome *outcome, uint64_t checksum);
/* The index of one of a benchmark's own columns; MAX_COLUMNS if it has none of that name. */
uint32_t own_column_named(const struct column *columns, const char *name);
