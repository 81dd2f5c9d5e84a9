#include "sweep.h"

#include <getopt.h>
#include <string.h>
#include <strings.h>

const char *const profile_names[PROFILES] = {"quick", "default", "full", "check"};

/* An option sets `text` to its value, or else sets `flag`. */
struct entry {
    const char *name;
    const char *value; /* as --help shows it; NULL if the option takes none */
    const char *help;  /* NULL if --help describes the option elsewhere */
    const char **text;
    bool *flag;
    const char *implied; /* what an option that takes no value puts in `text` */
    bool is_list;
};

enum { MAX_OPTIONS = MAX_PARAMETERS + 16, FIRST_CODE = 256 /* above any character */ };

struct table {
    struct entry entries[MAX_OPTIONS];
    size_t count;
    struct option_name parameter_names[MAX_PARAMETERS];
};

#define ADD(table, ...) ((table)->entries[(table)->count++] = (struct entry){__VA_ARGS__})

static void add_sweep_options(struct table *table, const struct benchmark *benchmark,
                              struct sweep_text *sweep) {
    for (size_t at = 0; benchmark->parameters[at].name; at++) {
        const struct parameter *parameter = &benchmark->parameters[at];
        const bool is_flag = parameter->is_flag;
        table->parameter_names[at] = option_name(parameter);
        ADD(table, table->parameter_names[at].text, is_flag ? NULL : "V", NULL, &sweep->values[at],
            .implied = is_flag ? parameter->choices[0] : NULL, .is_list = !is_flag);
    }
    ADD(table, "variant", "V", NULL, &sweep->variants, .is_list = true);
    ADD(table, "seed", "N", "for the random data, 0 to 4294967295 [1]", &sweep->seed);
    ADD(table, "reps", "N", "timed repeats of each point, 1 to 1000 [5; 3 in the quick profile]",
        &sweep->reps);
    if (own_column_named(benchmark->columns, ENERGY_COLUMN_NAME) < MAX_COLUMNS) {
        ADD(table, "energy", NULL, "also measure the board's energy; a second more for each point",
            .flag = &sweep->energy);
    }
    if (benchmark->refine) {
        ADD(table, "refine", NULL,
            "then add points where the curve steps; --dry-run cannot list them",
            .flag = &sweep->refine);
    }
}

static void add_program_options(struct table *table, struct options *options) {
    ADD(table, "device", "auto|host|INDEX|UUID",
        "auto is GPU 0, or the CPU where there is no GPU [auto]", &options->device);
    ADD(table, "plan", "FILE", "this benchmark's lines of FILE, in place of the built-in plan",
        &options->plan_path);
    ADD(table, "profile", "quick|default|full", "which lines of the plan to run [default]",
        &options->profile_name);
    ADD(table, "samples", "FILE", "also write every repeat to FILE, as a row of its own",
        &options->samples_path);
    ADD(table, "check", NULL, "check the results once, and time nothing", .flag = &options->check);
    ADD(table, "dry-run", NULL, "list the points, and measure nothing", .flag = &options->dry_run);
    ADD(table, "help", .flag = &options->help);
    ADD(table, "version", .flag = &options->version);
}

static bool refuse_word(const struct table *table, const char *word, struct complaint *complaint) {
    complain(complaint, "'%.80s' is not an option here; allowed:", word);
    for (size_t at = 0; at < table->count; at++) {
        complain_further(complaint, " --%s", table->entries[at].name);
    }
    return false;
}

static bool apply(const struct entry *entry, struct complaint *complaint) {
    if (entry->flag) {
        *entry->flag = true;
    } else if (entry->is_list && *entry->text) {
        /* A second list would silently take the place of the first. */
        return complain(complaint, "--%s is given twice; give one list: a,b", entry->name);
    } else {
        *entry->text = entry->value ? optarg : entry->implied;
    }
    return true;
}

static bool read_words(const struct table *table, int count, char **words, bool *help,
                       struct complaint *complaint) {
    struct option known[MAX_OPTIONS + 1] = {0};
    for (size_t at = 0; at < table->count; at++) {
        const struct entry *entry = &table->entries[at];
        known[at] = (struct option){entry->name, entry->value ? required_argument : no_argument,
                                    NULL, FIRST_CODE + (int)at};
    }
    optind = 0; /* makes getopt forget the last line */
    for (int word = 1, code;
         (code = getopt_long(count, words, help ? "+:h" : "+:", known, NULL)) != -1;
         word = optind) {
        if (code == ':') {
            return complain(complaint, "%.80s needs a value", words[word]);
        }
        if (code == 'h' && help) {
            *help = true;
        } else if (code < FIRST_CODE) {
            return refuse_word(table, words[word], complaint);
        } else if (!apply(&table->entries[code - FIRST_CODE], complaint)) {
            return false;
        }
    }
    return optind >= count || refuse_word(table, words[optind], complaint);
}

static bool choose_profile(struct options *options, struct complaint *complaint) {
    const char *const name = options->profile_name ? options->profile_name : "default";
    for (enum profile profile = 0; profile < PROFILE_CHECK; profile++) {
        if (!strcasecmp(name, profile_names[profile])) {
            options->profile = options->check ? PROFILE_CHECK : profile;
            return true;
        }
    }
    return complain(complaint, "--profile: '%.80s' is not one of quick, default, full", name);
}

static bool describes_sweep(const struct sweep_text *sweep) {
    bool described = sweep->variants;
    for (size_t index = 0; index < MAX_PARAMETERS; index++) {
        described = described || sweep->values[index];
    }
    return described;
}

bool options_parse(const struct benchmark *benchmark, int count, char **words,
                   enum words_origin origin, struct options *options, struct complaint *complaint) {
    *options = (struct options){.device = "auto"};
    struct table table = {0};
    add_sweep_options(&table, benchmark, &options->sweep);
    if (origin == FROM_COMMAND_LINE) {
        add_program_options(&table, options);
    }
    if (!read_words(&table, count, words, origin == FROM_PLAN ? NULL : &options->help, complaint)) {
        return false;
    }
    if (!device_request_is_valid(options->device)) {
        return complain(complaint, "--device: '%.80s' is not auto, host, an index or a UUID",
                        options->device);
    }
    options->follows_plan =
        options->plan_path || options->profile_name || !describes_sweep(&options->sweep);
    return choose_profile(options, complaint);
}

static void print_parameter(const struct parameter *parameter) {
    printf("  --%-17s %s", option_name(parameter).text, parameter->help);
    for (size_t index = 0; parameter->choices && !parameter->is_flag && parameter->choices[index];
         index++) {
        printf("%s%s", index ? ", " : ": ", parameter->choices[index]);
    }
    if (parameter->preset && parameter->host_preset) {
        printf(" [%s; host: %s]", parameter->preset, parameter->host_preset);
    } else if (parameter->preset) {
        printf(" [%s]", parameter->preset);
    }
    putchar('\n');
}

static void print_option(const struct entry *entry) {
    enum { HELP_COLUMN = 22 };
    const int used = printf("  --%s %s", entry->name, entry->value ? entry->value : "");
    const bool fits = used < HELP_COLUMN;
    printf("%s%*s%s\n", fits ? "" : "\n", fits ? HELP_COLUMN - used : HELP_COLUMN, "", entry->help);
}

static const char closing_help[] =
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
    struct options unused;
    struct table table = {0};
    add_sweep_options(&table, benchmark, &unused.sweep);
    add_program_options(&table, &unused);
    for (const struct entry *entry = table.entries; entry < table.entries + table.count; entry++) {
        if (entry->help) {
            print_option(entry);
        }
    }
    fputs(closing_help, stdout);
}
