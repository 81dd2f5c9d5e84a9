/* What a reader must know about the run itself: what disturbed it, its device, and its rows. */
#include "page.h"

static size_t count_rows(const struct run *run, const char *filter, const char *in_note) {
    size_t count = 0;
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        const struct rows rows = rows_where(rows_all(benchmark->table), "%s", filter);
        for (size_t at = 0; at < rows.count; at++) {
            count += strcasestr(rows_text(rows, at, "note"), in_note) != NULL;
        }
    }
    return count;
}

/* Whether meta.csv says so of the run's start. What came later, the monitor noted in the rows. */
static bool began_with(const struct run *run, const char *key) {
    return !strcasestr("||0|off|no|none|", pool_printf("|%s|", run_text(run, key)));
}

static const char *during(const struct run *run, const char *in_note) {
    const size_t count = count_rows(run, "", in_note);
    return count ? pool_printf(" during %zu of the %zu rows", count, count_rows(run, "", "")) : "";
}

static double exit_status_of(const struct run *run, const struct run_benchmark *benchmark) {
    return run_number(run, pool_printf("exit.%s", benchmark->name));
}

const char *run_warnings(const struct run *run) {
    const char *unfinished = "", *ended = "";
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        const char *const name = as_text(benchmark->name);
        unfinished = joined(unfinished, ", ", benchmark->finished ? "" : name);
        ended = joined(ended, ", ", exit_status_of(run, benchmark) > 0 ? name : "");
    }
    const struct condition condition = condition_of(run);
    const size_t failed = count_rows(run, "status=failed", "");
    struct builder text;
    FILE *const out = builder_open(&text);
    if (run->is_partial) {
        fprintf(
            out,
            "This run is partial. %sTo go on with it, give its folder to `memfathom run --out`.\n",
            *unfinished ? pool_printf("Not finished: %s. ", unfinished) : "");
    }
    if (failed > 0) {
        fprintf(out,
                "Rows that failed: %zu. They carry no timing, and nothing here rests on them.\n",
                failed);
    }
    if (condition.noisy) {
        fprintf(out,
                "%zu of the %zu rows are noisy, many of them in %s. Run again when the machine is "
                "otherwise idle.\n",
                count_rows(run, "status=noisy", ""), count_rows(run, "", ""),
                as_text(condition.noisy));
    }
    if (*ended) {
        fprintf(out, "Ended with an error: %s. See logs/ in the run's folder.\n", ended);
    }
    if (condition.shared) {
        fprintf(out, "Rates may be too low and latencies too high, as %s%s.\n",
                as_text(condition.shared), during(run, "another process"));
    }
    if (condition.slowed) {
        fprintf(out, "Rates may be too low, as %s%s.\n", as_text(condition.slowed),
                during(run, "throttled: "));
    }
    if (began_with(run, "mig")) {
        fputs("MIG is on: the numbers are those of one partition, and not of the whole card.\n",
              out);
    }
    if (run->device_of_rows && *run_text(run, "device") &&
        strcasecmp(run->device_of_rows, run_text(run, "device")) != 0) {
        fprintf(out, "The rows are of %s, though meta.csv names another device.\n",
                as_text(run->device_of_rows));
    }
    return builder_close(&text);
}

const char *run_tally(const struct run *run) {
    static const char *const statuses[] = {"ok", "noisy", "skipped", "failed"};
    const char *counts = "", *empty = "";
    for (size_t at = 0; at < COUNT_OF(statuses); at++) {
        const size_t count = count_rows(run, pool_printf("status=%s", statuses[at]), "");
        counts = joined(counts, ", ", count ? pool_printf("%zu %s", count, statuses[at]) : "");
    }
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        const bool is_empty = benchmark->finished && rows_measured(benchmark->table).count == 0;
        empty = joined(empty, ", ", is_empty ? benchmark->name : "");
    }
    return pool_printf("%s.%s%s", *counts ? pool_printf("Rows: %s", counts) : "No rows",
                       *empty ? pool_printf(" Nothing was measured by %s.", empty) : "",
                       began_with(run, "watchdog") ? " A display watchdog is on: the GPU may also "
                                                     "drive a screen, which takes some of its time."
                                                   : "");
}

/* The rows of the manual's table, `| word | meaning |`, below its head and its rule. */
static const char *glossary_html(void) {
    struct section *const out = section_new("glossary", "The words on this page", NULL);
    char *rest = strstr(file_read(shared_path("page/glossary.md"), NULL), "-|\n");
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *const word = line + 2;
        char *const between = *line == '|' ? strstr(line, " | ") : NULL;
        if (between) {
            *between = *strrchr(between + 1, '|') = '\0';
            SHOW_ROW(out, word, between + 3);
        }
    }
    return section_html(out, false);
}

/* meta.csv as it is, so that a key needs no wording of its own. */
static const char *settings_html(const struct run *run) {
    struct section *const out = section_new(
        "the-run", "The device, its settings, and the time that each benchmark took", NULL);
    const struct rows meta = rows_all(run->meta);
    SHOW_HEAD(out, "Key of meta.csv", "Value");
    for (size_t at = 0; at < meta.count; at++) {
        const char *const key = rows_text(meta, at, "key");
        const struct cell *const value =
            table_cell(run->meta, at, table_column(run->meta, "value"));
        if (!strchr(key, '.') && *value->text) {
            SHOW_ROW(out, key, is_size_name(key) ? as_size(value->number) : cell_spelling(value));
        }
    }
    SHOW_HEAD(out, "Benchmark", "Measured rows", "Seconds", "Median MHz", "Lowest MHz");
    for (size_t at = 0; at < run->benchmark_count; at++) {
        const char *const name = run->benchmarks[at].name;
        const struct rows rows = run_rows(run, name);
        SHOW_ROW(out, name, as_whole((double)rows.count),
                 as_fixed(run_number(run, pool_printf("seconds.%s", name)), 1),
                 as_whole(rows_median(rows, "clock_mhz")), as_whole(rows_min(rows, "clock_mhz")));
    }
    return section_html(out, false);
}

/* "bytes 32 KiB, stride 128" */
static const char *point_text(const struct table *table, size_t row) {
    const char *text = "";
    for (size_t column = 0; column < table->column_count; column++) {
        const char *const name = table->names[column];
        const struct cell *const cell = table_cell(table, row, column);
        if (*cell->text && is_parameter_column(table, name)) {
            text = joined(
                text, ", ",
                joined(name, " ",
                       is_size_column(table, name) ? as_size(cell->number) : cell_spelling(cell)));
        }
    }
    return text;
}

static void list_rows(struct section *out, const struct run *run, const char *status,
                      const char *head) {
    SHOW_HEAD(out, head, "Why");
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        const struct rows rows = rows_where(rows_all(benchmark->table), "status=%s", status);
        for (size_t at = 0; at < rows.count; at++) {
            SHOW_ROW(out,
                     pool_printf("`%s` `%s` %s", benchmark->name, rows_text(rows, at, "variant"),
                                 point_text(rows.table, rows.index[at])),
                     rows_text(rows, at, "note"));
        }
    }
}

static const char *rows_html(const struct run *run) {
    struct section *const out = section_new("the-rows", "Skipped, noisy and failed rows", NULL);
    answer(out, "%s", run_tally(run));
    reason(out, "A row is one measured point: the median of several repeats.");
    list_rows(out, run, "failed", "Failed: a wrong or impossible result, or a call that failed");
    list_rows(out, run, "skipped", "Skipped: not measured on this device");
    list_rows(out, run, "noisy", "Noisy: used above, though the repeats disagreed");
    SHOW_HEAD(out, "Rows that are ok, with a note", "Rows", "Note");
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        const struct groups notes =
            rows_grouped(rows_where(rows_all(benchmark->table), "status=ok note!="), "note");
        for (size_t at = 0; at < notes.count; at++) {
            SHOW_ROW(out, benchmark->name, as_whole((double)notes.groups[at].count),
                     rows_text(notes.groups[at], 0, "note"));
        }
    }
    return section_html(out, count_rows(run, "status=failed", "") > 0);
}

const char *about_html(const struct run *run) {
    return pool_printf("%s%s%s", glossary_html(), settings_html(run), rows_html(run));
}
