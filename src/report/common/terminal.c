#include "common.h"

#include <sys/ioctl.h>

enum { NARROWEST_TERMINAL = 40 };

static void write_wrapped(FILE *out, char *line, int columns) {
    const int indent = strchr(line, '\t') ? LABEL_COLUMNS : 0;
    const size_t room = (size_t)(columns - indent);
    if (indent > 0) {
        fprintf(out, "%-*s ", indent - 1, strsep(&line, "\t"));
    }
    while (strlen(line) > room && strchr(line, ' ')) {
        char *gap = memrchr(line, ' ', room + 1);
        gap = gap ? gap : strchr(line, ' ');
        fprintf(out, "%.*s\n%*s", (int)(gap - line), line, indent, "");
        line = gap + 1;
    }
    fprintf(out, "%s\n", line);
}

const char *terminal_wrapped(const char *text, int columns) {
    struct builder result;
    builder_open(&result);
    for (char *rest = pool_printf("%s", text), *line; (line = strsep(&rest, "\n"));) {
        if (*line == ' ') {
            fprintf(result.stream, "%s\n", line);
        } else {
            write_wrapped(result.stream, line, columns);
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
    static const char *held = "";
    const char *const said = sentence("%s", FORMATTED(format));
    char *const text = pool_printf("%s", joined(held, *said == '\n' ? "" : " ", said));
    held = fnmatch("*\n", format, 0) ? text : "";
    if (*text && !*held) {
        text[strlen(text) - (*said != 0)] = '\0';
        fputs(terminal_wrapped(text, terminal_columns()), stdout);
    }
}
