#include "tables.h"

static double decimals_of(const struct cell *cell) {
    const char *const mark = isnan(cell->number) ? NULL : strpbrk(cell->text, ".,");
    return mark && !strpbrk(mark, "eE") ? (double)strlen(mark + 1) : 0;
}

/* We write six digits. A fixed number of decimals, as in 0.382 beside 0.004, leaves a small rate
 * with an error of over 2.5%, or at 0.00. */
static void refuse_rounded_rate(struct rows rows, const char *name) {
    enum { FEWEST_UNITS = 20, TELLING_DECIMALS = 3 };
    const size_t column = table_column(rows.table, name);
    const struct rows least = rows_where(rows, "%s!= %s=min", name, name);
    if (least.count == 0) {
        return;
    }
    const struct cell *const low = table_cell(rows.table, least.index[0], column);
    const double decimals = decimals_of(low), limit = FEWEST_UNITS / pow(10, decimals);
    bool is_fixed = false;
    for (size_t at = 0; decimals >= TELLING_DECIMALS && low->number < limit && at < rows.count;
         at++) {
        const struct cell *const cell = table_cell(rows.table, rows.index[at], column);
        if (decimals_of(cell) > decimals) {
            return;
        }
        is_fixed |= decimals_of(cell) == decimals && cell->number >= limit;
    }
    if (is_fixed || (low->number == 0 && decimals > 0)) {
        table_refuse_cell(rows.table, least.index[0], column,
                          "has lost digits; save the file with more decimals");
    }
}

static const char *hex_fault(const struct cell *cell) {
    return cell->number > 9 ? "is no longer hex; keep the column as text, with its 0x" : NULL;
}

/* Checked once here, the numbers can be trusted everywhere else. */
static void check_cells(const struct table *table) {
    const struct rows strange = rows_where(rows_all(table), "status!=ok|noisy|skipped|failed");
    if (strange.count > 0) {
        table_refuse_cell(table, strange.index[0], table_column(table, "status"),
                          "is none of ok, noisy, skipped and failed");
    }
    const struct rows measured = rows_measured(table);
    for (size_t column = 0; column < table->column_count; column++) {
        const struct parameter *const parameter =
            schema_parameter(table->schema, table->names[column]);
        const bool is_hex = parameter && (parameter->type == PARAMETER_HEX32 ||
                                          parameter->type == PARAMETER_HEX64 ||
                                          parameter->type == PARAMETER_DIGEST);
        const bool is_numeric = is_numeric_column(table, table->names[column]);
        foreach (row, measured.index, is_hex || is_numeric ? measured.count : 0) {
            const struct cell *const cell = table_cell(table, *row, column);
            table_refuse_cell(table, *row, column,
                              is_numeric ? amount_fault(cell) : hex_fault(cell));
        }
    }
    refuse_rounded_rate(measured, "gops_per_s");
    refuse_rounded_rate(measured, "gb_per_s");
}

/* Rows that agree among themselves may be of a card that someone has renamed in meta.csv. */
static void check_device(struct run *run, const struct table *table) {
    run->device_of_rows = rows_device(rows_all(table), run->device_of_rows);
    REFUSE_IF(run->device_of_rows && !run->is_host && !strcasecmp(run->device_of_rows, "host"),
              "%s holds rows of %s, but the run is of %s", table->path, run->device_of_rows,
              run_text(run, *run_text(run, "device") ? "device" : "target"));
}

static void load_meta(struct run *run) {
    const char *const path = pool_printf("%s/meta.csv", run->folder);
    REFUSE_IF(!file_exists(path), "%s is not a run: %s", run->folder,
              file_exists(run->folder) ? "it has no meta.csv" : "no such folder");
    const struct table *const meta = run->meta = table_read(path, "key");
    const double format = run_number(run, "format");
    REFUSE_IF(!*run_text(run, "format"), "%s is not a run: %s names no format", run->folder, path);
    const struct rows stated = rows_where(rows_all(meta), "key=format");
    REFUSE_ROW_IF(format != RUN_FORMAT, meta, stated.index[stated.count - 1],
                  "the run has format %s, but memfathom %s reads format %d%s",
                  run_text(run, "format"), build_version, RUN_FORMAT,
                  format > RUN_FORMAT ? "; use a newer memfathom" : "");
    for (size_t row = 0; row < meta->row_count; row++) {
        const char *const key = table_cell_of(meta, row, "key")->text;
        const char *const fault = amount_fault(table_cell_of(meta, row, "value"));
        if (is_size_name(key) || !strcasecmp(key, "seconds") || fault == AMBIGUOUS) {
            table_refuse_cell(meta, row, table_column(meta, "value"), fault);
        }
    }
    run->is_host = !strcasecmp(run_text(run, "target"), "host") ||
                   !strcasecmp(run_text(run, "device"), "host");
    run->is_partial = !*run_text(run, "seconds");
}

static void load_benchmark(struct run *run, const char *name) {
    if (run_benchmark(run, name)) {
        return;
    }
    struct run_benchmark *const benchmark = POOL_APPEND(run->benchmarks, run->benchmark_count);
    const char *path = pool_printf("%s/data/%s.csv", run->folder, name);
    *benchmark = (struct run_benchmark){name, NULL, file_exists(path),
                                        run_number(run, pool_printf("exit.%s", name))};
    run->is_partial |= !benchmark->finished;
    path = benchmark->finished ? path : pool_printf("%s.part", path);
    size_t length = 0;
    const char *const text = file_exists(path) ? file_read(path, &length) : "";
    /* A full disk may have left half a row, or not even the header. */
    while (!benchmark->finished && length > 0 && text[length - 1] != '\n') {
        length--;
    }
    if (benchmark->finished || length > 0) {
        const struct table *const table =
            table_of_text(path, text, length, "status", schema_named(name));
        check_cells(table);
        check_device(run, table);
        benchmark->table = table_completed(table, run);
    }
}

const struct run *run_load(const char *folder) {
    REFUSE_IF(!*folder, "the name of the run's folder is empty");
    struct run *const run = POOL_NEW(struct run, 1);
    run->folder = as_path(folder) + (*folder == '-' ? strlen("./") : 0);
    load_meta(run);
    for (char *rest = pool_printf("%s", run_text(run, "benchmarks")), *name;
         (name = strtok_r(rest, " /", &rest));) {
        load_benchmark(run, name);
    }
    static const char *const suffixes[] = {".csv", ".csv.part"};
    foreach (suffix, suffixes, COUNT_OF(suffixes)) {
        const struct names files = folder_list(pool_printf("%s/data", run->folder), *suffix);
        foreach (name, files.names, files.count) {
            load_benchmark(run, *name);
        }
    }
    condition_read(run);
    return run;
}

const struct run *run_load_undisturbed(const char *folder) {
    const struct run *const run = run_load(folder);
    REFUSE_IF(run->condition.disturbed,
              "%s gives no verdict, as %s; run again on an idle, cool card", run->folder,
              run->condition.disturbed);
    return run;
}

const struct run *run_try_load(const char *folder, const char **error) {
    return TRIED(run_load(folder), error);
}

const struct run_benchmark *run_benchmark(const struct run *run, const char *name) {
    return FIND(one, run->benchmarks, run->benchmark_count, !strcmp(one->name, name));
}

struct rows run_rows(const struct run *run, const char *benchmark) {
    const struct run_benchmark *const found = run_benchmark(run, benchmark);
    return rows_measured(found ? found->table : NULL);
}
