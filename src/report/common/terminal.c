#include "common.h"

#include <sys/ioctl.h>

enum { NARROWEST_TERMINAL = 40 };

static void write_wrapped(FILE *out, const char *line, int indent, int columns) {
    const size_t room = (size_t)(columns - indent);
    while (strlen(line) > room) {
        const char *gap = memrchr(line, ' ', room + 1);
        gap = gap ? gap : strchr(line, ' ');
        if (!gap) {
            break;
        }
        fprintf(out, "%.*s\n%*s", (int)(gap - line), line, indent, "");
        line = gap + 1;
    }
    fprintf(out, "%s\n", line);
}

const char *terminal_wrapped(const char *text, int columns) {
    struct builder result;
    builder_open(&result);
    for (char *rest = pool_printf("%s", text); rest;) {
        char *line = strsep(&rest, "\n");
        if (*line == ' ') {
            fprintf(result.stream, "%s\n", line);
        } else if (strchr(line, '\t')) {
            fprintf(result.stream, "%-*s ", LABEL_COLUMNS - 1, strsep(&line, "\t"));
            write_wrapped(result.stream, line, LABEL_COLUMNS, columns);
        } else {
            write_wrapped(result.stream, line, 0, columns);
        }
    }
    return builder_close(&result);
}

int terminal_columns(void) {
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    return window.ws_col >= NARROWEST_TERMINAL && window.ws_col < WIDEST_TERMINAL ? window.ws_col
                                                                                  : WIDEST_TERMINAL;
}

void say(const char *format, ...) {
    static char *line; /* not in the pool, which may be released between two calls */
    const char *const before = line ? line : "", *const said = sentence("%s", FORMATTED(format));
    char *const text = pool_printf("%s", joined(before, *said == '\n' ? "" : " ", said));
    free(line);
    line = NULL;
    if (!*format || format[strlen(format) - 1] != '\n') {
        line = or_quit(strdup(text));
    } else if (*text) {
        text[strlen(text) - (*said != 0)] = '\0';
        fputs(terminal_wrapped(text, terminal_columns()), stdout);
    }
}
