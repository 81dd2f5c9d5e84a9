/* --limits: a site's own floors and ceilings, as the columns check,limit. */
#include "judge.h"

/* A limit that is so many times too low has lost its thousands. A floor that no card could meet by
 * the second ratio is in another unit, and would drain every node. */
static const double SPLIT_RATIO = 100, UNIT_RATIO = 500;

struct check *check_named(struct checks checks, const char *name) {
    return FIND(check, checks.checks, checks.count, !strcmp(check->name, name));
}

static struct check limit_in(const struct table *table, size_t row) {
    const char *const name = in_lower_case(table_cell_of(table, row, "check")->text);
    const struct group *const headline = FIND(one, catalogue.groups, catalogue.group_count,
                                              one->is_headline && !strcmp(one->name, name));
    const char *const unit = headline ? headline->quantity->unit : NULL;
    REFUSE_ROW_IF(!unit && !state_takes_limit(name), table, row,
                  "\"%.80s\" is no check that has a limit; such a name is bandwidth.read.dram",
                  name);
    const char *const stated = table_cell_of(table, row, "unit")->text;
    REFUSE_ROW_IF(unit && *stated && strcasecmp(stated, unit), table, row,
                  "the limit of %s must be in %s, not %.20s", name, unit, stated);
    const double limit = table_number(table, row, table_column(table, "limit"));
    REFUSE_ROW_IF(!(limit >= 0), table, row, "the limit of %s is %s", name,
                  isnan(limit) ? "missing" : "negative");
    return (struct check){name, .limit = limit,
                          .reason = pool_printf("%s:%zu", table->path, table->lines[row])};
}

struct checks site_read(const char *path) {
    struct checks site = {0};
    const struct table *const table = path ? table_read(path, "check") : NULL;
    REFUSE_IF(table && table->row_count == 0, "%s:1: has no row below its header", path);
    REFUSE_IF(table && table_column(table, "limit") == NO_COLUMN, "%s:1: has no column limit",
              path);
    for (size_t row = 0; table && row < table->row_count; row++) {
        if (*table_cell(table, row, 0)->text == '#') {
            continue;
        }
        const struct check limit = limit_in(table, row), *earlier = check_named(site, limit.name);
        REFUSE_ROW_IF(earlier, table, row, "%s already has a limit, at %s", limit.name,
                      earlier->reason);
        *POOL_APPEND(site.checks, site.count) = limit;
    }
    return site;
}

struct check with_site_limit(struct check check, const struct check *site) {
    /* Where the card has no usual limit, its own value is the measure. A floor of 0 is meant. */
    const double usual = check.limit > 0 ? check.limit : check.value, ratio = site->limit / usual;
    const bool is_in_other_unit = check.limit > 0 && !check.is_ceiling && ratio > UNIT_RATIO;
    REFUSE_IF(check.group && site->limit > 0 && (ratio < 1 / SPLIT_RATIO || is_in_other_unit),
              "%s: the limit of %s reads as %g %s, where about %s is usual; write it in that "
              "unit, with no thousands separator",
              site->reason, check.name, site->limit, check.unit, as_number(usual));
    check.limit = site->limit;
    check.reason = pool_printf("the limit is from %s", site->reason);
    return check;
}
