/* One process for each benchmark, so that a crash or a hang costs only that one. */
#include "supervise.h"

#include <time.h>

#include "host.h"

enum { LOG_LINES_SHOWN = 3 };

struct filling {
    const struct wanted_run *wanted;
    const char *meta;   /* the text of meta.csv */
    const char *failed; /* the benchmarks that have */
};

static const char *in_folder(const struct filling *run, const char *name) {
    return pool_printf("%s/%s", run->wanted->folder, name);
}

static const char *program(const struct filling *run, const char *name) {
    return joined(run->wanted->programs, "", name);
}

static struct run described(const struct wanted_run *wanted) {
    const time_t now = time(NULL);
    char stamp[sizeof "2026-01-01T00:00:00Z"];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    const char *error = NULL, *const text =
                                  pool_printf("%s\nprofile,%s\nstarted,%s\n", wanted->description,
                                              wanted->profile, stamp);
    const struct run run = {
        .meta = table_parse("the device's description", text, strlen(text), "key", &error)};
    if (!run.meta) {
        quit(EXIT_FAILED, "%s", error);
    }
    return run;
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
PRINTF_LIKE(2) static void record(struct filling *run, const char *format, ...) {
    run->meta = joined(run->meta, "", FORMATTED(format));
    file_write_through(in_folder(run, "meta.csv"), in_folder(run, "meta.csv.part"), run->meta,
                       strlen(run->meta));
}

/* The data folder comes last: it shows that the rest is there. */
static void furnish(const struct filling *run) {
    const char *const topology = in_folder(run, "topology.xml"), *const draft = in_folder(
                                                                     run, "topology.xml.part");
    if (file_exists(in_folder(run, "data"))) {
        return;
    }
    if (watch((struct job){(const char *[]){program(run, "device"), "topology", NULL}, draft}) ||
        rename(draft, topology)) {
        unlink(draft);
        quit(EXIT_FAILED, "cannot write %s", topology);
    }
    if (run->wanted->plan) {
        file_write(in_folder(run, "plan"), file_read(run->wanted->plan, NULL));
    }
    folder_create(in_folder(run, "data"));
}

static void show_end_of(const char *log) {
    const char *error = NULL, *const text = file_try_read(log, NULL, &error);
    const char *from = text ? strchr(text, '\0') : "";
    for (int ends = 0; text && from > text && (ends += from[-1] == '\n') <= LOG_LINES_SHOWN;) {
        from--;
    }
    fputs(from, stderr);
}

static void measure(struct filling *run, struct progress progress) {
    const struct wanted_run *const wanted = run->wanted;
    const char *const name = progress.name, *error = NULL;
    const char *const path = pool_printf("%s/data/%s.csv", wanted->folder, name), *const part =
                                                                                      joined(
                                                                                          path, "",
                                                                                          ".part");
    const char *const log = pool_printf("%s/logs/%s.log", wanted->folder, name);
    const char *const command[] = {program(run, name),     "--device",
                                   wanted->device,         "--profile",
                                   wanted->profile,        wanted->plan ? "--plan" : NULL,
                                   in_folder(run, "plan"), NULL};
    const double began = host_now_seconds();
    progress.earlier_seconds = began - wanted->start_seconds;
    int status = watch((struct job){command, part, log, wanted->timeout_seconds, progress});
    const double seconds = host_now_seconds() - began;
    /* By their count, a reader tells rows that were lost from rows that the profile never had. */
    const struct rows rows = rows_all(table_try_read(part, "bench", &error));
    record(run, "seconds.%s,%.2f\nexit.%s,%d\n%s", name, seconds, name, status,
           rows.table ? pool_printf("rows.%s,%zu\n", name, rows.count) : "");
    /* Status 1 with a failed row is a whole sweep that found a fault; without one, it gave up. */
    const bool is_whole = status == EXIT_DONE ||
                          (status == EXIT_FAILED && rows_where(rows, "status=failed").count > 0);
    status = is_whole && rename(part, path) != 0 ? EXIT_FAILED : status;
    if (status != EXIT_DONE) {
        run->failed = joined(run->failed, " ", name);
        show_end_of(log);
        message("%s failed with status %d; see %s", name, status, log);
    }
}

/* A reference run's times are in proportion to any card's. The quick profile and a CPU's benchmarks
 * are much alike, and a user's plan is unknown. */
static void measure_all(struct filling *run, bool is_gpu, struct progress *work, size_t count) {
    const bool is_alike =
        is_gpu && !run->wanted->plan && strcmp(run->wanted->profile, "quick") != 0;
    const char *error = NULL;
    const struct run usual = {
        .meta = is_alike ? table_try_read(shared_path("reference/h100/meta.csv"), "key", &error)
                         : NULL};
    double total = 0;
    foreach (one, work, count) {
        const double seconds = run_number(&usual, joined("seconds.", "", one->name));
        one->from_share = total;
        one->to_share = total += seconds > 0 ? seconds : 1;
    }
    furnish(run);
    folder_create(in_folder(run, "logs"));
    foreach (one, work, count) {
        one->benchmarks = (double)count;
        one->from_share /= total;
        one->to_share /= total;
        measure(run, *one);
    }
}

static void begin_or_resume(struct filling *run, const struct run *begun, bool is_resumed) {
    const char *const folder = run->wanted->folder, *const path = in_folder(run, "meta.csv");
    const char *again = "", *listed = run_text(begun, "benchmarks");
    struct progress *pending = NULL;
    size_t count = 0;
    for (char **item = run->wanted->work; *item; item++) {
        const char *const name = strsep(item, ":");
        listed = joined(listed, " ", is_listed(listed, name) ? "" : name);
        if (!file_exists(pool_printf("%s/data/%s.csv", folder, name))) {
            const struct progress next = {name, (double)count + 1,
                                          .points = *item ? strtod(*item, NULL) : 0};
            *POOL_APPEND(pending, count) = next;
            again = joined(again, "|", name);
        } else if (run_number(begun, joined("exit.", "", name)) != 0) {
            run->failed = joined(run->failed, " ", name);
        }
    }
    if (count == 0 && *run_text(begun, "seconds")) {
        message("nothing was measured: %s is a finished run. Name another folder for a new one",
                folder);
        return;
    }
    message("%smeasuring %s, profile %s, into %s", is_resumed ? "resuming: " : "",
            run_text(begun, "device"), run->wanted->profile, folder);
    /* A title or a column that someone added is not written again. */
    if (is_resumed && strcmp(file_read(path, NULL), meta_text(begun->meta, "")) != 0) {
        file_write(in_folder(run, "meta.csv.saved"), file_read(path, NULL));
    }
    record(run, "%sbenchmarks,%s\n",
           meta_text(begun->meta,
                     pool_printf("@(seconds|benchmarks|@(seconds|exit|rows).@(%s))", again)),
           listed);
    const struct table *const kept = table_read(path, "key");
    double kept_seconds = 0;
    for (size_t row = 0; row < kept->row_count; row++) {
        const bool is_time = matches_any_case("seconds.*", table_cell(kept, row, 0)->text);
        kept_seconds += is_time ? fmax(table_cell(kept, row, 1)->number, 0) : 0;
    }
    measure_all(run, !strcmp(run_text(begun, "target"), "gpu"), pending, count);
    record(run, "seconds,%.2f\n", kept_seconds + host_now_seconds() - run->wanted->start_seconds);
}

int run_fill(const struct wanted_run *wanted) {
    struct filling run = {wanted, "", ""};
    const struct run now = described(wanted), earlier = {.meta = place_take(wanted, &now)};
    begin_or_resume(&run, earlier.meta ? &earlier : &now, earlier.meta);
    const char *const report[] = {program(&run, "report"), "report", wanted->folder, NULL};
    if (wanted->with_report && watch((struct job){report}) == EXIT_DONE) {
        message("the page is %s/report/index.html", wanted->folder);
    } else {
        message("the rows are in %s/data", wanted->folder);
        run.failed = joined(run.failed, " ", wanted->with_report ? "report" : "");
    }
    if (*run.failed) {
        quit(EXIT_FAILED, "failed: %s", run.failed);
    }
    return EXIT_DONE;
}
