/* Rows by index: what skew, order and the size of a row do to the rate, and how well the model says
 * so. */
#include "report/section.h"
#include "analysis/model.h"

/* Below this ratio two rates are called the same. */
static const double real_gap = 1.1;

static double rate_of(struct rows rows) { return rows_median(rows, "gops_per_s"); }

/* As it was typed: 0.8, and not 0.800. */
static void facts_skew(struct facts *facts, double skew) {
    facts_spelled(facts, "skew", isnan(skew) ? NULL : pool_printf("%g", skew), skew);
}

static void facts_of_row(struct facts *facts, struct rows rows, size_t at) {
    facts_text(facts, "variant", rows_text(rows, at, "variant"));
    facts_number(facts, "bytes", rows_number(rows, at, "bytes"));
    facts_number(facts, "item", rows_number(rows, at, "item"));
    facts_skew(facts, rows_number(rows, at, "skew"));
    facts_flag(facts, "sorted",
               rows_where((struct rows){rows.table, rows.index + at, 1}, "order=sorted").count);
    facts_number(facts, "rate", rows_number(rows, at, "gops_per_s"));
}

/* `rows` share one table and one size of row; `skew` is NAN if none of them is skewed. */
static void describe_variant(struct section *section, struct rows rows, const char *variant,
                             double skew) {
    const struct rows given = rows_where(rows, "variant=%s order!=sorted", variant);
    const double uniform = rate_of(rows_where(given, "skew=0"));
    const double skewed = skew > 0 ? rate_of(rows_where(given, "skew=%.17g", skew)) : NAN;
    if (isnan(uniform) && isnan(skewed)) {
        return;
    }
    finding_number(section, pool_printf("gather.%s.gops_per_s", variant), uniform, "G rows/s");
    finding_number(section, pool_printf("gather.%s.skewed_gops_per_s", variant), skewed,
                   "G rows/s");
    struct facts *item = facts_item(section->facts, "variants");
    facts_text(item, "variant", variant);
    facts_number(item, "uniform", uniform);
    facts_number(item, "skewed", skewed);
    facts_number(item, "gain", skewed / uniform);
    facts_number(section->facts, pool_printf("%s.skew_gain", variant),
                 skewed > real_gap * uniform ? skewed / uniform : NAN);
    facts_number(section->facts, pool_printf("%s.skew_loss", variant),
                 uniform > real_gap * skewed ? uniform / skewed : NAN);
}

/* `sums` differ only in their order. */
static void describe_order(struct section *section, struct rows sums) {
    const double given = rate_of(rows_where(sums, "order!=sorted"));
    const double sorted = rate_of(rows_where(sums, "order=sorted"));
    finding_number(section, "gather.sort_gain", sorted / given, "times");
    if (sorted > real_gap * given) {
        facts_number(section->facts, "sort_rate", 1 / (1 / given - 1 / sorted));
        facts_number(section->facts, "id_count", rows_median(sums, "id_count"));
    }
}

/* `sums` are uniform, and differ only in the size of their rows. */
static void describe_items(struct section *section, struct rows sums) {
    const struct groups items = rows_grouped(sums, "item");
    double *gb_per_s = POOL_NEW(double, items.count), best_gb_per_s = 0;
    for (size_t at = 0; at < items.count; at++) {
        gb_per_s[at] = rate_of(items.groups[at]) * rows_number(items.groups[at], 0, "item");
        best_gb_per_s = fmax(best_gb_per_s, gb_per_s[at]);
    }
    size_t enough = 0;
    while (enough < items.count && gb_per_s[enough] * real_gap < best_gb_per_s) {
        enough++;
    }
    /* Only a size between two others shows where the rate levels off. */
    if (enough > 0 && enough + 1 < items.count) {
        finding_number(section, "gather.enough_item_bytes",
                       rows_number(items.groups[enough], 0, "item"), "bytes");
        facts_number(section->facts, "best_gb_per_s", best_gb_per_s);
        facts_number(section->facts, "smallest_item", rows_min(sums, "item"));
        facts_number(section->facts, "smallest_gb_per_s", gb_per_s[0]);
    }
}

static void describe_model(struct section *section) {
    const char *missing = NULL;
    const struct gather_model *model = gather_model_of(section->run, &missing);
    facts_text(section->facts, "model_lacks", missing);
    const struct gather_check check =
        model ? gather_check(model, section->run) : (struct gather_check){0};
    if (check.rows.count == 0) {
        return;
    }
    finding_number(section, "gather.model.points", (double)check.rows.count, "points");
    finding_number(section, "gather.model.median_error_pct", check.median_pct, "%");
    finding_number(section, "gather.model.max_error_pct", check.max_pct, "%");
    facts_flag(section->facts, "misses_aim", check.misses_aim);
    struct facts *worst = facts_item(section->facts, "worst");
    facts_of_row(worst, check.rows, check.worst);
    facts_number(worst, "predicted", check.predicted_gops_per_s[check.worst]);
    for (size_t at = 0; at < check.rows.count; at++) {
        figure_add_point(figures_find(section->figures, "gather-model"),
                         rows_number(check.rows, at, "skew") > 0 ? "skewed ids" : "uniform ids",
                         rows_number(check.rows, at, "gops_per_s"), check.predicted_gops_per_s[at]);
    }
}

static void describe(struct section *section) {
    const struct rows rows = rows_where(section->rows, "gops_per_s>0 bytes>0 item>0");
    const struct rows table = rows_where(rows, "ids= bytes~4G");
    const struct rows usual = rows_where(table, "item~256");
    const double skew = rows_number(rows_where(usual, "skew>0 skew~1.05"), 0, "skew");
    facts_number(section->facts, "bytes", rows_number(usual, 0, "bytes"));
    facts_number(section->facts, "item", rows_number(usual, 0, "item"));
    facts_skew(section->facts, skew);
    describe_variant(section, usual, "sum", skew);
    describe_variant(section, usual, "copy", skew);
    describe_variant(section, usual, "scatter-add", skew);
    const double sum_over_copy = facts_get_number(section->facts, "gather.sum.gops_per_s") /
                                 facts_get_number(section->facts, "gather.copy.gops_per_s");
    facts_number(section->facts, "sum_over_copy", sum_over_copy > real_gap ? sum_over_copy : NAN);
    describe_order(section, rows_where(usual, "variant=sum skew=%.17g", skew > 0 ? skew : 0));
    describe_items(section, rows_where(table, "variant=sum order!=sorted skew=0"));
    const struct rows own = rows_where(rows, "ids!=");
    for (size_t at = 0; at < own.count; at++) {
        struct facts *item = facts_item(section->facts, "own");
        facts_of_row(item, own, at);
        facts_text(item, "file", rows_text(own, at, "ids"));
    }
    describe_model(section);
}

BENCHMARK_SECTION("gather", 33, describe)
