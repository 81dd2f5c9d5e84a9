#include "figures.h"

/* More than these cannot be pointed at one by one. */
enum { MOST_LABELLED_POINTS = 1000 };

/* Each picture's ids get its name in front. Its titles go, which a browser would show under the
 * pointer in place of the values. */
static void write_unique(FILE *out, char *svg, const char *name) {
    static const char *const before_id[] = {" id=\"", " id='", "href=\"#", "href='#", "url(#"};
    for (char *text; (text = strtok_r(svg, "<", &svg));) {
        const char *tag = strsep(&text, ">");
        foreach (start, before_id, COUNT_OF(before_id)) {
            tag = strstr(tag, *start) ? replaced(tag, *start, pool_printf("%s%s-", *start, name))
                                      : tag;
        }
        if (text && strcmp(tag, "title") != 0 && strcmp(tag, "/title") != 0) {
            fprintf(out, "<%s>%s", tag, text);
        }
    }
}

/* A <desc> for each series: each point's x, its y and the name of its x, with tabs between. */
static void write_points(FILE *out, const struct figure *figure) {
    const struct drawing *const drawing = figure->drawing;
    const enum scale scale = figure->x.scale;
    size_t total = 0;
    foreach (series, drawing->series, drawing->series_count) {
        total += series->count;
    }
    const bool is_labelled = !figure->z.column && total <= MOST_LABELLED_POINTS;
    foreach (series, drawing->series, is_labelled ? drawing->series_count : 0) {
        fprintf(out, "<desc data-label=\"%s\">", as_html(series->label));
        foreach (dot, series->dots, series->count) {
            fprintf(out, "%s%.5g %.4g %s", dot > series->dots ? "\t" : "", dot->x, dot->y,
                    as_html(scale == SCALE_TEXT ? drawing->categories[(size_t)dot->x]
                                                : scale_text(dot->x, scale)));
        }
        fputs("</desc>\n", out);
    }
}

/* What stands in quotes after `start`, as HTML. */
static const char *quoted_after(const char *text, const char *start) {
    const char *const value = strstr(text, start) ? strstr(text, start) + strlen(start) : "";
    return as_html(pool_copy(value, strcspn(value, "\"")));
}

const char *svg_for_page(const struct figure *figure, const char *picture, const char *frame) {
    const char *const canvas = strstr(picture, "<g ");
    const char *const end = canvas ? strstr(canvas, "</svg>") : NULL;
    if (!end || !strstr(canvas, "gnuplot_plot_1")) {
        return NULL;
    }
    struct builder svg;
    fprintf(builder_open(&svg),
            "<svg viewBox=\"%s\" role=\"img\" aria-label=\"%s\" data-frame=\"%s\" data-y=\"%s\">\n",
            quoted_after(picture, "viewBox=\""), as_html(figure->title),
            as_html(frame + strspn(frame, "\n")),
            figure->y.label ? as_html(figure->y.label)
                            : quoted_after(figure->commands, "set ylabel \""));
    write_points(svg.stream, figure);
    write_unique(svg.stream, pool_copy(canvas, (size_t)(end - canvas)), figure->name);
    return joined(builder_close(&svg), "", "</svg>");
}
