/* `memfathom report RUN`: from a run folder to its findings, figures, page and summary. */
#pragma once

#include "report/section.h"

/* What a run showed, as findings.csv holds it. */

struct finding {
    const char *key, *unit;
    const char *text; /* NULL for a number */
    double number;
};

struct findings {
    struct finding *findings;
    size_t count;
    struct facts *facts; /* the same, for templates */
};

const char *findings_csv(const struct findings *findings);

/* `memfathom report RUN`: from a run folder to its findings, figures, page and summary. */

struct sections {
    struct section *sections;
    size_t count;
};

/* Every section that the run has, in order, described, and with its figures' rows added. */
struct sections sections_describe(const struct run *run, struct figures figures,
                                  struct findings *findings);
bool section_shows(const struct section *section, const struct figure *figure);

/* The facts about the run itself, which every section sees: its device, and whether it is whole. */
void conditions_describe(const struct run *run, struct facts *facts);
/* What disturbed it, every row that was skipped, noisy or failed, and the notes of the others. */
void problems_describe(const struct run *run, struct facts *facts);

/* The summary for a terminal: the answer, then a few words from each section, on one screen. */

struct summary {
    struct summary_entry {
        const char *name, *text, *first_sentence;
    } * entries;
    size_t count;
};

/* Not yet wrapped. Entries are shortened, the longest first, until all fits. */
const char *summary_text(struct summary *summary, const struct facts *page);

/* What a section has said: its answer as text, and the rest as HTML. */
struct wording {
    const char *answer, *reason, *advice;
    const char *closing; /* the tags that end the reason's open paragraph or table */
    const char *head;    /* of a table that has no row yet */
};

struct wording *wording_new(void);
/* A sentence as HTML, with its `code` marked. */
const char *marked_up(const char *text);
