/* Turns a drawing into the variables and the plain table that plots/style.gp describes. */
#include "figures.h"

enum { LONGEST_LABEL_BYTES = 72, LONGEST_HEADING_BYTES = 160, LETTERS_ACROSS = 66 };
enum { MOST_LABELS_ACROSS = 9, MOST_LABELS_UP = 16 };
/* A spread that is a smaller share of the axis would hide behind its point. */
static const double VISIBLE_SHARE = 0.015;

/* What gnuplot would act on goes as an octal escape, which it decodes only after it has looked for
 * quotes, backticks and macros. */
static const char *quoted(const char *text, size_t most_bytes) {
    size_t length = strnlen(text, most_bytes);
    while ((text[length] & 0xc0) == 0x80) {
        length--;
    }
    text = as_text(joined(pool_copy(text, length), "", text[length] ? "\u2026" : ""));
    for (const char *active = "\\\"`@$"; *active; active++) {
        text = replaced(text, pool_copy(active, 1), pool_printf("\\%03o", *active));
    }
    /* The SVG terminal would take "&#x" for markup of its own, and not escape it. */
    return pool_printf("\"%s\"", replaced(text, "&#", "&\u200b#"));
}

static const char *as_label(const char *text) { return quoted(text, LONGEST_LABEL_BYTES); }

static int by_place(const void *left, const void *right) {
    const struct dot *a = left, *b = right;
    return a->x != b->x ? ORDER_OF(a->x, b->x) : ORDER_OF(a->y, b->y);
}

/* Sorts the dots, and replaces those that share a place by their median. */
static void merge_repeats(struct series *series, bool is_heat) {
    qsort(series->dots, series->count, sizeof *series->dots, by_place);
    double *const values = POOL_NEW(double, series->count);
    size_t kept = 0;
    for (size_t at = 0; at < series->count;) {
        struct dot merged = series->dots[at];
        size_t count = 0;
        for (; at < series->count && series->dots[at].x == merged.x &&
               (!is_heat || series->dots[at].y == merged.y);
             at++) {
            values[count++] = is_heat ? series->dots[at].z : series->dots[at].y;
        }
        *(is_heat ? &merged.z : &merged.y) = median(values, count);
        series->dots[kept++] = merged;
    }
    series->count = kept;
}

/* An axis, as it will be drawn. A heat map's axes are ranked: its cells sit at 0, 1, 2... */
struct ruler {
    char name;
    enum scale scale;
    double *values; /* those that occur, rising */
    size_t count;
    bool is_ranked;
    double low, high;
};

static struct ruler ruler_of(const struct figure *figure, char name, enum scale scale) {
    struct ruler ruler = {name, scale, POOL_NEW(double, 1),
                          .is_ranked = figure->z.column && name != 'z'};
    size_t total = 0;
    foreach (series, figure->drawing->series, figure->drawing->series_count) {
        foreach (dot, series->dots, series->count) {
            const double value = name == 'x' ? dot->x : name == 'y' ? dot->y : dot->z;
            *POOL_APPEND(ruler.values, total) = value;
        }
    }
    qsort(ruler.values, total, sizeof *ruler.values, by_number);
    foreach (value, ruler.values, total) {
        if (ruler.count == 0 || *value > ruler.high) {
            ruler.values[ruler.count++] = ruler.high = *value;
        }
    }
    ruler.low = ruler.values[0];
    return ruler;
}

static double distance(const struct ruler *ruler, double a, double b) {
    return fabs(is_logarithmic(ruler->scale) ? log(a / b) : a - b);
}

/* Where a value is drawn. NAN if it is off the axis. */
static double position(const struct ruler *ruler, double value) {
    if (!ruler->is_ranked) {
        return value >= ruler->low && value <= ruler->high ? value : NAN;
    }
    const double *const next = FIND(one, ruler->values, ruler->count, *one >= value);
    if (!next || value < ruler->values[0]) {
        return NAN;
    }
    return (double)(next - ruler->values) -
           (*next > value ? distance(ruler, value, *next) / distance(ruler, next[-1], *next) : 0);
}

static bool coincide(const struct ruler *ruler, double a, double b) {
    return distance(ruler, a, b) < VISIBLE_SHARE * distance(ruler, ruler->high, ruler->low);
}

/* Leaves room around the data. A linear y axis starts at zero, so that heights compare. */
static void widen(struct ruler *ruler) {
    const bool is_y = ruler->name == 'y';
    if (ruler->is_ranked || ruler->scale == SCALE_TEXT) {
        ruler->low = -0.5;
        ruler->high = (ruler->is_ranked ? (double)ruler->count - 1 : ruler->high) + 0.5;
    } else if (is_logarithmic(ruler->scale)) {
        const double margin = fmax(pow(ruler->high / ruler->low, is_y ? 0.1 : 0.025), 1.1);
        ruler->low /= margin;
        ruler->high *= margin;
    } else {
        const bool from_zero = is_y && ruler->low >= 0;
        const double span = ruler->high - (from_zero ? 0 : ruler->low);
        const double margin = span > 0 ? span * (is_y ? 0.12 : 0.025) : 1;
        ruler->low = from_zero ? 0 : ruler->low - margin;
        ruler->high += margin;
    }
}

const char *scale_text(double value, enum scale scale) {
    const bool is_size = scale == SCALE_SIZE && value >= 1 && value <= (double)LARGEST_SIZE;
    return is_size ? as_size(value) : as_number(value);
}

/* A label at every value, or at every second, fourth... if they would touch. */
static void write_ranked_ticks(FILE *out, const struct ruler *ruler,
                               const struct drawing *drawing) {
    const bool is_text = ruler->scale == SCALE_TEXT;
    const size_t most = is_text              ? MOST_CATEGORIES
                        : ruler->name == 'x' ? MOST_LABELS_ACROSS
                                             : MOST_LABELS_UP;
    size_t stride = 1, letters = 0, longest = 0;
    while (ruler->count > most * stride) {
        stride *= 2;
    }
    fprintf(out, "set %ctics (", ruler->name);
    for (size_t at = 0; at < ruler->count; at += stride, letters = longest * (at / stride)) {
        const double value = ruler->values[at];
        const char *const label =
            is_text ? drawing->categories[(size_t)value] : scale_text(value, ruler->scale);
        longest = larger(longest, strlen(label) + 1);
        fprintf(out, "%s%s %.17g", at ? ", " : "", replaced(as_label(label), "%", "%%"),
                position(ruler, value));
    }
    fputs(is_text && letters > LETTERS_ACROSS ? ")\nset xtics rotate by 35 right\n" : ")\n", out);
}

/* style.gp puts the ticks on an axis by its kind. */
static const char *kind_of(const struct ruler *ruler) {
    if (ruler->is_ranked || ruler->scale == SCALE_TEXT) {
        return "listed";
    }
    const bool in_doublings =
        !FIND(value, ruler->values, ruler->count, *value != exp2(round(log2(*value))));
    return ruler->scale == SCALE_LINEAR ? "linear"
           : ruler->scale == SCALE_SIZE ? "size"
           : in_doublings               ? "doubling"
                                        : "log";
}

static void write_axis(FILE *out, struct ruler *ruler, const struct drawing *drawing) {
    const char name = ruler->name;
    fprintf(out, "%c_min = real(%.15g); %c_max = real(%.15g); %c_count = %zu\n", name, ruler->low,
            name, ruler->high, name, ruler->count);
    if (name != 'z') {
        widen(ruler);
    }
    fprintf(out, "%c_kind = \"%s\"; %c_from = real(%.9g); %c_to = real(%.9g)\n", name,
            kind_of(ruler), name, ruler->low, name, ruler->high);
    if (strcmp(kind_of(ruler), "listed") == 0) {
        write_ranked_ticks(out, ruler, drawing);
    }
}

static void write_remarks(FILE *out, const char *kind, const struct remarks *list,
                          const struct ruler *x, const struct ruler *y) {
    fprintf(out, "array %s_x[%zu]; array %s_y[%zu]; array %s_label[%zu]\n", kind, list->count + 1,
            kind, list->count + 1, kind, list->count + 1);
    size_t shown = 0;
    foreach (remark, list->remarks, list->count) {
        const double across = x ? position(x, remark->x) : 0, up = y ? position(y, remark->y) : 0;
        if (isfinite(across + up)) {
            shown++;
            fprintf(out, "%s_x[%zu] = real(%.12g); %s_y[%zu] = real(%.12g); %s_label[%zu] = %s\n",
                    kind, shown, across, kind, shown, up, kind, shown, as_label(remark->label));
        }
    }
    fprintf(out, "%s_count = %zu\n", kind, shown);
}

/* How many later series run along this one for much of its way. It is drawn wider for each. */
static size_t covers_of(const struct drawing *drawing, size_t which, const struct ruler *y) {
    const struct series *const under = &drawing->series[which];
    size_t covers = 0;
    for (const struct series *over = under + 1; over < drawing->series + drawing->series_count;
         over++) {
        size_t hidden = 0;
        for (size_t low = 0, high = 0; low < under->count && high < over->count;) {
            const struct dot a = under->dots[low], b = over->dots[high];
            hidden += a.x == b.x && coincide(y, a.y, b.y);
            low += a.x <= b.x;
            high += b.x <= a.x;
        }
        covers += 2 * hidden > under->count;
    }
    return covers;
}

static void write_series(FILE *out, const struct drawing *drawing, const struct ruler *y) {
    const size_t count = drawing->series_count;
    fprintf(out, "series_count = %zu; overlaid_runs = %zu\n", count, drawing->overlaid_runs);
    fprintf(out, "array label[%zu]; array hue[%zu]; array dash[%zu]\n", count, count, count);
    fprintf(out, "array length[%zu]; array covers[%zu]\n", count, count);
    size_t longest = 0;
    for (size_t at = 0; at < count; at++) {
        const struct series *const series = &drawing->series[at];
        fprintf(out, "hue[%zu] = %zu; dash[%zu] = %zu; length[%zu] = %zu; label[%zu] = ", at + 1,
                series->colour + 1, at + 1, series->dash + 1, at + 1, series->count, at + 1);
        fprintf(out, "%s; covers[%zu] = %zu\n", as_label(series->label), at + 1,
                covers_of(drawing, at, y));
        longest = larger(longest, strnlen(series->label, LONGEST_LABEL_BYTES));
    }
    fprintf(out, "longest_label = %zu\n", longest);
}

/* Returns how many have a spread that shows: the middle half of the repeats, about their median. */
static size_t write_dots(FILE *out, const struct drawing *drawing, const struct ruler *y) {
    size_t spreads = 0;
    foreach (series, drawing->series, drawing->series_count) {
        fprintf(out, "# %s\n", as_label(series->label));
        foreach (dot, series->dots, series->count) {
            const double half = fmin(dot->spread_pct / 200, 0.9) * dot->y;
            fprintf(out, "%.15g %.9g", dot->x, dot->y);
            if (dot->spread_pct > 0 && !coincide(y, dot->y + half, dot->y - half)) {
                fprintf(out, " %.4g %td", half, series - drawing->series + 1);
                spreads++;
            }
            fputc('\n', out);
        }
        fputs("\n\n", out);
    }
    return spreads;
}

/* The whole grid, with NaN in its gaps, as `with image` needs it. */
static void write_cells(FILE *out, const struct series *series, const struct ruler *x,
                        const struct ruler *y) {
    const struct dot *dot = series->dots, *const end = dot + series->count;
    for (size_t across = 0; across < x->count; across++) {
        for (size_t up = 0; up < y->count; up++) {
            if (dot < end && dot->x == x->values[across] && dot->y == y->values[up]) {
                fprintf(out, "%zu %zu %.6g\n", across, up, dot++->z);
            } else {
                fprintf(out, "%zu %zu NaN\n", across, up);
            }
        }
    }
}

const char *drawing_write(FILE *out, const struct figure *figure) {
    struct drawing *const drawing = figure->drawing;
    const bool is_heat = figure->z.column;
    for (size_t at = 0; !figure->keeps_repeats && at < drawing->series_count; at++) {
        merge_repeats(&drawing->series[at], is_heat);
    }
    struct ruler x = ruler_of(figure, 'x', figure->x.scale);
    struct ruler y = ruler_of(figure, 'y', figure->y.scale);
    struct ruler z = ruler_of(figure, 'z', figure->z.scale);
    if (is_heat && (x.count * y.count > MOST_HEAT_CELLS || drawing->series_count > 1)) {
        return "a heat map shows one series, of up to a million cells";
    }
    for (size_t at = 0; !is_heat && at < drawing->rules.count; at++) {
        y.low = fmin(y.low, drawing->rules.remarks[at].y);
        y.high = fmax(y.high, drawing->rules.remarks[at].y);
    }
    fprintf(out, "heading = %s\nsubject = %s\n", quoted(figure->title, LONGEST_HEADING_BYTES),
            quoted(figure->subject ? figure->subject : "", LONGEST_HEADING_BYTES));
    write_axis(out, &x, drawing);
    write_axis(out, &y, drawing);
    write_axis(out, &z, drawing);
    drawing_colour(figure);
    write_series(out, drawing, &y);
    write_remarks(out, "mark", &drawing->marks, &x, NULL);
    write_remarks(out, "rule", &drawing->rules, NULL, &y);
    write_remarks(out, "note", &drawing->notes, &x, &y);
    fputs("$points << END\n", out);
    if (is_heat) {
        write_cells(out, &drawing->series[0], &x, &y);
    }
    const size_t spreads = is_heat ? 0 : write_dots(out, drawing, &y);
    fprintf(out, "END\nspread_count = %zu\n", spreads);
    return NULL;
}
