#include "tables.h"

#include "descriptor.h"

#include <float.h>
#include <inttypes.h>

/* With fewer units in the last place, rounding can move a rate by over 2.5%. */
enum { FEWEST_UNITS = 20 };
/* A column of short numbers such as 0.25 is more likely exact than rounded. */
enum { USUAL_DECIMALS = 3 };

static const char lost_digits[] = "has lost digits; save the file with more decimals";

static struct cell *cell_at(const struct table *table, size_t row, size_t column) {
    return &table->cells[row * table->column_count + column];
}

/* A long value has lost its last digits, so only the parameter's preset can be recognised. */
static const char *hex_text(const struct parameter *parameter, double number) {
    if (number >= 0 && number == floor(number) && number <= UINT32_MAX) {
        const int digits = parameter->type == PARAMETER_HEX32   ? 8
                           : parameter->type == PARAMETER_HEX64 ? 16
                                                                : 2 * DIGEST_BYTES;
        return pool_printf("0x%0*" PRIx64, digits, (uint64_t)number);
    }
    const char *const preset = pool_printf("0x%s", parameter->preset ? parameter->preset : "");
    return fabs(strtod(preset, NULL) / number - 1) < pow(10, 1 - DBL_DIG) ? preset : NULL;
}

/* Single digits read the same in either base, so they show no conversion. */
static bool has_long_number(const struct table *table, size_t column) {
    bool found = false;
    for (size_t row = 0; row < table->row_count; row++) {
        found |= table_cell(table, row, column)->number > 9;
    }
    return found;
}

void restore_hex_cells(struct table *table) {
    for (const struct parameter *parameter = table->schema->parameters; parameter->name;
         parameter++) {
        const size_t column = table_column(table, parameter->name);
        const bool is_hex = parameter->type == PARAMETER_HEX32 ||
                            parameter->type == PARAMETER_HEX64 ||
                            parameter->type == PARAMETER_DIGEST;
        const bool was_converted = is_hex && has_long_number(table, column);
        for (size_t row = 0; was_converted && row < table->row_count; row++) {
            struct cell *const cell = cell_at(table, row, column);
            const char *const text = isnan(cell->number) ? NULL : hex_text(parameter, cell->number);
            if (text) {
                *cell = (struct cell){text, NAN, NULL};
            }
        }
    }
}

/* -1 for a cell that is no plain decimal number. */
static int decimals_of(const struct cell *cell) {
    const char *const mark = isnan(cell->number) ? NULL : strpbrk(cell->text, ".,");
    return mark && !strpbrk(mark, "eE") ? (int)strlen(mark + 1) : -1;
}

struct rate_column {
    const char *name, *other_name;
    size_t index;
    int decimals; /* the most that a cell has */
    double least; /* above zero */
};

static struct rate_column survey(struct rows rows, const char *name, const char *other_name) {
    struct rate_column column = {name, other_name, table_column(rows.table, name), 0, INFINITY};
    for (size_t at = 0; at < rows.count; at++) {
        const struct cell *const cell = table_cell(rows.table, rows.index[at], column.index);
        const int decimals = decimals_of(cell);
        column.decimals = decimals > column.decimals ? decimals : column.decimals;
        column.least = cell->number > 0 ? fmin(column.least, cell->number) : column.least;
    }
    return column;
}

static void take_from(struct rows rows, struct rate_column column, struct rounded_rates *taken) {
    const double scale = pow(10, column.decimals);
    const bool is_coarse = column.decimals >= USUAL_DECIMALS && column.least * scale < FEWEST_UNITS;
    const size_t other = table_column(rows.table, column.other_name);
    for (size_t at = 0; at < rows.count; at++) {
        const size_t row = rows.index[at];
        const struct cell *const cell = table_cell(rows.table, row, column.index);
        /* 0.0 may really be zero, but not beside another rate. */
        const bool is_false_zero =
            cell->number == 0 && table_cell(rows.table, row, other)->number > 0;
        if (cell->number * scale < FEWEST_UNITS && (is_coarse || is_false_zero) &&
            decimals_of(cell) > 0) {
            *POOL_APPEND(taken->rates, taken->count) =
                (struct rounded_rate){row, column.name, *cell, cell->number * scale};
        }
    }
}

struct rounded_rates take_rounded_rates(struct table *table) {
    const struct rows rows = rows_measured(table);
    struct rounded_rates taken = {0};
    take_from(rows, survey(rows, "gops_per_s", "gb_per_s"), &taken);
    take_from(rows, survey(rows, "gb_per_s", "gops_per_s"), &taken);
    for (const struct rounded_rate *rate = taken.rates; rate < taken.rates + taken.count; rate++) {
        *cell_at(table, rate->row, table_column(table, rate->column)) =
            *table_cell(table, 0, NO_COLUMN);
    }
    return taken;
}

static void widen_spread(const struct table *table, const struct rounded_rate *rate) {
    const size_t column = table_column(table, "spread_pct");
    const double spread_pct = 100 / rate->units;
    if (column != NO_COLUMN && !(table_cell(table, rate->row, column)->number > spread_pct)) {
        *cell_at(table, rate->row, column) =
            (struct cell){pool_printf("%.15g", spread_pct), spread_pct, NULL};
    }
}

void return_rounded_rates(struct table *table, struct rounded_rates taken) {
    bool has_warned = false;
    for (const struct rounded_rate *rate = taken.rates; rate < taken.rates + taken.count; rate++) {
        const size_t column = table_column(table, rate->column);
        struct cell *const cell = cell_at(table, rate->row, column);
        if (*cell->text) {
            continue;
        }
        if (rate->units == 0) {
            *cell = (struct cell){rate->cell.text, NAN, lost_digits};
            continue;
        }
        *cell = rate->cell;
        widen_spread(table, rate);
        if (!has_warned) {
            message("%s", table_cell_error(table, rate->row, column, lost_digits));
            has_warned = true;
        }
    }
}
