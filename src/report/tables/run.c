#include "tables.h"

#include "descriptor.h"

static const char *fault_of(const struct cell *cell) {
    if (cell->number < 0 || cell->number > (double)LARGEST_SIZE) {
        return cell->number < 0 ? "is negative" : "is too large";
    }
    return cell->fault;
}

static double decimals_of(const struct cell *cell) {
    const char *const mark = isnan(cell->number) ? NULL : strpbrk(cell->text, ".,");
    return mark && !strpbrk(mark, "eE") ? (double)strlen(mark + 1) : 0;
}

/* We write six digits. A fixed number of decimals, as in 0.382 beside 0.004, leaves a small rate
 * with an error of over 2.5%, or at 0.00. */
static const char *rounded_rate_in(struct rows rows, const char *name) {
    enum { FEWEST_UNITS = 20, TELLING_DECIMALS = 3 };
    const size_t column = table_column(rows.table, name);
    const struct rows least = rows_where(rows, "%s!= %s=min", name, name);
    const struct cell *const low =
        table_cell(least.count ? rows.table : NULL, least.count ? least.index[0] : 0, column);
    const double decimals = decimals_of(low), limit = FEWEST_UNITS / pow(10, decimals);
    bool is_fixed = false;
    for (size_t at = 0; decimals >= TELLING_DECIMALS && low->number < limit && at < rows.count;
         at++) {
        const struct cell *const cell = table_cell(rows.table, rows.index[at], column);
        if (decimals_of(cell) > decimals) {
            return NULL;
        }
        is_fixed |= decimals_of(cell) == decimals && cell->number >= limit;
    }
    return is_fixed || (low->number == 0 && decimals > 0)
               ? table_cell_error(rows.table, least.index[0], column,
                                  "has lost digits; save the file with more decimals")
               : NULL;
}

/* Checked once here, the numbers can be trusted everywhere else. */
static const char *first_error_in(const struct table *table) {
    const struct rows strange = rows_where(rows_all(table), "status!=ok|noisy|skipped|failed");
    if (strange.count > 0) {
        return table_cell_error(table, strange.index[0], table_column(table, "status"),
                                "is none of ok, noisy, skipped and failed");
    }
    const struct rows measured = rows_measured(table);
    for (size_t column = 0; column < table->column_count; column++) {
        const struct parameter *const parameter = column_parameter(table, table->names[column]);
        const bool is_hex = parameter && (parameter->type == PARAMETER_HEX32 ||
                                          parameter->type == PARAMETER_HEX64 ||
                                          parameter->type == PARAMETER_DIGEST);
        const bool is_numeric = is_numeric_column(table, table->names[column]);
        for (size_t at = 0; (is_hex || is_numeric) && at < measured.count; at++) {
            const struct cell *const cell = table_cell(table, measured.index[at], column);
            const char *const fault = is_numeric ? fault_of(cell)
                                      : cell->number > 9
                                          ? "is no longer hex; keep the column as text, with its 0x"
                                          : NULL;
            if (fault) {
                return table_cell_error(table, measured.index[at], column, fault);
            }
        }
    }
    const char *const rounded = rounded_rate_in(measured, "gops_per_s");
    return rounded ? rounded : rounded_rate_in(measured, "gb_per_s");
}

/* Rows that agree among themselves may be of a card that someone has renamed in meta.csv. */
static const char *foreign_rows_in(struct run *run, const struct table *table) {
    const char *const error = rows_of_other_device(rows_all(table), &run->device_of_rows);
    if (!error && table && run->device_of_rows && !run->is_host &&
        strcasecmp(run->device_of_rows, "host") == 0) {
        return pool_printf(
            "%s holds rows of %s, but the run is of %s", table->path, run->device_of_rows,
            *run_text(run, "device") ? run_text(run, "device") : run_text(run, "target"));
    }
    return error;
}

static size_t meta_row(const struct run *run, const char *key) {
    const size_t keys = table_column(run->meta, "key");
    /* A resumed run appends, so the last row with a key holds. */
    for (size_t row = run->meta->row_count; row-- > 0;) {
        if (strcasecmp(table_cell(run->meta, row, keys)->text, key) == 0) {
            return row;
        }
    }
    return SIZE_MAX;
}

static const struct cell *meta_cell(const struct run *run, const char *key) {
    const size_t row = meta_row(run, key);
    return table_cell(run->meta, row,
                      row == SIZE_MAX ? NO_COLUMN : table_column(run->meta, "value"));
}

const char *run_text(const struct run *run, const char *key) { return meta_cell(run, key)->text; }

double run_number(const struct run *run, const char *key) {
    const struct cell *const cell = meta_cell(run, key);
    return fault_of(cell) ? NAN : cell->number;
}

static const char *first_error_in_meta(const struct run *run) {
    const struct table *const meta = run->meta;
    const size_t keys = table_column(meta, "key"), values = table_column(meta, "value");
    const double format = run_number(run, "format");
    if (!*run_text(run, "format")) {
        return pool_printf("%s is not a run: %s names no format", run->folder, meta->path);
    }
    if (format != RUN_FORMAT) {
        return pool_printf("%s:%zu: the run has format %s, but memfathom %s reads format %d%s",
                           meta->path, meta->lines[meta_row(run, "format")],
                           run_text(run, "format"), build_version, RUN_FORMAT,
                           format > RUN_FORMAT ? "; use a newer memfathom" : "");
    }
    for (size_t row = 0; row < meta->row_count; row++) {
        const char *const key = table_cell(meta, row, keys)->text;
        const char *const fault = fault_of(table_cell(meta, row, values));
        if (fault && (is_size_name(key) || !strcasecmp(key, "seconds") || fault == AMBIGUOUS)) {
            return table_cell_error(meta, row, values, fault);
        }
    }
    return NULL;
}

static const char *load_meta(struct run *run) {
    const char *const path = pool_printf("%s/meta.csv", run->folder);
    if (!file_exists(path)) {
        return pool_printf("%s is not a run: %s", run->folder,
                           file_exists(run->folder) ? "it has no meta.csv" : "no such folder");
    }
    const char *error = NULL;
    run->meta = table_try_read(path, "key", &error);
    return run->meta ? first_error_in_meta(run) : error;
}

static const char *load_benchmark(struct run *run, const char *name) {
    if (run_benchmark(run, name)) {
        return NULL;
    }
    struct run_benchmark *const benchmark = POOL_APPEND(run->benchmarks, run->benchmark_count);
    const char *path = pool_printf("%s/data/%s.csv", run->folder, name);
    *benchmark = (struct run_benchmark){name, NULL, file_exists(path)};
    run->is_partial |= !benchmark->finished;
    path = benchmark->finished ? path : pool_printf("%s.part", path);
    if (!file_exists(path)) {
        return NULL;
    }
    const char *error = NULL;
    size_t length = 0;
    const char *const text = file_try_read(path, &length, &error);
    if (!text) {
        return error;
    }
    /* A full disk may have left half a row, or not even the header. */
    while (!benchmark->finished && length > 0 && text[length - 1] != '\n') {
        length--;
    }
    if (length == 0 && !benchmark->finished) {
        return NULL;
    }
    const struct table *const table =
        table_parse_rows(path, text, length, schema_named(name), &error);
    error = table ? first_error_in(table) : error;
    error = error ? error : foreign_rows_in(run, table);
    benchmark->table = error ? NULL : table_completed(table, run->card);
    return error;
}

static struct stated_card card_of(const struct run *run) {
    return (struct stated_card){
        run->is_host, run_number(run, "processors"), run_number(run, "threads_per_processor"),
        run_number(run, "l2_bytes"), run_number(run, "shared_bytes_per_processor")};
}

static const char *load_benchmarks(struct run *run) {
    const char *error = NULL;
    char *rest = NULL;
    for (const char *name = strtok_r(pool_printf("%s", run_text(run, "benchmarks")), " /", &rest);
         name && !error; name = strtok_r(NULL, " /", &rest)) {
        error = load_benchmark(run, name);
    }
    static const char *const suffixes[] = {".csv", ".csv.part"};
    for (size_t kind = 0; kind < COUNT_OF(suffixes); kind++) {
        const struct names files = folder_list(pool_printf("%s/data", run->folder), suffixes[kind]);
        for (size_t at = 0; at < files.count && !error; at++) {
            error = load_benchmark(run, files.names[at]);
        }
    }
    return error;
}

const struct run *run_try_load(const char *folder, const char **error) {
    struct run *const run = POOL_NEW(struct run, 1);
    run->folder = as_path(folder) + (*folder == '-' ? strlen("./") : 0);
    *error = *folder ? load_meta(run) : "the name of the run's folder is empty";
    if (run->meta && !*error) {
        run->is_host = strcasecmp(run_text(run, "target"), "host") == 0 ||
                       strcasecmp(run_text(run, "device"), "host") == 0;
        run->is_partial = !*run_text(run, "seconds");
        run->card = card_of(run);
        *error = load_benchmarks(run);
    }
    return *error ? NULL : run;
}

const struct run *run_load(const char *folder) {
    const char *error = NULL;
    const struct run *const run = run_try_load(folder, &error);
    if (!run) {
        quit(EXIT_USAGE, "%s", error);
    }
    return run;
}

const struct run_benchmark *run_benchmark(const struct run *run, const char *name) {
    for (size_t at = 0; at < run->benchmark_count; at++) {
        if (strcmp(run->benchmarks[at].name, name) == 0) {
            return &run->benchmarks[at];
        }
    }
    return NULL;
}

struct rows run_rows(const struct run *run, const char *benchmark) {
    const struct run_benchmark *const found = run_benchmark(run, benchmark);
    return rows_measured(found ? found->table : NULL);
}
