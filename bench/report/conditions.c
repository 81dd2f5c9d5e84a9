/* What a reader must know before trusting a run's numbers. */
#include "report.h"

#include "numbers.h"
#include "pool.h"
#include "size.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_one_of(const char *text, const char *const *words) {
    while (*words && strcasecmp(text, *words) != 0) {
        words++;
    }
    return *words;
}

static void describe_disturbances(const struct run *run, struct facts *facts) {
    static const char *const keys[] = {"other_processes", "mig", "watchdog", "throttling"};
    static const char *const quiet[] = {"", "0", "off", "no", "none", NULL};
    for (size_t at = 0; at < COUNT_OF(keys); at++) {
        facts_flag(facts, keys[at], !is_one_of(run_text(run, keys[at]), quiet));
    }
}

static void describe_benchmarks(const struct run *run, struct facts *facts) {
    for (size_t at = 0; at < run->benchmark_count; at++) {
        const struct run_benchmark *const benchmark = &run->benchmarks[at];
        const char *const name = benchmark->name;
        const double status = run_number(run, pool_printf("exit.%s", name));
        const size_t measured = rows_measured(benchmark->table).count;
        struct facts *const item = facts_item(facts, "benchmarks");
        facts_text(item, "name", name);
        facts_number(item, "measured", (double)measured);
        facts_number(item, "seconds", run_number(run, pool_printf("seconds.%s", name)));
        facts_flag(item, "finished", benchmark->finished);
        if (!benchmark->finished) {
            facts_text(facts_item(facts, "unfinished"), "name", name);
        } else if (measured == 0) {
            facts_text(facts_item(facts, "without_rows"), "name", name);
        }
        if (status > 0) {
            struct facts *const ending = facts_item(facts, "ended_badly");
            facts_text(ending, "name", name);
            facts_number(ending, "status", status);
        }
        if (measured > 0) {
            facts_flag(facts, "has_rows", true);
        }
    }
}

void conditions_describe(const struct run *run, struct facts *facts) {
    const size_t keys = table_column(run->meta, "key"), values = table_column(run->meta, "value");
    for (size_t row = 0; row < run->meta->row_count; row++) {
        const struct cell *const value = table_cell(run->meta, row, values);
        facts_spelled(facts, pool_printf("meta.%s", table_cell(run->meta, row, keys)->text),
                      value->text, value->number);
    }
    facts_flag(facts, run->is_host ? "host" : "gpu", true);
    facts_flag(facts, "partial", run->is_partial);
    describe_disturbances(run, facts);
}

static int by_name(const void *left, const void *right, void *table) {
    const char **const names = ((const struct table *)table)->names;
    return strcmp(names[*(const size_t *)left], names[*(const size_t *)right]);
}

/* "bytes 32 KiB, stride 128": by name, as the order of a file's columns means nothing. */
static const char *point_text(const struct table *table, size_t row) {
    static const char *const common[] = {"",         "bench",      "device",         "variant",
                                         "status",   "latency_ns", "latency_cycles", "gops_per_s",
                                         "gb_per_s", "spread_pct", "reps",           "clock_mhz",
                                         "seed",     "checksum",   "note",           NULL};
    size_t *const columns = POOL_NEW(size_t, table->column_count), count = 0;
    for (size_t column = 0; column < table->column_count; column++) {
        if (*table_cell(table, row, column)->text && !is_one_of(table->names[column], common)) {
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
                isnan(cell->number)    ? cell->text
                : is_size_column(name) ? size_text((uint64_t)cell->number).text
                                       : number_text(cell->number));
    }
    return builder_close(&text);
}

static double list_rows(const struct run *run, const char *status, struct facts *facts) {
    size_t count = 0;
    for (size_t which = 0; which < run->benchmark_count; which++) {
        const struct rows rows =
            rows_where(rows_all(run->benchmarks[which].table), "status=%s", status);
        for (size_t at = 0; at < rows.count; at++, count++) {
            struct facts *const item = facts_item(facts, "problems");
            facts_text(item, "status", status);
            facts_text(item, "name", run->benchmarks[which].name);
            facts_text(item, "variant", rows_text(rows, at, "variant"));
            facts_text(item, "point", point_text(rows.table, rows.index[at]));
            facts_text(item, "note", rows_text(rows, at, "note"));
        }
    }
    return count > 0 ? (double)count : NAN;
}

void problems_describe(const struct run *run, struct facts *facts) {
    static const char *const statuses[] = {"failed", "noisy", "skipped"};
    double listed = 0, total = 0;
    for (size_t at = 0; at < COUNT_OF(statuses); at++) {
        const double count = list_rows(run, statuses[at], facts);
        facts_number(facts, statuses[at], count);
        listed += fmax(count, 0);
    }
    for (size_t which = 0; which < run->benchmark_count; which++) {
        const struct rows rows = rows_all(run->benchmarks[which].table);
        const struct groups notes = rows_grouped(rows_where(rows, "status=ok note!="), "note");
        for (size_t at = 0; at < notes.count; at++) {
            struct facts *const item = facts_item(facts, "notes");
            facts_text(item, "name", run->benchmarks[which].name);
            facts_text(item, "note", rows_text(notes.groups[at], 0, "note"));
            facts_number(item, "rows", (double)notes.groups[at].count);
            facts_flag(facts, "has_notes", true);
        }
        total += (double)rows.count;
    }
    facts_flag(facts, "has_problems", listed > 0);
    facts_number(facts, "ok", total - listed);
    facts_number(facts, "row_count", total);
    describe_benchmarks(run, facts);
}
