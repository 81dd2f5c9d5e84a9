#include "sweep.h"

const char *const profile_names[PROFILES + 1] = {"quick", "default", "full", "check"};

static const struct option_kind common_kinds[] = {
    [OPTION_VARIANT] = {"variant", "LIST"},
    [OPTION_SEED] = {"seed", "N", "for the random data, 0 to 4294967295 [1]"},
    [OPTION_REPS] = {"reps", "N",
                     "timed repeats of each point, 1 to 1000 [5; 3 in the quick profile]"},
    [OPTION_ENERGY] = {"energy", NULL,
                       "also measure the board's energy; a second more for each point"},
    [OPTION_REFINE] = {"refine", NULL,
                       "then add points where the curve steps; --dry-run cannot list them"},
    [OPTION_DEVICE] = {"device", "auto|host|INDEX|UUID",
                       "auto is GPU 0, or the CPU where there is no GPU [auto]"},
    [OPTION_PLAN] = {"plan", "FILE",
                     "this benchmark's lines of FILE, in place of the built-in plan"},
    [OPTION_PROFILE] = {"profile", "quick|default|full",
                        "which lines of the plan to run [default]"},
    [OPTION_SAMPLES] = {"samples", "FILE", "also write every repeat to FILE, as a row of its own"},
    [OPTION_CHECK] = {"check", NULL, "check the results once, and time nothing"},
    [OPTION_DRY_RUN] = {"dry-run", NULL, "list the points, and measure nothing"},
    [OPTION_VERSION] = {"version", NULL, "print the version"},
};

static const struct option_kind *kinds_of(const struct benchmark *benchmark,
                                          enum words_origin origin) {
    const bool has_energy = own_column_named(benchmark->columns, ENERGY_COLUMN_NAME) < MAX_COLUMNS;
    struct option_kind *const kinds = POOL_NEW(struct option_kind, OPTIONS + 1);
    for (size_t at = 0; at < (origin == FROM_PLAN ? OPTION_DEVICE : OPTIONS); at++) {
        const bool is_offered = common_kinds[at].name && (at != OPTION_ENERGY || has_energy) &&
                                (at != OPTION_REFINE || benchmark->refine);
        kinds[at] = is_offered ? common_kinds[at] : (struct option_kind){""};
        /* A second list would silently take the place of the first. */
        kinds[at].repeat = at == OPTION_VARIANT ? REPEAT_REFUSED : REPEAT_REPLACES;
    }
    for (const struct parameter *parameter = benchmark->parameters; parameter->name; parameter++) {
        kinds[parameter - benchmark->parameters] = (struct option_kind){
            option_name(parameter), parameter->is_flag ? NULL : "LIST",
            .repeat = parameter->is_flag ? REPEAT_REPLACES : REPEAT_REFUSED, .may_be_empty = true};
    }
    return kinds;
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

static void print_help(const struct benchmark *benchmark) {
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

struct options options_parse(const struct benchmark *benchmark, int count, char **words,
                             enum words_origin origin) {
    const struct arguments read = arguments_read(count, words, kinds_of(benchmark, origin), origin);
    struct options options = {0};
    const char **const given = memcpy(options.given, read.values, sizeof options.given);
    bool describes_sweep = given[OPTION_VARIANT];
    for (size_t at = 0; benchmark->parameters[at].name; at++) {
        const struct parameter *const parameter = &benchmark->parameters[at];
        given[at] = given[at] && parameter->is_flag ? parameter->choices[0] : given[at];
        describes_sweep = describes_sweep || given[at];
    }
    options.follows_plan = given[OPTION_PLAN] || given[OPTION_PROFILE] || !describes_sweep;
    const char *const profile = given[OPTION_PROFILE] ? given[OPTION_PROFILE] : "default";
    options.profile =
        (enum profile)place_among(profile_names, given[OPTION_CHECK] ? "check" : profile);
    given[OPTION_DEVICE] = given[OPTION_DEVICE] ? given[OPTION_DEVICE] : "auto";
    REFUSE_IF(!device_request_is_valid(given[OPTION_DEVICE]),
              "--device: '%.80s' is not auto, host, an index or a UUID", given[OPTION_DEVICE]);
    if (read.wants_help) {
        print_help(benchmark);
    } else if (given[OPTION_VERSION]) {
        printf("memfathom-%s %s (%s)\n", benchmark->name, build_version, build_commit);
    } else {
        return options;
    }
    finish_output();
    exit(EXIT_DONE);
}
