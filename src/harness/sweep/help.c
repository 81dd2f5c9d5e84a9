/* --help, written from a benchmark's own tables. */
#include <stdio.h>

#include "../row/outcome.h"
#include "options.h"
#include "range.h"

static const char common_help[] =
    "  --device D          auto (GPU 0, or the CPU where there is no GPU), host, an index or a "
    "UUID\n"
    "  --profile P         quick, default or full: which lines of the plan to run\n"
    "  --plan FILE         this benchmark's lines of FILE, in place of the built-in plan\n"
    "  --seed N            for the random data, 0 to 4294967295 [1]\n"
    "  --reps N            timed repeats of each point, 1 to 1000 [5; 3 in the quick profile]\n"
    "  --samples FILE      also write every repeat to FILE, as a row of its own\n"
    "  --check             check the results once, and time nothing\n"
    "  --dry-run           list the points, and measure nothing\n"
    "  --help, --version\n"
    "\nA value is an item, a list a,b,c, or a range: a..b doubles, a..b/N has N points per "
    "doubling,\n"
    "and a..b+STEP is linear. `max` is the most that the device takes. Sizes are binary: 32K, "
    "1.5G.\n"
    "The size `in-l2` stays in the GPU's L2: it is 8M, or less where L2 is under 16M.\n"
    "With no variant or parameter, the plan's default profile runs. Beside a plan or a profile,\n"
    "--variant picks among its points and a parameter overrides it.\n"
    "\nCSV goes to standard output. Exit status: 0 done, 1 failed, 2 bad usage, 3 no usable "
    "device.\n";

static void print_parameter(const struct parameter *parameter) {
    printf("  --%-17s %s", option_name(parameter).text, parameter->help);
    for (size_t index = 0; parameter->choices && parameter->choices[index]; index++) {
        printf("%s%s", index ? ", " : ": ", parameter->choices[index]);
    }
    if (parameter->preset && parameter->host_preset) {
        printf(" [%s; host: %s]", parameter->preset, parameter->host_preset);
    } else if (parameter->preset) {
        printf(" [%s]", parameter->preset);
    }
    putchar('\n');
}

void options_print_help(const struct benchmark *benchmark) {
    printf("memfathom-%s: %s\n\nUsage: memfathom-%s [--OPTION VALUE]...\n", benchmark->name,
           benchmark->question, benchmark->name);
    puts("\nVariants, for --variant [all]:");
    for (const struct variant *variant = benchmark->variants; variant->name; variant++) {
        printf("  %-19s %s%s\n", variant->name, variant->help,
               benchmark->measure_host && !variant->on_host ? " (GPU only)" : "");
    }
    puts("\nParameters:");
    for (const struct parameter *parameter = benchmark->parameters; parameter->name; parameter++) {
        print_parameter(parameter);
    }
    if (benchmark->columns) {
        puts("\nColumns of its own:");
    }
    for (const struct column *column = benchmark->columns; column && column->name; column++) {
        printf("  %-19s %s\n", column->name, column->help);
    }
    puts("\nOptions:");
    if (own_column_named(benchmark->columns, ENERGY_COLUMN_NAME) < MAX_COLUMNS) {
        puts("  --energy            also measure the board's energy; a second more for each point");
    }
    if (benchmark->refine) {
        puts("  --refine            then add points where the curve steps; --dry-run cannot list "
             "them");
    }
    fputs(common_help, stdout);
}
