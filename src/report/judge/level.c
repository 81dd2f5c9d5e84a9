#include "judge.h"

const struct level_words level_words[MEMORY_LEVELS] = {
    [IN_ANY] = {"", "all", ""},
    [IN_SHARED] = {"shared", "shared", "in shared memory"},
    [IN_CONSTANT] = {"constant", "constant", "in constant memory"},
    [IN_L1] = {"L1", "l1", "in L1"},
    [BETWEEN_L1_AND_L2] = {"mixed", "past-l1", "between L1 and L2"},
    [IN_L2] = {"L2", "l2", "in L2"},
    [IN_UPPER_L2] = {"mixed", "upper-l2", "in the upper part of L2"},
    [IN_L3] = {"L3", "l3", "in L3"},
    [BETWEEN_CACHE_AND_DRAM] = {"mixed", "past-cache", "between cache and DRAM"},
    [IN_DRAM] = {"DRAM", "dram", "in DRAM"},
    [IN_SMALL_PINNED] = {"pinned", "small-pinned", "in small pinned copies"},
    [IN_PINNED] = {"pinned", "pinned", "in pinned memory"},
    [IN_SMALL_PAGEABLE] = {"pageable", "small-pageable", "in small pageable copies"},
    [IN_PAGEABLE] = {"pageable", "pageable", "in pageable memory"},
};

static const double SMALL_COPY_BYTES = 4 * MIB;
/* Any GPU's L1 holds the first, and none still serves much of the second. */
static const double LEAST_L1_BYTES = 32 * KIB, BEYOND_L1_BYTES = MIB;

/* Of those that share a name, the last. */
static enum memory_level level_named(const char *name) {
    enum memory_level level = MEMORY_LEVELS - 1;
    while (level > IN_ANY && strcasecmp(level_words[level].name, name) != 0) {
        level--;
    }
    return level;
}

static enum memory_level level_holding(const struct run *run, double bytes) {
    const double l2 = run_number(run, "l2_bytes"), l3 = run_number(run, "l3_bytes");
    const double largest = isnan(fmax(l2, l3)) ? (double)LARGEST_L2_BYTES : fmax(l2, l3);
    /* The largest size of each level. */
    const double on_cpu[IN_DRAM] = {[IN_L1] = run_number(run, "l1_bytes"),
                                    [IN_L2] = l2,
                                    [IN_L3] = l3,
                                    [BETWEEN_CACHE_AND_DRAM] = 2 * largest};
    /* Where L2 has two halves, each keeps copies of the other's lines. */
    const double on_gpu[IN_DRAM] = {
        [IN_L1] = fmax(run_number(run, "shared_bytes_per_processor") / 8 * 7, LEAST_L1_BYTES),
        [BETWEEN_L1_AND_L2] = fmin(BEYOND_L1_BYTES, l2 / 4) - 1,
        [IN_L2] = isnan(l2) ? NAN : fmax(l2 / 3, (double)in_l2_bytes((uint64_t)l2)),
        [IN_UPPER_L2] = l2,
        [BETWEEN_CACHE_AND_DRAM] = 4 * largest};
    enum memory_level level = IN_L1;
    while (level < IN_DRAM && !(bytes <= (run->is_host ? on_cpu : on_gpu)[level])) {
        level++;
    }
    return bytes > 0 ? level : IN_ANY;
}

static const char *first_size_column(const struct table *table) {
    for (size_t at = 0; table->schema && table->schema->parameters[at].name; at++) {
        if (is_size_column(table, table->schema->parameters[at].name)) {
            return table->schema->parameters[at].name;
        }
    }
    return "bytes";
}

struct place place_of(const struct run *run, const struct table *table, size_t row) {
    const struct variant *const known =
        schema_variant(table->schema, table_cell_of(table, row, "variant")->text);
    /* One that this build does not know has no marks. */
    const struct variant marks = known ? *known : (struct variant){0};
    const char *const stated = table_cell_of(table, row, "level")->text;
    const double bytes =
        table_cell_of(table, row, marks.sized_by ? marks.sized_by : first_size_column(table))
            ->number;
    enum memory_level level = level_holding(run, bytes);
    if (table_column(table, "level") != NO_COLUMN || marks.level) {
        level = level_named(marks.level && !*stated ? marks.level : stated);
    } else if (marks.crosses_bus &&
               !strcasecmp(table_cell_of(table, row, "memory")->text, "pageable")) {
        level = bytes < SMALL_COPY_BYTES ? IN_SMALL_PAGEABLE : IN_PAGEABLE;
    } else if (marks.crosses_bus) {
        level = bytes < SMALL_COPY_BYTES ? IN_SMALL_PINNED : IN_PINNED;
    }
    /* A pageable copy is the CPU's work, and sound hosts differ threefold in small ones. */
    const char *const unjudged = marks.unjudged_in;
    const bool is_unjudged =
        level == IN_SMALL_PINNED || level >= IN_SMALL_PAGEABLE ||
        (unjudged && (!strcmp(unjudged, "all") || !strcmp(unjudged, level_words[level].name)));
    return (struct place){level, bytes, !is_unjudged};
}
