#include "base.h"

enum { LONGEST_MESSAGE = 8192 }; /* room for two paths */

static const char *blamed = "";
jmp_buf *quit_landing;
char quit_cause[LONGEST_MESSAGE];

void quit_blames(const char *place) { blamed = place; }

void message(const char *format, ...) {
    char line[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            *at = '?';
        }
    }
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, line);
}

void quit(enum exit_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(quit_cause, sizeof quit_cause, format, arguments);
    va_end(arguments);
    if (status == EXIT_USAGE && quit_landing) {
        longjmp(*quit_landing, 1);
    }
    message("%.*s%s", LONGEST_MESSAGE / 2, blamed, quit_cause);
    exit((int)status);
}

void *or_quit(void *allocation) {
    if (!allocation) {
        quit(EXIT_FAILED, "out of memory");
    }
    return allocation;
}

void finish_output(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        quit(EXIT_FAILED, "cannot write to standard output: %s", strerror(errno));
    }
}
