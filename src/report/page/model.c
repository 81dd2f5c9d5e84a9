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
    struct facts *item = facts_item(section->facts, "kinds");
    facts_text(item, "kind", kind_names[kind]);
    facts_number(item, "points", (double)errors.count);
    facts_number(item, "median_pct", errors.median_pct);
    facts_number(item, "max_pct", errors.max_pct);
    facts_flag(section->facts, "checked", true);
}

static void describe_worst(struct facts *facts, const struct checked_point *point) {
    struct facts *worst = facts_item(facts, "worst");
    describe_workload(worst, point->workload);
    facts_number(worst, "measured", point->measured_gops_per_s);
    facts_number(worst, "predicted", point->predicted_gops_per_s);
}

static void draw(struct figures figures, const struct model_check *check, enum point_kind kind) {
    const struct model_errors errors = check->errors[kind];
    const size_t stride = 1 + errors.count / MOST_DOTS;
    size_t seen = 0;
    for (const struct checked_point *point = check->points; point < check->points + check->count;
         point++) {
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
    for (enum point_kind kind = 0; kind < POINT_KINDS; kind++) {
        describe_kind(section, &check, kind);
        draw(section->figures, &check, kind);
    }
    facts_flag(section->facts, "misses_partial", model_misses_partial(&check));
    const struct model_errors full = check.errors[POINT_FULL];
    if (full.count > 0) {
        describe_worst(section->facts, full.worst);
        facts_flag(section->facts, "holds", !model_misses_aim(&check));
    }
}

RUN_SECTION("model", 20, describe)
