#include "tables.h"

/* Within the parameter's bounds, on which the benchmark's functions rely. */
static struct value value_in(const struct cell *cell, const struct parameter *parameter) {
    struct value value = {.present = *cell->text, .decimal = cell->number, .text = cell->text};
    if (parameter->type == PARAMETER_CHOICE) {
        const size_t place = place_among(parameter->choices, cell->text);
        value.number = parameter->choices[place] ? place : 0;
        return value;
    }
    const uint64_t least = larger(parameter->least, parameter->type == PARAMETER_SIZE);
    value.number = clamped((uint64_t)fmin(fmax(cell->number, 0), LARGEST_SIZE),
                           parameter->may_be_zero ? 0 : least,
                           parameter->most ? parameter->most : LARGEST_SIZE);
    return value;
}

/* Adds the column if the table lacks it. */
static void fill(struct table *table, size_t row, const char *name, struct cell cell) {
    if (table_column(table, name) == NO_COLUMN) {
        const struct table narrow = *table;
        const size_t width = ++table->column_count;
        table->names =
            memcpy(POOL_NEW(const char *, width), narrow.names, narrow.column_count * sizeof name);
        table->names[narrow.column_count] = name;
        table->cells = POOL_NEW(struct cell, width * table->row_count);
        for (size_t at = 0; at < width * table->row_count; at++) {
            table->cells[at] = *table_cell(
                &narrow, at / width, at % width < narrow.column_count ? at % width : NO_COLUMN);
        }
    }
    table->cells[row * table->column_count + table_column(table, name)] = cell;
}

static void derive(struct table *table, size_t row, const struct column *column,
                   const struct device *device) {
    const struct schema *const schema = table->schema;
    const bool is_due = !*table_cell_of(table, row, column->name)->text || column->restates_rate;
    const struct variant *const variant =
        is_due ? schema_variant(schema, table_cell_of(table, row, "variant")->text) : NULL;
    if (!variant) {
        return;
    }
    struct point point = {device, (uint32_t)(variant - schema->variants)};
    for (size_t at = 0; schema->parameters[at].name; at++) {
        point.values[at] = value_in(table_cell_of(table, row, schema->parameters[at].name),
                                    &schema->parameters[at]);
    }
    const struct reading reading = {.latency_ns = table_cell_of(table, row, "latency_ns")->number,
                                    .latency_cycles =
                                        table_cell_of(table, row, "latency_cycles")->number,
                                    .gops_per_s = table_cell_of(table, row, "gops_per_s")->number,
                                    .gb_per_s = table_cell_of(table, row, "gb_per_s")->number,
                                    .clock_mhz = table_cell_of(table, row, "clock_mhz")->number};
    const double number = column->number ? column->number(&point, reading) : NAN;
    if (number > 0 && isfinite(number)) {
        fill(table, row, column->name, (struct cell){pool_printf("%.15g", number), number, NULL});
    } else if (column->text && device->l2_bytes > 0) {
        fill(table, row, column->name, (struct cell){column->text(&point), NAN, NULL});
    }
}

/* A row with no load_pct, as a failed or skipped one, fills the device if it has the most chains
 * that were tried for its variant and item, and no row with as many says otherwise. */
static void fill_loads(struct table *table, struct rows variant) {
    const struct groups items = table_column(table, "item") == NO_COLUMN
                                    ? (struct groups){&variant, 1}
                                    : rows_grouped(variant, "item");
    foreach (alike, items.groups, items.count) {
        const struct rows heaviest = rows_where(*alike, "status!=skipped in_flight=max");
        const struct rows full =
            rows_where(*alike, "load_pct= in_flight=%.17g|", rows_max(heaviest, "in_flight"));
        const bool is_light = rows_min(heaviest, "load_pct") < FULL_LOAD_PCT;
        for (size_t at = 0; at < full.count && !is_light; at++) {
            fill(table, full.index[at], "load_pct", (struct cell){"100", 100, NULL});
        }
    }
}

const struct table *table_completed(const struct table *table, const struct run *run) {
    struct table *const whole = memcpy(POOL_NEW(struct table, 1), table, sizeof *table);
    const struct device device = {.target = run->is_host ? TARGET_HOST : TARGET_GPU,
                                  .processors = run_stated(run, "processors"),
                                  .threads_per_processor = run_stated(run, "threads_per_processor"),
                                  .l2_bytes = run_stated(run, "l2_bytes"),
                                  .shared_bytes_per_processor =
                                      run_stated(run, "shared_bytes_per_processor")};
    for (const struct column *column = table->schema ? table->schema->columns : NULL;
         column && column->name; column++) {
        for (size_t row = 0; (column->number || column->text) && row < table->row_count; row++) {
            derive(whole, row, column, &device);
        }
    }
    if (is_known_column(table, "load_pct") &&
        (table->schema || table_column(table, "in_flight") != NO_COLUMN)) {
        const struct groups variants = rows_grouped(rows_all(whole), "variant");
        foreach (variant, variants.groups, variants.count) {
            fill_loads(whole, *variant);
        }
    }
    return whole;
}
