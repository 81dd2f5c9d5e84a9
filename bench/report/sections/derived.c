#include "derived.h"

#include "../model/reads.h"
#include "../pool.h"

#include <math.h>
#include <string.h>

struct source {
    const struct run *run;
    const struct table *table;
    size_t row;
};

static const struct cell *cell_of(struct source from, const char *column) {
    return table_cell(from.table, from.row, table_column(from.table, column));
}

static double number_of(struct source from, const char *column) {
    return cell_of(from, column)->number;
}

static bool cell_is(struct source from, const char *column, const char *text) {
    return strcasecmp(cell_of(from, column)->text, text) == 0;
}

static struct cell text_cell(const char *text) { return (struct cell){text, NAN, NULL}; }

static struct cell number_cell(double number) {
    return isfinite(number) && number > 0 ? (struct cell){pool_printf("%g", number), number, NULL}
                                          : text_cell("");
}

/* Where no L2 is stated, only what outgrows any card's is known to come from DRAM. */
static double most_l2_bytes(const struct run *run) {
    const double stated = run_number(run, "l2_bytes");
    return stated > 0 ? stated : (double)LARGEST_L2_BYTES;
}

/* The thresholds of the two levels are those on their benchmarks' pages. */
static struct cell bandwidth_level(struct source from) {
    const double bytes = number_of(from, "bytes");
    const double l1_bytes = run_number(from.run, "shared_bytes_per_processor") / 8 * 7;
    if (cell_is(from, "variant", "read") && bytes <= l1_bytes) {
        return text_cell("L1");
    }
    if (bytes <= run_number(from.run, "l2_bytes") / 3 * 2) {
        return text_cell(l1_bytes > 0 || bytes >= (double)MIB ? "L2" : "");
    }
    return text_cell(bytes > 2 * most_l2_bytes(from.run) ? "DRAM" : "");
}

static struct cell stride_level(struct source from) {
    const double line_bytes = 128, on_chip_bytes = 40 * KIB, one_sm_bytes = 2 * MIB;
    if (!cell_is(from, "variant", "global") || cell_is(from, "between", "steps")) {
        return text_cell("");
    }
    const double bytes = number_of(from, "bytes");
    const double touched = bytes * fmin(line_bytes / number_of(from, "stride"), 1);
    if (bytes <= on_chip_bytes) {
        return text_cell("L1");
    }
    if (touched >= 4 * most_l2_bytes(from.run)) {
        return text_cell("DRAM");
    }
    const bool fits = touched > one_sm_bytes && bytes <= run_number(from.run, "l2_bytes") / 2;
    return text_cell(fits ? "L2" : "");
}

static struct cell loads(struct source from) {
    return number_cell(number_of(from, "gb_per_s") / number_of(from, "width"));
}

static struct cell loaded_bytes(struct source from) {
    return number_cell(number_of(from, "gops_per_s") * number_of(from, "width"));
}

static struct cell warp_cycles(struct source from) {
    const double warp_loads_per_us = number_of(from, "gops_per_s") * 1e3 / WARP_LANES;
    return number_cell(run_number(from.run, "processors") * number_of(from, "clock_mhz") /
                       warp_loads_per_us);
}

static struct cell footprint_bytes(struct source from) {
    const double element_bytes = cell_is(from, "variant", "values")            ? 8
                                 : cell_is(from, "variant", "pointers")        ? 24
                                 : cell_is(from, "variant", "double-pointers") ? 32
                                                                               : NAN;
    const double resident =
        run_number(from.run, "processors") * run_number(from.run, "threads_per_processor");
    const double threads = number_of(from, "in_flight");
    return number_cell(element_bytes * number_of(from, "elements") *
                       (threads > resident ? resident : threads));
}

static struct cell pass_ms(struct source from) {
    return number_cell(number_of(from, "bytes") / WORD_BYTES / number_of(from, "gops_per_s") / 1e6);
}

static struct cell tera_ops(struct source from) {
    const double tile_products = cell_is(from, "type", "f64") ? 8 * 8 * 4 : 16 * 16 * 16;
    return number_cell(2 * tile_products * number_of(from, "gops_per_s") / 1e3);
}

/* The true sizes are a prime number of items, and so are a little smaller. */
static struct cell ethash_dataset(struct source from) {
    return number_cell((double)GIB + (double)(8 * MIB) * number_of(from, "epoch"));
}

static struct cell ethash_cache(struct source from) {
    return number_cell(ethash_dataset(from).number / 64);
}

static struct cell full_load(struct source from) {
    (void)from;
    return number_cell(100);
}

/* In order: a later one may use an earlier. */
static const struct derivation {
    const char *benchmark, *column;
    struct cell (*derive)(struct source);
    bool follows_rate;                  /* so it replaces what the file has; others fill gaps */
    struct rows (*choose)(struct rows); /* among the measured rows; NULL for all */
} derivations[] = {
    {"bandwidth", "level", bandwidth_level},
    {"ethash", "dataset", ethash_dataset},
    {"ethash", "cache", ethash_cache},
    {"masked-store", "pass_ms", pass_ms, .follows_rate = true},
    {"matrix-apply", "tera_ops_per_s", tera_ops, .follows_rate = true},
    {"private-memory", "footprint_bytes", footprint_bytes},
    {"random-access", "load_pct", full_load, .choose = rows_at_full_load},
    {"stride", "level", stride_level},
    {"stride", "gops_per_s", loads},
    {"stride", "gb_per_s", loaded_bytes},
    {"stride", "warp_cycles", warp_cycles, .follows_rate = true},
};

/* A copy that has the column. */
static struct table *with_column(const struct table *table, const char *name) {
    struct table *const copy = POOL_NEW(struct table, 1);
    *copy = *table;
    copy->column_count += table_column(table, name) == NO_COLUMN;
    copy->names = POOL_NEW(const char *, copy->column_count);
    copy->cells = POOL_NEW(struct cell, copy->column_count * copy->row_count);
    for (size_t column = 0; column < copy->column_count; column++) {
        const bool is_new = column == table->column_count;
        copy->names[column] = is_new ? name : table->names[column];
        for (size_t row = 0; row < copy->row_count; row++) {
            copy->cells[row * copy->column_count + column] =
                *table_cell(table, row, is_new ? NO_COLUMN : column);
        }
    }
    return copy;
}

static const struct table *derived(const struct run *run, const struct table *table,
                                   const struct derivation *how) {
    struct table *const copy = with_column(table, how->column);
    const size_t column = table_column(copy, how->column);
    const struct rows rows = how->choose ? how->choose(rows_measured(table)) : rows_measured(table);
    for (size_t at = 0; at < rows.count; at++) {
        struct cell *const cell = &copy->cells[rows.index[at] * copy->column_count + column];
        if (how->follows_rate || !*cell->text) {
            const struct cell value = how->derive((struct source){run, table, rows.index[at]});
            *cell = *value.text ? value : *cell;
        }
    }
    return copy;
}

const struct run *run_with_derived_columns(const struct run *run) {
    struct run *const copy = POOL_NEW(struct run, 1);
    *copy = *run;
    copy->benchmarks = POOL_NEW(struct run_benchmark, run->benchmark_count);
    for (size_t at = 0; at < run->benchmark_count; at++) {
        struct run_benchmark benchmark = run->benchmarks[at];
        for (size_t i = 0; benchmark.table && i < COUNT_OF(derivations); i++) {
            if (strcmp(derivations[i].benchmark, benchmark.name) == 0) {
                benchmark.table = derived(run, benchmark.table, &derivations[i]);
            }
        }
        copy->benchmarks[at] = benchmark;
    }
    return copy;
}
