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

static void list_points(const struct figure *figure, struct facts *facts) {
    const struct drawing *const drawing = figure->drawing;
    const struct script *const script = figure->script;
    size_t total = 0;
    for (size_t at = 0; at < drawing->series_count; at++) {
        total += drawing->series[at].count;
    }
    for (size_t at = 0;
         !script->z.column && total <= MOST_LABELLED_POINTS && at < drawing->series_count; at++) {
        const struct series *const series = &drawing->series[at];
        struct facts *const item = facts_item(facts, "series");
        facts_text(item, "label", series->label);
        for (const struct dot *dot = series->dots; dot < series->dots + series->count; dot++) {
            struct facts *const point = facts_item(item, "points");
            facts_text(point, "place", pool_printf("%.5g %.4g", dot->x, dot->y));
            facts_text(point, "x",
                       script->x.scale == SCALE_TEXT ? drawing->categories[(size_t)dot->x]
                                                     : scale_text(dot->x, script->x.scale));
        }
    }
}

const char *svg_for_page(const struct figure *figure, const char *picture, const char *frame) {
    static const char box_start[] = "viewBox=\"";
    const char *const box = strstr(picture, box_start), *const canvas = strstr(picture, "<g ");
    const char *const end = canvas ? strstr(canvas, "</svg>") : NULL;
    if (!box || !end || !strstr(canvas, "gnuplot_plot_1")) {
        return NULL;
    }
    struct facts *const facts = facts_new(NULL);
    facts_text(facts, "box",
               pool_copy(box + strlen(box_start), strcspn(box + strlen(box_start), "\"")));
    facts_text(facts, "canvas", made_unique(canvas, end, figure->name));
    facts_text(facts, "heading", figure->heading);
    facts_text(facts, "frame", frame + strspn(frame, "\n"));
    static const char label_start[] = "set ylabel \"";
    const char *const label = strstr(figure->script->commands, label_start);
    if (label) {
        facts_text(
            facts, "y_label",
            pool_copy(label + strlen(label_start), strcspn(label + strlen(label_start), "\"")));
    }
    list_points(figure, facts);
    return template_render("figure.html", "svg", facts, AS_HTML);
}
