/* The only part of the model that reads the rows that it predicts: to be judged by them. */
#include "model.h"

/* What the model is held to, at full occupancy. Of `partial`, only the worst error counts. */
static const double AIM_MEDIAN_PCT = 5, AIM_MAX_PCT = 10;

/* `otherwise` where the cell is empty, as a parameter is in a row that does not depend on it. */
static uint64_t whole_cell(struct rows rows, size_t at, const char *column, uint64_t otherwise) {
    const double number = rows_number(rows, at, column);
    return number >= 1 ? (uint64_t)number : otherwise;
}

struct workload workload_of_row(struct rows rows, size_t at) {
    const struct workload usual = HEADLINE_WORKLOAD;
    return (struct workload){whole_cell(rows, at, "dataset", usual.dataset_bytes),
                             whole_cell(rows, at, "cache", usual.cache_bytes),
                             whole_cell(rows, at, "depth", usual.depth),
                             whole_cell(rows, at, "rounds", usual.rounds),
                             whole_cell(rows, at, "in_flight", usual.in_flight)};
}

struct rows partial_rows(struct rows rows) {
    return rows_where(
        rows, "variant=partial gops_per_s>0 dataset>0 cache>0 stored_pct>=0 stored_pct<=100");
}

double error_pct(const struct model_errors *errors, size_t at) {
    return 100 *
           (errors->predicted_gops_per_s[at] / rows_number(errors->rows, at, "gops_per_s") - 1);
}

struct model_errors errors_of(struct rows rows, const double *predicted_gops_per_s,
                              double aim_median_pct, double aim_max_pct) {
    struct model_errors errors = {rows, predicted_gops_per_s};
    double *const magnitudes = POOL_NEW(double, rows.count);
    for (size_t at = 0; at < rows.count; at++) {
        magnitudes[at] = fabs(error_pct(&errors, at));
        errors.worst = magnitudes[at] > magnitudes[errors.worst] ? at : errors.worst;
    }
    errors.median_pct = median(magnitudes, rows.count);
    errors.max_pct = quantile(magnitudes, rows.count, 1);
    errors.misses_aim = errors.median_pct > aim_median_pct || errors.max_pct > aim_max_pct;
    return errors;
}

struct model_errors model_check(const struct model *model, const struct run *run,
                                enum point_kind kind) {
    struct rows rows = rows_where(run_rows(run, "recompute"), "gops_per_s>0 in_flight>=1");
    rows = kind == POINT_PARTIAL  ? partial_rows(rows_at_full_load(rows))
           : kind == POINT_STORED ? rows_where(rows, "variant=stored dataset>0")
                                  : rows_where(rows, "variant=recompute cache>0 in_flight%s%.17g",
                                               kind == POINT_FULL ? ">=" : "<",
                                               model_predict(model, HEADLINE_WORKLOAD).chains);
    double *const predicted = POOL_NEW(double, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        const struct workload at = workload_of_row(rows, i);
        predicted[i] =
            kind == POINT_PARTIAL
                ? model_predict_partial(model, at, rows_number(rows, i, "stored_pct")).gops_per_s
            : kind == POINT_STORED ? model_predict(model, at).stored_gops_per_s
                                   : model_predict(model, at).recompute_gops_per_s;
    }
    return errors_of(rows, predicted, kind == POINT_PARTIAL ? INFINITY : AIM_MEDIAN_PCT,
                     AIM_MAX_PCT);
}
