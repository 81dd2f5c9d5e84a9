/* The CSV on standard output, and that of --samples. Each line leaves in one write, so a reader
 * never meets half a row. A line that cannot be written ends the program. */
#pragma once

#include "row/outcome.h"

/* Writes the header, and if there is a `samples_path`, to that file too. */
void output_start(const struct benchmark *benchmark, const char *samples_path,
                  const char *plan_path);
/* The point was measured last, so its repeats are the samples. */
void output_row(const struct benchmark *benchmark, const struct point *point,
                const struct outcome *outcome);
/* A network file system may tell of a full disk or quota only when the file is closed. */
void output_finish(void);
