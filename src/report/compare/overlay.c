/* What is taken from the shown runs whole, and so needs no point in common between them. */
#include "view.h"

#include "report/model/model.h"

#include <inttypes.h>

enum { LONGEST_LABEL = 16 };

bool describe_penalty(const struct run *run, struct facts *facts) {
    (void)facts;
    const struct headline headline = headline_of(run);
    return headline.recompute_gops_per_s > 0;
}

bool describe_levels(const struct run *run, struct facts *facts) {
    const struct levels levels = levels_of_run(run);
    bool any = false;
    for (size_t i = 0; i < levels.count; i++) {
        if (levels.level[i].key && levels.level[i].latency_ns > 0) {
            struct facts *item = facts_item(facts, "levels");
            facts_text(item, "name", levels.level[i].name);
            facts_number(item, "ns", levels.level[i].latency_ns);
            any = true;
        }
    }
    return any;
}

static void add_penalty(struct figure *figure, const struct run *run, const char *label) {
    const struct headline headline = headline_of(run);
    const struct rows curve =
        rows_where(headline.rows, "variant=recompute depth=%" PRIu64 " rounds=%" PRIu64,
                   headline.workload.depth, headline.workload.rounds);
    for (size_t i = 0; i < curve.count; i++) {
        figure_add_point(figure, label, rows_number(curve, i, "cache"),
                         headline.stored_gops_per_s / rows_number(curve, i, "gops_per_s"));
    }
}

static double slowest_pct(const struct view *view, size_t index) {
    const struct outcome *outcomes = view->standings[index].outcomes;
    double slowest = NAN;
    for (size_t variant = 0; outcomes && variant < view->comparison->variant_count; variant++) {
        slowest = fmin(slowest, outcomes[variant].speed);
    }
    return 100 * slowest;
}

static void add_fleet(struct figure *figure, const struct view *view) {
    for (size_t i = 0; i < view->comparison->member_count; i++) {
        if (!is_outlier(&view->standings[i], view->rules)) {
            figure_add_point(figure, "runs", (double)i + 1, slowest_pct(view, i));
        }
    }
    for (const size_t *at = view->outliers; at < view->outliers + view->outlier_count; at++) {
        figure_add_point(figure, "outliers", (double)*at + 1, slowest_pct(view, *at));
    }
    for (size_t i = 1; i < view->shown_count; i++) {
        figure_add_note(figure, (double)view->shown[i] + 1, slowest_pct(view, view->shown[i]),
                        shown_letter(i));
    }
    figure_add_rule(figure, 100 - view->rules.tolerance_pct, "tolerance");
}

/* A key has room for a short name; a long one is looked up by its letter. */
static const char *key_label(const struct view *view, size_t shown) {
    const char *label = view->labels[view->shown[shown]];
    if (strlen(label) > LONGEST_LABEL) {
        label = !view->is_unlike ? NULL : view->shown_runs[shown]->is_host ? "CPU" : "GPU";
    }
    return label ? pool_printf("%s (%s)", shown_letter(shown), label) : shown_letter(shown);
}

static bool has_rows_for(const struct figure *figure, const struct run *run) {
    return strcmp(figure->only, run->is_host ? "gpu" : "host") != 0 &&
           run_rows(run, figure->benchmark).count > 0;
}

static void overlay(struct figure *figure, const struct view *view) {
    size_t runs = 0;
    for (size_t i = 0; i < view->shown_count; i++) {
        runs += has_rows_for(figure, view->shown_runs[i]);
    }
    /* One heat map would cover another. A run with no rows is added too, to keep its colour. */
    for (size_t i = 0; runs > 1 && !figure->script->z.column && i < view->shown_count; i++) {
        const struct run *run = view->shown_runs[i];
        figure_add_run(figure, has_rows_for(figure, run) ? run : &(struct run){0},
                       key_label(view, i), NULL);
    }
}

static struct facts *list_figure(const struct figure *figure, struct facts *facts,
                                 const char *list) {
    struct facts *item = facts_item(facts, list);
    facts_text(item, "title", template_fill(figure->title, NULL, AS_HTML));
    facts_text(item, "svg", figure->svg);
    return item;
}

/* By benchmark, in the order of the table. */
static void list_overlays(const struct comparison *comparison, struct figures figures,
                          struct facts *facts) {
    for (size_t i = 0; i < comparison->variant_count; i++) {
        const char *const benchmark = comparison->variants[i].benchmark;
        struct facts *group = NULL;
        for (struct figure *at = figures.figures; at < figures.figures + figures.count; at++) {
            if (at->svg && strcmp(at->benchmark, benchmark) == 0) {
                group = group ? group : facts_item(facts, "overlays");
                facts_text(group, "benchmark", benchmark);
                list_figure(at, group, "figures");
                at->svg = NULL; /* the benchmark's other variants must not list it again */
            }
        }
    }
}

void draw_comparison(const struct view *view, const char *folder, struct facts *facts) {
    const struct figures figures = figures_load();
    for (size_t at = 0; at < figures.count; at++) {
        overlay(&figures.figures[at], view);
    }
    for (size_t i = 0; i < view->shown_count; i++) {
        add_penalty(figures_find(figures, "compare-penalty"), view->shown_runs[i],
                    key_label(view, i));
    }
    if (view->is_fleet) {
        add_fleet(figures_find(figures, "compare-fleet"), view);
    }
    facts_flag(facts, "no_gnuplot", !figures_draw(figures, folder, 0));
    for (const struct figure *at = figures.figures; at < figures.figures + figures.count; at++) {
        if (at->svg && strcmp(at->section, "compare") == 0) {
            facts_text(list_figure(at, facts, at->name), "caption", at->caption);
        }
    }
    list_overlays(view->comparison, figures, facts);
}
