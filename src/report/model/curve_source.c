#include "model.h"

static const char advice[] =
    "; to read another tool's table, name its columns, as in --columns 1:KiB,2:ns";

bool is_folder(const char *path) {
    return *path && strcmp(path, "-") != 0 && folder_has(path, ".");
}

/* Repeats of one curve differ by less, but for a size here and there. */
static const double REPEATS_AGREE = 1.2;
enum { FEWEST_DISAGREEING_SIZES = 3, SHORTEST_SWEEP = 8 };

/* The most rows in which the sizes never turn back; none if they are too few to be a sweep. */
static struct rows longest_sweep_of(struct rows rows) {
    struct rows longest = {rows.table};
    double direction = 0;
    for (size_t from = 0, at = 1; at <= rows.count; at++) {
        const double step = rows_number(rows, at, "bytes") - rows_number(rows, at - 1, "bytes");
        const bool ends = at == rows.count || step * direction < 0;
        if (ends && at - from >= larger(longest.count + 1, SHORTEST_SWEEP)) {
            longest = (struct rows){rows.table, rows.index + from, at - from};
        }
        from = ends ? at : from;
        direction = ends ? 0 : direction + step;
    }
    return rows_sorted(longest, "bytes");
}

/* The ratio by which one size's rows disagree: among themselves, or else with the sweep's two sizes
 * around it, of which `next` is the larger. NAN if there is nothing to hold it against. */
static double disagreement(struct rows repeats, struct rows sweep, size_t next,
                           const char *latency) {
    if (repeats.count > 1) {
        const size_t outliers = repeats.count / 4;
        repeats = rows_sorted(repeats, latency);
        return rows_number(repeats, repeats.count - 1 - outliers, latency) /
               rows_number(repeats, outliers, latency);
    }
    if (next == 0 || next == sweep.count || sweep.index[next] == repeats.index[0]) {
        return NAN;
    }
    const struct rows around = {sweep.table, &sweep.index[next - 1], 2};
    const double own = rows_number(repeats, 0, latency);
    return fmax(own / rows_max(around, latency), rows_min(around, latency) / own);
}

/* The median of two curves, as of two strides or two machines, has levels that neither has. */
static void refuse_two_curves(struct rows rows) {
    const char *const latency = rows_max(rows, "latency_ns") > 0 ? "latency_ns" : "latency_cycles";
    rows = rows_where(rows, "status!=noisy %s!=", latency);
    const struct rows sweep = longest_sweep_of(rows);
    const struct groups sizes = rows_grouped(rows, "bytes");
    size_t next = 0, streak = 0;
    struct rows from = {0};
    foreach (size, sizes.groups, sizes.count) {
        const double bytes = rows_number(*size, 0, "bytes");
        while (rows_number(sweep, next, "bytes") < bytes) {
            next++;
        }
        const double ratio = disagreement(*size, sweep, next, latency);
        from = streak == 0 ? *size : from;
        streak = ratio > REPEATS_AGREE ? streak + 1 : isnan(ratio) ? streak : 0;
        const double from_bytes = rows_number(from, 0, "bytes");
        REFUSE_ROW_IF(ratio > REPEATS_AGREE && streak >= FEWEST_DISAGREEING_SIZES &&
                          bytes >= 2 * from_bytes,
                      rows.table, from.index[from.count - 1],
                      "the sizes start again, with other latencies from %s on; give each curve a "
                      "file of its own",
                      as_size(from_bytes));
    }
}

static struct curve_source checked(struct curve_source source) {
    const struct table *const table = source.table;
    REFUSE_IF(table_column(table, "latency_cycles") == NO_COLUMN &&
                  table_column(table, "latency_ns") == NO_COLUMN,
              "%s has neither a latency_cycles nor a latency_ns column%s", table->path, advice);
    const bool is_ours = table_column(table, "variant") != NO_COLUMN;
    REFUSE_IF(latency_curve_of(table).count == 0, "%s has no row with a latency%s", table->path,
              is_ours ? " that is measured, `global` and `random`" : "");
    if (!source.run) {
        refuse_two_curves(latency_rows_among(rows_measured(table)));
    }
    return source;
}

struct curve_source curve_source_in(const char *path, const char *text, size_t length,
                                    const char *columns) {
    if (columns) {
        return checked((struct curve_source){table_of_columns(path, text, length, columns)});
    }
    const char *error = NULL;
    const struct table *const table = table_parse(path, text, length, "bytes", &error);
    REFUSE_IF(!table, "%s%s", error, strstr(error, LACKS_HEADER) ? advice : "");
    /* Under a header whose last column is empty, 1,024,1.5 has no cell too many. */
    const size_t next = table_column(table, "bytes") + 1;
    for (size_t row = 0; next < table->column_count && row < table->row_count; row++) {
        if (matches_any_case(SPLIT_THOUSANDS, table_cell(table, row, next)->text)) {
            table_refuse_cell(table, row, next,
                              "may be the size's end; write no thousands separators");
        }
    }
    return checked((struct curve_source){table});
}

static struct curve_source in_file(const char *path, const char *columns) {
    size_t length = 0;
    const char *const text = file_read(path, &length);
    return curve_source_in(path, text, length, columns);
}

/* A finished curve is read whatever is wrong with the rest of the folder. */
static struct curve_source in_folder(const char *folder) {
    const char *const finished = pool_printf("%s/data/latency.csv", folder), *error = NULL;
    const struct run *const run = run_try_load(folder, &error);
    if (!run && file_exists(finished)) {
        return in_file(finished, NULL);
    }
    REFUSE_IF(!run, "%s", error);
    const struct rows rows = run_rows(run, CURVE_BENCHMARK);
    if (!file_exists(finished)) {
        REFUSE_IF(rows.count == 0, "%s has no latency curve; run the benchmark: latency",
                  run->folder);
        message("latency did not finish in %s, so the curve may end before its last level",
                run->folder);
    }
    return checked((struct curve_source){rows.table, run});
}

struct curve_source curve_source_at(const char *path, const char *columns) {
    return is_folder(path) ? in_folder(path) : in_file(path, columns);
}

struct levels levels_of_source(struct curve_source source) {
    return source.run ? levels_of_run(source.run) : levels_find(latency_curve_of(source.table));
}
