/* What every program shares, the report too: messages, order statistics and text. */
#pragma once

#include <stdio.h>

#include "size.h"

enum exit_status { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_NO_DEVICE = 3 };

/* One line on standard error, after the program's name. Control characters become '?'. */
PRINTF_LIKE(1) void message(const char *format, ...);
PRINTF_LIKE(2) _Noreturn void quit(enum exit_status status, const char *format, ...);

/* Returns its argument, or ends the program if that is a failed allocation. */
__attribute__((returns_nonnull)) void *or_quit(void *allocation);

/* From the build. The list of benchmarks ends with NULL. */
extern const char build_version[], build_commit[];
extern const char *const build_benchmarks[];

/* Why some input was refused. Parsers return it rather than print it, so that the caller can say
 * where the input came from. */
struct complaint {
    char text[1024];
};

/* Both return false, for `return complain(...)`. The second adds to the end. */
PRINTF_LIKE(2) bool complain(struct complaint *complaint, const char *format, ...);
PRINTF_LIKE(2) bool complain_further(struct complaint *complaint, const char *format, ...);

/* Each sorts `values`, leaves out those that are NAN, and gives NAN if none is left. */
double quantile(double *values, size_t count, double fraction);
double median(double *values, size_t count);
/* The interquartile range, as a percentage of the median. */
double spread_pct(double *values, size_t count);

/* Every file that we read is UTF-8. False also for a NUL byte, which is how UTF-16 shows itself. */
bool text_is_utf8(const char *bytes, size_t count);
/* The length of the byte-order mark that editors put first; 0 if there is none. */
size_t text_mark_bytes(const char *bytes, size_t count);

/* A cell of an RFC 4180 file, quoted where needed. Text that a spreadsheet would run as a formula
 * (it starts with = + - @, a tab or a return) gets an apostrophe in front, as does text that starts
 * with an apostrophe. */
void csv_write_text(FILE *out, const char *text);
/* Six significant digits, or all of a whole number's, and never an exponent. What is not finite
 * leaves the cell empty. */
void csv_write_number(FILE *out, double number);
