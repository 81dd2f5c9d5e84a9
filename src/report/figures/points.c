/* Loads the scripts, and gathers what each figure shows. */
#include "figures.h"

static int by_order(const void *left, const void *right) {
    const struct figure *a = left, *b = right;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order)
                                : strcmp(a->name, b->name);
}

struct figures figures_load(void) {
    const struct names scripts = folder_list(shared_path("plots"), ".gp");
    struct figures all = {POOL_NEW(struct figure, scripts.count), 0};
    for (size_t at = 0; at < scripts.count; at++) {
        struct figure figure = {.name = scripts.names[at], .drawing = POOL_NEW(struct drawing, 1)};
        if (strcmp(figure.name, "style") != 0) {
            script_read(&figure,
                        file_read(shared_path(pool_printf("plots/%s.gp", figure.name)), NULL));
            all.figures[all.count++] = figure;
        }
    }
    qsort(all.figures, all.count, sizeof *all.figures, by_order);
    return all;
}

struct figure *figures_find(struct figures figures, const char *name) {
    for (size_t at = 0; at < figures.count; at++) {
        if (strcmp(figures.figures[at].name, name) == 0) {
            return &figures.figures[at];
        }
    }
    quit(EXIT_FAILED, "%s/%s.gp is missing", shared_path("plots"), name);
}

static bool fits(const struct axis *axis, double value) {
    /* Beyond these, a range's ends or its ticks would overflow. */
    const double largest = 1e30, smallest = 1e-30;
    return fabs(value) < largest && (value > smallest || !is_logarithmic(axis->scale));
}

/* The series of one overlaid run share a colour and differ in dashes. So do lines whose labels
 * agree up to a comma: "DRAM, 4 B loads" and "DRAM, 16 B loads". */
static struct series next_series(const struct figure *figure, const char *label) {
    const struct drawing *const drawing = figure->drawing;
    struct series series = {.label = pool_printf("%s", label)};
    if (drawing->overlaid_runs > 0) {
        series.colour = drawing->overlaid_runs - 1;
        series.dash = drawing->series_count - drawing->first_series_of_run;
        return series;
    }
    const char *const comma = figure->script->keeps_repeats ? NULL : strstr(label, ", ");
    for (size_t at = 0; at < drawing->series_count; at++) {
        const struct series *const earlier = &drawing->series[at];
        if (comma && strncmp(earlier->label, label, (size_t)(comma + 2 - label)) == 0) {
            series.colour = earlier->colour;
            series.dash++;
        } else if (series.dash == 0) {
            series.colour = larger(series.colour, earlier->colour + 1);
        }
    }
    return series;
}

static void add_dot(struct figure *figure, const char *label, struct dot dot) {
    struct drawing *const drawing = figure->drawing;
    const struct script *const script = figure->script;
    if (!fits(&script->x, dot.x) || !fits(&script->y, dot.y) ||
        (script->z.column && !fits(&script->z, dot.z))) {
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
        *series = next_series(figure, label);
        drawing->series_count++;
    }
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

void figure_add_point(struct figure *figure, const char *series, double x, double y) {
    add_dot(figure, series, (struct dot){x, y, 0});
}

void figure_add_cell(struct figure *figure, double x, double y, double z) {
    add_dot(figure, "", (struct dot){x, y, z});
}

static void add_remark(struct remarks *list, double x, double y, const char *label) {
    *POOL_APPEND(list->remarks, list->count) = (struct remark){x, y, pool_printf("%s", label)};
}

void figure_add_mark(struct figure *figure, double x, const char *label) {
    if (fits(&figure->script->x, x)) {
        add_remark(&figure->drawing->marks, x, 0, label);
    }
}

void figure_add_rule(struct figure *figure, double y, const char *label) {
    if (fits(&figure->script->y, y)) {
        add_remark(&figure->drawing->rules, 0, y, label);
    }
}

void figure_add_note(struct figure *figure, double x, double y, const char *label) {
    if (fits(&figure->script->x, x) && fits(&figure->script->y, y)) {
        add_remark(&figure->drawing->notes, x, y, label);
    }
}

bool figure_has_points(const struct figure *figure) { return figure->drawing->series_count > 0; }

/* However a spreadsheet spelled a number, it reads the same in a figure. */
static const char *spelling(const struct cell *cell) {
    return isnan(cell->number) ? cell->text : pool_printf("%.15g", cell->number);
}

static const char *label_of(const char *template, struct rows rows, size_t at) {
    struct facts *const cells = facts_new(NULL);
    for (size_t column = 0; at < rows.count && column < rows.table->column_count; column++) {
        const char *const name = rows.table->names[column];
        if (strstr(template, name)) {
            const struct cell *const cell = table_cell(rows.table, rows.index[at], column);
            facts_spelled(cells, name, spelling(cell), cell->number);
        }
    }
    return template_fill(template, cells, AS_TEXT);
}

static double value_on(const struct axis *axis, struct rows rows, size_t at) {
    return axis->column ? rows_number(rows, at, axis->column) * axis->factor : 0;
}

static void add_rows(struct figure *figure, struct rows rows, const char *template,
                     const char *run_label) {
    const struct script *const script = figure->script;
    for (size_t at = 0; at < rows.count; at++) {
        /* Filling a template leaves much behind, and there may be 100,000 rows. */
        const size_t mark = pool_mark();
        const char *const own = strstr(template, "{{") ? label_of(template, rows, at) : template;
        char label[BUFSIZ];
        snprintf(label, sizeof label, "%s%s%s", run_label ? run_label : "",
                 run_label && *own ? ": " : "", own);
        pool_release(mark);
        struct dot dot = {NAN, value_on(&script->y, rows, at), value_on(&script->z, rows, at)};
        /* The spread says nothing of a parameter, or of a benchmark's own column. */
        if (is_common_column(script->y.column)) {
            dot.spread_pct = rows_number(rows, at, "spread_pct");
        }
        if (script->x.scale != SCALE_TEXT) {
            dot.x = value_on(&script->x, rows, at);
        } else if (fits(&script->y, dot.y)) {
            const size_t column = table_column(rows.table, script->x.column);
            dot.x = figure_place(figure, spelling(table_cell(rows.table, rows.index[at], column)));
        }
        add_dot(figure, label, dot);
    }
}

static void add_lines(struct figure *figure, const struct run *run, const struct facts *facts,
                      bool are_marks) {
    const struct requests *const list = are_marks ? &figure->script->marks : &figure->script->rules;
    const struct axis *const axis = are_marks ? &figure->script->x : &figure->script->y;
    for (size_t at = 0; at < list->count; at++) {
        const char *const what = list->requests[at].what, *label = list->requests[at].label;
        double value = NAN;
        if (*what == '$') {
            value = facts_get_number(facts, what + 1);
            value = isnan(value) ? run_number(run, what + 1) : value;
            label = template_fill(label, facts, AS_TEXT);
        } else if (axis->column) {
            const struct rows rows = rows_where(run_rows(run, figure->benchmark), "%s", what);
            value = rows_median(rows, axis->column);
            label = label_of(label, rows, 0);
        }
        (are_marks ? figure_add_mark : figure_add_rule)(figure, value * axis->factor, label);
    }
}

void figure_add_run(struct figure *figure, const struct run *run, const char *label,
                    const struct facts *facts) {
    if (figure->why_not) {
        return;
    }
    if (label) {
        figure->drawing->overlaid_runs++;
        figure->drawing->first_series_of_run = figure->drawing->series_count;
    }
    const struct rows measured = run_rows(run, figure->benchmark);
    for (size_t at = 0; at < figure->script->rows.count; at++) {
        const struct request *const request = &figure->script->rows.requests[at];
        add_rows(figure, rows_where(measured, "%s", request->what), request->label, label);
    }
    if (!label) {
        figure->heading = template_fill(figure->title, facts, AS_TEXT);
        figure->subject = template_render("summary.txt", "subject", facts, AS_TEXT);
        add_lines(figure, run, facts, true);
        add_lines(figure, run, facts, false);
    }
}
