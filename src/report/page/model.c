/* The model, judged by the rows that it did not read. */
#include "report/section.h"

/* Of each kind. More would hide each other, so a figure then shows a sample, and the worst. */
enum { MOST_DOTS = 2000 };

static const struct kind {
    const char *name, *key;
} kinds[POINT_KINDS] = {[POINT_FULL] = {"recompute, full occupancy", "model"},
                        [POINT_FEW_CHAINS] = {"recompute, fewer chains", "model.few_chains"},
                        [POINT_STORED] = {"stored", "model.stored"},
                        [POINT_PARTIAL] = {"partial", "model.partial"}};

static void describe_kind(struct section *out, struct kind kind, struct model_errors errors) {
    finding_number(out, joined(kind.key, ".", "points"), (double)errors.rows.count, "points");
    finding_number(out, joined(kind.key, ".", "median_error_pct"), errors.median_pct, "%");
    finding_number(out, joined(kind.key, ".", "max_error_pct"), errors.max_pct, "%");
    SHOW_ROW(out, kind.name, as_whole((double)errors.rows.count),
             sentence("%s%%", as_fixed(errors.median_pct, 1)),
             sentence("%s%%", as_fixed(errors.max_pct, 1)));
}

static void draw(struct figures figures, enum point_kind kind, struct model_errors errors) {
    const size_t stride = 1 + errors.rows.count / MOST_DOTS;
    for (size_t at = 0; at < errors.rows.count; at++) {
        if (at % stride != 0 && at != errors.worst) {
            continue;
        }
        figure_add_point(figures_find(figures, "model"), kinds[kind].name,
                         rows_number(errors.rows, at, "gops_per_s"),
                         errors.predicted_gops_per_s[at]);
        if (kind != POINT_STORED) {
            figure_add_point(figures_find(figures, "model-error"), kinds[kind].name,
                             rows_number(errors.rows, at, "cache"), error_pct(&errors, at));
        }
    }
}

static void describe(struct section *out) {
    const char *missing = NULL;
    const struct model *model = model_of_run(out->run, &missing);
    struct model_errors errors[POINT_KINDS];
    size_t count = 0;
    for (enum point_kind kind = 0; model && kind < POINT_KINDS; kind++) {
        errors[kind] = model_check(model, out->run, kind);
        count += errors[kind].rows.count;
    }
    if (count == 0) {
        return;
    }
    SHOW_HEAD(out, "Rows", "Points", "Median error", "Worst");
    for (enum point_kind kind = 0; kind < POINT_KINDS; kind++) {
        if (errors[kind].rows.count > 0) {
            describe_kind(out, kinds[kind], errors[kind]);
            draw(out->figures, kind, errors[kind]);
        }
    }
    const struct model_errors full = errors[POINT_FULL];
    if (full.rows.count > 0) {
        answer(out,
               "Over %zu recompute points at full occupancy, the model's median error is %s%% and "
               "its worst is %s%%.",
               full.rows.count, as_fixed(full.median_pct, 1), as_fixed(full.max_pct, 1));
        reason(out,
               "At full occupancy, it is furthest off for a %s source table at depth %s: it "
               "predicts %s G words/s, and %s were measured.",
               as_size(rows_number(full.rows, full.worst, "cache")),
               as_whole((double)workload_of_row(full.rows, full.worst).depth),
               as_number(full.predicted_gops_per_s[full.worst]),
               as_number(rows_number(full.rows, full.worst, "gops_per_s")));
        advise(
            out,
            full.misses_aim
                ? "The model misses its aim on this run. Take the map and `memfathom explain` as "
                  "estimates, and measure the point that matters to you with `memfathom recompute`."
                : "The model holds on this run. At full occupancy, `memfathom explain` can stand "
                  "in for a measurement between these points.");
    }
    if (errors[POINT_PARTIAL].misses_aim) {
        advise(out, "Take `explain --stored-pct` as an estimate: it is off by up to %s%%.",
               as_fixed(errors[POINT_PARTIAL].max_pct, 1));
    }
}

SECTION("model", 20, "Predicted against measured",
        "Do reads and arithmetic, each measured alone, account for the speed of recompute?",
        describe, PART_STORE_OR_COMPUTE, .of_whole_run = true)
