/* Reads the directives in a file of C, for the program and the report alike. */
#pragma once

#include <libgen.h>

#include "base.h"

/* With spaces for comments and for what strings hold, so that each character keeps its place. */
static inline char *only_code(const char *text) {
    char *const code = pool_printf("%s", text);
    for (char *at = code, *end; *at; at = end) {
        end = at + 1;
        if (*at == '/' && (*end == '*' || *end == '/')) {
            end = *end == '/' ? strchrnul(at, '\n') : strstr(at + 2, "*/");
            end = !end ? strchr(at, '\0') : end + (at[1] == '*' ? 2 : 0);
            memset(at, ' ', (size_t)(end - at));
        } else if (*at == '"' || *at == '\'') {
            while (*end && *end != *at && *end != '\n') {
                end += end[0] == '\\' && end[1] ? 2 : 1;
            }
            memset(at + 1, ' ', (size_t)(end - at - 1));
            end += *end != '\0';
        }
    }
    return code;
}

static inline const char *past_blanks(const char *at) { return at + strspn(at, " \t"); }

/* What follows `# name` if the line is that directive, or NULL. */
static inline const char *directive(const char *line, const char *name) {
    line = past_blanks(line);
    const char *const word = *line == '#' ? past_blanks(line + 1) : NULL;
    const size_t length = strlen(name);
    return word && !strncmp(word, name, length) ? past_blanks(word + length) : NULL;
}

/* With its continuations and its end. */
static inline size_t line_length(const char *line) {
    const char *end = strchrnul(line, '\n');
    while (*end && end > line && end[-1 - (end[-1] == '\r' && end > line + 1)] == '\\') {
        end = strchrnul(end + 1, '\n');
    }
    return (size_t)(end - line) + (*end != '\0');
}

/* NULL if there is no such file. */
static inline const char *file_beside(const char *path, const char *name) {
    struct stat file;
    name = *name == '/' ? name : pool_printf("%s/%s", dirname(pool_printf("%s", path)), name);
    return !stat(name, &file) && S_ISREG(file.st_mode) ? name : NULL;
}

/* `open` lists the files that `root` is including, and `once` those that said #pragma once. */
static inline void add_file(FILE *out, const char *path, const char *text, const char *root,
                            const char *open, const char **once) {
    char real[PATH_MAX];
    const char *const name = pool_printf("<%s>", realpath(path, real) ? real : path);
    text =
        strstr(open, name) || strstr(*once, name) ? "" : text + text_mark_bytes(text, strlen(text));
    for (const char *code = only_code(text), *line = code; *line; line += line_length(line)) {
        const char *const wanted = directive(line, "include");
        const char *const pragma = directive(line, "pragma");
        const char *const spelt = wanted && *wanted ? text + (wanted - code) + 1 : "";
        const char *const header = pool_copy(spelt, strcspn(spelt, "\">\n"));
        const char *const near = wanted && *wanted == '"' ? file_beside(path, header) : NULL;
        const char *const found = near || !wanted ? near : file_beside(root, header);
        if (pragma && !strncmp(pragma, "once", strlen("once"))) {
            *once = joined(*once, "", name);
        } else if (found) {
            add_file(out, found, file_read(found, NULL), root, joined(open, "", name), once);
            fputc('\n', out);
        } else {
            fwrite(text + (line - code), 1, line_length(line), out);
        }
    }
}

/* A file's text, with those of its own headers that it includes in their places. */
static inline const char *with_own_headers(const char *path, const char *text) {
    struct builder whole;
    const char *once = "";
    add_file(builder_open(&whole), path, text, path, "", &once);
    return builder_close(&whole);
}
