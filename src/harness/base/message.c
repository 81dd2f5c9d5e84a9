#include "base.h"

enum { LONGEST_MESSAGE = 8192 }; /* room for two paths */

static const char *blamed = "";

void quit_blames(const char *place) { blamed = place; }

static void print_line(const char *place, const char *format, va_list arguments) {
    char line[LONGEST_MESSAGE];
    const int used = snprintf(line, sizeof line, "%.*s", LONGEST_MESSAGE / 2, place);
    vsnprintf(line + used, sizeof line - (size_t)used, format, arguments);
    for (char *at = line; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            *at = '?';
        }
    }
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, line);
}

void message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

void quit(enum exit_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(blamed, format, arguments);
    va_end(arguments);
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
