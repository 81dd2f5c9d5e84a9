#include "sweep.h"

const char *const profile_names[PROFILES + 1] = {"quick", "default", "full", "check"};

/* The options of a sweep, which may also stand in a plan, and then those of the whole program. */
enum { VARIANT, SEED, REPS, ENERGY, REFINE, SWEEP_OPTIONS };
enum { DEVICE = SWEEP_OPTIONS, PLAN, PROFILE, SAMPLES, CHECK, DRY_RUN, VERSION };

static const struct option_kind common_kinds[] = {
    [VARIANT] = {"variant", "LIST"},
    [SEED] = {"seed", "N", "for the random data, 0 to 4294967295 [1]"},
    [REPS] = {"reps", "N", "timed repeats of each point, 1 to 1000 [5; 3 in the quick profile]"},
    [ENERGY] = {"energy", NULL, "also measure the board's energy; a second more for each point"},
    [REFINE] = {"refine", NULL,
                "then add points where the curve steps; --dry-run cannot list them"},
    [DEVICE] = {"device", "auto|host|INDEX|UUID",
                "auto is GPU 0, or the CPU where there is no GPU [auto]"},
    [PLAN] = {"plan", "FILE", "this benchmark's lines of FILE, in place of the built-in plan"},
    [PROFILE] = {"profile", "quick|default|full", "which lines of the plan to run [default]"},
    [SAMPLES] = {"samples", "FILE", "also write every repeat to FILE, as a row of its own"},
    [CHECK] = {"check", NULL, "check the results once, and time nothing"},
    [DRY_RUN] = {"dry-run", NULL, "list the points, and measure nothing"},
    [VERSION] = {"version", NULL, "print the version"},
};

/* The benchmark's parameters, in their order, and then the common options that it has. */
static const struct option_kind *kinds_of(const struct benchmark *benchmark,
                                          enum words_origin origin) {
    struct option_kind *const kinds = POOL_NEW(struct option_kind, MOST_OPTIONS), *end = kinds;
    for (const struct parameter *parameter = benchmark->parameters; parameter->name; parameter++) {
        *end++ = (struct option_kind){
            option_name(parameter), parameter->is_flag ? NULL : "LIST",
            .repeat = parameter->is_flag ? REPEAT_REPLACES : REPEAT_REFUSED, .may_be_empty = true};
    }
    const bool has_energy = own_column_named(benchmark->columns, ENERGY_COLUMN_NAME) < MAX_COLUMNS;
    for (size_t at = 0; at < (origin == FROM_PLAN ? SWEEP_OPTIONS : COUNT_OF(common_kinds)); at++) {
        if ((at != ENERGY || has_energy) && (at != REFINE || benchmark->refine)) {
            *end = common_kinds[at];
            /* A second list would silently take the place of the first. */
            end++->repeat = at == VARIANT ? REPEAT_REFUSED : REPEAT_REPLACES;
        }
    }
    return kinds;
}

struct options options_parse(const struct benchmark *benchmark, int count, char **words,
                             enum words_origin origin) {
    const struct option_kind *const kinds = kinds_of(benchmark, origin);
    const struct arguments read = arguments_read(count, words, kinds, origin);
    const char *given[COUNT_OF(common_kinds)] = {0};
    for (size_t at = 0; kinds[at].name; at++) {
        for (size_t common = 0; common < COUNT_OF(common_kinds); common++) {
            given[common] =
                kinds[at].name == common_kinds[common].name ? read.values[at] : given[common];
        }
    }
    struct options options = {
        .sweep = {given[VARIANT], given[SEED], given[REPS], .energy = given[ENERGY],
                  .refine = given[REFINE]},
        .device = given[DEVICE] ? given[DEVICE] : "auto",
        .plan_path = given[PLAN],
        .samples_path = given[SAMPLES],
        .dry_run = given[DRY_RUN],
        .help = read.wants_help,
        .version = given[VERSION],
        .profile = given[CHECK]     ? PROFILE_CHECK
                   : given[PROFILE] ? (enum profile)place_among(profile_names, given[PROFILE])
                                    : PROFILE_DEFAULT,
    };
    bool describes_sweep = given[VARIANT];
    for (size_t at = 0; benchmark->parameters[at].name; at++) {
        const struct parameter *const parameter = &benchmark->parameters[at];
        options.sweep.values[at] =
            read.values[at] && parameter->is_flag ? parameter->choices[0] : read.values[at];
        describes_sweep = describes_sweep || read.values[at];
    }
    options.follows_plan = given[PLAN] || given[PROFILE] || !describes_sweep;
    if (!device_request_is_valid(options.device)) {
        quit(EXIT_USAGE, "--device: '%.80s' is not auto, host, an index or a UUID", options.device);
    }
    return options;
}

static void print_parameter(const struct parameter *parameter) {
    printf("  --%-19s %s", option_name(parameter), parameter->help);
    if (parameter->choices && !parameter->is_flag) {
        printf(": %s", all_joined(parameter->choices, ", "));
    }
    if (parameter->preset && parameter->host_preset) {
        printf(" [%s; host: %s]", parameter->preset, parameter->host_preset);
    } else if (parameter->preset) {
        printf(" [%s]", parameter->preset);
    }
    putchar('\n');
}

static const char closing_help[] =
    "  --help\n"
    "\nA value is an item, a list a,b,c, or a range: a..b doubles, a..b/N has N points per "
    "doubling,\n"
    "and a..b+STEP is linear. `max` is the most that the device takes. Sizes are binary: 32K, "
    "1.5G.\n"
    "The size `in-l2` stays in the GPU's L2: it is 8M, or less where L2 is under 16M.\n"
    "With no variant or parameter, the plan's default profile runs. Beside a plan or a profile,\n"
    "--variant picks among its points and a parameter overrides it.\n"
    "\nCSV goes to standard output. Exit status: 0 done, 1 failed, 2 bad usage, 3 no usable "
    "device.\n";

void options_print_help(const struct benchmark *benchmark) {
    printf("memfathom-%s: %s\n\nUsage: memfathom-%s [--OPTION VALUE]...\n", benchmark->name,
           benchmark->question, benchmark->name);
    puts("\nVariants, for --variant [all]:");
    for (const struct variant *variant = benchmark->variants; variant->name; variant++) {
        printf("  %-21s %s%s\n", variant->name, variant->help,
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
        printf("  %-21s %s\n", column->name, column->help);
    }
    puts("\nOptions:");
    arguments_print_help(kinds_of(benchmark, FROM_COMMAND_LINE));
    fputs(closing_help, stdout);
}
