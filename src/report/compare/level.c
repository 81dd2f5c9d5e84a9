#include "level.h"

#include "descriptor.h"
#include "report/tables/tables.h"

static const struct {
    const char *name, *phrase;
} words[MEMORY_LEVELS] = {
    [IN_ANY] = {"", ""},
    [IN_SHARED] = {"shared", "in shared memory"},
    [IN_CONSTANT] = {"constant", "in constant memory"},
    [IN_L1] = {"L1", "in L1"},
    [BETWEEN_L1_AND_L2] = {"mixed", "between L1 and L2"},
    [IN_L2] = {"L2", "in L2"},
    [IN_UPPER_L2] = {"mixed", "in the upper part of L2"},
    [IN_L3] = {"L3", "in L3"},
    [BETWEEN_CACHE_AND_DRAM] = {"mixed", "between cache and DRAM"},
    [IN_DRAM] = {"DRAM", "in DRAM"},
    [IN_SMALL_PINNED] = {"pinned", "in small pinned copies"},
    [IN_PINNED] = {"pinned", "in pinned memory"},
    [IN_SMALL_PAGEABLE] = {"pageable", "in small pageable copies"},
    [IN_PAGEABLE] = {"pageable", "in pageable memory"},
};

static const double SMALL_COPY_BYTES = 4 * MIB;
/* Any GPU's L1 holds the first, and none still serves much of the second. */
static const double LEAST_L1_BYTES = 32 * KIB, BEYOND_L1_BYTES = MIB;

const char *level_name(enum memory_level level) { return words[level].name; }
const char *level_phrase(enum memory_level level) { return words[level].phrase; }

/* Of those that share a name, the last. */
static enum memory_level level_named(const char *name) {
    enum memory_level level = MEMORY_LEVELS - 1;
    while (level > IN_ANY && strcasecmp(words[level].name, name) != 0) {
        level--;
    }
    return level;
}

/* The largest size of each level; NAN for one that the device lacks. */
struct borders {
    double last_bytes[IN_DRAM];
};

static struct borders borders_of(const struct run *run) {
    const double l2 = run_number(run, "l2_bytes"), l3 = run_number(run, "l3_bytes");
    const double largest = isnan(fmax(l2, l3)) ? (double)LARGEST_L2_BYTES : fmax(l2, l3);
    if (run->is_host) {
        return (struct borders){{[IN_L1] = run_number(run, "l1_bytes"),
                                 [IN_L2] = l2,
                                 [IN_L3] = l3,
                                 [BETWEEN_CACHE_AND_DRAM] = 2 * largest}};
    }
    /* Where L2 has two halves, each keeps copies of the other's lines. */
    return (struct borders){
        {[IN_L1] = fmax(run->card.shared_bytes_per_processor / 8 * 7, LEAST_L1_BYTES),
         [BETWEEN_L1_AND_L2] = fmin(BEYOND_L1_BYTES, l2 / 4) - 1,
         [IN_L2] = isnan(l2) ? NAN : fmax(l2 / 3, (double)in_l2_bytes((uint64_t)l2)),
         [IN_UPPER_L2] = l2,
         [BETWEEN_CACHE_AND_DRAM] = 4 * largest}};
}

static enum memory_level level_holding(const struct borders *borders, double bytes) {
    enum memory_level level = IN_L1;
    while (level < IN_DRAM && !(bytes <= borders->last_bytes[level])) {
        level++;
    }
    return bytes > 0 ? level : IN_ANY;
}

const struct variant *variant_named(const struct schema *schema, const char *name) {
    for (size_t at = 0; schema && schema->variants[at].name; at++) {
        if (strcasecmp(schema->variants[at].name, name) == 0) {
            return &schema->variants[at];
        }
    }
    static const struct variant unknown = {0};
    return &unknown;
}

static size_t first_size_column(const struct table *table) {
    for (size_t at = 0; table->schema && table->schema->parameters[at].name; at++) {
        if (is_size_column(table, table->schema->parameters[at].name)) {
            return table_column(table, table->schema->parameters[at].name);
        }
    }
    return table_column(table, "bytes");
}

const enum memory_level *levels_of_rows(const struct run *run, const struct table *table) {
    enum memory_level *const levels = POOL_NEW(enum memory_level, table->row_count);
    const struct borders borders = borders_of(run);
    const size_t variants = table_column(table, "variant"), own = table_column(table, "level");
    const size_t memories = table_column(table, "memory"), usual_sizes = first_size_column(table);
    for (size_t row = 0; row < table->row_count; row++) {
        const struct variant *const known =
            variant_named(table->schema, table_cell(table, row, variants)->text);
        const double bytes =
            table_cell(table, row,
                       known->sized_by ? table_column(table, known->sized_by) : usual_sizes)
                ->number;
        const char *const stated = table_cell(table, row, own)->text;
        if (own != NO_COLUMN || known->level) {
            levels[row] = level_named(known->level && !*stated ? known->level : stated);
        } else if (known->crosses_bus &&
                   !strcasecmp(table_cell(table, row, memories)->text, "pageable")) {
            levels[row] = bytes < SMALL_COPY_BYTES ? IN_SMALL_PAGEABLE : IN_PAGEABLE;
        } else if (known->crosses_bus) {
            levels[row] = bytes < SMALL_COPY_BYTES ? IN_SMALL_PINNED : IN_PINNED;
        } else {
            levels[row] = level_holding(&borders, bytes);
        }
    }
    return levels;
}

bool is_refined(const struct table *table, size_t row) {
    return strcasecmp(table_cell(table, row, table_column(table, "refined"))->text, "yes") == 0;
}
