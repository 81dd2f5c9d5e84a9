/* Loads the scripts, and gathers what each figure shows. */
#include "figures.h"

static int by_order(const void *left, const void *right) {
    const struct figure *a = left, *b = right;
    return a->order != b->order ? ORDER_OF(a->order, b->order) : strcmp(a->name, b->name);
}

struct figures figures_load(void) {
    const struct names scripts = folder_list(shared_path("plots"), ".gp");
    struct figures all = {POOL_NEW(struct figure, scripts.count), 0};
    foreach (name, scripts.names, scripts.count) {
        const char *const path = shared_path(pool_printf("plots/%s.gp", *name));
        if (strcmp(*name, "style") != 0) {
            all.figures[all.count++] = figure_of_script(*name, file_read(path, NULL));
        }
    }
    qsort(all.figures, all.count, sizeof *all.figures, by_order);
    return all;
}

struct figure *figures_find(struct figures figures, const char *name) {
    foreach (figure, figures.figures, figures.count) {
        if (strcmp(figure->name, name) == 0) {
            return figure;
        }
    }
    quit(EXIT_FAILED, "%s/%s.gp is missing", shared_path("plots"), name);
}

static bool fits(const struct axis *axis, double value) {
    /* Beyond these, a range's ends or its ticks would overflow. */
    const double largest = 1e30, smallest = 1e-30;
    return fabs(value) < largest && (value > smallest || !is_logarithmic(axis->scale));
}

static void add_dot(struct figure *figure, const char *label, size_t variant, struct dot dot) {
    struct drawing *const drawing = figure->drawing;
    if (!fits(&figure->x, dot.x) || !fits(&figure->y, dot.y) ||
        (figure->z.column && !fits(&figure->z, dot.z))) {
        return;
    }
    size_t at = drawing->first_series_of_run;
    while (at < drawing->series_count && strcmp(drawing->series[at].label, label) != 0) {
        at++;
    }
    if (at == MOST_SERIES) {
        return;
    }
    struct series *const series = &drawing->series[at];
    if (at == drawing->series_count) {
        *series = (struct series){pool_printf("%s", label), variant,
                                  larger(drawing->overlaid_runs, 1) - 1,
                                  at - drawing->first_series_of_run};
        drawing->series_count++;
    }
    series->variant = series->variant == variant ? variant : 0;
    *POOL_APPEND(series->dots, series->count) = dot;
}

double figure_place(struct figure *figure, const char *category) {
    struct drawing *const drawing = figure->drawing;
    size_t at = 0;
    while (at < drawing->category_count && strcmp(drawing->categories[at], category) != 0) {
        at++;
    }
    if (at == drawing->category_count && at < MOST_CATEGORIES) {
        drawing->categories[drawing->category_count++] = pool_printf("%s", category);
    }
    return at < MOST_CATEGORIES ? (double)at : NAN;
}

/* From 1; 0 if the text, up to a comma, names no variant of the figure's benchmark. */
static size_t variant_place(const struct figure *figure, const char *text) {
    const struct schema *const schema = schema_named(figure->benchmark);
    const struct variant *const variant =
        schema_variant(schema, strndupa(text, strcspn(text, ",")));
    return variant ? (size_t)(variant - schema->variants) + 1 : 0;
}

void figure_add_point(struct figure *figure, const char *series, double x, double y) {
    add_dot(figure, series, variant_place(figure, series), (struct dot){x, y, 0});
}

void figure_add_cell(struct figure *figure, double x, double y, double z) {
    add_dot(figure, "", 0, (struct dot){x, y, z});
}

/* A mark has no y, and a rule no x: 1 fits any axis. */
static void add_remark(struct figure *figure, struct remarks *list, double x, double y,
                       const char *label) {
    if (fits(&figure->x, x) && fits(&figure->y, y)) {
        *POOL_APPEND(list->remarks, list->count) = (struct remark){x, y, pool_printf("%s", label)};
    }
}

void figure_add_mark(struct figure *figure, double x, const char *label) {
    add_remark(figure, &figure->drawing->marks, x, 1, label);
}

void figure_add_rule(struct figure *figure, double y, const char *label) {
    add_remark(figure, &figure->drawing->rules, 1, y, label);
}

void figure_add_note(struct figure *figure, double x, double y, const char *label) {
    add_remark(figure, &figure->drawing->notes, x, y, label);
}

bool figure_has_points(const struct figure *figure) { return figure->drawing->series_count > 0; }

const char *cell_spelling(const struct cell *cell) {
    return isnan(cell->number) ? cell->text : pool_printf("%.15g", cell->number);
}

const char *device_title(const struct run *run) {
    const char *const device = run_text(run, "device");
    return run->is_host ? joined("CPU", ": ", run_text(run, "cpu"))
           : *device    ? device
                        : "An unnamed GPU";
}

/* Where a slot's value comes from, in this order. Each may be missing. */
struct sources {
    struct rows rows;
    const struct findings *findings;
    const struct run *run;
};

/* A column gives the value on which all of its rows that have one agree. */
static struct cell value_named(const char *name, const struct sources *from) {
    const size_t column = table_column(from->rows.table, name);
    struct cell value = {"", NAN};
    for (size_t at = 0; at < from->rows.count; at++) {
        const struct cell *const cell = table_cell(from->rows.table, from->rows.index[at], column);
        if (*value.text && *cell->text && cell->number != value.number &&
            strcmp(cell->text, value.text) != 0) {
            return (struct cell){"", NAN};
        }
        value = *cell->text ? *cell : value;
    }
    const struct finding found = findings_find(from->findings, name);
    if (!*value.text && (found.text || isfinite(found.number))) {
        return (struct cell){found.text ? found.text : as_number(found.number), found.number};
    }
    value = !*value.text && from->run ? *run_cell(from->run, name) : value;
    return (struct cell){cell_spelling(&value), value.number};
}

/* name, name|size, or name|0 to name|3 for so many decimals. script.c has checked the form. */
static const char *slot_text(const char *slot, const void *from) {
    char *format = pool_printf("%s", slot);
    const struct cell value = value_named(strsep(&format, "|"), from);
    return !*value.text                     ? NOT_MEASURED
           : !format || isnan(value.number) ? value.text
           : strcmp(format, "size") == 0    ? as_size(value.number)
                                            : as_fixed(value.number, *format - '0');
}

/* The text, less those of its parts in which a slot has no value. */
static const char *filled(const char *text, const char *between, struct sources from) {
    const char *kept = "";
    for (const char *end; *text; text = *end ? end + strlen(between) : end) {
        end = strstr(text, between) ? strstr(text, between) : strchr(text, '\0');
        kept = joined(
            kept, between,
            sentence("%s", slots_filled(pool_copy(text, (size_t)(end - text)), slot_text, &from)));
    }
    return kept;
}

static double value_on(const struct axis *axis, struct rows rows, size_t at) {
    return axis->column ? rows_number(rows, at, axis->column) * axis->factor : 0;
}

void figure_add_rows(struct figure *figure, struct rows rows, const char *label,
                     const char *run_label) {
    /* So that numbers rise along a text axis. */
    rows = figure->x.scale == SCALE_TEXT ? rows_sorted(rows, figure->x.column) : rows;
    for (size_t at = 0; at < rows.count; at++) {
        /* Filling the slots leaves much behind, and there may be 100,000 rows. */
        const size_t mark = pool_mark();
        const struct sources row = {{rows.table, &rows.index[at], 1}};
        char series[BUFSIZ];
        snprintf(series, sizeof series, "%s", joined(run_label, ": ", filled(label, ", ", row)));
        pool_release(mark);
        struct dot dot = {NAN, value_on(&figure->y, rows, at), value_on(&figure->z, rows, at)};
        /* The spread says nothing of a parameter, or of a benchmark's own column. */
        if (is_common_column(figure->y.column)) {
            dot.spread_pct = rows_number(rows, at, "spread_pct");
        }
        if (figure->x.scale != SCALE_TEXT) {
            dot.x = value_on(&figure->x, rows, at);
        } else if (fits(&figure->y, dot.y)) {
            dot.x = figure_place(figure, value_named(figure->x.column, &row).text);
        }
        add_dot(figure, series, variant_place(figure, rows_text(rows, at, "variant")), dot);
    }
}

/* A rule or a mark. */
static void add_line(struct figure *figure, const struct request *request, struct sources from) {
    const bool is_mark = !strcmp(request->key, "mark");
    const struct axis *const axis = is_mark ? &figure->x : &figure->y;
    const char *const what = request->what;
    from.rows = *what == '$' ? rows_all(NULL)
                             : rows_where(run_rows(from.run, figure->benchmark), "%s", what);
    const double value = *what == '$'   ? value_named(what + 1, &from).number
                         : axis->column ? rows_median(from.rows, axis->column)
                                        : NAN;
    (is_mark ? figure_add_mark : figure_add_rule)(figure, value * axis->factor,
                                                  filled(request->label, ", ", from));
}

void figure_begin_overlay(struct figure *figure) {
    figure->drawing->overlaid_runs++;
    figure->drawing->first_series_of_run = figure->drawing->series_count;
}

void figure_add_run(struct figure *figure, const struct run *run, const char *label,
                    const struct findings *findings) {
    if (figure->why_not) {
        return;
    }
    if (label) {
        figure_begin_overlay(figure);
    }
    const struct rows measured = run_rows(run, figure->benchmark);
    size_t *drawn = NULL, count = 0;
    foreach (request, figure->filters, figure->filter_count) {
        const struct rows rows = rows_where(measured, "%s", request->what);
        figure_add_rows(figure, rows, request->label, label ? label : "");
        foreach (row, rows.index, rows.count) {
            *POOL_APPEND(drawn, count) = *row;
        }
    }
    const struct sources from =
        label ? (struct sources){0}
              : (struct sources){{measured.table, drawn, count}, findings, run};
    figure->title = filled(figure->title, ", ", from);
    figure->caption = filled(joined(figure->caption, "", " "), ". ", from);
    figure->caption =
        joined(figure->caption, "",
               *figure->caption && strchr(figure->caption, '\0')[-1] != ' ' ? "." : "");
    figure->subject = label ? NULL : device_title(run);
    foreach (request, figure->lines, label ? 0 : figure->line_count) {
        add_line(figure, request, from);
    }
}
