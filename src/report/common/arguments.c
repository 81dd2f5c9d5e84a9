#include "common.h"

#include "report/common/template.h"

#include <getopt.h>

/* Above any character, so that getopt's own answers stay apart. */
enum { FIRST_CODE = 256 };
/* getopt's answer for a word that is no option, when its list of letters starts with a dash. */
enum { OPERAND = 1 };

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
    say("%s\n\nOptions:\n", usage);
    for (; kind->name; kind++) {
        printf("  --%-22s %s\n", joined(kind->name, " ", kind->value ? kind->value : ""),
               kind->help);
    }
    finish_output();
    exit(EXIT_DONE);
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
        if (code == 'h' && usage) {
            print_help(usage, kinds);
        }
        if (code == 'h') {
            puts(template_render(pool_printf("%s.txt", argv[0]), "help", NULL, AS_TEXT));
            finish_output();
            exit(EXIT_DONE);
        }
        if (code == ':') {
            quit(EXIT_USAGE, "%.80s needs a value", argv[optind - 1]);
        }
        if (code < FIRST_CODE) {
            refuse_option(argv, options);
        }
        if (arguments.values[code - FIRST_CODE]) {
            quit(EXIT_USAGE, "--%s is given twice", kinds[code - FIRST_CODE].name);
        }
        arguments.values[code - FIRST_CODE] = optarg ? optarg : "";
    }
    while (optind < argc) { /* after -- */
        arguments.operands[arguments.operand_count++] = argv[optind++];
    }
    return arguments;
}
