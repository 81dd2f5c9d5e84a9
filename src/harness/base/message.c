#include "base.h"

enum { LONGEST_MESSAGE = 8192 }; /* room for two paths */

static const char *blamed = "";
jmp_buf *quit_landing;
const char *quit_cause;

void quit_blames(const char *place) { blamed = place; }

void message(const char *format, ...) {
    char *const line = FORMATTED(format);
    for (char *at = line; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            *at = '?';
        }
    }
    fprintf(stderr, "%s: %.*s\n", program_invocation_short_name, LONGEST_MESSAGE, line);
}

void quit(enum exit_status status, const char *format, ...) {
    quit_cause = FORMATTED(format);
    if (status == EXIT_USAGE && quit_landing) {
        longjmp(*quit_landing, 1);
    }
    message("%.*s%s", LONGEST_MESSAGE / 2, blamed, quit_cause);
    exit((int)status);
}

void finish_output(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        quit(EXIT_FAILED, "cannot write to standard output: %s", strerror(errno));
    }
}
