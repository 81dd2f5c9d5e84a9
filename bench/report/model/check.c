/* The only part of the model that reads `stored` and `recompute` rows: to be judged by them. */
#include "../model.h"

#include "../pool.h"
#include "../run.h"
#include "statistics.h"

#include <math.h>

/* `otherwise` where the cell is empty, as a parameter is in a row that does not depend on it. */
static uint64_t whole_cell(struct rows rows, size_t at, const char *column, uint64_t otherwise) {
    const double number = rows_number(rows, at, column);
    return number >= 0 && number < 0x1p63 ? (uint64_t)number : otherwise;
}

static void add_points(struct model_check *check, const struct model *model, struct rows rows,
                       bool is_stored, double full_chains) {
    const struct workload usual = HEADLINE_WORKLOAD;
    for (size_t i = 0; i < rows.count; i++) {
        struct checked_point *point = POOL_APPEND(check->points, check->count);
        point->workload = (struct workload){whole_cell(rows, i, "dataset", usual.dataset_bytes),
                                            whole_cell(rows, i, "cache", usual.cache_bytes),
                                            whole_cell(rows, i, "depth", usual.depth),
                                            whole_cell(rows, i, "rounds", usual.rounds),
                                            whole_cell(rows, i, "in_flight", 0)};
        const struct prediction made = model_predict(model, point->workload);
        point->is_stored = is_stored;
        point->is_full = (double)point->workload.in_flight >= full_chains;
        point->measured_gops_per_s = rows_number(rows, i, "gops_per_s");
        point->predicted_gops_per_s =
            is_stored ? made.stored_gops_per_s : made.recompute_gops_per_s;
        point->error_pct = 100 * (point->predicted_gops_per_s / point->measured_gops_per_s - 1);
        point->bound = made.bound;
    }
}

enum kind { KIND_STORED, KIND_FULL, KIND_FEW_CHAINS };

static struct model_errors errors_of(const struct model_check *check, enum kind kind) {
    double *errors = POOL_NEW(double, check->count);
    size_t count = 0;
    for (size_t i = 0; i < check->count; i++) {
        const struct checked_point *point = &check->points[i];
        if (kind == (point->is_stored ? KIND_STORED
                     : point->is_full ? KIND_FULL
                                      : KIND_FEW_CHAINS)) {
            errors[count++] = fabs(point->error_pct);
        }
    }
    return (struct model_errors){count, median(errors, count), quantile(errors, count, 1)};
}

struct model_check model_check(const struct model *model, const struct run *run) {
    const struct rows rows = rows_where(run_rows(run, "recompute"), "gops_per_s>0 in_flight>=1");
    const double full_chains = model_predict(model, HEADLINE_WORKLOAD).chains;
    struct model_check check = {0};
    add_points(&check, model, rows_where(rows, "variant=stored dataset>0"), true, full_chains);
    add_points(&check, model, rows_where(rows, "variant=recompute cache>0"), false, full_chains);
    check.stored = errors_of(&check, KIND_STORED);
    check.full = errors_of(&check, KIND_FULL);
    check.few_chains = errors_of(&check, KIND_FEW_CHAINS);
    return check;
}
