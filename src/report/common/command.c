#include "common.h"

static struct command *commands;
static size_t command_count;
static bool is_planning;
static const char *measured;

const char *command_measured(void) { return measured; }

struct arguments arguments_parse(int argc, char **argv, const char *usage,
                                 const struct option_kind *kinds) {
    const struct arguments arguments = arguments_read(argc, argv, kinds, FROM_SUBCOMMAND);
    if (!arguments.wants_help) {
        return arguments;
    }
    /* With no job, the script's next call prints the help. */
    if (!is_planning) {
        say("%s%s\n", usage, kinds->name ? "\n\nOptions:" : "");
        arguments_print_help(kinds);
    }
    finish_output();
    exit(EXIT_DONE);
}

void option_amount(const char *option, const char *text, amount_parser *parse, uint64_t *amount) {
    const char *const fault = text ? parse(text, amount) : NULL;
    REFUSE_IF(text && (fault || *amount == 0), "--%s: '%.80s' %s", option, text,
              fault ? fault : "is zero");
}

static const char *title_of(const struct command *command) {
    return joined(command->name, " ", command->option ? command->option : "");
}

static int by_title(const void *a, const void *b) { return strcmp(title_of(a), title_of(b)); }

void command_register(struct command command) { *POOL_APPEND(commands, command_count) = command; }

static bool has_option(char **words, const char *option) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (!fnmatch(pool_printf("%s?(=*)", option), *words, FNM_EXTMATCH)) {
            return true;
        }
    }
    return false;
}

/* One with an option stands after the plain one of its name, and so wins. */
static const struct command *command_for(const char *name, char **words) {
    const struct command *found = NULL;
    const char *names = "";
    foreach (one, commands, command_count) {
        if (!strcmp(one->name, name) && (!one->option || has_option(words, one->option))) {
            found = one;
        }
        names = joined(names, " ", one->option ? "" : one->name);
    }
    REFUSE_IF(!found, "'%.80s' is not a command (%s) or a benchmark: %s", words[0], names,
              all_joined(build_benchmarks, " "));
    return found;
}

static void print_overview(void) {
    puts("memfathom: How does this GPU's memory behave, and why? Start with: memfathom run\n");
    foreach (one, commands, command_count) {
        printf("  memfathom %-15s %s\n", title_of(one), one->summary);
    }
    puts("  memfathom BENCHMARK       run one benchmark, and print CSV\n"
         "  memfathom --version\n\n"
         "For the options of a command or a benchmark: memfathom NAME --help\n"
         "Exit status: 0 done; 1 a measurement or a write failed; 2 bad usage or input; 3 no "
         "usable device.");
}

/* [--plan | --measured FOLDER] COMMAND ARGUMENT... */
int command_dispatch(int argc, char **argv) {
    int status = EXIT_DONE;
    qsort(commands, command_count, sizeof *commands, by_title);
    is_planning = argc > 2 && !strcmp(argv[1], "--plan");
    const bool has_measured = argc > 3 && !strcmp(argv[1], "--measured");
    measured = has_measured ? argv[2] : NULL;
    const int skipped = has_measured ? 3 : is_planning ? 2 : 1;
    if (argc <= skipped || !strcmp(argv[1], "--help")) {
        print_overview();
    } else {
        const struct command *const command = command_for(argv[skipped], argv + skipped + 1);
        if (command->run && !is_planning) {
            status = command->run(argc - skipped, argv + skipped);
        } else if (command->plan) {
            command->plan(argc - skipped, argv + skipped);
        }
    }
    finish_output();
    return status;
}

void request(const char *variable, const char *value) {
    printf("%s=%s\n", variable, as_shell_word(value ? value : ""));
}

void request_rows(struct wanted_rows wanted) {
    REFUSE_IF(wanted.device && !strcmp(wanted.device, "all"),
              "--device: name one device, and not all");
    request("job", "rows");
    request("asked", wanted.benchmarks);
    request("plan_text", wanted.plan);
    request("device", wanted.device ? wanted.device : "auto");
    request("out", wanted.out ? as_path(wanted.out) : NULL);
    request("no_report", wanted.with_report ? NULL : "--no-report");
}
