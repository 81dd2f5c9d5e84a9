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

static struct plotted source_read(const char *path, const char *columns, const char *filter) {
    const struct curve_source source = is_folder(path) ? in_folder(path) : in_file(path, columns);
    struct plotted plotted = {
        .path = path,
        .benchmark = benchmark_of(source.table),
        .rows = rows_where(rows_measured(source.table), "%s", filter ? filter : "")};
    REFUSE_IF(plotted.rows.count == 0, "%s has no measured row%s", source.table->path,
              filter ? " that --rows keeps" : "");
    const struct rows curve = latency_rows_among(plotted.rows);
    if (strcmp(plotted.benchmark, CURVE_BENCHMARK) == 0 && curve.count > 0) {
        const struct latency_curve points = latency_curve_in(curve);
        plotted.levels =
            filter ? levels_find(points.points, points.count) : levels_of_source(source);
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

static void cut_ending(char *text, const char *ending) {
    if (strlen(text) > strlen(ending) &&
        strcmp(text + strlen(text) - strlen(ending), ending) == 0) {
        text[strlen(text) - strlen(ending)] = '\0';
    }
}

/* A benchmark's file in a run folder goes by that folder. */
static char *name_of(const struct plotted *source) {
    char *const name =
        pool_printf("%s", strcmp(source->path, "-") ? source->path : "standard input");
    cut_ending(name, pool_printf("/data/%s.csv", source->benchmark));
    cut_ending(name, "/");
    return name;
}

/* The last `parts` folders or files of a path. */
static const char *last_parts(const char *name, size_t parts) {
    for (size_t at = strlen(name); at > 0; at--) {
        if (name[at - 1] == '/' && --parts == 0) {
            return name + at;
        }
    }
    return name;
}

/* The fewest of its last parts that no other name ends with. */
static const char *label_of(const char *name, char *const *names, size_t count) {
    size_t parts = 1;
    for (size_t at = 0; at < count; at++) {
        while (strcmp(name, names[at]) != 0 &&
               strcmp(last_parts(name, parts), last_parts(names[at], parts)) == 0) {
            parts++;
        }
    }
    return last_parts(name, parts);
}

struct plotted *sources_read(char *const *paths, size_t count, const char *columns,
                             const char *filter) {
    struct plotted *const sources = POOL_NEW(struct plotted, count);
    char **const names = POOL_NEW(char *, count);
    for (size_t at = 0; at < count; at++) {
        sources[at] = source_read(paths[at], columns, filter);
        REFUSE_IF(strcmp(sources[at].benchmark, sources->benchmark),
                  "%s is of %s, but %s is of %s; a plot shows one benchmark", paths[at],
                  sources[at].benchmark, paths[0], sources->benchmark);
        names[at] = name_of(&sources[at]);
    }
    for (size_t at = 0; at < count; at++) {
        sources[at].label = label_of(names[at], names, count);
    }
    return sources;
}
