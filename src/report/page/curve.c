#include "report/section.h"

double median_of(struct rows rows, const char *variant, const char *column) {
    return rows_median(rows_where(rows, "variant=%s", variant), column);
}

struct rows speedup_curve(struct rows rows, const char *x, const char *y, const char *variant,
                          const char *baseline) {
    static const char *names[] = {"x", "y"};
    const struct groups places = rows_grouped(rows, x);
    struct cell *cell = POOL_NEW(struct cell, COUNT_OF(names) * places.count);
    struct table *const table = POOL_NEW(struct table, 1);
    *table = (struct table){.column_count = COUNT_OF(names), .names = names, .cells = cell};
    foreach (place, places.groups, places.count) {
        const double value = variant
                                 ? median_of(*place, variant, y) / median_of(*place, baseline, y)
                                 : rows_median(*place, y);
        if (isfinite(value)) {
            *cell++ = (struct cell){"x", rows_number(*place, 0, x)};
            *cell++ = (struct cell){"y", value};
            table->row_count++;
        }
    }
    return rows_all(table);
}
