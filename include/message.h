/* Messages on standard error, and the exit statuses that every program shares. */
#pragma once

#include "portable.h"

enum exit_status { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_NO_DEVICE = 3 };

/* One line, after the program's name. Control characters in it are shown as '?'. */
PRINTF_LIKE(1) void message(const char *format, ...);
PRINTF_LIKE(2) _Noreturn void quit(enum exit_status status, const char *format, ...);

/* Returns its argument, or ends the program if that is a failed allocation. */
__attribute__((returns_nonnull)) void *or_quit(void *allocation);

/* From the build. The list of benchmarks ends with NULL. */
extern const char build_version[], build_commit[];
extern const char *const build_benchmarks[];
