#include "base.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_MESSAGE = 8192 }; /* room for two paths */

static void print_line(const char *format, va_list arguments) {
    char line[LONGEST_MESSAGE];
    vsnprintf(line, sizeof line, format, arguments);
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
    print_line(format, arguments);
    va_end(arguments);
}

void quit(enum exit_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    exit((int)status);
}

void *or_quit(void *allocation) {
    if (!allocation) {
        quit(EXIT_FAILED, "out of memory");
    }
    return allocation;
}

bool complain(struct complaint *complaint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint->text, sizeof complaint->text, format, arguments);
    va_end(arguments);
    return false;
}

bool complain_further(struct complaint *complaint, const char *format, ...) {
    const size_t used = strlen(complaint->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint->text + used, sizeof complaint->text - used, format, arguments);
    va_end(arguments);
    return false;
}
