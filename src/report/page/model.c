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
    finding_number(out, joined(kind.key, ".", "points"), (double)errors.count, "points");
    finding_number(out, joined(kind.key, ".", "median_error_pct"), errors.median_pct, "%");
    finding_number(out, joined(kind.key, ".", "max_error_pct"), errors.max_pct, "%");
    SHOW_ROW(out, kind.name, as_whole((double)errors.count),
             sentence("%s%%", as_fixed(errors.median_pct, 1)),
             sentence("%s%%", as_fixed(errors.max_pct, 1)));
}

static void draw(struct figures figures, enum point_kind kind, struct model_errors errors) {
    const size_t stride = 1 + errors.count / MOST_DOTS;
    foreach (point, errors.points, errors.count) {
        if ((size_t)(point - errors.points) % stride != 0 && point != errors.worst) {
            continue;
        }
        figure_add_point(figures_find(figures, "model"), kinds[kind].name,
                         point->measured_gops_per_s, point->predicted_gops_per_s);
        if (kind != POINT_STORED) {
            figure_add_point(figures_find(figures, "model-error"), kinds[kind].name,
                             (double)point->cache_bytes, point->error_pct);
        }
    }
}

static void describe(struct section *out) {
    const char *missing = NULL;
    const struct model *model = model_of_run(out->run, &missing);
    const struct model_check check = model ? model_check(model, out->run) : (struct model_check){0};
    if (check.count == 0) {
        return;
    }
    reason(out,
           "The model reads the `latency`, `random-access` and `compute-only` rows. It never sees "
           "the rows that it predicts, so they are a fair test of it.");
    SHOW_HEAD(out, "Rows", "Points", "Median error", "Worst");
    for (enum point_kind kind = 0; kind < POINT_KINDS; kind++) {
        if (check.errors[kind].count > 0) {
            describe_kind(out, kinds[kind], check.errors[kind]);
            draw(out->figures, kind, check.errors[kind]);
        }
    }
    const struct model_errors full = check.errors[POINT_FULL];
    if (full.count > 0) {
        answer(out,
               "Over %zu recompute points at full occupancy, the model's median error is %s%% and "
               "its worst is %s%%.",
               full.count, as_fixed(full.median_pct, 1), as_fixed(full.max_pct, 1));
        reason(out,
               "At full occupancy, it is furthest off for a %s source table at depth %s: it "
               "predicts %s G words/s, and %s were measured.",
               as_size((double)full.worst->cache_bytes), as_whole((double)full.worst->depth),
               as_number(full.worst->predicted_gops_per_s),
               as_number(full.worst->measured_gops_per_s));
        advise(
            out,
            model_misses_aim(&check)
                ? "The model misses its aim on this run. Take the map and `memfathom explain` as "
                  "estimates, and measure the point that matters to you with `memfathom recompute`."
                : "The model holds on this run. At full occupancy, `memfathom explain` can stand "
                  "in for a measurement between these points.");
    }
    if (model_misses_partial(&check)) {
        advise(out, "Take `explain --stored-pct` as an estimate: it is off by up to %s%%.",
               as_fixed(check.errors[POINT_PARTIAL].max_pct, 1));
    }
}

SECTION("model", 20, "Predicted against measured",
        "Do reads and arithmetic, each measured alone, account for the speed of recompute?",
        describe, PART_STORE_OR_COMPUTE, .of_whole_run = true)
