#include "common.h"

#include <fnmatch.h>
#include <getopt.h>

/* Above any character, so that getopt's own answers stay apart. */
enum { FIRST_CODE = 256 };
/* getopt's answer for a word that is no option, when its list of letters starts with a dash. */
enum { OPERAND = 1 };
enum { HELP_COLUMN = 24 };

/* `run --out -x` makes a folder whose name looks like an option. */
static int next_code(int argc, char **argv, const struct option *options) {
    char *const word = optind < argc ? argv[optind] : "";
    if (word[0] == '-' && word[1] != '-' && file_exists(word)) {
        optarg = word;
        optind++;
        return OPERAND;
    }
    return getopt_long(argc, argv, "-:h", options, NULL);
}

static _Noreturn void refuse_option(char **argv, const struct option *options) {
    const char *allowed = "";
    for (const struct option *option = options; option->name; option++) {
        allowed = pool_printf("%s --%s", allowed, option->name);
    }
    const bool is_letter = optopt > 0 && optopt < FIRST_CODE;
    quit(EXIT_USAGE, "'%.80s' is not an option of %s; allowed:%s",
         is_letter ? pool_printf("-%c", optopt) : argv[optind - 1], argv[0], allowed);
}

static _Noreturn void print_help(const char *usage, const struct option_kind *kind) {
    say("%s%s\n", usage, kind->name ? "\n\nOptions:" : "");
    for (; kind->name; kind++) {
        const int width = printf("  --%s", joined(kind->name, " ", kind->value ? kind->value : ""));
        const bool fits = width + 2 <= HELP_COLUMN;
        printf("%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? width : 0), "", kind->help);
    }
    finish_output();
    exit(EXIT_DONE);
}

static const char *value_of(const struct option_kind *kind, const char *text) {
    if (kind->value && !*text && !kind->may_be_empty) {
        quit(EXIT_USAGE, "--%s needs a value", kind->name);
    }
    if (!kind->value || !strchr(kind->value, '|') || !fnmatch("*[A-Z]*", kind->value, 0)) {
        return kind->value ? text : "";
    }
    for (char *rest = pool_printf("%s", kind->value); rest;) {
        const char *const choice = strsep(&rest, "|");
        if (!strcasecmp(choice, text)) {
            return choice;
        }
    }
    quit(EXIT_USAGE, "--%s: '%.80s' is not one of %s", kind->name, text, kind->value);
}

static const char *with_value(const struct option_kind *kind, const char *earlier,
                              const char *text) {
    if (earlier && kind->repeat == REPEAT_REFUSED) {
        quit(EXIT_USAGE, "--%s is given twice", kind->name);
    }
    return joined(earlier && kind->repeat == REPEAT_ADDS ? earlier : "", ",", value_of(kind, text));
}

struct arguments arguments_parse(int argc, char **argv, const char *usage,
                                 const struct option_kind *kinds) {
    struct option options[MOST_OPTIONS + 2] = {0};
    int count = 0;
    for (; kinds[count].name; count++) {
        options[count] = (struct option){kinds[count].name, kinds[count].value != NULL, NULL,
                                         FIRST_CODE + count};
    }
    options[count] = (struct option){"help", no_argument, NULL, 'h'};

    struct arguments arguments = {.operands = POOL_NEW(char *, (size_t)argc)};
    for (int code; (code = next_code(argc, argv, options)) != -1;) {
        if (code == OPERAND) {
            arguments.operands[arguments.operand_count++] = optarg;
            continue;
        }
        if (code == 'h' && command_is_planning()) {
            exit(EXIT_DONE); /* with no job, the script's next call prints the help */
        }
        if (code == 'h') {
            print_help(usage, kinds);
        }
        if (code == ':') {
            quit(EXIT_USAGE, "%.80s needs a value", argv[optind - 1]);
        }
        if (code < FIRST_CODE) {
            refuse_option(argv, options);
        }
        const int at = code - FIRST_CODE;
        arguments.values[at] = with_value(&kinds[at], arguments.values[at], optarg);
    }
    while (optind < argc) { /* after -- */
        arguments.operands[arguments.operand_count++] = argv[optind++];
    }
    return arguments;
}
