#include "plot.h"

/* A benchmark's rows name it. Any other table is a latency curve. */
static const char *benchmark_of(const struct table *table) {
    const struct rows usual = rows_where(rows_all(table), "bench=commonest");
    const char *const name = in_lower_case(rows_text(usual, 0, "bench"));
    return *name ? name : CURVE_BENCHMARK;
}

/* --columns is for the files that no benchmark wrote, so that both kinds can be overlaid. */
static struct curve_source in_file(const char *path, const char *columns) {
    size_t length = 0;
    const char *const text = file_read(path, &length), *error = NULL;
    const struct table *table = table_parse(path, text, length, "status", &error);
    if (columns ? table_column(table, "bench") == NO_COLUMN
                : !table && strstr(error, LACKS_HEADER)) {
        return curve_source_in(path, text, length, columns);
    }
    table = table_of_text(path, text, length, "status",
                          table ? schema_named(benchmark_of(table)) : NULL);
    return (struct curve_source){table_completed(table, &(struct run){0})};
}

/* A run gives its latency curve, or else the first benchmark that it measured. */
static struct curve_source in_folder(const char *folder) {
    const char *error = NULL;
    const struct run *const run = run_try_load(folder, &error);
    const struct run_benchmark *const other =
        run && run_rows(run, CURVE_BENCHMARK).count == 0
            ? FIND(one, run->benchmarks, run->benchmark_count, rows_measured(one->table).count)
            : NULL;
    return other ? (struct curve_source){other->table, run} : curve_source_at(folder, NULL);
}

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && !strcmp(strchr(text, '\0') - strlen(ending), ending);
}

static struct plotted source_read(const char *path, const char *columns, const char *filter) {
    const struct curve_source source = is_folder(path) ? in_folder(path) : in_file(path, columns);
    struct plotted plotted = {
        .path = path,
        .benchmark = benchmark_of(source.table),
        .rows = rows_where(rows_measured(source.table), "%s", filter ? filter : "")};
    const char *const in_run = pool_printf("/data/%s.csv", plotted.benchmark);
    plotted.name = ends_with(path, in_run) ? pool_copy(path, strlen(path) - strlen(in_run))
                   : strcmp(path, "-")     ? as_path(path)
                                           : "standard input";
    REFUSE_IF(plotted.rows.count == 0, "%s has no measured row%s", source.table->path,
              filter ? " that --rows keeps" : "");
    const struct rows curve = latency_rows_among(plotted.rows);
    if (strcmp(plotted.benchmark, CURVE_BENCHMARK) == 0 && curve.count > 0) {
        const struct latency_curve points = latency_curve_in(curve);
        plotted.levels = filter ? levels_find(points) : levels_of_source(source);
        if (!filter && !source.run && curve.count < plotted.rows.count) {
            message("%s: drawing the curve that `levels` reads; --rows '' draws every row", path);
        }
        plotted.rows = filter ? plotted.rows : curve;
    }
    const bool has_one_device = rows_grouped(plotted.rows, "device").count == 1;
    plotted.device = source.run && source.run->is_host ? run_text(source.run, "cpu")
                     : has_one_device                  ? rows_text(plotted.rows, 0, "device")
                                                       : "";
    return plotted;
}

/* The fewest of its last folders that no other name ends with. */
static const char *label_of(const char *name, const struct plotted *sources, size_t count) {
    for (const char *tail = name + strlen(name); tail > name; tail--) {
        if (tail[-1] == '/' &&
            !FIND(other, sources, count,
                  strcmp(other->name, name) && ends_with(joined("/", "", other->name), tail - 1))) {
            return tail;
        }
    }
    return name;
}

struct plotted *sources_read(char *const *paths, size_t count, const char *columns,
                             const char *filter) {
    struct plotted *const sources = POOL_NEW(struct plotted, count);
    for (size_t at = 0; at < count; at++) {
        sources[at] = source_read(paths[at], columns, filter);
        REFUSE_IF(strcmp(sources[at].benchmark, sources->benchmark),
                  "%s is of %s, but %s is of %s; a plot shows one benchmark", paths[at],
                  sources[at].benchmark, paths[0], sources->benchmark);
    }
    foreach (source, sources, count) {
        source->label = label_of(source->name, sources, count);
    }
    return sources;
}
