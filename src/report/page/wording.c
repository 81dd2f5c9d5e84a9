/* A section's sentences and tables. */
#include "page.h"

/* A longer cell that starts with a digit is prose. */
enum { LONGEST_NUMBER = 24, MOST_COLUMNS = 64 };

static const char paragraph_end[] = "</p>\n", table_end[] = "</table></div>\n";

struct section *section_new(const char *name, const char *title) {
    struct section *const section = POOL_NEW(struct section, 1);
    *section = (struct section){name, 0, title, .wording = NO_WORDING};
    return section;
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

static void add_piece(struct wording *said, const char *html, const char *closing) {
    *POOL_APPEND(said->reason, said->pieces) = html;
    said->closing = closing;
}

void answer(struct section *section, const char *format, ...) {
    section->wording.answer =
        joined(section->wording.answer, " ", as_text(sentence("%s", FORMATTED(format))));
}

void reason(struct section *section, const char *format, ...) {
    struct wording *const said = &section->wording;
    const char *const html = marked_up(sentence("%s", FORMATTED(format)));
    if (*html) {
        add_piece(said,
                  said->closing == paragraph_end ? pool_printf(" %s", html)
                                                 : pool_printf("%s<p>%s", said->closing, html),
                  paragraph_end);
    }
}

void end_paragraph(struct section *section) {
    add_piece(&section->wording, section->wording.closing, "");
}

void advise(struct section *section, const char *format, ...) {
    const char *const html = marked_up(sentence("%s", FORMATTED(format)));
    if (*html) {
        section->wording.advice = pool_printf("%s<p>%s</p>\n", section->wording.advice, html);
    }
}

static const char *row_html(const char *tag, const char *const *cells, uint64_t number_columns) {
    const char *row = "";
    for (; *cells; cells++, number_columns >>= 1) {
        row = pool_printf("%s<%s%s>%s</%s>", row, tag, number_columns & 1 ? " class=\"n\"" : "",
                          strstr(*cells, NOT_MEASURED) ? "" : marked_up(*cells), tag);
    }
    return pool_printf("<tr>%s</tr>\n", row);
}

void show_cells(struct section *section, bool is_head, const char *const *cells) {
    struct wording *const said = &section->wording;
    size_t count = 0;
    uint64_t numbers = 0;
    for (; cells[count]; count++) {
        const bool is_number = strchr("0123456789-+(", *cells[count]) &&
                               strlen(cells[count]) <= LONGEST_NUMBER && count < MOST_COLUMNS;
        numbers |= is_number && count > 0 ? UINT64_C(1) << count : 0;
    }
    if (is_head) {
        said->head = memcpy(POOL_NEW(const char *, count + 1), cells, count * sizeof *cells);
        return;
    }
    /* The first row shows which columns hold numbers. */
    if (said->head || said->closing != table_end) {
        said->number_columns = numbers;
        add_piece(said,
                  pool_printf("%s<div class=\"scroll\"><table>\n%s", said->closing,
                              said->head ? row_html("th", said->head, numbers) : ""),
                  table_end);
        said->head = NULL;
    }
    add_piece(said, row_html("td", cells, said->number_columns), table_end);
}
