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
    static struct indexed *spare; /* the tree keeps it if the key is new */
    spare = spare ? spare : or_quit(malloc(sizeof *spare));
    *spare = (struct indexed){key, count};
    const struct indexed *const found =
        *(struct indexed **)or_quit(tsearch(spare, &entries, by_key));
    spare = found == spare ? NULL : spare;
    return found->index;
}

/* `group` lacks its variant, and its name is only the last part. */
static struct group *group_like(const char *benchmark, const char *variant, struct group group) {
    const char *const stem = pool_printf("%s.%s.", benchmark, variant);
    group.variant = index_of(text_key(stem), catalogue.variant_count);
    if (group.variant == catalogue.variant_count) {
        *KEPT_APPEND(catalogue.variants, catalogue.variant_count) =
            (struct matched_variant){kept(benchmark), kept(variant)};
    }
    const char *const name = pool_printf("%s%s", stem, group.name);
    const size_t index = index_of(text_key(name), catalogue.group_count);
    if (index == catalogue.group_count) {
        group.name = kept(name);
        *KEPT_APPEND(catalogue.groups, catalogue.group_count) = group;
    }
    return &catalogue.groups[index];
}

static struct group *headline_group(const struct headline_check *headline) {
    const struct quantity *const quantity = &quantities[headline->quantity];
    return group_like(quantity->benchmark, headline->variant,
                      (struct group){level_words[headline->level].key,
                                     .place = {headline->level, NAN, true}, quantity, true,
                                     !headline->is_not_in_quick});
}

void catalogue_add_headlines(void) {
    foreach (one, headlines, COUNT_OF(headlines)) {
        headline_group(one);
    }
}

static void join(struct group *group, size_t point) {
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
        joined(level_words[place.level].key, ".", headline ? "other" : ""),
        .place = {place.level, NAN, place.is_judged && (!headline || is_on_card(place.level))}};
    join(headline && fits_headline ? headline_group(headline)
                                   : group_like(benchmark, variant, level),
         point);
    if (place.bytes >= LARGE_BYTES && is_on_card(place.level)) {
        const struct group size = {pool_printf("%.6gGiB", place.bytes / GIB), .place = place,
                                   headline ? &quantities[headline->quantity] : NULL};
        join(group_like(benchmark, variant, size), point);
    }
}

/* A column by which rows are matched. */
struct matched_column {
    const char *name, *if_absent;
    size_t column, digest; /* the second holds the digest of the file that the first names */
    uint64_t name_key;
    size_t load; /* of in_flight: the column load_pct */
    double near; /* of one that is local: its commonest value; else NAN */
};

/* The parameters, but for a map's; and the results that name what work was done. */
static bool is_matched(const struct table *table, const char *name) {
    const struct column *const own = schema_column(table->schema, name);
    const bool is_map = table->schema && table->schema->is_map;
    return (own && own->names_work) || (!is_map && is_parameter_column(table, name));
}

/* They end with one that has no name. */
static const struct matched_column *columns_of(const struct table *table) {
    struct matched_column *const found = POOL_NEW(struct matched_column, table->column_count + 1);
    for (size_t at = 0, count = 0; at < table->column_count; at++) {
        const char *const name = table->names[at];
        const struct parameter *const parameter = schema_parameter(table->schema, name);
        if (is_matched(table, name)) {
            found[count++] = (struct matched_column){
                name,
                parameter && parameter->if_absent ? parameter->if_absent : "",
                at,
                table_column(table, pool_printf("%s_digest", name)),
                text_key(name),
                strcmp(name, "in_flight") ? NO_COLUMN : table_column(table, "load_pct"),
                parameter && parameter->is_local
                    ? rows_number(rows_where(rows_all(table), "%s=commonest", name), 0, name)
                    : NAN};
        }
    }
    return found;
}

/* A full device matches a full device, however many chains that takes, and the NUMA node next to
 * one GPU matches the node next to another. */
static struct cell matched_value(const struct table *table, size_t row,
                                 const struct matched_column *column) {
    const struct cell *const cell = table_cell(table, row, column->column);
    if (table_cell(table, row, column->load)->number >= FULL_LOAD_PCT) {
        return (struct cell){"full", NAN};
    }
    if (!isnan(column->near) && *cell->text) {
        return (struct cell){cell->number == column->near ? "near" : "other", NAN};
    }
    const bool is_as_before =
        *column->if_absent && (!strcasecmp(cell->text, column->if_absent) ||
                               (isdigit((unsigned char)*column->if_absent) &&
                                cell->number == strtod(column->if_absent, NULL)));
    return is_as_before ? (struct cell){"", NAN} : *cell;
}

/* A sum, so that neither the columns' order, nor an empty one, nor a number's spelling matters. */
static uint64_t parameters_key(const struct table *table, size_t row,
                               const struct matched_column *all) {
    uint64_t key = 0;
    for (const struct matched_column *one = all; one->name; one++) {
        const struct cell *const digest = table_cell(table, row, one->digest);
        const struct cell value = *digest->text ? *digest : matched_value(table, row, one);
        uint64_t bits = 0;
        memcpy(&bits, &value.number, sizeof bits);
        if (*value.text) {
            key += checksum_add(one->name_key, isnan(value.number) ? text_key(value.text) : bits);
        }
    }
    return key;
}

static const char *parameters_text(const struct table *table, size_t row,
                                   const struct matched_column *all) {
    const char *text = table->schema && table->schema->is_map ? "mean of all places" : "";
    for (const struct matched_column *one = all; one->name; one++) {
        const struct cell value = matched_value(table, row, one);
        const bool is_size = is_size_column(table, one->name) && value.number >= 1;
        if (*value.text) {
            text = joined(text, ", ",
                          joined(one->name, " ", is_size ? as_size(value.number) : value.text));
        }
    }
    return text;
}

const size_t *catalogue_match(const struct run *run, const char *model,
                              const struct run_benchmark *benchmark) {
    const struct table *const table = benchmark->table;
    const struct matched_column *const columns = columns_of(table);
    const size_t variants = table_column(table, "variant");
    const size_t refined = table_column(table, REFINED_COLUMN_NAME);
    const uint64_t table_key =
        text_key(joined(benchmark->name, "/", catalogue.keeps_models_apart ? model : ""));
    bool *const fits_headline = POOL_NEW(bool, table->row_count);
    const struct quantity *const quantity = quantity_of(benchmark->name);
    const struct rows fitting = rows_where(rows_all(table), "%s", quantity ? quantity->filter : "");
    foreach (row, fitting.index, fitting.count) {
        fits_headline[*row] = true;
    }
    size_t *const points = POOL_NEW(size_t, table->row_count);
    for (size_t row = 0; row < table->row_count; row++) {
        const char *const variant = table_cell(table, row, variants)->text;
        const uint64_t key =
            checksum_add(table_key, text_key(variant)) + parameters_key(table, row, columns);
        /* A refined point lies on a step of this run's own curve. */
        const bool is_refined = !strcasecmp(table_cell(table, row, refined)->text, "yes");
        points[row] = is_refined ? NO_POINT : index_of(key, catalogue.point_count);
        if (points[row] == catalogue.point_count) {
            const size_t mark = pool_mark();
            *KEPT_APPEND(catalogue.points, catalogue.point_count) = (struct matched_point){
                kept(parameters_text(table, row, columns)), METRICS, place_of(run, table, row)};
            add_to_groups(benchmark->name, variant, points[row], fits_headline[row]);
            pool_release(mark);
        }
    }
    return points;
}
