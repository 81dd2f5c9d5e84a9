/* A judged comparison, for people and for scripts. */
#pragma once

#include "judgement.h"
#include "report/common/template.h"

/* More runs than this do not fit side by side, in a table or a figure. */
enum { MOST_SHOWN = 5 };

struct view {
    const struct comparison *comparison;
    struct rules rules;
    const struct standing *standings;
    const char **labels;
    bool is_fleet;    /* too many runs for a column each, or set against their median */
    bool is_unlike;   /* side by side, and not all of one kind of device */
    size_t *outliers; /* members, worst first */
    size_t outlier_count;
    /* Every member; of a fleet, the first or the most typical, then the worst. */
    size_t shown[MOST_SHOWN];
    const struct run *shown_runs[MOST_SHOWN]; /* loaded again, whole */
    size_t shown_count;
};

struct view view_of(const struct comparison *comparison, struct rules rules);
/* What makes a run an outlier: with a tolerance, exceeding it; else being worse by a change. */
bool is_complaint(const struct outcome *outcome, struct rules rules);
bool is_outlier(const struct standing *standing, struct rules rules);
/* The shown runs are A, B, C... */
const char *shown_letter(size_t shown);

/* Facts for templates/compare.txt and compare.html. */
void describe_comparison(const struct view *view, struct facts *facts);
/* Facts for the part `outcome` of compare.txt, with `benchmark` and `variant`. */
void describe_outcome(const struct matched_variant *variant, const struct outcome *outcome,
                      struct facts *facts);
/* Stored beside recompute, as near the headline point as the run comes. False if it has no such
 * pair. */
bool describe_penalty(const struct run *run, struct facts *facts);
/* False if the run has none. */
bool describe_levels(const struct run *run, struct facts *facts);
/* The shown runs' curves, overlaid. */
void draw_comparison(const struct view *view, const char *folder, struct facts *facts);

/* comparison.csv has a row for each run and variant; points.csv, for each shown run and point. */
const char *comparison_csv(const struct view *view);
const char *points_csv(const struct view *view);
