/* What skew, order and the size of a row do to the rate, and how well the model says so. */
#include "report/section.h"
#include "analysis/model.h"

/* As it was typed: 0.8, and not 0.800. */
static const char *as_skew(double skew) {
    return isnan(skew) ? NOT_MEASURED : pool_printf("%g", skew);
}

static double rate_at(struct rows rows, const char *variant, double skew) {
    return rows_rate(rows, "variant=%s order!=sorted skew=%.17g", variant, skew);
}

/* `rows` share one table and one size of row; `skew` is NAN if none of them is skewed. */
static void tabulate(struct section *out, struct rows rows, double skew) {
    static const char *const variants[] = {"sum", "copy", "scatter-add", "backward"};
    reason(out, "At skew s, the nth hottest row comes 1/n^s times as often as the hottest (Zipf's "
                "law). `sum` adds up bags of 64 rows, and `backward` is its gradient. `copy` "
                "writes every row, and `scatter-add` adds a row into the table for each id.");
    SHOW_HEAD(out, "G rows/s", "Uniform", pool_printf("Skew %s", as_skew(skew)), "Ratio");
    foreach (variant, variants, COUNT_OF(variants)) {
        const double uniform = rate_at(rows, *variant, 0), skewed = rate_at(rows, *variant, skew);
        finding_number(out, pool_printf("gather.%s.gops_per_s", *variant), uniform, "G rows/s");
        finding_number(out, pool_printf("gather.%s.skewed_gops_per_s", *variant), skewed,
                       "G rows/s");
        if (uniform > 0 || skewed > 0) {
            SHOW_ROW(out, pool_printf("`%s`", *variant), as_number(uniform), as_number(skewed),
                     as_fixed(skewed / uniform, 2));
        }
    }
}

static void advise_on_variants(struct section *out, struct rows rows, double skew) {
    const double skew_gain = rate_at(rows, "sum", skew) / rate_at(rows, "sum", 0);
    const double sum_gain = rate_at(rows, "sum", 0) / rate_at(rows, "copy", 0);
    const double contention = rate_at(rows, "scatter-add", 0) / rate_at(rows, "scatter-add", skew);
    if (skew_gain > REAL_GAP) {
        advise(out,
               "Plan with your real ids: at skew %s, `sum` runs %s times as fast as uniform ids "
               "would suggest.",
               as_skew(skew), as_number(skew_gain));
    }
    if (sum_gain > REAL_GAP) {
        advise(
            out,
            "Add up the rows in the kernel that reads them: `sum` is %s times as fast as `copy`.",
            as_number(sum_gain));
    }
    if (contention > REAL_GAP) {
        advise(out,
               "Add up the updates of a hot row before you write it: skew makes `scatter-add` %s "
               "times slower.%s",
               as_number(contention),
               sentence(" `backward` does so, and runs at %s G rows/s.",
                        as_number(rate_at(rows, "backward", skew))));
    }
}

/* `sums` differ only in their order. */
static void describe_order(struct section *out, struct rows sums) {
    const double given = rows_rate(sums, "order!=sorted");
    const double sorted = rows_rate(sums, "order=sorted");
    const double gain = finding_number(out, "gather.sort_gain", sorted / given, "times");
    if (gain > REAL_GAP) {
        advise(out,
               "Sorted ids make `sum` %s times as fast. That pays only if the sort handles "
               "more than %s G ids a second, or serves many passes.",
               as_number(gain), as_number(1 / (1 / given - 1 / sorted)));
    } else {
        advise(out,
               "Do not sort the ids for `sum`: even before the cost of the sort, it runs at "
               "%s times the rate.",
               as_fixed(gain, 2));
    }
}

/* `sums` are uniform, and differ only in the size of their rows. */
static void describe_items(struct section *out, struct rows sums) {
    const struct groups items = rows_grouped(sums, "item");
    double *gb_per_s = POOL_NEW(double, items.count), best_gb_per_s = 0;
    for (size_t at = 0; at < items.count; at++) {
        gb_per_s[at] =
            rows_median(items.groups[at], "gops_per_s") * rows_number(items.groups[at], 0, "item");
        best_gb_per_s = fmax(best_gb_per_s, gb_per_s[at]);
    }
    size_t enough = 0;
    while (enough < items.count && gb_per_s[enough] * REAL_GAP < best_gb_per_s) {
        enough++;
    }
    /* Only a size between two others shows where the rate levels off. */
    if (enough > 0 && enough + 1 < items.count) {
        const double bytes = rows_number(items.groups[enough], 0, "item");
        finding_number(out, "gather.enough_item_bytes", bytes, "bytes");
        advise(out,
               "A narrower type gains in proportion down to rows of %s, which still come at "
               "about %s GB/s. Rows of %s give only %s GB/s.",
               as_size(bytes), as_number(best_gb_per_s), as_size(rows_min(sums, "item")),
               as_number(gb_per_s[0]));
    }
}

static void show_own_ids(struct section *out, struct rows own) {
    SHOW_HEAD(out, "Your ids", "Variant", "Order", "Row", "Table", "G rows/s");
    for (size_t at = 0; at < own.count; at++) {
        SHOW_ROW(out, rows_text(own, at, "ids"), rows_text(own, at, "variant"),
                 rows_text(own, at, "order"), as_size(rows_number(own, at, "item")),
                 as_size(rows_number(own, at, "bytes")),
                 as_number(rows_number(own, at, "gops_per_s")));
    }
}

/* One row, in words that follow "with". */
static const char *point_text(struct rows rows, size_t at) {
    const char *const file = rows_text(rows, at, "ids"), *order = rows_text(rows, at, "order");
    return pool_printf("rows of %s from %s and %s%s", as_size(rows_number(rows, at, "item")),
                       as_size(rows_number(rows, at, "bytes")),
                       *file ? pool_printf("the ids in %s", file)
                             : pool_printf("skew %s", as_skew(rows_number(rows, at, "skew"))),
                       strcasecmp(order, "sorted") ? "" : ", sorted");
}

static void describe_model(struct section *out) {
    const char *missing = NULL;
    const struct gather_model *model = gather_model_of(out->run, &missing);
    if (!model) {
        reason(out, "The model of `sum` cannot be tested, because the run lacks %s.", missing);
        return;
    }
    const struct model_errors check = gather_check(model, out->run);
    if (check.rows.count == 0) {
        return;
    }
    finding_number(out, "gather.model.points", (double)check.rows.count, "points");
    finding_number(out, "gather.model.median_error_pct", check.median_pct, "%");
    finding_number(out, "gather.model.max_error_pct", check.max_pct, "%");
    reason(out,
           "`memfathom explain RUN --ids FILE --item SIZE` predicts `sum` for your own ids, "
           "and reads none of these rows. Over %zu of them it misses by a median of %s%%, and "
           "by %s%% at worst, with %s.",
           check.rows.count, as_fixed(check.median_pct, 1), as_fixed(check.max_pct, 1),
           point_text(check.rows, check.worst));
    if (check.misses_aim) {
        advise(out, "The model misses its aim on this device, so measure your ids with `memfathom "
                    "gather --ids`.");
    }
    for (size_t at = 0; at < check.rows.count; at++) {
        figure_add_point(figures_find(out->figures, "gather-model"),
                         rows_number(check.rows, at, "skew") > 0 ? "skewed ids" : "uniform ids",
                         rows_number(check.rows, at, "gops_per_s"), check.predicted_gops_per_s[at]);
    }
}

static void describe(struct section *out) {
    const struct rows rows = rows_where(out->rows, "gops_per_s>0 bytes>0 item>0");
    const struct rows table = rows_where(rows, "ids= bytes~4G");
    const struct rows usual = rows_where(table, "item~256");
    const double skew = rows_number(rows_where(usual, "skew>0 skew~1.05"), 0, "skew");
    const double uniform = rate_at(usual, "sum", 0), skewed = rate_at(usual, "sum", skew);
    tabulate(out, usual, skew);
    advise_on_variants(out, usual, skew);
    if (uniform > 0 && skewed > 0) {
        answer(out,
               "Rows of %s from %s are summed at %s G rows/s with uniform ids, and %s at "
               "skew %s.",
               as_size(rows_number(usual, 0, "item")), as_size(rows_number(usual, 0, "bytes")),
               as_number(uniform), as_number(skewed), as_skew(skew));
    } else {
        const struct rows any = usual.count ? usual : rows;
        answer(out, "`%s` runs at %s G rows/s with %s.", rows_text(any, 0, "variant"),
               as_number(rows_number(any, 0, "gops_per_s")), point_text(any, 0));
    }
    describe_order(out, rows_where(usual, "variant=sum skew=%.17g", skew > 0 ? skew : 0));
    describe_items(out, rows_where(table, "variant=sum order!=sorted skew=0"));
    show_own_ids(out, rows_where(rows, "ids!="));
    describe_model(out);
}

SECTION("gather", 33, "Rows by index",
        "How fast are the rows of a table read by index, when some are hotter than others?",
        describe, PART_RANDOM_ACCESS)
