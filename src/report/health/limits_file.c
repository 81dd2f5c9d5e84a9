#include "limits_file.h"

#include "report/tables/tables.h"
#include "speed.h"
#include "state.h"

#include <ctype.h>

static struct site_limit limit_in(const struct table *table, size_t row) {
    char *const name =
        pool_printf("%s", table_cell(table, row, table_column(table, "check"))->text);
    for (char *letter = name; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    const char *const unit = unit_of_speed_check(name);
    if (!unit && !is_state_check(name)) {
        table_refuse(table, row,
                     "\"%.80s\" is no check that has a limit; such a name is bandwidth.read.dram",
                     name);
    }
    const char *const stated = table_cell(table, row, table_column(table, "unit"))->text;
    if (unit && *stated && strcasecmp(stated, unit) != 0) {
        table_refuse(table, row, "the limit of %s must be in %s, not %.20s", name, unit, stated);
    }
    const double limit = table_number(table, row, table_column(table, "limit"));
    if (!(limit >= 0)) {
        table_refuse(table, row, "the limit of %s is %s", name,
                     isnan(limit) ? "missing" : "negative");
    }
    return (struct site_limit){name, limit, table->lines[row]};
}

struct limits limits_read(const char *path) {
    struct limits site = {path};
    if (!path) {
        return site;
    }
    const struct table *const table = table_read(path, "check");
    if (table_column(table, "limit") == NO_COLUMN || table->row_count == 0) {
        quit(EXIT_USAGE, "%s:1: %s", path,
             table->row_count == 0 ? "has no row below its header" : "has no column limit");
    }
    for (size_t row = 0; row < table->row_count; row++) {
        if (*table_cell(table, row, 0)->text == '#') {
            continue;
        }
        const struct site_limit limit = limit_in(table, row);
        for (size_t at = 0; at < site.count; at++) {
            if (strcmp(site.limits[at].check, limit.check) == 0) {
                table_refuse(table, row, "%s already has a limit, on line %zu", limit.check,
                             site.limits[at].line);
            }
        }
        *POOL_APPEND(site.limits, site.count) = limit;
    }
    return site;
}
