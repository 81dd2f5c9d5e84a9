/* A section of the report answers one question: bench/<name>/section.c works out its findings and
 * words them. Nothing lists the sections, and a benchmark with none still gets its figures and a
 * table. Sentences are plain text, in which `backticks` mark code. One that would print a number
 * which was not measured is left out: see as_number. */
#pragma once

#include "model/model.h"

/* The headings of the page. */
enum part {
    PART_STORE_OR_COMPUTE,
    PART_LATENCY,
    PART_RANDOM_ACCESS,
    PART_STREAMING,
    PART_PRIVATE_DATA,
    PART_OTHER,
    PART_THE_RUN,
    PARTS
};

enum top_place { TOP_ANSWER, TOP_OVERVIEW, TOP_TRIAL, TOP_PLACES };

/* What a section has said: its answer as text, and the rest as HTML. Only page/ reads it. */
struct wording {
    const char *answer, *advice;
    const char **reason; /* in pieces */
    size_t pieces;
    const char *closing;     /* the tags that end the reason's open paragraph or table */
    const char *const *head; /* of a table that has no row yet */
    uint64_t number_columns; /* a set of 1 << column */
};

struct section {
    const char *name;
    int order; /* sections are described and shown by rising order */
    const char *title, *question;
    void (*describe)(struct section *section);
    enum part part;
    /* A benchmark's section is there if the benchmark has measured rows. One that draws on the
     * whole run is always described, and is shown if it says anything. */
    bool of_whole_run;

    const struct run *run;
    struct rows rows;       /* the benchmark's measured rows */
    struct figures figures; /* all of them: figures_find(section->figures, "name") */
    struct findings *findings;
    const char *at_top[TOP_PLACES]; /* HTML. The one with TOP_ANSWER also opens the summary. */
    struct wording wording;
};

/* A row of findings.csv. What is not finite, or is empty, is left out. Returns the value. */
#define finding_number(out, key, value, unit) findings_add((out)->findings, key, value, unit)
#define finding_text(out, key, text) findings_add_text((out)->findings, key, text)
/* A finding of this section or of one before it; NAN if there is none. */
#define found_number(out, key) findings_find((out)->findings, key).number

/* The median of a column, over the rows of one variant. */
double median_of(struct rows rows, const char *variant, const char *column);

/* A curve is rows with the columns "x" and "y", which filters can search: "y=max", "x~256". For
 * each value of the column `x`, it has the median `y` of one variant, over that of `baseline`. */
struct rows speedup_curve(struct rows rows, const char *x, const char *y, const char *variant,
                          const char *baseline);
/* The medians themselves, whatever the variant. */
#define median_curve(rows, x, y) speedup_curve(rows, x, y, NULL, NULL)

/* The answer, in a sentence or two: it stands under the question, and in the terminal's summary. */
PRINTF_LIKE(2) void answer(struct section *section, const char *format, ...);
/* A sentence of the reason, above the figures. They run on as a paragraph, until a table. */
PRINTF_LIKE(2) void reason(struct section *section, const char *format, ...);
void end_paragraph(struct section *section);
/* A paragraph of "What to do", below the figures. */
PRINTF_LIKE(2) void advise(struct section *section, const char *format, ...);

/* A table in the reason: a head, then rows of as many texts. With no row there is no table. */
#define SHOW_HEAD(section, ...) show_cells(section, true, (const char *const[]){__VA_ARGS__, NULL})
#define SHOW_ROW(section, ...) show_cells(section, false, (const char *const[]){__VA_ARGS__, NULL})
void show_cells(struct section *section, bool is_head, const char *const *cells);

/* A longer table shows a sample of its rows, so that the page stays readable. */
enum { MOST_LISTED_ROWS = 40 };

/* An .html file of the report or an analysis/, with its {{slots}} filled. NULL ends the list. */
const char *html_filled(const char *file, const char *const *slots_and_markup);

/* Rate against memory, where a part of a dataset is stored and the rest is derived: what the
 * sections of recompute and ethash both say of their `partial` rows. Rates are in G operations/s,
 * and NAN where they were not measured. */
struct tradeoff {
    struct rows rows; /* of `partial`, alike in all but stored_pct */
    double dataset_bytes, source_bytes;
    double all_stored_gops_per_s, none_stored_gops_per_s;
    struct by_size read_times; /* of a random read of the dataset */
    double reads_per_operation;
    const char *unit; /* in which rates are shown */
    double units_per_gop;
    const char *key; /* what its findings' keys start with; NULL for no findings */
};

/* The most that the two ways allow, if each takes its share of the time. In G operations/s. */
double tradeoff_ceiling(const struct tradeoff *tradeoff, double stored_pct);

/* Gives the findings, the reason and its table, and draws the measured rates. */
void describe_tradeoff(struct section *out, struct figure *figure, const struct tradeoff *tradeoff);

enum { AFTER_ALL_FINDINGS = 1000 };
void section_register(struct section section);

/* SECTION("tlb", 70, "Title", "Question?", describe, PART_LATENCY) */
#define SECTION(name, order, title, question, describe, ...)                                       \
    __attribute__((constructor)) static void register_section(void) {                              \
        section_register(                                                                          \
            (struct section){name, order, title, question, describe, .part = __VA_ARGS__});        \
    }
