#include "base.h"

#include <getopt.h>

/* Above any character, so that getopt's own answers stay apart. */
enum { FIRST_CODE = 256 };
/* getopt's answer for a word that is no option, when its list of letters starts with a dash. */
enum { OPERAND = 1 };
enum { HELP_COLUMN = 24 };

size_t place_among(const char *const *choices, const char *text) {
    size_t at = 0;
    while (choices[at] && strcasecmp(choices[at], text) != 0) {
        at++;
    }
    return at;
}

size_t option_choice(const char *option, const char *text, const char *const *choices) {
    const size_t place = place_among(choices, text);
    REFUSE_IF(!choices[place], "--%s: '%.80s' is not one of %s", option, text,
              all_joined(choices, ", "));
    return place;
}

double option_count(const char *option, const char *text, uint64_t least, uint64_t most) {
    uint64_t count = 0;
    REFUSE_IF(text && (count_parse(text, &count) || count < least || count > most),
              "--%s: '%.80s' is not a whole number from %" PRIu64 " to %" PRIu64, option, text,
              least, most);
    return text ? (double)count : NAN;
}

static const char *checked_value(const struct option_kind *kind, const char *text) {
    REFUSE_IF(kind->value && !*text && !kind->may_be_empty, "--%s needs a value", kind->name);
    if (!kind->value || !strchr(kind->value, '|') || !fnmatch("*[A-Z]*", kind->value, 0)) {
        return kind->value ? text : "";
    }
    const char **choices = POOL_NEW(const char *, strlen(kind->value)), **end = choices;
    for (char *rest = pool_printf("%s", kind->value); rest;) {
        *end++ = strsep(&rest, "|");
    }
    return choices[option_choice(kind->name, text, choices)];
}

static const char *with_value(const struct option_kind *kind, const char *earlier,
                              const char *text) {
    REFUSE_IF(earlier && kind->repeat == REPEAT_REFUSED, "--%s is given twice%s", kind->name,
              kind->value && !strcmp(kind->value, "LIST") ? "; give one list: a,b" : "");
    return joined(earlier && kind->repeat == REPEAT_ADDS ? earlier : "", ",",
                  checked_value(kind, text));
}

static _Noreturn void refuse_word(const char *word, const struct option *options) {
    const char *allowed = "";
    for (; options->name; options++) {
        allowed = pool_printf("%s --%s", allowed, options->name);
    }
    quit(EXIT_USAGE, "'%.80s' is not an option here; allowed:%s", word, allowed);
}

struct arguments arguments_read(int argc, char **argv, const struct option_kind *kinds,
                                enum words_origin origin) {
    struct option options[MOST_OPTIONS + 2] = {0};
    int count = 0;
    for (int at = 0; kinds[at].name; at++) {
        options[count] = (struct option){kinds[at].name, !!kinds[at].value, NULL, FIRST_CODE + at};
        count += *kinds[at].name != '\0';
    }
    options[count] = (struct option){origin == FROM_PLAN ? NULL : "help", .val = 'h'};
    const char *const letters = origin == FROM_PLAN ? "-:" : "-:h";
    optind = 0; /* with a call that has nothing to read, this makes getopt forget the last line */
    getopt_long(1, argv, letters, options, NULL);

    struct arguments read = {.operands = POOL_NEW(char *, (size_t)argc)};
    for (bool after_dashes = false; optind < argc && !read.wants_help;) {
        char *const word = argv[optind];
        /* `run --out -x` makes a folder whose name looks like an option. */
        const bool is_operand =
            after_dashes || (word[0] == '-' && word[1] != '-' && !access(word, F_OK));
        const int code = is_operand ? OPERAND : getopt_long(argc, argv, letters, options, NULL);
        optind += is_operand;
        if (code >= FIRST_CODE) {
            const int at = code - FIRST_CODE;
            read.values[at] = with_value(&kinds[at], read.values[at], optarg);
        } else if (code == OPERAND && origin == FROM_SUBCOMMAND) {
            read.operands[read.operand_count++] = word;
        } else if (code == ':') {
            quit(EXIT_USAGE, "%.80s needs a value", word);
        } else if (code == 'h') {
            read.wants_help = true;
        } else if (code == -1) {
            after_dashes = true;
        } else {
            refuse_word(word, options);
        }
    }
    return read;
}

void arguments_print_help(const struct option_kind *kinds) {
    for (const struct option_kind *kind = kinds; kind->name; kind++) {
        if (kind->help) {
            const int width =
                printf("  --%s", joined(kind->name, " ", kind->value ? kind->value : ""));
            const bool fits = width + 2 <= HELP_COLUMN;
            printf("%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? width : 0), "", kind->help);
        }
    }
}
