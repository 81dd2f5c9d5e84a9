#include "tables.h"

#include "descriptor.h"
#include "size.h"

/* What a file leaves out is tried at both extremes. A result counts if they agree. */
enum extreme { LEAST, MOST, EXTREMES };

static uint64_t stated_or(double stated, uint64_t otherwise) {
    return stated >= 1 && stated <= UINT32_MAX ? (uint64_t)stated : otherwise;
}

static struct device device_of(struct stated_card card, enum extreme extreme) {
    const bool most = extreme == MOST;
    return (struct device){.target = card.is_host ? TARGET_HOST : TARGET_GPU,
                           .processors = (uint32_t)stated_or(card.processors, most ? 1024 : 64),
                           .threads_per_processor =
                               (uint32_t)stated_or(card.threads_per_processor, most ? 2048 : 1024),
                           .l2_bytes = stated_or(card.l2_bytes, most ? LARGEST_L2_BYTES : 1),
                           .shared_bytes_per_processor =
                               stated_or(card.shared_bytes_per_processor, most ? MIB : 0)};
}

static const struct cell *cell_of(const struct table *table, size_t row, const char *column) {
    return table_cell(table, row, table_column(table, column));
}

static struct value value_in(const struct cell *cell, const struct parameter *parameter,
                             enum extreme extreme) {
    struct value value = {.present = *cell->text, .decimal = cell->number, .text = cell->text};
    const uint64_t least = larger(parameter->least, parameter->type == PARAMETER_SIZE);
    const uint64_t most = parameter->most ? parameter->most : LARGEST_SIZE;
    if (parameter->type == PARAMETER_CHOICE) {
        for (uint64_t at = 0; parameter->choices[at]; at++) {
            value.number = strcasecmp(cell->text, parameter->choices[at]) ? value.number : at;
        }
    } else if (cell->number >= 0) {
        value.number = clamped((uint64_t)fmin(cell->number, LARGEST_SIZE),
                               parameter->may_be_zero ? 0 : least, most);
    } else {
        value.number = extreme == MOST ? most : least;
    }
    return value;
}

struct row {
    struct point point;
    struct reading reading;
};

/* Found once, since a table may have 100,000 rows. */
struct places {
    size_t variant, parameters[MAX_PARAMETERS];
    size_t latency_ns, latency_cycles, gops_per_s, gb_per_s, clock_mhz;
};

static struct places places_in(const struct table *table) {
    struct places places = {.variant = table_column(table, "variant"),
                            .latency_ns = table_column(table, "latency_ns"),
                            .latency_cycles = table_column(table, "latency_cycles"),
                            .gops_per_s = table_column(table, "gops_per_s"),
                            .gb_per_s = table_column(table, "gb_per_s"),
                            .clock_mhz = table_column(table, "clock_mhz")};
    for (size_t index = 0; table->schema->parameters[index].name; index++) {
        places.parameters[index] = table_column(table, table->schema->parameters[index].name);
    }
    return places;
}

/* False if the benchmark has no such variant. */
static bool read_row(const struct table *table, const struct places *places, size_t at,
                     enum extreme extreme, struct row *row) {
    const struct schema *const schema = table->schema;
    const char *const variant = table_cell(table, at, places->variant)->text;
    while (schema->variants[row->point.variant].name &&
           strcasecmp(schema->variants[row->point.variant].name, variant)) {
        row->point.variant++;
    }
    if (!schema->variants[row->point.variant].name) {
        return false;
    }
    for (size_t index = 0; schema->parameters[index].name; index++) {
        row->point.values[index] = value_in(table_cell(table, at, places->parameters[index]),
                                            &schema->parameters[index], extreme);
    }
    row->reading =
        (struct reading){.latency_ns = table_cell(table, at, places->latency_ns)->number,
                         .latency_cycles = table_cell(table, at, places->latency_cycles)->number,
                         .gops_per_s = table_cell(table, at, places->gops_per_s)->number,
                         .gb_per_s = table_cell(table, at, places->gb_per_s)->number,
                         .clock_mhz = table_cell(table, at, places->clock_mhz)->number};
    if (schema->complete) {
        schema->complete(&row->point, &row->reading);
    }
    return true;
}

/* Adds the column if the table lacks it. */
static struct cell *cell_to_fill(struct table *table, size_t row, const char *name) {
    if (table_column(table, name) == NO_COLUMN) {
        const struct table narrow = *table;
        table->names = POOL_NEW(const char *, ++table->column_count);
        table->cells = POOL_NEW(struct cell, table->column_count * table->row_count);
        for (size_t column = 0; column < table->column_count; column++) {
            const bool is_new = column == narrow.column_count;
            table->names[column] = is_new ? name : narrow.names[column];
            for (size_t at = 0; at < table->row_count; at++) {
                table->cells[at * table->column_count + column] =
                    *table_cell(&narrow, at, is_new ? NO_COLUMN : column);
            }
        }
    }
    return &table->cells[row * table->column_count + table_column(table, name)];
}

static void fill_number(struct table *table, size_t row, const char *name, double least,
                        double most, bool replaces) {
    if (least == most && least > 0 && isfinite(least) &&
        (replaces || !*cell_of(table, row, name)->text)) {
        *cell_to_fill(table, row, name) = (struct cell){pool_printf("%.15g", least), least, NULL};
    }
}

static void fill_row(struct table *table, size_t at, const struct row *least,
                     const struct row *most) {
    const struct schema *const schema = table->schema;
    for (size_t index = 0; schema->complete && schema->parameters[index].name; index++) {
        if (least->point.values[index].present) {
            fill_number(table, at, schema->parameters[index].name,
                        (double)least->point.values[index].number,
                        (double)most->point.values[index].number, false);
        }
    }
    fill_number(table, at, "gops_per_s", least->reading.gops_per_s, most->reading.gops_per_s,
                false);
    fill_number(table, at, "gb_per_s", least->reading.gb_per_s, most->reading.gb_per_s, false);
    for (const struct column *column = schema->columns; column && column->name; column++) {
        if (column->number) {
            fill_number(table, at, column->name, column->number(&least->point, least->reading),
                        column->number(&most->point, most->reading), column->restates_rate);
        } else if (column->text && !*cell_of(table, at, column->name)->text) {
            const char *const text = column->text(&least->point);
            if (strcmp(text, column->text(&most->point)) == 0) {
                *cell_to_fill(table, at, column->name) = (struct cell){text, NAN, NULL};
            }
        }
    }
}

static bool derives_anything(const struct schema *schema) {
    bool derives = schema->complete;
    for (const struct column *column = schema->columns; column && column->name; column++) {
        derives |= column->number || column->text;
    }
    return derives;
}

/* The one definition of a full device. A row's own load_pct says so. One without, as a failed or
 * skipped row is, fills the device if it has the most chains that were tried for its variant and
 * item, and no row with as many says otherwise. Afterwards rows_at_full_load needs only load_pct.
 */
static void fill_load(struct table *table, struct rows alike) {
    const struct rows heaviest = rows_where(alike, "status!=skipped in_flight=max");
    const double chains = rows_max(heaviest, "in_flight");
    if (rows_at_full_load(rows_where(heaviest, "load_pct!=")).count <
        rows_where(heaviest, "load_pct!=").count) {
        return;
    }
    for (size_t at = 0; at < alike.count; at++) {
        const double own = rows_number(alike, at, "in_flight");
        if (own == chains || isnan(own)) {
            fill_number(table, alike.index[at], "load_pct", 100, 100, false);
        }
    }
}

static void fill_loads(struct table *table) {
    const struct groups variants = rows_grouped(rows_all(table), "variant");
    for (const struct rows *variant = variants.groups; variant < variants.groups + variants.count;
         variant++) {
        const struct groups items = table_column(table, "item") == NO_COLUMN
                                        ? (struct groups){variant, 1}
                                        : rows_grouped(*variant, "item");
        for (size_t item = 0; item < items.count; item++) {
            fill_load(table, items.groups[item]);
        }
    }
}

static void fill_rows(struct table *table, struct stated_card card) {
    const struct device devices[EXTREMES] = {device_of(card, LEAST), device_of(card, MOST)};
    const struct places places = places_in(table);
    for (size_t at = 0; at < table->row_count; at++) {
        struct row least = {.point.device = &devices[LEAST]},
                   most = {.point.device = &devices[MOST]};
        if (read_row(table, &places, at, LEAST, &least) &&
            read_row(table, &places, at, MOST, &most)) {
            fill_row(table, at, &least, &most);
        }
    }
}

const struct table *table_completed(const struct table *table, struct stated_card card) {
    struct table *const whole = POOL_NEW(struct table, 1);
    *whole = *table;
    const struct rounded_rates rounded = take_rounded_rates(whole);
    if (table->schema) {
        restore_hex_cells(whole);
    }
    if (table->schema && derives_anything(table->schema)) {
        fill_rows(whole, card);
    }
    return_rounded_rates(whole, rounded);
    if (is_known_column(table, "load_pct") &&
        (table->schema || table_column(table, "in_flight") != NO_COLUMN)) {
        fill_loads(whole);
    }
    return whole;
}
