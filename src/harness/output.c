#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base.h"
#include "measure/point.h"
#include "sweep/sweep.h"

static const char *const status_names[] = {
    [STATUS_LISTED] = "",         [STATUS_OK] = "ok",         [STATUS_NOISY] = "noisy",
    [STATUS_SKIPPED] = "skipped", [STATUS_FAILED] = "failed",
};

struct sink {
    int file;
    const char *name;
};
static const struct sink results = {STDOUT_FILENO, "the results"};
static struct sink samples; /* with no name unless it is open */

struct line {
    FILE *cells;
    char *text;
    size_t bytes;
};

static FILE *start_line(struct line *line) {
    return line->cells = or_quit(open_memstream(&line->text, &line->bytes));
}

static bool refuse(struct sink sink) {
    message("cannot write %s: %s", sink.name, strerror(errno));
    return false;
}

/* A disk that fills up takes part of a line. A pipe cannot be cut back, but takes all or nothing.
 */
static void take_back(int file, size_t bytes) {
    const off_t end = lseek(file, 0, SEEK_CUR);
    if (bytes && end >= 0 && ftruncate(file, end - (off_t)bytes)) {
        message("the last row is cut short");
    }
}

static bool send_line(struct line *line, struct sink sink) {
    fputc('\n', line->cells);
    fclose(line->cells);
    size_t sent = 0;
    while (sent < line->bytes) {
        const ssize_t taken = write(sink.file, line->text + sent, line->bytes - sent);
        if (taken < 0 && errno != EINTR) {
            refuse(sink);
            take_back(sink.file, sent);
            break;
        }
        sent += taken < 0 ? 0 : (size_t)taken;
    }
    free(line->text);
    return sent == line->bytes;
}

static bool is_same_file(const char *path, const struct stat *other) {
    struct stat own;
    return !stat(path, &own) && !S_ISCHR(own.st_mode) && own.st_dev == other->st_dev &&
           own.st_ino == other->st_ino;
}

bool output_open_samples(const char *path, const char *plan_path) {
    struct stat other;
    if (!strcmp(path, "-") || (!fstat(results.file, &other) && is_same_file(path, &other))) {
        message("--samples: %s is where the results go; name another file", path);
        return false;
    }
    if (plan_path && !stat(plan_path, &other) && is_same_file(path, &other)) {
        message("--samples: %s is the plan; name another file", path);
        return false;
    }
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) {
        message("--samples: cannot write %s: %s", path, strerror(errno));
        return false;
    }
    samples = (struct sink){file, path};
    return true;
}

/* Closes a copy of standard output, so that nothing opened later takes its place. */
bool output_finish(void) {
    const bool kept_samples = !samples.name || !close(samples.file) || refuse(samples);
    samples = (struct sink){0};
    return (!close(dup(results.file)) || refuse(results)) && kept_samples;
}

static void add_names(FILE *out, const struct benchmark *benchmark) {
    fputs(COLUMNS_BEFORE_PARAMETERS, out);
    for (const struct parameter *parameter = benchmark->parameters; parameter->name; parameter++) {
        fprintf(out, ",%s", parameter->name);
    }
    fputs("," COLUMNS_AFTER_PARAMETERS, out);
    for (const struct column *column = benchmark->columns; column && column->name; column++) {
        fprintf(out, ",%s", column->name);
    }
    for (const struct parameter *parameter = benchmark->parameters; parameter->name; parameter++) {
        if (may_name_file(parameter)) {
            fprintf(out, ",%s_digest", parameter->name);
        }
    }
}

bool output_header(const struct benchmark *benchmark) {
    struct line line;
    add_names(start_line(&line), benchmark);
    if (!send_line(&line, results)) {
        return false;
    }
    if (!samples.name) {
        return true;
    }
    add_names(start_line(&line), benchmark);
    fputs(",rep,attempt", line.cells);
    return send_line(&line, samples);
}

static void add_text(FILE *out, const char *text) {
    fputc(',', out);
    csv_write_text(out, text);
}

static void add_number(FILE *out, double number) {
    fputc(',', out);
    csv_write_number(out, number);
}

static void add_value(FILE *out, const struct parameter *parameter, const struct value *value) {
    if (!value->present) {
        add_text(out, "");
    } else if (parameter->type == PARAMETER_CHOICE) {
        add_text(out, parameter->choices[value->number]);
    } else if (parameter->type == PARAMETER_DIGEST) {
        add_text(out, digest_text(value->digest).text);
    } else if (parameter->type == PARAMETER_TEXT) {
        add_text(out, value->text);
    } else if (parameter->type == PARAMETER_DECIMAL) {
        fprintf(out, ",%.15g", value->decimal);
    } else if (hex_digits(parameter)) {
        fprintf(out, ",0x%0*" PRIx64, (int)hex_digits(parameter), value->number);
    } else {
        fprintf(out, ",%" PRIu64, value->number);
    }
}

static void add_file_digest(FILE *out, const struct value *value) {
    fputc(',', out);
    if (value->present && value->number) {
        fprintf(out, "0x%016" PRIx64, value->number);
    }
}

static void add_cells(FILE *out, const struct benchmark *benchmark, const struct point *point,
                      const struct outcome *outcome) {
    csv_write_text(out, benchmark->name);
    add_text(out, point->device->name);
    add_text(out, benchmark->variants[point->variant].name);
    for (size_t index = 0; benchmark->parameters[index].name; index++) {
        add_value(out, &benchmark->parameters[index], &point->values[index]);
    }
    add_text(out, status_names[outcome->status]);
    add_number(out, outcome->reading.latency_ns);
    add_number(out, outcome->reading.latency_cycles);
    add_number(out, outcome->reading.gops_per_s);
    add_number(out, outcome->reading.gb_per_s);
    add_number(out, outcome->reading.spread_pct);
    add_number(out, outcome->reps ? (double)outcome->reps : NAN);
    add_number(out, round(outcome->reading.clock_mhz));
    add_number(out, point->seed);
    add_text(out, outcome->checksum);
    add_text(out, outcome->note);
    for (size_t index = 0; benchmark->columns && benchmark->columns[index].name; index++) {
        const struct own_cell *cell = &outcome->own_cells[index];
        add_text(out, cell->text);
        csv_write_number(out, cell->text[0] ? NAN : cell->number);
    }
    for (size_t index = 0; benchmark->parameters[index].name; index++) {
        if (may_name_file(&benchmark->parameters[index])) {
            add_file_digest(out, &point->values[index]);
        }
    }
}

bool output_row(const struct benchmark *benchmark, const struct point *point,
                const struct outcome *outcome) {
    struct line line;
    add_cells(start_line(&line), benchmark, point, outcome);
    return send_line(&line, results);
}

bool output_samples(const struct benchmark *benchmark, const struct point *point) {
    bool written = true;
    for (uint32_t index = 0; written && samples.name && index < outcome_repeat_count(); index++) {
        const struct outcome outcome = outcome_of_repeat(benchmark, index);
        struct line line;
        add_cells(start_line(&line), benchmark, point, &outcome);
        fprintf(line.cells, ",%" PRIu32 ",%" PRIu32, index + 1, index / point->reps + 1);
        written = send_line(&line, samples);
    }
    return written;
}
