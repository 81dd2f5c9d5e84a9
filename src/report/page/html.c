/* The markup around what the sections said. The frame, the style and the script are page.html. */
#include "page.h"

const char *html_filled(const char *file, const char *const *slots_and_markup) {
    return slots_filled(file_read(shared_path(pool_printf("page/%s", file)), NULL), listed_slot,
                        slots_and_markup);
}

const char *page_html(const char *kind, const char *title, const char *body) {
    return html_filled("page.html",
                       (const char *const[]){"kind", as_html(kind), "title", as_html(title), "body",
                                             body, "version", as_html(build_version), NULL});
}

const char *figure_html(const struct figure *figure) {
    return figure->svg
               ? pool_printf("<figure>\n<figcaption><b>%s</b> %s</figcaption>\n%s\n</figure>\n",
                             as_html(figure->title), marked_up(figure->caption), figure->svg)
               : "";
}

bool section_shows(const struct section *section, const struct figure *figure) {
    return strcmp(figure->section, section->name) == 0 &&
           !(section->run && strcmp(figure->only, section->run->is_host ? "gpu" : "host") == 0);
}

static void write_figures(FILE *out, const struct section *section) {
    foreach (figure, section->figures.figures, section->figures.count) {
        if (section_shows(section, figure) && figure->svg) {
            fputs(*figure->place ? "" : figure_html(figure), out);
        } else if (section_shows(section, figure) && figure->why_not) {
            fprintf(out, "<p class=\"note\">The figure “%s” is left out: %s.</p>\n",
                    as_html(figure->title), as_html(figure->why_not));
        }
    }
}

const char *section_html(const struct section *section, bool is_open) {
    const struct wording *const said = &section->wording;
    struct builder html;
    fprintf(builder_open(&html),
            "<details class=\"topic\"%s><summary><b>%s</b> <span>%s</span></summary>\n"
            "<section id=\"%s\">\n",
            is_open ? " open" : "",
            marked_up(section->question ? section->question : section->title),
            marked_up(said->answer), as_html(section->name));
    if (section->question) {
        fprintf(html.stream, "<h3>%s%s</h3>\n", marked_up(section->title),
                section->run && section->run->is_host ? " <span class=\"tag\">CPU</span>" : "");
    }
    foreach (piece, said->reason, said->pieces) {
        fputs(*piece, html.stream);
    }
    fputs(said->closing, html.stream);
    write_figures(html.stream, section);
    if (*said->advice) {
        fprintf(html.stream, "<div class=\"advice\">\n<h3>What to do</h3>\n%s</div>\n",
                said->advice);
    }
    fputs("</section>\n</details>\n", html.stream);
    return builder_close(&html);
}
