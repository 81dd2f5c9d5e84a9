#include "plot.h"

/* More could not be told apart. */
enum { MOST_LINES = 12 };
/* An axis that spans such a ratio is logarithmic. */
enum { WIDE_RANGE = 8 };

/* Only such a name may go into a gnuplot script or a label. */
static bool is_plain_name(const char *name) {
    return *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

static bool has_column(struct rows rows, const char *name) {
    return is_plain_name(name) && table_column(rows.table, name) != NO_COLUMN;
}

/* The parameter with the most values. */
static const char *swept_column(struct rows rows) {
    const char *swept = has_column(rows, "variant") ? "variant" : "bytes";
    size_t most = 1;
    foreach (name, rows.table->names, rows.table->column_count) {
        const bool may_be_swept = is_plain_name(*name) && is_parameter_column(rows.table, *name);
        const size_t values = may_be_swept ? rows_grouped(rows, *name).count : 0;
        if (values > most) {
            most = values;
            swept = *name;
        }
    }
    return swept;
}

static bool fills_all(const struct plotted *sources, size_t count, const char *name) {
    return !is_parameter_column(sources->rows.table, name) &&
           !FIND(one, sources, count,
                 !has_column(one->rows, name) ||
                     2 * rows_where(one->rows, "%s!=", name).count < one->rows.count);
}

/* What the benchmark's figure in the report shows, or else any result that most rows have. */
static const char *result_column(const struct plotted *sources, size_t count) {
    static const char *const results[] = {"gops_per_s", "gb_per_s", "latency_ns", "latency_cycles"};
    const struct figures figures = figures_load();
    foreach (figure, figures.figures, figures.count) {
        const char *const name = figure->y.column;
        if (name && strcmp(figure->benchmark, sources->benchmark) == 0 &&
            fills_all(sources, count, name)) {
            return name;
        }
    }
    const char *const *const any =
        FIND(name, results, COUNT_OF(results), fills_all(sources, count, *name));
    REFUSE_IF(!any, count > 1 ? "these files share no result: cycles cannot be drawn beside ns"
                              : "no result is in most of the rows; name one with --y");
    return *any;
}

static struct axis axis_named(const char *name, enum scale scale) {
    static const char *const titles[][2] = {{"bytes", "Size of the data"},
                                            {"latency_ns", "Latency (ns)"},
                                            {"latency_cycles", "Latency (cycles)"},
                                            {"gops_per_s", "G operations/s"},
                                            {"gb_per_s", "GB/s"}};
    struct axis axis = {name, 1, scale, name};
    for (size_t at = 0; at < COUNT_OF(titles); at++) {
        axis.label = strcmp(name, titles[at][0]) ? axis.label : titles[at][1];
    }
    return axis;
}

static struct axis axis_of(const struct plotted *sources, size_t count, const char *name) {
    double least = NAN, most = NAN;
    foreach (source, sources, count) {
        REFUSE_IF(!has_column(source->rows, name), "%s has no column '%.80s'", source->path, name);
        const struct rows rows = source->rows;
        if (!is_numeric_column(rows.table, name) &&
            FIND(row, rows.index, rows.count, table_cell_of(rows.table, *row, name)->fault)) {
            return axis_named(name, SCALE_TEXT);
        }
        least = fmin(least, rows_min(rows, name));
        most = fmax(most, rows_max(rows, name));
    }
    const enum scale scale = !(least > 0)                                ? SCALE_LINEAR
                             : is_size_column(sources->rows.table, name) ? SCALE_SIZE
                             : most >= WIDE_RANGE * least                ? SCALE_LOG
                                                                         : SCALE_LINEAR;
    return axis_named(name, scale);
}

static void split(struct plotted *source, const char *name) {
    const struct groups before = {source->series, source->series_count};
    source->series_count = 0;
    foreach (series, before.groups, before.count) {
        const struct groups parts = rows_grouped(*series, name);
        foreach (part, parts.groups, parts.count) {
            *POOL_APPEND(source->series, source->series_count) = *part;
        }
    }
}

/* A column that changes with x and only with x, as a size that follows from it, makes no series. */
static bool makes_series(struct rows rows, const char *name, const char *x) {
    const size_t mark = pool_mark();
    const struct groups places = rows_grouped(rows, x);
    const size_t values = rows_grouped(rows, name).count;
    const bool makes =
        values > 1 && (values != places.count ||
                       FIND(one, places.groups, places.count, rows_grouped(*one, name).count > 1));
    pool_release(mark);
    return makes;
}

static const char *label_part(const struct table *table, const char *name) {
    const struct parameter *const parameter = schema_parameter(table->schema, name);
    if (!is_parameter_column(table, name) || (parameter && parameter->type == PARAMETER_CHOICE)) {
        return pool_printf("{{%s}}", name);
    }
    return pool_printf("%s {{%s%s}}", name, name, is_size_column(table, name) ? "|size" : "");
}

static int by_length(const void *left, const void *right) {
    const struct rows *a = left, *b = right;
    return a->count != b->count ? ORDER_OF(b->count, a->count) : ORDER_OF(*a->index, *b->index);
}

static void keep_longest(struct plotted *source, size_t most) {
    qsort(source->series, source->series_count, sizeof *source->series, by_length);
    if (source->series_count > most) {
        message("%s: drawing the longest %zu of %zu series; choose others with --rows",
                source->path, most, source->series_count);
        source->series_count = most;
    }
}

/* Splits each source into series, and returns their label. */
static const char *choose_series(struct plotted *sources, size_t count,
                                 const struct figure *figure) {
    const struct table *const table = sources->rows.table;
    const char *label = "";
    for (size_t column = 0; column < table->column_count; column++) {
        const char *const name = table->names[column];
        const bool is_axis = !strcmp(name, figure->x.column) || !strcmp(name, figure->y.column);
        const bool tells_apart =
            is_listed("device variant", name) || is_parameter_column(table, name);
        if (!is_axis && tells_apart && is_plain_name(name) &&
            FIND(one, sources, count, makes_series(one->rows, name, figure->x.column))) {
            foreach (source, sources, count) {
                split(source, name);
            }
            label = joined(label, ", ", label_part(table, name));
        }
    }
    foreach (source, sources, count) {
        keep_longest(source, figure->z.column ? 1 : larger(MOST_LINES / count, 1));
    }
    return label;
}

const char *layout_choose(struct figure *figure, struct plotted *sources, size_t count,
                          const char *x, const char *y, enum format format) {
    const struct schema *const schema = sources->rows.table->schema;
    const bool is_map = schema && schema->is_map && count == 1 && !x && format != FORMAT_TEXT;
    figure->x = axis_of(sources, count, x ? x : swept_column(sources->rows));
    figure->y = axis_of(sources, count, y ? y : result_column(sources, count));
    REFUSE_IF(figure->y.scale == SCALE_TEXT, "--y: %s does not hold numbers", figure->y.column);
    foreach (source, sources, count) {
        source->rows = rows_where(source->rows, "%s!= %s!=", figure->x.column, figure->y.column);
        REFUSE_IF(source->rows.count == 0, "%s has no measured row with both %s and %s",
                  source->path, figure->x.column, figure->y.column);
        *POOL_APPEND(source->series, source->series_count) = source->rows;
    }
    if (is_map) {
        figure->z = figure->y;
        figure->x = axis_named(schema->parameters[0].name, SCALE_LINEAR);
        figure->y = axis_named(schema->parameters[1].name, SCALE_LINEAR);
    } else if (figure->x.scale == SCALE_TEXT) {
        figure->y.scale = SCALE_LINEAR; /* a bar starts at zero */
    }
    return choose_series(sources, count, figure);
}
