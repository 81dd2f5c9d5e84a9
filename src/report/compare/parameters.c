#include "parameters.h"

#include "descriptor.h"
#include "random.h"
#include "report/tables/tables.h"
#include "size.h"

#include <ctype.h>

static uint64_t text_key(const char *text) {
    uint64_t key = 0;
    for (; *text; text++) {
        key = checksum_add(key, (uint64_t)tolower((unsigned char)*text));
    }
    return key;
}

static void add_column(struct parameters *found, const char *name) {
    const struct table *const table = found->table;
    const struct parameter *const parameter = column_parameter(table, name);
    struct matched_column added = {table_column(table, name),
                                   table_column(table, pool_printf("%s_digest", name)),
                                   text_key(name), parameter && parameter->is_local};
    if (added.is_local) {
        added.usual = rows_number(rows_where(rows_all(table), "%s=commonest", name), 0, name);
    }
    if (added.column != NO_COLUMN) {
        *POOL_APPEND(found->columns, found->count) = added;
    }
}

struct parameters parameters_of(const struct table *table, const char *benchmark) {
    const struct schema *const schema = table->schema;
    struct parameters found = {.table = table,
                               .variant = table_column(table, "variant"),
                               .in_flight = table_column(table, "in_flight"),
                               .is_full = POOL_NEW(bool, table->row_count),
                               .benchmark_key = text_key(benchmark),
                               .is_map = schema && schema->is_map};
    for (size_t at = 0; schema && !found.is_map && schema->parameters[at].name; at++) {
        add_column(&found, schema->parameters[at].name);
    }
    for (size_t at = 0; !schema && at < table->column_count; at++) {
        if (is_parameter_column(table, table->names[at])) {
            add_column(&found, table->names[at]);
        }
    }
    if (table_column(table, "load_pct") != NO_COLUMN) {
        const struct rows full = rows_at_full_load(rows_all(table));
        for (size_t at = 0; at < full.count; at++) {
            found.is_full[full.index[at]] = true;
        }
    }
    return found;
}

static struct cell matched_value(const struct parameters *parameters, size_t row,
                                 const struct matched_column *column) {
    const struct cell *const cell = table_cell(parameters->table, row, column->column);
    if (column->column == parameters->in_flight && parameters->is_full[row]) {
        return (struct cell){"full", NAN};
    }
    if (column->is_local && *cell->text) {
        return (struct cell){cell->number == column->usual ? "near" : "other", NAN};
    }
    return *cell;
}

uint64_t point_key(const struct parameters *parameters, size_t row) {
    const char *const variant = table_cell(parameters->table, row, parameters->variant)->text;
    uint64_t key = checksum_add(parameters->benchmark_key, text_key(variant));
    for (size_t i = 0; i < parameters->count; i++) {
        const struct matched_column *const column = &parameters->columns[i];
        const struct cell *const digest = table_cell(parameters->table, row, column->digest);
        const struct cell value = *digest->text ? *digest : matched_value(parameters, row, column);
        uint64_t bits = 0;
        memcpy(&bits, &value.number, sizeof bits);
        /* A sum, so that neither the columns' order nor an empty one matters. */
        if (*value.text) {
            key +=
                checksum_add(column->name_key, isnan(value.number) ? text_key(value.text) : bits);
        }
    }
    return key;
}

const char *point_text(const struct parameters *parameters, size_t row) {
    const char *text = parameters->is_map ? "mean of all places" : "";
    for (size_t i = 0; i < parameters->count; i++) {
        const char *const name = parameters->table->names[parameters->columns[i].column];
        const struct cell value = matched_value(parameters, row, &parameters->columns[i]);
        if (*value.text) {
            const bool is_size = is_size_column(parameters->table, name) && value.number >= 0;
            text = pool_printf("%s%s%s %s", text, *text ? ", " : "", name,
                               is_size ? size_text((uint64_t)value.number).text : value.text);
        }
    }
    return text;
}
