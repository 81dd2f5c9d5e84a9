/* memfathom levels */
#include "model.h"

static const char usage[] =
    "memfathom levels CURVE [OPTION]...\n\n"
    "Finds the plateaus of a latency curve: a CSV file with the columns `bytes` and "
    "`latency_cycles` or `latency_ns`, a run folder, or `-` for standard input. Of a latency.csv "
    "it takes the "
    "measured `global`, `random` rows of the commonest stride.\n\n"
    "It prints level,bytes,latency_cycles,latency_ns: one row for each plateau, fastest first. "
    "`bytes` is the largest size still on the plateau. It is empty if the curve ends on that "
    "plateau.";

static int levels_main(int argc, char **argv) {
    static const struct option_kind options[] = {COLUMNS_OPTION, {0}};
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    if (arguments.operand_count != 1) {
        quit(EXIT_USAGE, "levels takes one file: memfathom levels CURVE.csv");
    }
    const struct curve_source source = curve_source_at(arguments.operands[0], arguments.values[0]);
    const struct levels levels = levels_of_source(source);
    if (levels.count == 0) {
        const bool has_noisy = rows_where(rows_all(source.table), "status=noisy").count > 0;
        quit(EXIT_USAGE,
             "%s has no plateau: that takes two or more sizes with much the same latency%s",
             source.table->path, has_noisy ? ", in rows that are not noisy" : "");
    }
    puts("level,bytes,latency_cycles,latency_ns");
    for (size_t i = 0; i < levels.count; i++) {
        const struct level *level = &levels.level[i];
        const double cells[] = {level->has_end ? (double)level->last_bytes : NAN,
                                level->latency_cycles, level->latency_ns};
        printf("%zu", i + 1);
        for (size_t cell = 0; cell < COUNT_OF(cells); cell++) {
            putchar(',');
            csv_write_number(stdout, cells[cell]);
        }
        putchar('\n');
    }
    return EXIT_DONE;
}

COMMAND(levels, "find the plateaus of a latency curve", .run = levels_main)
