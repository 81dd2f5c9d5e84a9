/* A section of the report answers one question: bench/<name>/section.c works out its findings and
 * words them. Nothing lists the sections, and a benchmark with none still gets its figures and a
 * table. Sentences are plain text, in which `backticks` mark code. One that would print a number
 * which was not measured is left out: see as_number. */
#pragma once

#include "model/model.h"

struct section {
    const char *name, *title, *question;
    const struct run *run;
    struct rows rows; /* the benchmark's measured rows */
    struct facts *facts;
    struct figures figures; /* all of them: figures_find(section->figures, "name") */
    struct findings *findings;
    struct wording *wording;
};

/* A row of findings.csv. What is not finite, or is empty, is left out. Returns the value. */
double finding_number(struct section *section, const char *key, double value, const char *unit);
void finding_text(struct section *section, const char *key, const char *value);
/* A finding of this section or of one before it; NAN if there is none. */
double found_number(const struct section *section, const char *key);

/* The answer, in a sentence or two: it stands under the question, and in the terminal's summary. */
PRINTF_LIKE(2) void answer(struct section *section, const char *format, ...);
/* A sentence of the reason, above the figures. They run on as a paragraph, until a table. */
PRINTF_LIKE(2) void reason(struct section *section, const char *format, ...);
/* A paragraph of "What to do", below the figures. */
PRINTF_LIKE(2) void advise(struct section *section, const char *format, ...);

/* A table in the reason: a head, then rows of as many texts. With no row there is no table. */
#define SHOW_HEAD(section, ...) show_cells(section, true, (const char *const[]){__VA_ARGS__, NULL})
#define SHOW_ROW(section, ...) show_cells(section, false, (const char *const[]){__VA_ARGS__, NULL})
void show_cells(struct section *section, bool is_head, const char *const *cells);

struct section_kind {
    const char *name;
    int order; /* sections are described and shown by rising order */
    const char *title, *question;
    void (*describe)(struct section *section);
    /* A benchmark's section is there if the benchmark has measured rows. One that draws on the
     * whole run is always described, and is shown if it says anything. */
    bool of_whole_run;
};
void section_register(struct section_kind kind);

/* SECTION("tlb", 70, "Title", "Question?", describe) */
#define SECTION(...)                                                                               \
    __attribute__((constructor)) static void register_section(void) {                              \
        section_register((struct section_kind){__VA_ARGS__});                                      \
    }
#define BENCHMARK_SECTION(name, order, describe) SECTION(name, order, NULL, NULL, describe)
#define RUN_SECTION(name, order, describe) SECTION(name, order, NULL, NULL, describe, true)
