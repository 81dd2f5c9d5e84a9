/* The CSV on standard output, and that of --samples. Each line leaves in one write, so a reader
 * never meets half a row. */
#pragma once

#include "benchmark.h"
#include "row/outcome.h"

/* All say why on standard error, and return false, if the lines could not be written. */

/* Empties the file. From then until output_finish, the others write its header and rows too. */
bool output_open_samples(const char *path, const char *plan_path);
bool output_header(const struct benchmark *benchmark);
bool output_row(const struct benchmark *benchmark, const struct point *point,
                const struct outcome *outcome);
/* The repeats of the point that was measured last. */
bool output_samples(const struct benchmark *benchmark, const struct point *point);
/* A network file system may tell of a full disk or quota only when the file is closed. */
bool output_finish(void);
