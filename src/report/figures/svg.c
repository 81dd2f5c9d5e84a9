#include "figures.h"

/* More than these cannot be pointed at one by one. */
enum { MOST_LABELLED_POINTS = 1000 };

static bool starts_with(const char *text, const char *start) {
    return *text == *start && strncmp(text, start, strlen(start)) == 0;
}

/* Each picture's ids get its name in front. Its titles go, which a browser would show under the
 * pointer in place of the values. */
static const char *made_unique(const char *svg, const char *end, const char *name) {
    static const char *const before_id[] = {" id=\"", " id='", "href=\"#", "href='#", "url(#"};
    struct builder result;
    builder_open(&result);
    for (bool in_tag = false; svg < end;) {
        if (starts_with(svg, "<title>") && strstr(svg, "</title>")) {
            svg = strstr(svg, "</title>") + strlen("</title>");
            continue;
        }
        in_tag = *svg == '<' || (in_tag && *svg != '>');
        size_t at = 0;
        while (in_tag && at < COUNT_OF(before_id) && !starts_with(svg, before_id[at])) {
            at++;
        }
        if (in_tag && at < COUNT_OF(before_id)) {
            fprintf(result.stream, "%s%s-", before_id[at], name);
            svg += strlen(before_id[at]);
        } else {
            fputc_unlocked(*svg++, result.stream);
        }
    }
    return builder_close(&result);
}

/* A <desc> for each series: for each point its x, its y and the name of its x, with tabs between.
 */
static void write_points(FILE *out, const struct figure *figure) {
    const struct drawing *const drawing = figure->drawing;
    const enum scale scale = figure->script->x.scale;
    size_t total = 0;
    for (size_t at = 0; at < drawing->series_count; at++) {
        total += drawing->series[at].count;
    }
    for (size_t at = 0;
         !figure->script->z.column && total <= MOST_LABELLED_POINTS && at < drawing->series_count;
         at++) {
        const struct series *const series = &drawing->series[at];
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
            figure->script->y.label ? as_html(figure->script->y.label)
                                    : quoted_after(figure->script->commands, "set ylabel \""));
    write_points(svg.stream, figure);
    fprintf(svg.stream, "%s</svg>", made_unique(canvas, end, figure->name));
    return builder_close(&svg);
}
