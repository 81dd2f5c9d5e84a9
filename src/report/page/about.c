/* What a reader must know about the run itself: what disturbed it, its device, and its rows. */
#include "page.h"

/* Whether meta.csv says so of the run's start. What came later, the monitor noted in the rows. */
static bool began_with(const struct run *run, const char *key) {
    return *run_text(run, key) && !is_listed("0 off no none", in_lower_case(run_text(run, key)));
}

static const char *during(size_t count, size_t rows) {
    return count ? pool_printf(" during %zu of the %zu rows", count, rows) : "";
}

/* Adds a line to the list. Its values are looked at only if it holds. */
PRINTF_LIKE(3) static void warn_if(const char **list, bool holds, const char *format, ...) {
    *list = holds ? joined(*list, "\n", as_text(FORMATTED(format))) : *list;
}

const char *run_warnings(const struct run *run) {
    const char *unfinished = "", *ended = "";
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        unfinished = joined(unfinished, ", ", benchmark->finished ? "" : benchmark->name);
        ended = joined(ended, ", ", benchmark->exit_status > 0 ? benchmark->name : "");
    }
    const struct condition condition = run->condition;
    const size_t failed = condition.with_status[ROWS_FAILED], rows = condition.rows;
    const char *text = "", *const device = run_text(run, "device"),
               *const of_rows = run->device_of_rows;
    warn_if(&text, run->is_partial,
            "This run is partial. %sTo go on with it, give its folder to `memfathom run --out`.",
            *unfinished ? pool_printf("Not finished: %s. ", unfinished) : "");
    warn_if(&text, failed > 0,
            "Rows that failed: %zu. They carry no timing, and nothing here rests on them.", failed);
    warn_if(&text, *condition.noisy,
            "%zu of the %zu rows are noisy, many of them in %s. Run again when the machine is "
            "otherwise idle.",
            condition.with_status[ROWS_NOISY], rows, condition.noisy);
    warn_if(&text, *ended, "Ended with an error: %s. See logs/ in the run's folder.", ended);
    warn_if(&text, condition.shared, "Rates may be too low and latencies too high, as %s%s.",
            condition.shared, during(condition.shared_rows, rows));
    warn_if(&text, condition.slowed, "Rates may be too low, as %s%s.", condition.slowed,
            during(condition.throttled_rows, rows));
    warn_if(&text, began_with(run, "mig"),
            "MIG is on: the numbers are those of one partition, and not of the whole card.");
    warn_if(&text, of_rows && *device && strcasecmp(of_rows, device),
            "The rows are of %s, though meta.csv names another device.", of_rows);
    return text;
}

const char *run_tally(const struct run *run) {
    const char *counts = "", *empty = "";
    for (size_t at = 0; at < ROW_STATUSES; at++) {
        const size_t count = run->condition.with_status[at];
        counts = joined(counts, ", ", count ? pool_printf("%zu %s", count, row_statuses[at]) : "");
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
    struct section *const out = section_new("glossary", "The words on this page");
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
    struct section *const out =
        section_new("the-run", "The device, its settings, and the time that each benchmark took");
    SHOW_HEAD(out, "Key of meta.csv", "Value");
    for (size_t row = 0; row < run->meta->row_count; row++) {
        const char *const key = table_cell_of(run->meta, row, "key")->text;
        const struct cell *const value = table_cell_of(run->meta, row, "value");
        if (!strchr(key, '.') && *value->text) {
            SHOW_ROW(out, key, is_size_name(key) ? as_size(value->number) : cell_spelling(value));
        }
    }
    SHOW_HEAD(out, "Benchmark", "Measured rows", "Seconds", "Median MHz", "Lowest MHz");
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        const char *const name = benchmark->name;
        const struct rows rows = run_rows(run, name);
        SHOW_ROW(out, name, as_whole((double)rows.count),
                 as_fixed(run_number(run, pool_printf("seconds.%s", name)), 1),
                 as_whole(rows_median(rows, "clock_mhz")), as_whole(rows_min(rows, "clock_mhz")));
    }
    return section_html(out, false);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* "bytes 32 KiB, stride 128": by name, so that the order of the file's columns does not show. */
static const char *point_text(const struct table *table, size_t row) {
    const char **const parts = POOL_NEW(const char *, table->column_count + 1);
    size_t count = 0;
    foreach (name, table->names, table->column_count) {
        const struct cell *const cell = table_cell_of(table, row, *name);
        if (*cell->text && is_parameter_column(table, *name)) {
            parts[count++] =
                joined(*name, " ",
                       is_size_column(table, *name) ? as_size(cell->number) : cell_spelling(cell));
        }
    }
    qsort(parts, count, sizeof *parts, by_text);
    return all_joined(parts, ", ");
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
    struct section *const out = section_new("the-rows", "Skipped, noisy and failed rows");
    answer(out, "%s", run_tally(run));
    list_rows(out, run, "failed", "Failed: a wrong or impossible result, or a call that failed");
    list_rows(out, run, "skipped", "Skipped: not measured on this device");
    list_rows(out, run, "noisy", "Noisy: used above, though the repeats disagreed");
    SHOW_HEAD(out, "Rows that are ok, with a note", "Rows", "Note");
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        const struct groups notes =
            rows_grouped(rows_where(rows_all(benchmark->table), "status=ok note!="), "note");
        foreach (alike, notes.groups, notes.count) {
            SHOW_ROW(out, benchmark->name, as_whole((double)alike->count),
                     rows_text(*alike, 0, "note"));
        }
    }
    return section_html(out, run->condition.with_status[ROWS_FAILED] > 0);
}

const char *about_html(const struct run *run) {
    return pool_printf("%s%s%s", glossary_html(), settings_html(run), rows_html(run));
}
