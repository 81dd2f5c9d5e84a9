#include "parameters.h"

#include "../numbers.h"
#include "../pool.h"
#include "../rows.h"
#include "random.h"
#include "size.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const char common_columns[] =
    " bench device variant status latency_ns latency_cycles "
    "gops_per_s gb_per_s spread_pct reps clock_mhz seed checksum note ";
/* For a file whose columns were moved, and so no longer say which they are. */
static const char known_parameters[] =
    " bytes stride order item in_flight dataset cache depth rounds workload elements distinct mask "
    "addressing type epoch header nonce memory numa_node width span ";
static const char places[] = " sm slice ";

static bool is_among(const char *names, const char *name) {
    return strstr(names, pool_printf(" %s ", name));
}

static uint64_t text_key(const char *text) {
    uint64_t key = 0;
    for (; *text; text++) {
        key = checksum_add(key, (uint64_t)tolower((unsigned char)*text));
    }
    return key;
}

struct parameters parameters_of(const struct table *table, const char *benchmark) {
    struct parameters found = {.table = table,
                               .columns = POOL_NEW(size_t, table->column_count),
                               .name_keys = POOL_NEW(uint64_t, table->column_count),
                               .variant = table_column(table, "variant"),
                               .in_flight = table_column(table, "in_flight"),
                               .load_pct = table_column(table, "load_pct"),
                               .numa_node = table_column(table, "numa_node"),
                               .benchmark_key = text_key(benchmark),
                               .is_map = table_column(table, "slice") != NO_COLUMN};
    if (found.numa_node != NO_COLUMN) {
        const struct rows usual = rows_where(rows_all(table), "numa_node=commonest");
        found.near_node =
            usual.count > 0 ? table_cell(table, usual.index[0], found.numa_node)->number : NAN;
    }
    /* A benchmark writes its parameters between `variant` and `status`. */
    const size_t status = table_column(table, "status");
    const bool is_as_written = table_column(table, "latency_ns") == status + 1;
    for (size_t column = 0; column < table->column_count; column++) {
        const char *const name = table->names[column];
        const bool is_between = column > found.variant && column < status;
        const bool is_parameter = is_as_written ? is_between : is_among(known_parameters, name);
        if (is_parameter && *name && !is_among(common_columns, name) && !is_among(places, name)) {
            found.name_keys[found.count] = text_key(name);
            found.columns[found.count++] = column;
        }
    }
    return found;
}

static struct cell value_of(const struct parameters *parameters, size_t row, size_t column) {
    const struct cell *const cell = table_cell(parameters->table, row, column);
    if (column == parameters->in_flight &&
        table_cell(parameters->table, row, parameters->load_pct)->number == 100) {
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
