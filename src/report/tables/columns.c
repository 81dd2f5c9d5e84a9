#include "tables.h"

static struct schema *schemas;
static size_t schema_count;

void schema_register(const struct schema *schema) { *POOL_APPEND(schemas, schema_count) = *schema; }

const struct schema *schema_named(const char *benchmark) {
    return FIND(one, schemas, schema_count, !strcmp(one->name, benchmark));
}

/* In one of a schema's tables, which may be NULL, and ends with {0}. */
#define FIND_NAMED(items, wanted)                                                                  \
    __extension__({                                                                                \
        __typeof__((items) + 0) item = (items);                                                    \
        while (item && item->name && strcasecmp(item->name, wanted) != 0) {                        \
            item++;                                                                                \
        }                                                                                          \
        item && item->name ? item : NULL;                                                          \
    })

const struct variant *schema_variant(const struct schema *schema, const char *name) {
    return schema ? FIND_NAMED(schema->variants, name) : NULL;
}

const struct parameter *schema_parameter(const struct schema *schema, const char *name) {
    return schema ? FIND_NAMED(schema->parameters, name) : NULL;
}

const struct column *schema_column(const struct schema *schema, const char *name) {
    return schema ? FIND_NAMED(schema->columns, name) : NULL;
}

/* A table with no schema is read by the names that the benchmarks use. */
static const struct parameter *likely_parameter(const struct table *table, const char *name) {
    const struct parameter *found = schema_parameter(table->schema, name);
    for (size_t at = 0; !table->schema && !found && at < schema_count; at++) {
        found = schema_parameter(&schemas[at], name);
    }
    return found;
}

bool is_listed(const char *list, const char *word) {
    for (const char *at = list; *at; at += strcspn(at, ", "), at += *at != '\0') {
        if (strcspn(at, ", ") == strlen(word) && strncmp(at, word, strlen(word)) == 0) {
            return true;
        }
    }
    return false;
}

bool is_common_column(const char *name) {
    return is_listed(COLUMNS_BEFORE_PARAMETERS "," COLUMNS_AFTER_PARAMETERS, name);
}

bool is_size_name(const char *name) {
    return !strcmp(name, "bytes") || !fnmatch("*_bytes", name, 0);
}

bool is_size_column(const struct table *table, const char *name) {
    const struct parameter *const parameter = likely_parameter(table, name);
    return is_size_name(name) || (parameter && parameter->is_buffer);
}

bool is_numeric_column(const struct table *table, const char *name) {
    const struct parameter *const parameter = schema_parameter(table->schema, name);
    const bool is_amount =
        parameter && (parameter->type == PARAMETER_SIZE || parameter->type == PARAMETER_COUNT ||
                      parameter->type == PARAMETER_DECIMAL);
    return is_amount || is_size_column(table, name) ||
           is_listed(READING_COLUMNS ",clock_mhz,load_pct", name);
}

bool is_parameter_column(const struct table *table, const char *name) {
    const size_t variant = table_column(table, "variant"), status = table_column(table, "status");
    const bool is_as_written = variant < status && table_column(table, "latency_ns") == status + 1;
    if (table->schema || !is_as_written) {
        return likely_parameter(table, name);
    }
    const size_t column = table_column(table, name);
    return column > variant && column < status && !is_common_column(name);
}

bool is_known_column(const struct table *table, const char *name) {
    return table_column(table, name) != NO_COLUMN || is_common_column(name) ||
           FIND(one, schemas, schema_count,
                (!table->schema || table->schema == one) &&
                    (schema_parameter(one, name) || schema_column(one, name)));
}
