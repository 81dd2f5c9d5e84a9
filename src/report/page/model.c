/* The model, judged by the rows that it did not read. */
#include "report/section.h"

/* Of each kind. More would hide each other, so a figure then shows a sample, and the worst. */
enum { MOST_DOTS = 2000 };

static const char *const kind_names[POINT_KINDS] = {[POINT_FULL] = "recompute, full occupancy",
                                                    [POINT_FEW_CHAINS] = "recompute, fewer chains",
                                                    [POINT_STORED] = "stored",
                                                    [POINT_PARTIAL] = "partial"};
static const char *const kind_keys[POINT_KINDS] = {[POINT_FULL] = "model",
                                                   [POINT_FEW_CHAINS] = "model.few_chains",
                                                   [POINT_STORED] = "model.stored",
                                                   [POINT_PARTIAL] = "model.partial"};

static void describe_kind(struct section *section, const struct model_check *check,
                          enum point_kind kind) {
    const struct model_errors errors = check->errors[kind];
    if (errors.count == 0) {
        return;
    }
    finding_number(section, pool_printf("%s.points", kind_keys[kind]), (double)errors.count,
                   "points");
    finding_number(section, pool_printf("%s.median_error_pct", kind_keys[kind]), errors.median_pct,
                   "%");
    finding_number(section, pool_printf("%s.max_error_pct", kind_keys[kind]), errors.max_pct, "%");
    SHOW_ROW(section, kind_names[kind], as_whole((double)errors.count),
             sentence("%s%%", as_fixed(errors.median_pct, 1)),
             sentence("%s%%", as_fixed(errors.max_pct, 1)));
}

static void draw(struct figures figures, const struct model_check *check, enum point_kind kind) {
    const struct model_errors errors = check->errors[kind];
    const size_t stride = 1 + errors.count / MOST_DOTS;
    size_t seen = 0;
    foreach (point, check->points, check->count) {
        if (point->kind != kind || (seen++ % stride != 0 && point != errors.worst)) {
            continue;
        }
        figure_add_point(figures_find(figures, "model"), kind_names[kind],
                         point->measured_gops_per_s, point->predicted_gops_per_s);
        if (kind != POINT_STORED) {
            figure_add_point(figures_find(figures, "model-error"), kind_names[kind],
                             (double)point->workload.cache_bytes, point->error_pct);
        }
    }
}

static void describe(struct section *section) {
    const char *missing = NULL;
    const struct model *model = model_of_run(section->run, &missing);
    const struct model_check check =
        model ? model_check(model, section->run) : (struct model_check){0};
    if (check.count == 0) {
        return;
    }
    reason(section,
           "The model reads the `latency`, `random-access` and `compute-only` rows. It never sees "
           "the rows that it predicts, so they are a fair test of it.");
    SHOW_HEAD(section, "Rows", "Points", "Median error", "Worst");
    for (enum point_kind kind = 0; kind < POINT_KINDS; kind++) {
        describe_kind(section, &check, kind);
        draw(section->figures, &check, kind);
    }
    const struct model_errors full = check.errors[POINT_FULL];
    if (full.count > 0) {
        const struct workload at = full.worst->workload;
        answer(section,
               "Over %zu recompute points at full occupancy, the model's median error is %s%% and "
               "its worst is %s%%.",
               full.count, as_fixed(full.median_pct, 1), as_fixed(full.max_pct, 1));
        reason(section,
               "At full occupancy, it is furthest off for a %s source table at depth %s: it "
               "predicts %s G words/s, and %s were measured.",
               as_size((double)at.cache_bytes), as_whole((double)at.depth),
               as_number(full.worst->predicted_gops_per_s),
               as_number(full.worst->measured_gops_per_s));
        advise(
            section,
            model_misses_aim(&check)
                ? "The model misses its aim on this run. Take the map and `memfathom explain` as "
                  "estimates, and measure the point that matters to you with `memfathom recompute`."
                : "The model holds on this run. At full occupancy, `memfathom explain` can stand "
                  "in for a measurement between these points.");
    }
    if (model_misses_partial(&check)) {
        advise(section, "Take `explain --stored-pct` as an estimate: it is off by up to %s%%.",
               as_fixed(check.errors[POINT_PARTIAL].max_pct, 1));
    }
}

SECTION("model", 20, "Predicted against measured",
        "Do reads and arithmetic, each measured alone, account for the speed of recompute?",
        describe, PART_STORE_OR_COMPUTE, .of_whole_run = true)
