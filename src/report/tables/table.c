#include "tables.h"

size_t table_column(const struct table *table, const char *name) {
    for (size_t column = 0; table && column < table->column_count; column++) {
        if (*table->names[column] == *name && strcmp(table->names[column], name) == 0) {
            return column;
        }
    }
    return NO_COLUMN;
}

void table_refuse(const struct table *table, size_t row, const char *format, ...) {
    quit(EXIT_USAGE, "%s:%zu: %s", table->path, table->lines[row], FORMATTED(format));
}

void table_refuse_cell(const struct table *table, size_t row, size_t column, const char *fault) {
    REFUSE_ROW_IF(fault, table, row, "%s \"%s\" %s", table->names[column],
                  table_cell(table, row, column)->text, fault);
}

double table_number(const struct table *table, size_t row, size_t column) {
    const struct cell *const cell = table_cell(table, row, column);
    table_refuse_cell(table, row, column, cell->fault);
    return cell->number;
}

const char *amount_fault(const struct cell *cell) {
    return cell->number < 0                      ? "is negative"
           : cell->number > (double)LARGEST_SIZE ? "is too large"
                                                 : cell->fault;
}

/* A resumed run appends, so the last row with a key holds. */
const struct cell *run_cell(const struct run *run, const char *key) {
    const struct table *const meta = run->meta;
    const size_t keys = table_column(meta, "key");
    for (size_t row = meta ? meta->row_count : 0; row-- > 0;) {
        if (strcasecmp(table_cell(meta, row, keys)->text, key) == 0) {
            return table_cell_of(meta, row, "value");
        }
    }
    return table_cell(meta, 0, NO_COLUMN);
}

const char *run_text(const struct run *run, const char *key) { return run_cell(run, key)->text; }

double run_number(const struct run *run, const char *key) {
    const struct cell *const cell = run_cell(run, key);
    return amount_fault(cell) ? NAN : cell->number;
}

uint32_t run_stated(const struct run *run, const char *key) {
    const double number = run_number(run, key);
    return number <= UINT32_MAX ? (uint32_t)number : 0;
}
