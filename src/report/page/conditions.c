/* What a reader must know before trusting a run's numbers. */
#include "page.h"

#include "size.h"

#include <ctype.h>

static bool is_one_of(const char *text, const char *const *words) {
    while (*words && strcasecmp(text, *words) != 0) {
        words++;
    }
    return *words;
}

static double rows_noting(const struct run *run, const char *words) {
    size_t count = 0;
    for (size_t which = 0; which < run->benchmark_count; which++) {
        const struct rows rows = rows_all(run->benchmarks[which].table);
        for (size_t at = 0; at < rows.count; at++) {
            count += strcasestr(rows_text(rows, at, "note"), words) != NULL;
        }
    }
    return count > 0 ? (double)count : NAN;
}

/* meta.csv has the state at the start; what came later, the monitor noted in the rows. */
static void describe_disturbances(const struct run *run, struct facts *facts) {
    static const char *const keys[] = {"other_processes", "mig", "watchdog"};
    static const char *const quiet[] = {"", "0", "off", "no", "none", NULL};
    for (size_t at = 0; at < COUNT_OF(keys); at++) {
        facts_flag(facts, pool_printf("began.%s", keys[at]),
                   !is_one_of(run_text(run, keys[at]), quiet));
    }
    facts_number(facts, "rows.throttled", rows_noting(run, "throttled: "));
    facts_number(facts, "rows.shared", rows_noting(run, "another process"));
}

static void describe_benchmarks(const struct run *run, struct facts *facts) {
    for (size_t at = 0; at < run->benchmark_count; at++) {
        const struct run_benchmark *const benchmark = &run->benchmarks[at];
        const char *const name = benchmark->name;
        const double status = run_number(run, pool_printf("exit.%s", name));
        const struct rows measured = rows_measured(benchmark->table);
        struct facts *const item = facts_item(facts, "benchmarks");
        facts_text(item, "name", name);
        facts_number(item, "measured", (double)measured.count);
        facts_number(item, "seconds", run_number(run, pool_printf("seconds.%s", name)));
        facts_number(item, "clock_mhz", rows_median(measured, "clock_mhz"));
        facts_number(item, "lowest_clock_mhz", rows_min(measured, "clock_mhz"));
        facts_flag(item, "finished", benchmark->finished);
        facts_number(item, "status", status > 0 ? status : NAN);
        if (!benchmark->finished) {
            facts_text(facts_item(facts, "unfinished"), "name", name);
        } else if (measured.count == 0) {
            facts_text(facts_item(facts, "without_rows"), "name", name);
        }
        if (status > 0) {
            facts_text(facts_item(facts, "ended_badly"), "name", name);
        }
    }
}

void conditions_describe(const struct run *run, struct facts *facts) {
    const size_t keys = table_column(run->meta, "key"), values = table_column(run->meta, "value");
    for (size_t row = 0; row < run->meta->row_count; row++) {
        const struct cell *const value = table_cell(run->meta, row, values);
        char *const name = pool_printf("meta.%s", table_cell(run->meta, row, keys)->text);
        for (char *letter = name; *letter; letter++) {
            *letter = (char)tolower((unsigned char)*letter);
        }
        facts_spelled(facts, name, value->text, value->number);
    }
    facts_flag(facts, run->is_host ? "host" : "gpu", true);
    facts_flag(facts, "partial", run->is_partial);
    const struct condition condition = condition_of(run);
    facts_text(facts, "disturbed", condition.disturbed);
    facts_text(facts, "slowed", condition.slowed);
    facts_text(facts, "often_noisy", condition.noisy);
    if (run->device_of_rows && *run_text(run, "device") &&
        strcasecmp(run->device_of_rows, run_text(run, "device")) != 0) {
        facts_text(facts, "device_of_rows", run->device_of_rows);
    }
}

static int by_name(const void *left, const void *right, void *table) {
    const char **const names = ((const struct table *)table)->names;
    return strcmp(names[*(const size_t *)left], names[*(const size_t *)right]);
}

/* "bytes 32 KiB, stride 128": by name, as the order of a file's columns means nothing. */
static const char *point_text(const struct table *table, size_t row) {
    size_t *const columns = POOL_NEW(size_t, table->column_count), count = 0;
    for (size_t column = 0; column < table->column_count; column++) {
        if (*table_cell(table, row, column)->text &&
            is_parameter_column(table, table->names[column])) {
            columns[count++] = column;
        }
    }
    qsort_r(columns, count, sizeof *columns, by_name, (void *)table);
    struct builder text;
    builder_open(&text);
    for (size_t at = 0; at < count; at++) {
        const char *const name = table->names[columns[at]];
        const struct cell *const cell = table_cell(table, row, columns[at]);
        fprintf(text.stream, "%s%s %s", at > 0 ? ", " : "", name,
                isnan(cell->number)           ? cell->text
                : is_size_column(table, name) ? size_text((uint64_t)cell->number).text
                                              : number_text(cell->number));
    }
    return builder_close(&text);
}

static void list_rows(const struct run *run, const char *status, struct facts *facts) {
    enum { MOST_ROWS_UNFOLDED = 12 };
    struct facts *const list = facts_item(facts, pool_printf("%s_rows", status));
    size_t count = 0;
    for (size_t which = 0; which < run->benchmark_count; which++) {
        const struct rows rows =
            rows_where(rows_all(run->benchmarks[which].table), "status=%s", status);
        for (size_t at = 0; at < rows.count; at++, count++) {
            struct facts *const item = facts_item(list, "listed");
            facts_text(item, "name", run->benchmarks[which].name);
            facts_text(item, "variant", rows_text(rows, at, "variant"));
            facts_text(item, "point", point_text(rows.table, rows.index[at]));
            facts_text(item, "note", rows_text(rows, at, "note"));
        }
    }
    facts_flag(list, "unfolded", count <= MOST_ROWS_UNFOLDED);
    facts_number(facts, pool_printf("rows.%s", status), count > 0 ? (double)count : NAN);
}

void problems_describe(const struct run *run, struct facts *facts) {
    list_rows(run, "failed", facts);
    list_rows(run, "skipped", facts);
    list_rows(run, "noisy", facts);
    size_t total = 0, ok = 0;
    for (size_t which = 0; which < run->benchmark_count; which++) {
        const struct rows rows = rows_all(run->benchmarks[which].table);
        const struct rows good = rows_where(rows, "status=ok");
        const struct groups notes = rows_grouped(rows_where(good, "note!="), "note");
        for (size_t at = 0; at < notes.count; at++) {
            struct facts *const item = facts_item(facts, "notes");
            facts_text(item, "name", run->benchmarks[which].name);
            facts_text(item, "note", rows_text(notes.groups[at], 0, "note"));
            facts_number(item, "count", (double)notes.groups[at].count);
        }
        total += rows.count;
        ok += good.count;
    }
    facts_number(facts, "rows.all", total > 0 ? (double)total : NAN);
    facts_number(facts, "rows.ok", (double)ok);
    describe_benchmarks(run, facts);
    describe_disturbances(run, facts);
}
