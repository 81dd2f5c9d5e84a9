/* The CSV on standard output, and that of --samples. Each line leaves in one write, so a reader
 * never meets half a row. A line that cannot be written ends the program. */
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

static void require_written(struct sink sink, bool is_written) {
    if (!is_written) {
        quit(EXIT_FAILED, "cannot write %s: %s", sink.name, strerror(errno));
    }
}

static void send_line(struct sink sink, const char *cells) {
    require_written(sink, write_whole(sink.file, joined(cells, "", "\n"), strlen(cells) + 1));
}

static bool is_same_file(const char *path, const struct stat *other) {
    struct stat own;
    return !stat(path, &own) && !S_ISCHR(own.st_mode) && own.st_dev == other->st_dev &&
           own.st_ino == other->st_ino;
}

/* Empties the file. */
static struct sink open_samples(const char *path, const char *plan_path) {
    struct stat other;
    REFUSE_IF(!strcmp(path, "-") || (!fstat(results.file, &other) && is_same_file(path, &other)),
              "--samples: %s is where the results go; name another file", path);
    REFUSE_IF(plan_path && !stat(plan_path, &other) && is_same_file(path, &other),
              "--samples: %s is the plan; name another file", path);
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    REFUSE_IF(file < 0, "--samples: cannot write %s: %s", path, strerror(errno));
    return (struct sink){file, path};
}

/* Closes a copy of standard output, so that nothing opened later takes its place. */
void output_finish(void) {
    require_written(samples, !samples.name || !close(samples.file));
    require_written(results, !close(dup(results.file)));
}

void output_start(const struct benchmark *benchmark, const char *samples_path,
                  const char *plan_path) {
    const char *names = COLUMNS_BEFORE_PARAMETERS, *digests = "";
    for (const struct parameter *parameter = benchmark->parameters; parameter->name; parameter++) {
        names = joined(names, ",", parameter->name);
        digests = may_name_file(parameter) ? pool_printf("%s,%s_digest", digests, parameter->name)
                                           : digests;
    }
    names = joined(names, ",", COLUMNS_AFTER_PARAMETERS);
    for (const struct column *column = benchmark->columns; column && column->name; column++) {
        names = joined(names, ",", column->name);
    }
    samples = samples_path ? open_samples(samples_path, plan_path) : (struct sink){0};
    send_line(results, joined(names, "", digests));
    if (samples_path) {
        send_line(samples, pool_printf("%s%s,rep,attempt", names, digests));
    }
}

static void add_text(FILE *out, const char *text) {
    fputc(',', out);
    csv_write_text(out, text);
}

static void add_number(FILE *out, double number) {
    fputc(',', out);
    csv_write_number(out, number);
}

static const char *value_text(const struct parameter *parameter, const struct value *value) {
    const int digits = (int)hex_digits(parameter);
    return !value->present                        ? ""
           : parameter->type == PARAMETER_CHOICE  ? parameter->choices[value->number]
           : parameter->type == PARAMETER_DIGEST  ? digest_text(value->digest)
           : parameter->type == PARAMETER_TEXT    ? value->text
           : parameter->type == PARAMETER_DECIMAL ? pool_printf("%.15g", value->decimal)
           : digits ? pool_printf("0x%0*" PRIx64, digits, value->number)
                    : pool_printf("%" PRIu64, value->number);
}

static const char *cells_of(const struct benchmark *benchmark, const struct point *point,
                            const struct outcome *outcome) {
    struct builder cells;
    FILE *const out = builder_open(&cells);
    csv_write_text(out, benchmark->name);
    add_text(out, point->device->name);
    add_text(out, benchmark->variants[point->variant].name);
    for (size_t index = 0; benchmark->parameters[index].name; index++) {
        add_text(out, value_text(&benchmark->parameters[index], &point->values[index]));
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
        const uint64_t digest = point->values[index].present ? point->values[index].number : 0;
        if (may_name_file(&benchmark->parameters[index])) {
            add_text(out, digest ? pool_printf("0x%016" PRIx64, digest) : "");
        }
    }
    return builder_close(&cells);
}

void output_row(const struct benchmark *benchmark, const struct point *point,
                const struct outcome *outcome) {
    const size_t mark = pool_mark();
    send_line(results, cells_of(benchmark, point, outcome));
    for (uint32_t index = 0; samples.name && index < outcome_repeat_count(); index++) {
        const struct outcome alone = outcome_of_repeat(benchmark, index);
        send_line(samples,
                  pool_printf("%s,%" PRIu32 ",%" PRIu32, cells_of(benchmark, point, &alone),
                              index + 1, index / point->reps + 1));
    }
    pool_release(mark);
}
