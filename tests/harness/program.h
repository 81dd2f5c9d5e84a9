/* Runs a benchmark's whole program inside a test, and reads what it printed. */
#pragma once

#include "benchmark.h"

/* Splits at spaces, after a program's name. Valid until the next call. */
char **command_of(const char *arguments, int *count);

/* Returns the exit status. */
int run_program(const struct benchmark *benchmark, const char *arguments);

/* For other code that prints. Only the stream `stderr` is caught: a sanitizer can still be heard.
 */
void capture_start(void);
void capture_end(void);

/* What the last run printed. Rows count from 0, under the header; a cell is valid until the next
 * one is asked for. */
const char *printed_output(void);
const char *printed_errors(void);
size_t printed_rows(void);
const char *printed_cell(size_t row, const char *column);

#define assert_has(text, part) assert_has_at(text, part, __FILE__, __LINE__)
void assert_has_at(const char *text, const char *part, const char *file, int line);
