/* memfathom levels */
#include "model.h"

static const char usage[] =
    "memfathom levels CURVE [OPTION]...\n\n"
    "Finds the plateaus of a latency curve: a CSV file with the columns `bytes` and "
    "`latency_cycles` or `latency_ns`, a run folder, or `-` for standard input. Of a latency.csv "
    "it takes the measured `global`, `random` rows of the commonest stride.\n\n"
    "It prints level,bytes,latency_cycles,latency_ns: one row for each plateau, fastest first. "
    "`bytes` is the largest size still on the plateau. It is empty if the curve ends on that "
    "plateau.";

static int levels_main(int argc, char **argv) {
    static const struct option_kind options[] = {COLUMNS_OPTION, {0}};
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    REFUSE_IF(arguments.operand_count != 1, "levels takes one file: memfathom levels CURVE.csv");
    const struct curve_source source = curve_source_at(arguments.operands[0], arguments.values[0]);
    const struct levels levels = levels_of_source(source);
    const bool has_noisy = rows_where(rows_all(source.table), "status=noisy").count > 0;
    REFUSE_IF(levels.count == 0,
              "%s has no plateau: that takes two or more sizes with much the same latency%s",
              source.table->path, has_noisy ? ", in rows that are not noisy" : "");
    puts("level,bytes,latency_cycles,latency_ns");
    foreach (level, levels.level, levels.count) {
        printf("%td,%s,%s,%s\n", level - levels.level + 1, as_cell(level_bytes(level)),
               as_cell(level->latency_cycles), as_cell(level->latency_ns));
    }
    return EXIT_DONE;
}

COMMAND(levels, "find the plateaus of a latency curve", .run = levels_main)
