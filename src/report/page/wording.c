/* A section's sentences and tables, as HTML. */
#include "page.h"

static const char paragraph_end[] = "</p>\n", table_end[] = "</table></div>\n";

struct wording *wording_new(void) {
    struct wording *const wording = POOL_NEW(struct wording, 1);
    *wording = (struct wording){"", "", "", "", NULL};
    return wording;
}

const char *marked_up(const char *text) {
    const char *html = "", *rest = as_html(text);
    for (const char *open, *close; (open = strchr(rest, '`')) && (close = strchr(open + 1, '`'));
         rest = close + 1) {
        html = pool_printf("%s%.*s<code>%.*s</code>", html, (int)(open - rest), rest,
                           (int)(close - open - 1), open + 1);
    }
    return joined(html, "", rest);
}

void answer(struct section *section, const char *format, ...) {
    va_list values;
    va_start(values, format);
    section->wording->answer =
        joined(section->wording->answer, " ", as_text(sentence_from(format, values)));
    va_end(values);
}

void reason(struct section *section, const char *format, ...) {
    struct wording *const said = section->wording;
    va_list values;
    va_start(values, format);
    const char *const html = marked_up(sentence_from(format, values));
    va_end(values);
    if (*html) {
        const char *const before =
            said->closing == paragraph_end ? " " : joined(said->closing, "", "<p>");
        said->reason = pool_printf("%s%s%s", said->reason, before, html);
        said->closing = paragraph_end;
    }
}

void advise(struct section *section, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *const html = marked_up(sentence_from(format, values));
    va_end(values);
    if (*html) {
        section->wording->advice = pool_printf("%s<p>%s</p>\n", section->wording->advice, html);
    }
}

void show_cells(struct section *section, bool is_head, const char *const *cells) {
    struct wording *const said = section->wording;
    const char *const tag = is_head ? "th" : "td", *row = "";
    for (; *cells; cells++) {
        row = pool_printf("%s<%s>%s</%s>", row, tag,
                          strstr(*cells, NOT_MEASURED) ? "" : marked_up(*cells), tag);
    }
    if (is_head) {
        said->head =
            pool_printf("<div class=\"scroll\"><table class=\"numbers\">\n<tr>%s</tr>\n", row);
        return;
    }
    said->reason = pool_printf("%s%s<tr>%s</tr>\n", said->reason,
                               said->head ? joined(said->closing, "", said->head) : "", row);
    said->closing = table_end;
    said->head = NULL;
}
