/* The only part of the model that reads the rows that it predicts: to be judged by them. */
#include "model.h"

/* What the model is held to, at full occupancy. */
static const double GOOD_MEDIAN_PCT = 5, GOOD_MAX_PCT = 10;

/* `otherwise` where the cell is empty, as a parameter is in a row that does not depend on it. */
static uint64_t whole_cell(struct rows rows, size_t at, const char *column, uint64_t otherwise) {
    const double number = rows_number(rows, at, column);
    return number >= 1 && number < 0x1p63 ? (uint64_t)number : otherwise;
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

/* Rows of POINT_FULL with too few chains become POINT_FEW_CHAINS. */
static void add_points(struct model_check *check, const struct model *model, struct rows rows,
                       enum point_kind kind) {
    const double full_chains = model_predict(model, HEADLINE_WORKLOAD).chains;
    for (size_t i = 0; i < rows.count; i++) {
        const struct workload at = workload_of_row(rows, i);
        const double measured = rows_number(rows, i, "gops_per_s");
        const double predicted =
            kind == POINT_PARTIAL
                ? model_predict_partial(model, at, rows_number(rows, i, "stored_pct")).gops_per_s
            : kind == POINT_STORED ? model_predict(model, at).stored_gops_per_s
                                   : model_predict(model, at).recompute_gops_per_s;
        const bool has_few = kind == POINT_FULL && (double)at.in_flight < full_chains;
        struct model_errors *const errors = &check->errors[has_few ? POINT_FEW_CHAINS : kind];
        *POOL_APPEND(errors->points, errors->count) = (struct checked_point){
            at.cache_bytes, at.depth, measured, predicted, 100 * (predicted / measured - 1)};
    }
}

static void sum_up(struct model_errors *errors) {
    double *sizes = POOL_NEW(double, errors->count);
    for (size_t at = 0; at < errors->count; at++) {
        sizes[at] = fabs(errors->points[at].error_pct);
    }
    errors->median_pct = median(sizes, errors->count);
    errors->max_pct = quantile(sizes, errors->count, 1);
    errors->worst =
        FIND(one, errors->points, errors->count, !(fabs(one->error_pct) < errors->max_pct));
}

struct model_check model_check(const struct model *model, const struct run *run) {
    const struct rows rows = rows_where(run_rows(run, "recompute"), "gops_per_s>0 in_flight>=1");
    struct model_check check = {0};
    add_points(&check, model, rows_where(rows, "variant=stored dataset>0"), POINT_STORED);
    add_points(&check, model, rows_where(rows, "variant=recompute cache>0"), POINT_FULL);
    add_points(&check, model, partial_rows(rows_at_full_load(rows)), POINT_PARTIAL);
    foreach (errors, check.errors, POINT_KINDS) {
        sum_up(errors);
        check.count += errors->count;
    }
    return check;
}

bool model_misses_aim(const struct model_check *check) {
    const struct model_errors full = check->errors[POINT_FULL];
    return full.median_pct > GOOD_MEDIAN_PCT || full.max_pct > GOOD_MAX_PCT;
}

bool model_misses_partial(const struct model_check *check) {
    return check->errors[POINT_PARTIAL].max_pct > GOOD_MAX_PCT;
}
