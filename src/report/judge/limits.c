/* --limits: a site's own floors and ceilings, as the columns check,limit. */
#include "judge.h"

/* A limit that is so many times too low has lost its thousands. One that no card could meet by the
 * second ratio is in another unit, and would drain every node. */
static const double SPLIT_RATIO = 100, UNIT_RATIO = 500;

const struct site_limit *site_limit_of(struct site site, const char *check) {
    for (size_t at = 0; at < site.count; at++) {
        if (!strcmp(site.limits[at].check, check)) {
            return &site.limits[at];
        }
    }
    return NULL;
}

/* NULL if it is no headline check. */
static const char *unit_of(const char *name) {
    for (size_t at = 0; at < catalogue.group_count; at++) {
        if (catalogue.groups[at].is_headline && !strcmp(catalogue.groups[at].name, name)) {
            return catalogue.groups[at].quantity->unit;
        }
    }
    return NULL;
}

static struct site_limit limit_in(const struct table *table, size_t row) {
    char *const name =
        pool_printf("%s", table_cell(table, row, table_column(table, "check"))->text);
    for (char *letter = name; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    const char *const unit = unit_of(name);
    if (!unit && !state_takes_limit(name)) {
        table_refuse(table, row,
                     "\"%.80s\" is no check that has a limit; such a name is bandwidth.read.dram",
                     name);
    }
    const char *const stated = table_cell(table, row, table_column(table, "unit"))->text;
    if (unit && *stated && strcasecmp(stated, unit) != 0) {
        table_refuse(table, row, "the limit of %s must be in %s, not %.20s", name, unit, stated);
    }
    const size_t column = table_column(table, "limit");
    const double limit = table_number(table, row, column);
    if (!(limit >= 0)) {
        table_refuse(table, row, "the limit of %s is %s", name,
                     isnan(limit) ? "missing" : "negative");
    }
    const char *const with_next = joined(
        table_cell(table, row, column)->text, ",",
        table_cell(table, row, column + 1 < table->column_count ? column + 1 : NO_COLUMN)->text);
    return (struct site_limit){
        name, table->path, limit, table->lines[row],
        !fnmatch("+([0-9])[.,][0-9][0-9][0-9]?(,*)", with_next, FNM_EXTMATCH)};
}

struct site site_read(const char *path) {
    struct site site = {0};
    const struct table *const table = path ? table_read(path, "check") : NULL;
    if (table && (table_column(table, "limit") == NO_COLUMN || table->row_count == 0)) {
        quit(EXIT_USAGE, "%s:1: %s", path,
             table->row_count == 0 ? "has no row below its header" : "has no column limit");
    }
    for (size_t row = 0; table && row < table->row_count; row++) {
        if (*table_cell(table, row, 0)->text == '#') {
            continue;
        }
        const struct site_limit limit = limit_in(table, row);
        const struct site_limit *const earlier = site_limit_of(site, limit.check);
        if (earlier) {
            table_refuse(table, row, "%s already has a limit, on line %zu", limit.check,
                         earlier->line);
        }
        *POOL_APPEND(site.limits, site.count) = limit;
    }
    return site;
}

struct check with_site_limit(struct check check, const struct site_limit *limit) {
    /* Where the card has no usual limit, its own value is the measure. A floor of 0 is meant. */
    const double usual = check.limit > 0 ? check.limit : check.value;
    const double ratio = limit->limit / usual;
    const bool is_split = (!check.is_ceiling || limit->may_be_split) && ratio < 1 / SPLIT_RATIO;
    const bool is_in_other_unit =
        check.limit > 0 && (check.is_ceiling ? 1 / ratio : ratio) > UNIT_RATIO;
    if (check.group && limit->limit > 0 && (is_split || is_in_other_unit)) {
        quit(EXIT_USAGE,
             "%s:%zu: the limit of %s reads as %g %s, where about %s is usual; write it in that "
             "unit, with no thousands separator",
             limit->path, limit->line, check.name, limit->limit, check.unit, as_number(usual));
    }
    check.limit = limit->limit;
    check.reason = pool_printf("the limit is from %s, line %zu", limit->path, limit->line);
    return check;
}
