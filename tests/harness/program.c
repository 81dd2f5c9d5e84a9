#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness/sweep/sweep.h"
#include "quitting.h"
#include "unit.h"

enum { MOST_WORDS = 32, MOST_PRINTED_BYTES = 16384 };

const char built_in_plan[] = "";

static char output[MOST_PRINTED_BYTES], errors[MOST_PRINTED_BYTES];
static int real_output;
static FILE *real_errors;

char **command_of(const char *arguments, int *count) {
    static char line[512], *words[MOST_WORDS + 1];
    snprintf(line, sizeof line, "toy %s", arguments);
    *count = 0;
    for (char *rest = line; (words[*count] = strtok_r(NULL, " ", &rest));) {
        assert_in_range(++*count, 1, MOST_WORDS);
    }
    return words;
}

void capture_start(void) {
    fflush(stdout);
    real_output = dup(STDOUT_FILENO);
    const int file = memfd_create("output", 0);
    dup2(file, STDOUT_FILENO);
    close(file);
    memset(output, 0, sizeof output);
    memset(errors, 0, sizeof errors);
    real_errors = stderr;
    stderr = fmemopen(errors, sizeof errors - 1, "w");
}

void capture_end(void) {
    fflush(stdout);
    const ssize_t bytes = pread(STDOUT_FILENO, output, sizeof output - 1, 0);
    dup2(real_output, STDOUT_FILENO);
    close(real_output);
    fclose(stderr);
    stderr = real_errors;
    assert_in_range(bytes, 0, sizeof output - 2);
}

struct call {
    const struct benchmark *benchmark;
    const char *arguments;
};

static void run_to_exit(const void *context) {
    const struct call *const call = context;
    int count = 0;
    char **words = command_of(call->arguments, &count);
    exit(benchmark_main(call->benchmark, count, words));
}

int run_program(const struct benchmark *benchmark, const char *arguments) {
    capture_start();
    const int status = exit_status_of(run_to_exit, &(struct call){benchmark, arguments});
    capture_end();
    return status;
}

const char *printed_output(void) { return output; }

const char *printed_errors(void) { return errors; }

size_t printed_rows(void) {
    size_t lines = 0;
    for (const char *at = output; (at = strchr(at, '\n')); at++) {
        lines++;
    }
    return lines ? lines - 1 : 0;
}

/* Drops the quotes. */
static const char *cell_at(size_t line, size_t column) {
    static char cell[1024];
    char *end = cell;
    size_t at_line = 0, at_column = 0;
    bool quoted = false;
    for (const char *at = output; *at; at++) {
        if (*at == '"') {
            quoted = !quoted;
        } else if (!quoted && (*at == ',' || *at == '\n')) {
            at_line += *at == '\n';
            at_column = *at == ',' ? at_column + 1 : 0;
        } else if (at_line == line && at_column == column) {
            *end++ = *at;
        }
    }
    *end = '\0';
    return cell;
}

const char *printed_cell(size_t row, const char *column) {
    assert_true(row < printed_rows());
    size_t index = 0;
    for (; strcmp(cell_at(0, index), column); index++) {
        assert_string_not_equal(cell_at(0, index), "");
    }
    return cell_at(row + 1, index);
}

void assert_has_at(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        fail_msg("%s:%d: '%s' lacks '%s'", file, line, text, part);
    }
}
