/* One process for each benchmark, so that a crash or a hang costs only that one. */
#include "supervise.h"

enum { LOG_LINES_SHOWN = 3 };

static const char *const *given;
static double start_seconds;
static const char *meta_so_far = "", *failed = "";

PRINTF_LIKE(1) static const char *in_folder(const char *format, ...) {
    return joined(given[FOLDER], "/", FORMATTED(format));
}

/* The others lie beside this one. */
static const char *program(const char *name) {
    const char *const own = program_invocation_name;
    return pool_printf("%.*smemfathom-%s", (int)(basename(own) - own), own, name);
}

/* As we write it, whatever has saved it since, but for the keys that match `dropped`. So 5,02 is
 * respelled; a version such as 13.0 is not, nor a machine named 4k, nor the CPUs 0,2. */
static const char *meta_text(const struct table *meta, const char *dropped) {
    struct builder text;
    fputs("key,value\n", builder_open(&text));
    for (size_t row = 0; row < meta->row_count; row++) {
        const char *const key = table_cell_of(meta, row, "key")->text;
        const struct cell *const value = table_cell_of(meta, row, "value");
        if (matches_any_case(dropped, key)) {
            continue;
        }
        /* Beside our own numbers, it would be read as one of them. */
        if (value->fault == AMBIGUOUS) {
            table_refuse(meta, row, "\"%s\" %s", value->text, value->fault);
        }
        csv_write_text(text.stream, key);
        fputc(',', text.stream);
        char *end = NULL;
        if (isnan(value->number) || (strtod(value->text, &end) == value->number && !*end) ||
            matches_any_case("@(hostname|binding)", key)) {
            csv_write_text(text.stream, value->text);
        } else {
            csv_write_number(text.stream, value->number);
        }
        fputc('\n', text.stream);
    }
    return builder_close(&text);
}

/* The folder is locked, so the draft needs no name of its own. */
PRINTF_LIKE(1) static void record(const char *format, ...) {
    meta_so_far = joined(meta_so_far, "", FORMATTED(format));
    file_write_through(in_folder("meta.csv"), in_folder("meta.csv.part"), meta_so_far,
                       strlen(meta_so_far));
}

/* The data folder comes last: it shows that the rest is there. */
static void furnish(void) {
    const char *const command[] = {program("device"), "topology", NULL};
    const char *const draft = in_folder("topology.xml.part");
    if (watch((struct job){command, draft}) || rename(draft, in_folder("topology.xml"))) {
        unlink(draft);
        quit(EXIT_FAILED, "cannot write %s", in_folder("topology.xml"));
    }
    if (given[PLAN]) {
        file_write(in_folder("plan"), file_read(given[PLAN], NULL));
    }
    folder_create(in_folder("data"));
}

static void show_end_of(const char *log) {
    const char *const text = file_or_empty(log), *from = strchr(text, '\0');
    for (int ends = 0; from > text && (ends += from[-1] == '\n') <= LOG_LINES_SHOWN;) {
        from--;
    }
    fputs(from, stderr);
}

static void measure(struct progress progress) {
    const char *const name = progress.name, *error = NULL;
    const char *const part = in_folder("data/%s.csv.part", name);
    const char *const log = in_folder("logs/%s.log", name);
    const char *const command[] = {program(name),     "--device",
                                   given[DEVICE],     "--profile",
                                   given[PROFILE],    given[PLAN] ? "--plan" : NULL,
                                   in_folder("plan"), NULL};
    const double began = host_now_seconds();
    progress.earlier_seconds = began - start_seconds;
    const int status = watch((struct job){command, part, log, number_in(given[TIMEOUT]), progress});
    const double seconds = host_now_seconds() - began;
    /* By their count, a reader tells rows that were lost from rows that the profile never had. */
    const struct rows rows = rows_all(table_try_read(part, "bench", &error));
    record("seconds.%s,%.2f\nexit.%s,%d\n%s", name, seconds, name, status,
           rows.table ? pool_printf("rows.%s,%zu\n", name, rows.count) : "");
    /* Status 1 with a failed row is a whole sweep that found a fault; without one, it gave up. */
    const bool found_fault = status == EXIT_FAILED && rows_where(rows, "status=failed").count > 0;
    const bool is_kept =
        (status == EXIT_DONE || found_fault) && rename(part, in_folder("data/%s.csv", name)) == 0;
    if (!is_kept || found_fault) {
        failed = joined(failed, " ", name);
        show_end_of(log);
        message("%s failed with status %d; see %s", name, status ? status : EXIT_FAILED, log);
    }
}

/* A reference run's times are in proportion to any card's. The quick profile and a CPU's benchmarks
 * are much alike, and a user's plan is unknown. */
static void measure_all(struct progress *work, size_t count, bool on_gpu) {
    const char *const reference = shared_path("reference/h100/meta.csv"), *error = NULL;
    const bool is_alike = on_gpu && !given[PLAN] && strcmp(given[PROFILE], "quick") != 0;
    const struct run usual = {.meta = is_alike ? table_try_read(reference, "key", &error) : NULL};
    double total = 0;
    foreach (one, work, count) {
        const double seconds = run_number(&usual, pool_printf("seconds.%s", one->name));
        one->from_share = total;
        one->to_share = total += seconds > 0 ? seconds : 1;
    }
    foreach (one, work, count) {
        one->position = (double)(one - work + 1);
        one->benchmarks = (double)count;
        one->from_share /= total;
        one->to_share /= total;
        measure(*one);
    }
}

/* Writes meta.csv without its rows on the benchmarks `again` ("a|b"). Gives the rest's time. */
static double start_record(const struct table *meta, const char *again, const char *listed) {
    const char *const saved = file_or_empty(in_folder("meta.csv"));
    /* A title or a column that someone added is not written again. */
    if (*saved && strcmp(saved, meta_text(meta, "")) != 0) {
        file_write(in_folder("meta.csv.saved"), saved);
    }
    const char *const dropped =
        pool_printf("@(seconds|benchmarks|@(seconds|exit|rows).@(%s))", again);
    record("%sbenchmarks,%s\n", meta_text(meta, dropped), listed);
    double seconds = 0;
    for (size_t row = 0; row < meta->row_count; row++) {
        if (matches_any_case(pool_printf("seconds.!(%s)", again),
                             table_cell_of(meta, row, "key")->text)) {
            seconds += fmax(table_cell_of(meta, row, "value")->number, 0);
        }
    }
    return seconds;
}

static void measure_the_rest(const struct run *run, char **work, const char *verb) {
    const char *again = "", *listed = run_text(run, "benchmarks");
    struct progress *pending = NULL;
    size_t count = 0;
    for (char **item = work; *item; item++) {
        const char *const name = strsep(item, ":");
        listed = joined(listed, " ", is_listed(listed, name) ? "" : name);
        if (!file_exists(in_folder("data/%s.csv", name))) {
            *POOL_APPEND(pending, count) =
                (struct progress){name, .points = *item ? strtod(*item, NULL) : 0};
            again = joined(again, "|", name);
        } else if (run_number(run, pool_printf("exit.%s", name)) != 0) {
            failed = joined(failed, " ", name);
        }
    }
    if (count == 0 && *run_text(run, "seconds")) {
        message("nothing was measured: %s is a finished run. Name another folder for a new one",
                given[FOLDER]);
        return;
    }
    message("%s %s, profile %s, into %s", verb, run_text(run, "device"), given[PROFILE],
            given[FOLDER]);
    const double kept_seconds = start_record(run->meta, again, listed);
    if (!file_exists(in_folder("data"))) {
        furnish();
    }
    folder_create(in_folder("logs"));
    measure_all(pending, count, !strcmp(run_text(run, "target"), "gpu"));
    record("seconds,%.2f\n", kept_seconds + host_now_seconds() - start_seconds);
}

void run_fill(const char *const *options, char **work) {
    given = options;
    start_seconds = host_now_seconds() - (double)number_in(given[SPENT]) / 1000;
    const struct run now = {.meta = table_of_text("the device's description", given[META],
                                                  strlen(given[META]), "key", NULL)};
    const struct run earlier = {.meta = place_take(given[FOLDER], given[PLAN], &now)};
    measure_the_rest(earlier.meta ? &earlier : &now, work,
                     earlier.meta ? "resuming: measuring" : "measuring");
    const char *const report[] = {program("report"), "report", given[FOLDER], NULL};
    if (!given[NO_REPORT] && watch((struct job){report}) == EXIT_DONE) {
        message("the page is %s", in_folder("report/index.html"));
    } else {
        message("the rows are in %s", in_folder("data"));
        failed = joined(failed, " ", given[NO_REPORT] ? "" : "report");
    }
    if (*failed) {
        quit(EXIT_FAILED, "failed: %s", failed);
    }
}
