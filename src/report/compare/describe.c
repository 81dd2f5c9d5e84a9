#include "view.h"

#include "base.h"
#include "report/common/common.h"

/* Longer lists go on in the CSV files. */
enum { MOST_LISTED_RUNS = 40, MOST_LISTED_COMPLAINTS = 3, MOST_LISTED_POINTS = 10 };
enum { CELL_COLUMNS = 40, NAME_COLUMNS = 30, PERCENT_COLUMNS = 8 };

static void facts_count(struct facts *facts, const char *name, size_t count) {
    facts_number(facts, name, count > 0 ? (double)count : NAN);
}

/* Keeps a list's length as the fact <list>_count. */
static double count_up(struct facts *facts, const char *list) {
    const char *const name = pool_printf("%s_count", list);
    const double count = fmax(facts_get_number(facts, name), 0) + 1;
    facts_number(facts, name, count);
    return count;
}

/* Adding zero turns a rounded -0.0 into +0.0. */
static const char *signed_percent(double speed, int columns) {
    return pool_printf("%+*.1f%%", columns, round(1000 * (speed - 1)) / 10 + 0.0);
}

/* A percentage, until a factor reads better. */
static void describe_speed(struct facts *facts, enum verdict verdict, double speed) {
    const bool is_near = speed > 0.5 && speed < 2;
    facts_text(facts, "verdict", verdict_name(verdict));
    facts_flag(facts, "is_change", verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER);
    facts_text(facts, "difference", verdict == VERDICT_SAME ? signed_percent(speed, 0) : NULL);
    facts_number(facts, "percent", is_near ? 100 * fabs(speed - 1) : NAN);
    facts_number(facts, "factor", is_near ? NAN : round(100 * fmax(speed, 1 / speed)) / 100);
}

static void describe_variant(const struct matched_variant *variant, struct facts *facts) {
    facts_text(facts, "benchmark", variant->benchmark);
    facts_text(facts, "variant", variant->name);
    facts_text(
        facts, "padded_name",
        pool_printf("%-*s", NAME_COLUMNS, pool_printf("%s %s", variant->benchmark, variant->name)));
}

void describe_outcome(const struct matched_variant *variant, const struct outcome *outcome,
                      struct facts *facts) {
    describe_variant(variant, facts);
    describe_speed(facts, outcome->verdict, outcome->speed);
    const bool is_plain =
        outcome->verdict < VERDICT_FASTER && !outcome->exceeds && !is_doubtful(outcome);
    facts_text(facts, "in_level",
               is_plain || outcome->crashed ? NULL : level_phrase(outcome->level));
    if (is_doubtful(outcome)) {
        facts_text(facts, "difference", signed_percent(outcome->speed, 0));
    }
    facts_count(facts, "halved_points",
                outcome->verdict < VERDICT_SLOWER ? outcome->halved_points : 0);
    facts_flag(facts, "crashed", outcome->crashed);
    facts_flag(facts, "by_reference", outcome->by_reference);
    if (outcome->verdict == VERDICT_SAME && outcome->best_speed > 0) {
        struct facts *const best = facts_item(facts, "best");
        describe_speed(best, VERDICT_FASTER, outcome->best_speed);
        facts_text(best, "in_level", level_phrase(outcome->best_level));
    }
    facts_count(facts, "points", outcome->points);
    facts_count(facts, "failed_points", outcome->failed_points);
}

static void describe_member(const struct view *view, size_t index, struct facts *facts) {
    const struct member *member = &view->comparison->members[index];
    const char *const label = view->labels[index];
    facts_text(facts, "label", label);
    /* What the label says already is not said again. */
    facts_text(facts, "folder", strcmp(member->folder, label) ? member->folder : NULL);
    facts_text(facts, "device", strcmp(member->device, label) ? member->device : NULL);
    facts_text(facts, "hostname", strstr(label, member->hostname) ? NULL : member->hostname);
    facts_text(facts, "uuid", member->uuid);
    facts_text(facts, "problem", member->problem);
    facts_text(facts, "disturbed", member->disturbed);
    facts_text(facts, "ended", member->ended);
    facts_text(facts, "noisy", member->noisy);
    facts_count(facts, "missing_points", view->standings[index].missing_points);
}

/* The page takes a list's first items, and says how many more there are; the terminal takes all. */
static struct facts *list_member(const struct view *view, size_t index, struct facts *facts,
                                 const char *list) {
    const double count = count_up(facts, list);
    facts_number(facts, pool_printf("%s_more", list),
                 count > MOST_LISTED_RUNS ? count - MOST_LISTED_RUNS : NAN);
    struct facts *item = facts_item(facts, list);
    facts_flag(item, "on_page", count <= MOST_LISTED_RUNS);
    describe_member(view, index, item);
    return item;
}

static int worst_first(const void *left, const void *right) {
    const struct outcome *a = *(const struct outcome *const *)left;
    const struct outcome *b = *(const struct outcome *const *)right;
    const int order = is_worse(b, a) - is_worse(a, b);
    return order ? order : (a > b) - (a < b);
}

/* The worst few in full; of the rest, the benchmarks' names. */
static void list_complaints(const struct view *view, const struct outcome *outcomes,
                            struct facts *facts) {
    const struct matched_variant *variants = view->comparison->variants;
    const size_t total = view->comparison->variant_count;
    const struct outcome **complaints = POOL_NEW(const struct outcome *, total);
    size_t count = 0;
    for (size_t i = 0; i < total; i++) {
        if (is_complaint(&outcomes[i], view->rules)) {
            complaints[count++] = &outcomes[i];
        }
    }
    qsort(complaints, count, sizeof(const struct outcome *), worst_first);
    const char *named = " ";
    for (size_t i = 0; i < count; i++) {
        const struct matched_variant *variant = &variants[complaints[i] - outcomes];
        if (i < MOST_LISTED_COMPLAINTS) {
            describe_outcome(variant, complaints[i], facts_item(facts, "complaints"));
        } else if (!strstr(named, pool_printf(" %s ", variant->benchmark))) {
            named = pool_printf("%s%s ", named, variant->benchmark);
            describe_variant(variant, facts_item(facts, "also"));
        }
    }
    facts_count(facts, "complaint_count", count);
    facts_count(facts, "complaints_more", count - smaller(count, MOST_LISTED_COMPLAINTS));
}

static void list_members(const struct view *view, struct facts *facts) {
    size_t results = 0, compared = 0;
    for (size_t i = 0; i < view->comparison->member_count; i++) {
        const struct member *member = &view->comparison->members[i];
        results += !member->problem;
        compared += view->standings[i].ok_points;
        if (*member->disturbed) {
            list_member(view, i, facts, "doubtful");
        }
        if (*member->noisy) {
            list_member(view, i, facts, "unsteady");
        }
        if (member->problem || *member->ended) {
            list_member(view, i, facts, member->problem ? "silent" : "unfinished");
        } else if (view->standings[i].missing_points > 0) {
            list_member(view, i, facts, "incomplete");
        }
    }
    facts_number(facts, "run_count", (double)results);
    facts_flag(facts, "compared", compared > 0);
    for (size_t i = 0; i < view->outlier_count; i++) {
        const size_t index = view->outliers[i];
        list_complaints(view, view->standings[index].outcomes,
                        list_member(view, index, facts, "outliers"));
    }
}

/* A row for each variant, with a cell for each later run. */
static void describe_table(const struct view *view, struct facts *facts) {
    for (size_t variant = 0; variant < view->comparison->variant_count; variant++) {
        size_t points = 0;
        bool has_verdict = false;
        for (size_t i = 1; i < view->shown_count; i++) {
            const struct outcome *outcome = &view->standings[view->shown[i]].outcomes[variant];
            points = larger(points, outcome->points);
            has_verdict |= outcome->verdict > VERDICT_UNMATCHED;
        }
        const struct matched_variant *named = &view->comparison->variants[variant];
        struct facts *row = facts_item(facts, has_verdict ? "table" : "unmatched");
        count_up(facts, has_verdict ? "table" : "unmatched");
        describe_variant(named, row);
        facts_text(row, "padded_points", pool_printf("%6zu", points));
        for (size_t i = 1; i < view->shown_count; i++) {
            struct facts *cell = facts_item(row, "cells");
            describe_outcome(named, &view->standings[view->shown[i]].outcomes[variant], cell);
            const int width = i + 1 < view->shown_count ? CELL_COLUMNS : 0;
            facts_text(cell, "padded",
                       pool_printf("%-*s", width,
                                   template_render("compare.txt", "outcome", cell, AS_TEXT)));
        }
    }
}

/* A row for each variant, with the range of the fleet's speeds. */
static void describe_ranges(const struct view *view, struct facts *facts) {
    static const struct {
        const char *name;
        double fraction;
    } marks[] = {{"lowest", 0}, {"low", 0.05}, {"middle", 0.5}, {"high", 0.95}, {"highest", 1}};
    double *speeds = POOL_NEW(double, view->comparison->member_count);
    for (size_t variant = 0; variant < view->comparison->variant_count; variant++) {
        size_t count = 0;
        for (size_t i = 0; i < view->comparison->member_count; i++) {
            const struct outcome *outcomes = view->standings[i].outcomes;
            if (outcomes && outcomes[variant].points > 0) {
                speeds[count++] = outcomes[variant].speed;
            }
        }
        if (count == 0) {
            continue;
        }
        struct facts *row = facts_item(facts, "ranges");
        describe_variant(&view->comparison->variants[variant], row);
        facts_text(row, "runs", pool_printf("%6zu", count));
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            const double speed = quantile(speeds, count, marks[i].fraction);
            facts_text(row, marks[i].name, signed_percent(speed, PERCENT_COLUMNS));
        }
    }
}

struct changed_point {
    const struct matched_variant *variant;
    size_t point;
    struct difference difference;
};

static int furthest_first(const void *left, const void *right) {
    const double a = fabs(log(((const struct changed_point *)left)->difference.speed));
    const double b = fabs(log(((const struct changed_point *)right)->difference.speed));
    return (a < b) - (a > b);
}

/* A variant's median hides a change at a few sizes. False if no point changed. */
static bool list_changed_points(const struct view *view, size_t index, struct facts *facts) {
    const struct comparison *comparison = view->comparison;
    struct changed_point *changed = POOL_NEW(struct changed_point, comparison->point_count);
    size_t count = 0;
    for (size_t v = 0; v < comparison->variant_count; v++) {
        const struct matched_variant *variant = &comparison->variants[v];
        for (size_t i = 0; i < variant->point_count; i++) {
            const struct difference at =
                difference_at(comparison, view->standings[index].baseline,
                              &comparison->members[index], variant->points[i]);
            changed[count] = (struct changed_point){variant, variant->points[i], at};
            count += is_change(at.speed, at.spread_pct, view->rules);
        }
    }
    qsort(changed, count, sizeof *changed, furthest_first);
    facts_count(facts, "changed_count", count);
    facts_count(facts, "point_count", view->standings[index].points);
    for (size_t i = 0; i < smaller(count, MOST_LISTED_POINTS); i++) {
        struct facts *row = facts_item(facts, "changed");
        const struct matched_point *point = comparison->points[changed[i].point];
        describe_variant(changed[i].variant, row);
        const double speed = changed[i].difference.speed;
        describe_speed(row, speed < 1 ? VERDICT_SLOWER : VERDICT_FASTER, speed);
        facts_text(row, "parameters", point->parameters);
        facts_text(row, "metric", metric_columns[point->metric]);
        facts_number(row, "before", changed[i].difference.baseline.value);
        facts_number(row, "after", changed[i].difference.reading.value);
    }
    return count > 0;
}

void describe_comparison(const struct view *view, struct facts *facts) {
    facts_flag(facts, "fleet", view->is_fleet);
    /* That a CPU is behind a GPU is no news, unless a gate was asked for. */
    facts_flag(facts, "unlike", view->is_unlike && isnan(view->rules.tolerance_pct));
    facts_flag(facts, "against_median", view->rules.against == AGAINST_MEDIAN);
    facts_text(facts, "tolerance",
               isnan(view->rules.tolerance_pct) ? NULL
                                                : pool_printf("%g", view->rules.tolerance_pct));
    facts_number(facts, "least_change", view->rules.least_change_pct);
    facts_number(facts, "margin", CARD_MARGIN_PCT);
    facts_number(facts, "host_margin", HOST_MARGIN_PCT);
    facts_flag(facts, "has_reference", view->comparison->reference_count > 0);
    facts_text(facts, "baseline", view->labels[0]);
    facts_text(facts, "baseline_fault",
               view->rules.against == AGAINST_FIRST ? baseline_fault(view->comparison->members)
                                                    : NULL);
    list_members(view, facts);
    (view->is_fleet ? describe_ranges : describe_table)(view, facts);
    for (size_t i = 0; i < view->shown_count; i++) {
        struct facts *item = facts_item(facts, "shown");
        describe_member(view, view->shown[i], item);
        facts_text(item, "letter", shown_letter(i));
        facts_text(
            item, "padded_letter",
            pool_printf("%-*s", i + 1 < view->shown_count ? CELL_COLUMNS : 0, shown_letter(i)));
        if (describe_penalty(view->shown_runs[i], item)) {
            facts_flag(item, "is_later", count_up(facts, "penalty") > 1);
        }
        if (describe_levels(view->shown_runs[i], item)) {
            facts_flag(facts, "has_levels", true);
        }
        if (i > 0 && !view->is_unlike && list_changed_points(view, view->shown[i], item)) {
            facts_flag(facts, "has_changes", true);
        }
    }
}
