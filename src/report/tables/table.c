#include "tables.h"

size_t table_column(const struct table *table, const char *name) {
    for (size_t column = 0; table && column < table->column_count; column++) {
        if (*table->names[column] == *name && strcmp(table->names[column], name) == 0) {
            return column;
        }
    }
    return NO_COLUMN;
}

const char *table_cell_error(const struct table *table, size_t row, size_t column,
                             const char *fault) {
    return pool_printf("%s:%zu: %s \"%s\" %s", table->path, table->lines[row], table->names[column],
                       table_cell(table, row, column)->text, fault);
}

double table_number(const struct table *table, size_t row, size_t column) {
    const struct cell *const cell = table_cell(table, row, column);
    if (cell->fault) {
        quit(EXIT_USAGE, "%s", table_cell_error(table, row, column, cell->fault));
    }
    return cell->number;
}

void table_refuse(const struct table *table, size_t row, const char *format, ...) {
    quit(EXIT_USAGE, "%s:%zu: %s", table->path, table->lines[row], FORMATTED(format));
}
