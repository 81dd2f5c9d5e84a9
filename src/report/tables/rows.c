#include "tables.h"

struct rows rows_all(const struct table *table) {
    const size_t count = table ? table->row_count : 0;
    size_t *const index = POOL_NEW(size_t, count);
    for (size_t row = 0; row < count; row++) {
        index[row] = row;
    }
    return (struct rows){table, index, count};
}

struct rows rows_measured(const struct table *table) {
    const struct rows all = rows_all(table);
    return table_column(table, "status") == NO_COLUMN ? all : rows_where(all, "status=ok|noisy");
}

struct rows rows_at_full_load(struct rows rows) {
    return rows_where(rows, "load_pct>=%g", FULL_LOAD_PCT);
}

/* A file may lack a column, and then its cells are empty. Under test, one that no such file could
 * have is an error. */
static size_t column_in(struct rows rows, const char *name) {
    const size_t column = table_column(rows.table, name);
    if (column == NO_COLUMN && rows.table && is_strict() && !is_known_column(rows.table, name)) {
        quit(EXIT_FAILED, "%s: there is no column \"%s\" to ask for", rows.table->path, name);
    }
    return column;
}

double rows_number(struct rows rows, size_t at, const char *column) {
    return at < rows.count ? table_number(rows.table, rows.index[at], column_in(rows, column))
                           : NAN;
}

const char *rows_text(struct rows rows, size_t at, const char *column) {
    return at < rows.count ? table_cell(rows.table, rows.index[at], column_in(rows, column))->text
                           : "";
}

const char *rows_device(struct rows rows, const char *known) {
    const size_t column = table_column(rows.table, "device");
    foreach (row, rows.index, rows.count) {
        const char *const own = table_cell(rows.table, *row, column)->text;
        REFUSE_ROW_IF(*own && known && strcasecmp(own, known), rows.table, *row,
                      "this row is of %s, but others are of %s; keep each device's rows apart", own,
                      known);
        known = *own ? own : known;
    }
    return known;
}

double rows_median(struct rows rows, const char *column) {
    const size_t mark = pool_mark(), where = column_in(rows, column);
    double *const values = POOL_NEW(double, rows.count);
    for (size_t at = 0; at < rows.count; at++) {
        values[at] = table_number(rows.table, rows.index[at], where);
    }
    const double value = median(values, rows.count);
    pool_release(mark);
    return value;
}

/* fmin and fmax pass over NAN. */
static double rows_extreme(struct rows rows, const char *column, double (*pick)(double, double)) {
    const size_t where = column_in(rows, column);
    double extreme = NAN;
    foreach (row, rows.index, rows.count) {
        extreme = pick(extreme, table_number(rows.table, *row, where));
    }
    return extreme;
}

double rows_min(struct rows rows, const char *column) { return rows_extreme(rows, column, fmin); }
double rows_max(struct rows rows, const char *column) { return rows_extreme(rows, column, fmax); }

double rows_speedup(struct rows rows, const char *variant, const char *baseline) {
    return rows_rate(rows, "variant=%s", variant) / rows_rate(rows, "variant=%s", baseline);
}

/* Sorting. */

struct key {
    const struct cell *cell;
    size_t first_seen; /* for a text, from 1, the position of the first row that has it */
    size_t position;
};

static int compare_cells(const struct cell *a, const struct cell *b) {
    if (isnan(a->number) && isnan(b->number)) {
        return strcasecmp(a->text, b->text);
    }
    return by_number(&a->number, &b->number);
}

static int by_key(const void *left, const void *right) {
    const struct key *a = left, *b = right;
    int order = ORDER_OF(a->first_seen, b->first_seen);
    order = order ? order : compare_cells(a->cell, b->cell);
    return order ? order : ORDER_OF(a->position, b->position);
}

/* The first sort brings equal texts together, and the second puts them in order of appearance. */
struct rows rows_sorted(struct rows rows, const char *column) {
    size_t *const index = POOL_NEW(size_t, rows.count);
    const size_t mark = pool_mark(), where = column_in(rows, column);
    struct key *const keys = POOL_NEW(struct key, rows.count);
    for (size_t at = 0; at < rows.count; at++) {
        keys[at] = (struct key){table_cell(rows.table, rows.index[at], where), 0, at};
    }
    qsort(keys, rows.count, sizeof *keys, by_key);
    foreach (key, keys, rows.count) {
        const bool repeats = key > keys && compare_cells(key[-1].cell, key->cell) == 0;
        key->first_seen = repeats                    ? key[-1].first_seen
                          : isnan(key->cell->number) ? key->position + 1
                                                     : 0;
    }
    qsort(keys, rows.count, sizeof *keys, by_key);
    for (size_t at = 0; at < rows.count; at++) {
        index[at] = rows.index[keys[at].position];
    }
    pool_release(mark);
    return (struct rows){rows.table, index, rows.count};
}

struct groups rows_grouped(struct rows rows, const char *column) {
    rows = rows_sorted(rows, column);
    const size_t where = column_in(rows, column);
    struct rows *groups = NULL;
    size_t count = 0;
    for (size_t at = 0; at < rows.count; at++) {
        if (at == 0 || compare_cells(table_cell(rows.table, rows.index[at - 1], where),
                                     table_cell(rows.table, rows.index[at], where)) != 0) {
            *POOL_APPEND(groups, count) = (struct rows){rows.table, &rows.index[at], 0};
        }
        groups[count - 1].count++;
    }
    return (struct groups){groups, count};
}

/* Filters. */

static struct cell literal(const char *text) {
    char *end = NULL;
    uint64_t bytes = 0;
    double number = strtod(text, &end);
    if (*end || !*text || strpbrk(text, "xX")) {
        number = size_parse(text, &bytes) ? NAN : (double)bytes;
    }
    return (struct cell){text, number, NULL};
}

static struct cell commonest(struct rows rows, const char *column) {
    const struct groups values = rows_grouped(rows, column);
    struct rows most = {0};
    foreach (value, values.groups, values.count) {
        most = value->count > most.count ? *value : most;
    }
    return most.count ? *table_cell_of(rows.table, most.index[0], column) : literal("");
}

static double nearest(struct rows rows, const char *column, double wanted) {
    double best = NAN, least = INFINITY;
    const size_t where = column_in(rows, column);
    for (size_t at = 0; at < rows.count; at++) {
        const double value = table_number(rows.table, rows.index[at], where);
        const double distance = value == wanted ? 0 : fabs(log(value / wanted));
        if (distance < least) {
            least = distance;
            best = value;
        }
    }
    return best;
}

/* Where the rows have no such value, this is an empty cell. */
static struct cell wanted_cell(struct rows rows, const char *column, char sign, const char *value) {
    if (sign == '~') {
        return (struct cell){"", nearest(rows, column, literal(value).number), NULL};
    }
    if (!strcmp(value, "max") || !strcmp(value, "min")) {
        return (struct cell){"", (strcmp(value, "max") ? rows_min : rows_max)(rows, column), NULL};
    }
    return strcmp(value, "commonest") == 0 ? commonest(rows, column) : literal(value);
}

/* The result goes to `index`, which may be where the rows are. */
static struct rows narrowed(struct rows rows, char *term, size_t *index) {
    char *values = term + strcspn(term, "!<>=~");
    const char *const column = pool_copy(term, (size_t)(values - term));
    const char *const sign = pool_copy(values, fnmatch("[<>!]=*", values, 0) ? 1 : 2);
    REFUSE_IF(!is_listed("= != < <= > >= ~", sign),
              "the filter \"%s\" has none of = != < <= > >= ~", term);
    struct cell *wanted = NULL;
    size_t wanted_count = 0, count = 0;
    for (values += strlen(sign); values;) {
        *POOL_APPEND(wanted, wanted_count) = wanted_cell(rows, column, *sign, strsep(&values, "|"));
    }
    const bool takes_below = strchr("<!", *sign), takes_above = strchr(">!", *sign),
               takes_equal = *sign != '!' && strpbrk(sign, "=~");
    const size_t where = column_in(rows, column);
    foreach (row, rows.index, rows.count) {
        if (takes_below != takes_above &&
            isnan(table_number(rows.table, *row, where) + wanted[0].number)) {
            continue;
        }
        int order = 1;
        for (size_t choice = 0; choice < wanted_count && order != 0; choice++) {
            order = compare_cells(table_cell(rows.table, *row, where), &wanted[choice]);
        }
        if (order < 0 ? takes_below : order > 0 ? takes_above : takes_equal) {
            index[count++] = *row;
        }
    }
    return (struct rows){rows.table, index, count};
}

/* A section may filter once for each of 100,000 sizes, so only the result stays in the pool. */
struct rows rows_where(struct rows rows, const char *filter, ...) {
    size_t *const scratch = or_quit(reallocarray(NULL, rows.count + 1, sizeof *scratch));
    const size_t mark = pool_mark();
    struct rows left = rows;
    for (char *rest = FORMATTED(filter), *term; (term = strtok_r(rest, " ", &rest));) {
        left = narrowed(left, term, scratch);
    }
    pool_release(mark);
    if (left.count < rows.count) {
        rows.index = memcpy(POOL_NEW(size_t, left.count), scratch, left.count * sizeof *scratch);
        rows.count = left.count;
    }
    free(scratch);
    return rows;
}
