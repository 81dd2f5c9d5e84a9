/* What came of measuring one point, and how it is written. */
#pragma once

#include "benchmark.h"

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
    char checksum[sizeof "0x" + 2 * (size_t)DIGEST_BYTES];
    char note[512];
    struct own_cell own_cells[MAX_COLUMNS];
};

/* Every cell empty. */
struct outcome outcome_blank(void);
void outcome_set_checksum(struct outcome *outcome, uint64_t checksum);
/* The index of one of a benchmark's own columns; MAX_COLUMNS if it has none of that name. */
uint32_t own_column_named(const struct column *columns, const char *name);

/* measure/point.c: the repeats of one point, and the verdict on them. */
struct outcome outcome_measure(const struct benchmark *benchmark, const struct point *point);

/* The timed repeats behind the last outcome, those of attempts that were dropped too; none if it
 * has no figures. Each has an outcome of its own, as if it were the only repeat. */
uint32_t outcome_repeat_count(void);
struct outcome outcome_of_repeat(const struct benchmark *benchmark, uint32_t index);

/* output.c. The first writes the header, and if there is a `samples_path`, to that file too. */
void output_start(const struct benchmark *benchmark, const char *samples_path,
                  const char *plan_path);
/* The point was measured last, so its repeats are the samples. */
void output_row(const struct benchmark *benchmark, const struct point *point,
                const struct outcome *outcome);
/* A network file system may tell of a full disk or quota only when the file is closed. */
void output_finish(void);
