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

static size_t numbers_in(struct rows rows, const char *name) {
    const size_t column = table_column(rows.table, name);
    size_t count = 0;
    for (size_t at = 0; at < rows.count; at++) {
        count += isnan(table_cell(rows.table, rows.index[at], column)->number) ? 0 : 1;
    }
    return count;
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
    return has_column(sources->rows, name) && !is_parameter_column(sources->rows.table, name) &&
           !FIND(one, sources, count, 2 * numbers_in(one->rows, name) < one->rows.count);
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
        const struct rows filled = rows_where(source->rows, "%s!=", name);
        if (numbers_in(filled, name) < filled.count && !is_numeric_column(filled.table, name)) {
            return axis_named(name, SCALE_TEXT);
        }
        least = fmin(least, rows_min(filled, name));
        most = fmax(most, rows_max(filled, name));
    }
    const enum scale scale = !(least > 0)                                ? SCALE_LINEAR
                             : is_size_column(sources->rows.table, name) ? SCALE_SIZE
                             : most >= WIDE_RANGE * least                ? SCALE_LOG
                                                                         : SCALE_LINEAR;
    return axis_named(name, scale);
}

static struct groups split(struct groups groups, const char *name) {
    struct rows *parts = NULL;
    size_t count = 0;
    foreach (group, groups.groups, groups.count) {
        const struct groups own = rows_grouped(*group, name);
        foreach (part, own.groups, own.count) {
            *POOL_APPEND(parts, count) = *part;
        }
    }
    return (struct groups){parts, count};
}

/* A column that changes with x and only with x, as a size that follows from it, makes no series. */
static bool makes_series(struct rows rows, const char *name, const char *x) {
    const size_t mark = pool_mark();
    const struct groups places = rows_grouped(rows, x);
    const size_t values = rows_grouped(rows, name).count;
    const bool makes = values > 1 && (values != places.count || split(places, name).count > values);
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

static void keep_longest(struct plotted *source, struct groups series, size_t most) {
    struct rows *const sorted = POOL_NEW(struct rows, series.count);
    for (size_t at = 0; at < series.count; at++) {
        sorted[at] = series.groups[at];
    }
    qsort(sorted, series.count, sizeof *sorted, by_length);
    size_t *const index = POOL_NEW(size_t, source->rows.count), *end = index;
    for (size_t at = 0; at < smaller(most, series.count); at++) {
        end = mempcpy(end, sorted[at].index, sorted[at].count * sizeof *index);
    }
    source->rows.index = index;
    source->rows.count = (size_t)(end - index);
    if (series.count > most) {
        message("%s: drawing the longest %zu of %zu series; choose others with --rows",
                source->path, most, series.count);
    }
}

/* Splits each source into series, and returns their label. */
static const char *choose_series(struct plotted *sources, size_t count,
                                 const struct figure *figure) {
    const struct table *const table = sources->rows.table;
    struct groups *const series = POOL_NEW(struct groups, count);
    for (size_t at = 0; at < count; at++) {
        series[at] = (struct groups){&sources[at].rows, 1};
    }
    const char *label = "";
    for (size_t column = 0; column < table->column_count; column++) {
        const char *const name = table->names[column];
        const bool is_axis = !strcmp(name, figure->x.column) || !strcmp(name, figure->y.column);
        const bool tells_apart =
            is_plain_name(name) && (!strcmp(name, "device") || !strcmp(name, "variant") ||
                                    is_parameter_column(table, name));
        const bool makes =
            !is_axis && tells_apart &&
            FIND(one, sources, count, makes_series(one->rows, name, figure->x.column));
        for (size_t at = 0; makes && at < count; at++) {
            series[at] = split(series[at], name);
        }
        label = makes ? joined(label, ", ", label_part(table, name)) : label;
    }
    for (size_t at = 0; at < count; at++) {
        keep_longest(&sources[at], series[at],
                     figure->z.column ? 1 : larger(MOST_LINES / count, 1));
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
