#include "parameters.h"

#include "../numbers.h"
#include "../pool.h"
#include "../rows.h"
#include "random.h"
#include "size.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* By name, so that columns may be moved or added. A test holds this to what the programs print. */
static const struct known_benchmark {
    const char *name, *parameters;
    bool fills_device; /* it writes load_pct, and most of its points are at 100 */
    bool is_map;
} known_benchmarks[] = {
    {"bandwidth", "bytes"},
    {"ethash", "epoch header nonce cache dataset"},
    {"l2-map", "", .is_map = true},
    {"latency", "bytes stride order"},
    {"local-array", "workload elements distinct"},
    {"masked-store", "mask addressing bytes"},
    {"matrix-apply", "type"},
    {"private-memory", "elements in_flight"},
    {"random-access", "bytes item in_flight", .fills_device = true},
    {"recompute", "dataset cache depth rounds in_flight", .fills_device = true},
    {"stride", "stride width between bytes"},
    {"tlb", "span lines"},
    {"transfer", "bytes memory numa_node"},
};

static const char common_columns[] = "bench device variant status latency_ns latency_cycles "
                                     "gops_per_s gb_per_s spread_pct reps clock_mhz seed checksum "
                                     "note";

static bool is_among(const char *names, const char *name) {
    return strstr(pool_printf(" %s ", names), pool_printf(" %s ", name));
}

static uint64_t text_key(const char *text) {
    uint64_t key = 0;
    for (; *text; text++) {
        key = checksum_add(key, (uint64_t)tolower((unsigned char)*text));
    }
    return key;
}

static bool is_known_parameter(const char *name) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(known_benchmarks); i++) {
        found |= is_among(known_benchmarks[i].parameters, name);
    }
    return found;
}

/* A benchmark writes its parameters between `variant` and `status`. If the columns were moved, only
 * a name that another benchmark uses can tell. */
static const char *guessed_parameters(const struct table *table) {
    const size_t variant = table_column(table, "variant"), status = table_column(table, "status");
    const bool is_as_written = variant < status && table_column(table, "latency_ns") == status + 1;
    const char *names = "";
    for (size_t column = 0; column < table->column_count; column++) {
        const char *const name = table->names[column];
        if (is_as_written ? column > variant && column < status && !is_among(common_columns, name)
                          : is_known_parameter(name)) {
            names = pool_printf("%s %s", names, name);
        }
    }
    return names;
}

static struct known_benchmark described(const struct table *table, const char *benchmark) {
    for (size_t i = 0; i < COUNT_OF(known_benchmarks); i++) {
        if (strcmp(known_benchmarks[i].name, benchmark) == 0) {
            return known_benchmarks[i];
        }
    }
    return (struct known_benchmark){benchmark, guessed_parameters(table),
                                    table_column(table, "load_pct") != NO_COLUMN};
}

/* The most in flight of one variant and item fills the device, unless a load_pct says otherwise.
 * Not every row has one: a failed row does not, nor does a file without that column. */
static void mark_full(struct rows alike, bool *is_full) {
    const struct rows heaviest = rows_where(alike, "in_flight!= in_flight=max");
    const bool is_part_load = rows_where(heaviest, "load_pct!= load_pct!=100").count > 0;
    for (size_t i = 0; !is_part_load && i < heaviest.count; i++) {
        is_full[heaviest.index[i]] = true;
    }
}

static void find_full_rows(const struct table *table, bool *is_full) {
    const struct rows stated = rows_where(rows_all(table), "load_pct=100");
    for (size_t i = 0; i < stated.count; i++) {
        is_full[stated.index[i]] = true;
    }
    const struct groups variants =
        rows_grouped(rows_where(rows_all(table), "status!=skipped"), "variant");
    for (size_t variant = 0; variant < variants.count; variant++) {
        const struct groups items = rows_grouped(variants.groups[variant], "item");
        for (size_t item = 0; item < items.count; item++) {
            mark_full(items.groups[item], is_full);
        }
    }
}

struct parameters parameters_of(const struct table *table, const char *benchmark) {
    const struct known_benchmark known = described(table, benchmark);
    struct parameters found = {.table = table,
                               .columns = POOL_NEW(size_t, table->column_count),
                               .name_keys = POOL_NEW(uint64_t, table->column_count),
                               .variant = table_column(table, "variant"),
                               .in_flight = table_column(table, "in_flight"),
                               .numa_node = table_column(table, "numa_node"),
                               .is_full = POOL_NEW(bool, table->row_count),
                               .benchmark_key = text_key(benchmark),
                               .is_map = known.is_map};
    if (found.numa_node != NO_COLUMN) {
        const struct rows usual = rows_where(rows_all(table), "numa_node=commonest");
        found.near_node =
            usual.count > 0 ? table_cell(table, usual.index[0], found.numa_node)->number : NAN;
    }
    if (known.fills_device) {
        find_full_rows(table, found.is_full);
    }
    char *rest = NULL;
    for (const char *name = strtok_r(pool_printf("%s", known.parameters), " ", &rest); name;
         name = strtok_r(NULL, " ", &rest)) {
        const size_t column = table_column(table, name);
        if (column != NO_COLUMN) {
            found.name_keys[found.count] = text_key(name);
            found.columns[found.count++] = column;
        }
    }
    return found;
}

static struct cell value_of(const struct parameters *parameters, size_t row, size_t column) {
    const struct cell *const cell = table_cell(parameters->table, row, column);
    if (column == parameters->in_flight && parameters->is_full[row]) {
        return (struct cell){"full", NAN};
    }
    if (column == parameters->numa_node && *cell->text) {
        return (struct cell){cell->number == parameters->near_node ? "near" : "other", NAN};
    }
    return *cell;
}

uint64_t point_key(const struct parameters *parameters, size_t row) {
    const char *const variant = table_cell(parameters->table, row, parameters->variant)->text;
    uint64_t key = checksum_add(parameters->benchmark_key, text_key(variant));
    for (size_t i = 0; i < parameters->count; i++) {
        const struct cell value = value_of(parameters, row, parameters->columns[i]);
        uint64_t bits = 0;
        memcpy(&bits, &value.number, sizeof bits);
        /* A sum, so that neither the columns' order nor an empty one matters. */
        if (*value.text) {
            key += checksum_add(parameters->name_keys[i],
                                isnan(value.number) ? text_key(value.text) : bits);
        }
    }
    return key;
}

const char *point_text(const struct parameters *parameters, size_t row) {
    const char *text = parameters->is_map ? "mean of all places" : "";
    for (size_t i = 0; i < parameters->count; i++) {
        const char *const name = parameters->table->names[parameters->columns[i]];
        const struct cell value = value_of(parameters, row, parameters->columns[i]);
        if (*value.text) {
            const bool is_size = is_size_column(name) && value.number >= 0;
            text = pool_printf("%s%s%s %s", text, *text ? ", " : "", name,
                               is_size ? size_text((uint64_t)value.number).text : value.text);
        }
    }
    return text;
}
