/* From sections to a page. report.c has the command; `compare` builds its page from these too. */
#pragma once

#include "report/section.h"

#define NO_WORDING ((struct wording){"", "", .closing = ""})

struct section *section_new(const char *name, const char *title);
/* A sentence as HTML, with its `code` marked. */
const char *marked_up(const char *text);
/* "" if it was not drawn. */
const char *figure_html(const struct figure *figure);
/* Its question and answer, which open to its reason, its figures and its advice. */
const char *section_html(const struct section *section, bool is_open);
/* `kind` and `title` are text, and `body` is HTML. */
const char *page_html(const char *kind, const char *title, const char *body);

struct sections {
    struct section *sections;
    size_t count;
};

/* All of them, in order. Those that the run has are described, and their figures get its rows. */
struct sections sections_describe(const struct run *run, struct figures figures,
                                  struct findings *findings);
bool section_shows(const struct section *section, const struct figure *figure);

/* What a reader must know before trusting the run's numbers: a sentence on each line. */
const char *run_warnings(const struct run *run);
/* "Rows: 5519 ok, 3 noisy.", and what else bears on them. */
const char *run_tally(const struct run *run);
/* The glossary, the device, and the rows that are not ok. */
const char *about_html(const struct run *run);
