/* What makes two rows of different runs the same point, and which points are judged together. */
#include "judge.h"

#include "random.h"

#include <search.h>

struct catalogue catalogue;

/* Every sound card clears these floors. GDDR that keeps ECC among its data streams at two thirds of
 * its peak. That of random reads is a tenth of an H100's share. Some hosts fill under half a link.
 */
const struct quantity quantities[QUANTITIES] = {
    [STREAMS] = {"bandwidth", "", "GB/s", METRIC_GB, 52, "peak memory bandwidth"},
    [READS] = {"random-access", "item=64 operations=0| load_pct>=99.5 bytes<4G", "G reads/s",
               METRIC_GOPS, 6, "peak memory bandwidth", true},
    [LOADS] = {"latency", "order=random", "ns", METRIC_NS, 100, "longest load of any card", true},
    [COPIES] = {"transfer", "numa_node=commonest", "GB/s", METRIC_GB, 35, "PCIe link"},
};

static const struct headline_check {
    size_t quantity;
    const char *variant;
    enum memory_level level;
    bool is_not_in_quick;
} headlines[] = {
    {STREAMS, "read", IN_DRAM},      {STREAMS, "write", IN_DRAM},
    {STREAMS, "copy", IN_DRAM},      {STREAMS, "triad", IN_DRAM},
    {STREAMS, "memcpy", IN_DRAM},    {STREAMS, "read", IN_L2},
    {STREAMS, "write", IN_L2, true}, {STREAMS, "copy", IN_L2, true},
    {STREAMS, "triad", IN_L2, true}, {READS, "read", IN_DRAM},
    {READS, "read", IN_L2},          {LOADS, "global", IN_DRAM},
    {LOADS, "global", IN_L2},        {COPIES, "to-device", IN_PINNED},
    {COPIES, "to-host", IN_PINNED},
};

const struct quantity *quantity_of(const char *benchmark) {
    return FIND(one, quantities, QUANTITIES, !strcmp(one->benchmark, benchmark));
}

const char *kept(const char *text) { return text ? or_quit(strdup(text)) : NULL; }

void *kept_grow(void *array, size_t count, size_t item_bytes) {
    return count > 0 && !is_power_of_two(count)
               ? array
               : or_quit(reallocarray(array, larger(2 * count, 1), item_bytes));
}

static uint64_t text_key(const char *text) {
    uint64_t key = 0;
    for (; *text; text++) {
        key = checksum_add(key, (uint64_t)tolower((unsigned char)*text));
    }
    return key;
}

struct indexed {
    uint64_t key;
    size_t index;
};

static int by_key(const void *left, const void *right) {
    const struct indexed *a = left, *b = right;
    return ORDER_OF(a->key, b->key);
}

/* Where a point, a variant or a group stands in its array. One that is new gets `count`. */
static size_t index_of(uint64_t key, size_t count) {
    static void *entries;
    struct indexed wanted = {key, count},
                   **const found = or_quit(tsearch(&wanted, &entries, by_key));
    if (*found == &wanted) {
        *found = memcpy(or_quit(malloc(sizeof wanted)), &wanted, sizeof wanted);
    }
    return (*found)->index;
}

/* It is added if it is new. The name in `group` is only the last part. */
static struct group *group_like(struct group group) {
    const char *const stem = pool_printf("%s.%s.", group.benchmark, group.variant);
    const char *const name = joined(stem, "", group.name);
    const size_t index = index_of(text_key(name), catalogue.group_count);
    if (index == catalogue.group_count) {
        group.benchmark = kept(group.benchmark);
        group.variant = kept(group.variant);
        group.name = kept(name);
        group.variant_index = index_of(text_key(stem), catalogue.variant_count);
        catalogue.variant_count += group.variant_index == catalogue.variant_count;
        *KEPT_APPEND(catalogue.groups, catalogue.group_count) = group;
    }
    return &catalogue.groups[index];
}

static struct group headline_group(const struct headline_check *headline) {
    const struct quantity *const quantity = &quantities[headline->quantity];
    return (struct group){quantity->benchmark,
                          headline->variant,
                          level_words[headline->level].key,
                          .place = {headline->level, NAN, true},
                          quantity,
                          true,
                          !headline->is_not_in_quick};
}

void catalogue_add_headlines(void) {
    foreach (one, headlines, COUNT_OF(headlines)) {
        group_like(headline_group(one));
    }
}

static void join(struct group like, size_t point) {
    struct group *const group = group_like(like);
    *KEPT_APPEND(group->points, group->point_count) = point;
}

/* Each point is in one level's group. `fits_headline` says that its parameters are a headline's. */
static void add_to_groups(const char *benchmark, const char *variant, size_t point,
                          bool fits_headline) {
    const struct place place = catalogue.points[point].place;
    const struct headline_check *const headline =
        FIND(one, headlines, COUNT_OF(headlines),
             !strcmp(quantities[one->quantity].benchmark, benchmark) &&
                 !strcasecmp(one->variant, variant) && one->level == place.level);
    /* The other pinned copies cross between sockets, where hosts differ without bound. */
    const struct group level = {
        benchmark, variant, joined(level_words[place.level].key, ".", headline ? "other" : ""),
        .place = {place.level, NAN, place.is_judged && (!headline || is_on_card(place.level))}};
    join(headline && fits_headline ? headline_group(headline) : level, point);
    if (place.bytes >= LARGE_BYTES && is_on_card(place.level)) {
        join((struct group){benchmark, variant, pool_printf("%.6gGiB", place.bytes / GIB),
                            .place = place, headline ? &quantities[headline->quantity] : NULL},
             point);
    }
}

/* The parameters, but for a map's; and the results that name what work was done. */
static bool is_matched(const struct table *table, const char *name) {
    const struct column *const own = schema_column(table->schema, name);
    const bool is_map = table->schema && table->schema->is_map;
    return (own && own->names_work) || (!is_map && is_parameter_column(table, name));
}

/* A column as it is matched. A full device matches a full device, however many chains that takes,
 * and the NUMA node next to one GPU matches the node next to another. A value that older releases
 * implied is left out, as they left it. */
static const struct cell *matched_cells(const struct table *table, size_t column) {
    const char *const name = table->names[column];
    const struct parameter *const known = schema_parameter(table->schema, name);
    const char *const implied = known && known->if_absent ? known->if_absent : "";
    const double implied_number = isdigit((unsigned char)*implied) ? strtod(implied, NULL) : NAN;
    const size_t load = strcmp(name, "in_flight") ? NO_COLUMN : table_column(table, "load_pct");
    const double near =
        known && known->is_local
            ? rows_number(rows_where(rows_all(table), "%s=commonest", name), 0, name)
            : NAN;
    struct cell *const cells = POOL_NEW(struct cell, table->row_count);
    for (size_t row = 0; row < table->row_count; row++) {
        cells[row] = *table_cell(table, row, column);
        if (table_cell(table, row, load)->number >= FULL_LOAD_PCT) {
            cells[row] = (struct cell){"full", NAN};
        } else if (!isnan(near) && *cells[row].text) {
            cells[row] = (struct cell){cells[row].number == near ? "near" : "other", NAN};
        } else if (!strcasecmp(cells[row].text, implied) || cells[row].number == implied_number) {
            cells[row] = (struct cell){"", NAN};
        }
    }
    return cells;
}

/* Each row's is a sum, so that neither the columns' order, nor an empty one, nor a number's
 * spelling matters. A file counts by its digest. */
static void add_to_keys(uint64_t *keys, const struct table *table, const char *name,
                        const struct cell *cells) {
    const size_t digests = table_column(table, pool_printf("%s_digest", name));
    const uint64_t name_key = text_key(name);
    for (size_t row = 0; row < table->row_count; row++) {
        const struct cell *const digest = table_cell(table, row, digests);
        const struct cell value = *digest->text ? *digest : cells[row];
        uint64_t bits = 0;
        memcpy(&bits, &value.number, sizeof bits);
        if (*value.text) {
            keys[row] += checksum_add(name_key, isnan(value.number) ? text_key(value.text) : bits);
        }
    }
}

static const char *parameters_text(const struct table *table, size_t row,
                                   const struct cell *const *matched) {
    const char *text = table->schema && table->schema->is_map ? "mean of all places" : "";
    for (size_t at = 0; at < table->column_count; at++) {
        if (matched[at] && *matched[at][row].text) {
            const struct cell value = matched[at][row];
            const bool is_size = is_size_column(table, table->names[at]) && value.number >= 1;
            text =
                joined(text, ", ",
                       joined(table->names[at], " ", is_size ? as_size(value.number) : value.text));
        }
    }
    return text;
}

const size_t *catalogue_match(const struct run *run, const char *model,
                              const struct run_benchmark *benchmark) {
    const struct table *const table = benchmark->table;
    const struct cell **const matched = POOL_NEW(const struct cell *, table->column_count);
    uint64_t *const keys = POOL_NEW(uint64_t, table->row_count);
    for (size_t at = 0; at < table->column_count; at++) {
        if (is_matched(table, table->names[at])) {
            matched[at] = matched_cells(table, at);
            add_to_keys(keys, table, table->names[at], matched[at]);
        }
    }
    const uint64_t table_key =
        text_key(joined(benchmark->name, "/", catalogue.keeps_models_apart ? model : ""));
    bool *const fits_headline = POOL_NEW(bool, table->row_count);
    const struct quantity *const quantity = quantity_of(benchmark->name);
    const struct rows fitting = rows_where(rows_all(table), "%s", quantity ? quantity->filter : "");
    foreach (row, fitting.index, fitting.count) {
        fits_headline[*row] = true;
    }
    const size_t variants = table_column(table, "variant");
    const size_t refined = table_column(table, REFINED_COLUMN_NAME);
    size_t *const points = POOL_NEW(size_t, table->row_count);
    for (size_t row = 0; row < table->row_count; row++) {
        const char *const variant = table_cell(table, row, variants)->text;
        const uint64_t key = checksum_add(table_key, text_key(variant)) + keys[row];
        /* A refined point lies on a step of this run's own curve. */
        const bool is_refined = !strcasecmp(table_cell(table, row, refined)->text, "yes");
        points[row] = is_refined ? NO_POINT : index_of(key, catalogue.point_count);
        if (points[row] == catalogue.point_count) {
            const size_t mark = pool_mark();
            *KEPT_APPEND(catalogue.points, catalogue.point_count) = (struct matched_point){
                kept(parameters_text(table, row, matched)), METRICS, place_of(run, table, row)};
            add_to_groups(benchmark->name, variant, points[row], fits_headline[row]);
            pool_release(mark);
        }
    }
    return points;
}
