/* Keeps a run folder for the driver script. DESCRIPTION is what `memfathom-device meta` printed.
 *
 *   place DESCRIPTION PROFILE PLAN OUT    checks OUT; if that is empty, prints a new folder
 *   place-all OUT                         the same, for a run of each GPU
 *   open DESCRIPTION PROFILE PLAN FOLDER NAME:POINTS...
 *       locks descriptor 9, and begins or resumes. It prints the work that is left (or "none"), the
 *       benchmarks that have failed, and the milliseconds spent, a line each
 *   record FOLDER MILLISECONDS [NAME STATUS]    of the whole run, or of one benchmark
 */
#include <sys/file.h>
#include <time.h>

#include "folder.h"

enum { LOCK_DESCRIPTOR = 9 };

static struct wanted_run wanted_from(char **words) {
    const time_t now = time(NULL);
    char stamp[sizeof "2026-01-01T00:00:00Z"];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    const char *error = NULL, *const text = pool_printf("%s\nprofile,%s\nstarted,%s\n", words[0],
                                                        words[1], stamp);
    const struct table *const meta =
        table_parse("the device's description", text, strlen(text), "key", &error);
    if (!meta) {
        quit(EXIT_FAILED, "%s", error);
    }
    return (struct wanted_run){{.meta = meta}, words[2]};
}

/* As we write it, whatever has saved it since, but for the keys that match `dropped`. So 5,02 is
 * respelled; a version such as 13.0 is not, nor a machine named 4k, nor the CPUs 0,2. */
static const char *meta_text(const struct table *meta, const char *dropped) {
    struct builder text;
    fputs("key,value\n", builder_open(&text));
    for (size_t row = 0; row < meta->row_count; row++) {
        const char *const key = table_cell(meta, row, table_column(meta, "key"))->text;
        const struct cell *const value = table_cell(meta, row, table_column(meta, "value"));
        if (!fnmatch(dropped, key, FNM_EXTMATCH | FNM_CASEFOLD)) {
            continue;
        }
        if (value->fault ==
            AMBIGUOUS) { /* beside our own numbers, it would be read as one of them */
            table_refuse(meta, row, "\"%s\" %s", value->text, value->fault);
        }
        csv_write_text(text.stream, key);
        fputc(',', text.stream);
        char *end = NULL;
        if (isnan(value->number) || (strtod(value->text, &end) == value->number && !*end) ||
            !fnmatch("@(hostname|binding)", key, FNM_EXTMATCH | FNM_CASEFOLD)) {
            csv_write_text(text.stream, value->text);
        } else {
            csv_write_number(text.stream, value->number);
        }
        fputc('\n', text.stream);
    }
    return builder_close(&text);
}

/* The folder is locked, so the draft needs no name of its own. */
static void save(const char *path, const char *text) {
    file_write_through(path, pool_printf("%s.part", path), text, strlen(text));
}

/* The kernel drops the lock when the driver ends, however it ends. */
static void lock(const char *folder) {
    if (flock(LOCK_DESCRIPTOR, LOCK_EX | LOCK_NB) == 0) {
        return;
    }
    if (errno == EWOULDBLOCK) {
        quit(EXIT_USAGE, "%s is in use by a run that is still going", folder);
    }
    message("%s cannot be locked: start no second run in it", folder);
}

static const char *name_in(const char *item) { return pool_copy(item, strcspn(item, ":")); }

static double seconds_of(const struct run *run, const char *item, double otherwise) {
    const double seconds = run_number(run, pool_printf("seconds.%s", name_in(item)));
    return seconds > 0 ? seconds : otherwise;
}

/* Each NAME:POINTS gains its position, their count, and the shares of the time at which it begins
 * and ends. Those are a reference run's, whose times are in proportion to any card's. The quick
 * profile and a CPU's benchmarks are much alike, and a user's plan is unknown. */
static void print_work(struct names work, const struct wanted_run *wanted) {
    const bool is_alike = !*wanted->plan && !strcmp(run_text(&wanted->run, "target"), "gpu") &&
                          strcmp(run_text(&wanted->run, "profile"), "quick") != 0;
    const char *error = NULL;
    const struct table *const meta =
        is_alike ? table_try_read(shared_path("reference/h100/meta.csv"), "key", &error) : NULL;
    const struct run usual = {.meta = meta ? meta : wanted->run.meta};
    double total = 0, done = 0;
    for (size_t at = 0; at < work.count; at++) {
        total += seconds_of(&usual, work.names[at], 1);
    }
    for (size_t at = 0; at < work.count; at++) {
        printf(" %s,%zu,%zu,%f", work.names[at], at + 1, work.count, done / total);
        done += seconds_of(&usual, work.names[at], 1);
        printf(",%f", done / total);
    }
}

static double seconds_in(const struct table *meta) {
    double seconds = 0;
    for (size_t row = 0; row < meta->row_count; row++) {
        const bool is_time = !fnmatch("seconds.*", table_cell(meta, row, 0)->text, FNM_CASEFOLD);
        seconds += is_time ? fmax(table_cell(meta, row, 1)->number, 0) : 0;
    }
    return seconds;
}

static void open_folder(const char *folder, const struct wanted_run *wanted, char **work) {
    lock(folder);
    /* Again: another run may have come and gone before the lock. */
    const struct table *const earlier = place_inspect(folder, wanted);
    const struct run run = {.meta = earlier ? earlier : wanted->run.meta};
    const char *failed = "", *again = "", *listed = run_text(&run, "benchmarks");
    struct names pending = {0};
    for (; *work; work++) {
        const char *const name = name_in(*work);
        listed = joined(listed, " ", is_listed(listed, name) ? "" : name);
        if (!file_exists(pool_printf("%s/data/%s.csv", folder, name))) {
            *POOL_APPEND(pending.names, pending.count) = *work;
            again = joined(again, "|", name);
        } else if (run_number(&run, pool_printf("exit.%s", name)) != 0) {
            failed = joined(failed, " ", name);
        }
    }
    if (pending.count == 0 && *run_text(&run, "seconds")) {
        message("nothing was measured: %s is a finished run. Name another folder for a new one",
                folder);
        printf("none\n%s\n0\n", failed);
        return;
    }
    message("%smeasuring %s, profile %s, into %s", earlier ? "resuming: " : "",
            run_text(&run, "device"), run_text(&run, "profile"), folder);
    const char *const path = pool_printf("%s/meta.csv", folder);
    /* A title or a column that someone added is not written again. */
    if (earlier && strcmp(file_read(path, NULL), meta_text(earlier, "")) != 0) {
        save(pool_printf("%s.saved", path), file_read(path, NULL));
    }
    const char *const dropped =
        pool_printf("@(seconds|benchmarks|@(seconds|exit|rows).@(%s))", again);
    save(path, pool_printf("%sbenchmarks,%s\n", meta_text(run.meta, dropped), listed));
    print_work(pending, wanted);
    printf("\n%s\n%.0f\n", failed, 1000 * seconds_in(table_read(path, "key")));
}

/* `name` is NULL for the whole run. By the count of rows a reader tells rows that were lost from
 * rows that the profile never had. */
static void record(const char *folder, double seconds, const char *name, const char *status) {
    const char *const path = pool_printf("%s/meta.csv", folder), *error = NULL;
    const char *const kept = meta_text(table_read(path, "key"), "");
    if (!name) {
        save(path, pool_printf("%sseconds,%.2f\n", kept, seconds));
        return;
    }
    const struct table *const rows =
        table_try_read(pool_printf("%s/data/%s.csv.part", folder, name), "bench", &error);
    save(path, pool_printf("%sseconds.%s,%.2f\nexit.%s,%s\n%s", kept, name, seconds, name, status,
                           rows ? pool_printf("rows.%s,%zu\n", name, rows->row_count) : ""));
}

static void place(const struct wanted_run *wanted, const char *out) {
    if (!*out) {
        puts(place_make_dated(wanted ? run_text(&wanted->run, "device") : "all"));
    } else if (wanted) {
        place_inspect(out, wanted);
    } else {
        place_inspect_for_all_gpus(out);
    }
}

int main(int argc, char **argv) {
    const char *const command = argc > 1 ? argv[1] : "";
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    program_invocation_short_name = "memfathom"; /* it speaks for the driver */
    if (argc == 6 && strcmp(command, "place") == 0) {
        const struct wanted_run wanted = wanted_from(argv + 2);
        place(&wanted, argv[5]);
    } else if (argc == 3 && strcmp(command, "place-all") == 0) {
        place(NULL, argv[2]);
    } else if (argc > 6 && strcmp(command, "open") == 0) {
        const struct wanted_run wanted = wanted_from(argv + 2);
        open_folder(argv[5], &wanted, argv + 6);
    } else if ((argc == 4 || argc == 6) && strcmp(command, "record") == 0) {
        record(argv[2], strtod(argv[3], NULL) / 1000, argv[4], argc == 6 ? argv[5] : NULL);
    } else if (strcmp(command, "--help") == 0 || strcmp(command, "--version") == 0) {
        printf("memfathom-folder %s (%s): the driver's helper\n", build_version, build_commit);
    } else {
        quit(EXIT_USAGE, "memfathom-folder is the driver's helper; see memfathom --help");
    }
    finish_output();
    return EXIT_DONE;
}
