#include "model.h"

static const char advice[] =
    "; to read another tool's table, name its columns, as in --columns 1:KiB,2:ns";

bool is_folder(const char *path) {
    return *path && strcmp(path, "-") != 0 && file_exists(pool_printf("%s/.", path));
}

static struct curve_source checked(struct curve_source source) {
    const struct table *const table = source.table;
    if (table_column(table, "latency_cycles") == NO_COLUMN &&
        table_column(table, "latency_ns") == NO_COLUMN) {
        quit(EXIT_USAGE, "%s has neither a latency_cycles nor a latency_ns column%s", table->path,
             advice);
    }
    if (latency_curve_of(table).count == 0) {
        const bool is_ours = table_column(table, "variant") != NO_COLUMN;
        quit(EXIT_USAGE, "%s has no row with a latency%s", table->path,
             is_ours ? " that is measured, `global` and `random`" : "");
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
    if (!table) {
        quit(EXIT_USAGE, "%s%s", error, strstr(error, LACKS_HEADER) ? advice : "");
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
    if (file_exists(finished)) {
        return run ? checked((struct curve_source){run_rows(run, CURVE_BENCHMARK).table, run})
                   : in_file(finished, NULL);
    }
    if (!run) {
        quit(EXIT_USAGE, "%s", error);
    }
    const struct rows rows = run_rows(run, CURVE_BENCHMARK);
    if (rows.count == 0) {
        quit(EXIT_USAGE, "%s has no latency curve; run the benchmark: latency", run->folder);
    }
    message("latency did not finish in %s, so the curve may end before its last level",
            run->folder);
    return checked((struct curve_source){rows.table, run});
}

struct curve_source curve_source_at(const char *path, const char *columns) {
    return is_folder(path) ? in_folder(path) : in_file(path, columns);
}

struct levels levels_of_source(struct curve_source source) {
    if (source.run) {
        return levels_of_run(source.run);
    }
    const struct latency_curve curve = latency_curve_of(source.table);
    return levels_find(curve.points, curve.count);
}
