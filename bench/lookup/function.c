/* Finding a function's text: among those that ship, or in the user's file. A compiler gets
 * it between step.h and run-time/. */
#include "lookup.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

#define EMBED_FUNCTION(name) EMBED(shipped_##name, "share/" #name ".c")
SHIPPED_FUNCTIONS(EMBED_FUNCTION)

/* Room for large constant tables. */
#define LARGEST_SOURCE_BYTES (16 * MIB)
#define MOST_INPUT_WORDS (INT64_C(1) << 32)

static struct function *newest;

#define NAME_AND_TEXT(name) {#name, shipped_##name},
static const struct shipped {
    const char *name, *text;
} shipped[] = {SHIPPED_FUNCTIONS(NAME_AND_TEXT)};

static const char *shipped_text(const char *name) {
    for (size_t at = 0; at < COUNT_OF(shipped); at++) {
        if (!strcmp(name, shipped[at].name)) {
            return shipped[at].text;
        }
    }
    return NULL;
}

static char *read_source(const char *path) {
    char *text = or_quit(calloc(LARGEST_SOURCE_BYTES + 1, 1));
    FILE *file = fopen(path, "rb");
    const size_t bytes = file ? fread(text, 1, LARGEST_SOURCE_BYTES + 1, file) : 0;
    if (!file || ferror(file)) {
        quit(EXIT_USAGE, "--function: cannot read %s: %s; allowed: a C file, or one of%s", path,
             strerror(errno), SHIPPED_FUNCTIONS(AFTER_A_SPACE));
    }
    fclose(file);
    if (bytes > LARGEST_SOURCE_BYTES) {
        quit(EXIT_USAGE, "%s is larger than the limit of %s", path,
             size_text(LARGEST_SOURCE_BYTES).text);
    }
    if (!text_is_utf8(text, bytes)) {
        quit(EXIT_USAGE, "%s is not UTF-8 text; save the file as UTF-8", path);
    }
    memset(text, ' ', text_mark_bytes(text, bytes));
    return text;
}

struct function *function_named(const char *name) {
    for (struct function *function = newest; function; function = function->next) {
        if (!strcmp(function->name, name)) {
            return function;
        }
    }
    struct function *function = or_quit(malloc(sizeof *function));
    *function = (struct function){name, shipped_text(name), .next = newest};
    newest = function;
    if (!function->text) {
        function->text = read_source(name);
        char *path = or_quit(strdup(name));
        function->folder = or_quit(strdup(dirname(path)));
        free(path);
    }
    return function;
}

struct function *functions_named(void) {
    return newest;
}

static void refuse_outside(const struct function *function, const char *what, int64_t value,
                           int64_t most) {
    if (value < 1 || value > most) {
        quit(EXIT_USAGE, "%s: %s is %" PRId64 ", and must be from 1 to %" PRId64, function->name,
             what, value, most);
    }
}

void function_learn(struct function *function, struct function_facts facts) {
    refuse_outside(function, "the size of an entry in bytes", facts.entry_bytes,
                   LOOKUP_MOST_ENTRY_BYTES);
    if (facts.entries != -1) {
        refuse_outside(function, "ENTRIES", facts.entries, MOST_ENTRIES);
    }
    if (facts.input_words != -1) {
        refuse_outside(function, "INPUT_WORDS", facts.input_words, MOST_INPUT_WORDS);
    }
    function->facts = facts;
}

EMBED(step_source, "step.h")
EMBED(form_source, "run-time/form.h")
EMBED(kernels_source, "run-time/kernels.cuh")
EMBED(loops_source, "run-time/loops.h")
EMBED(standard_header, "run-time/standard.cuh")

/* So that one file serves both targets. sincosf and exp10f are CUDA's, and GNU's. */
static const char cuda_words_on_host[] = "#define _GNU_SOURCE\n"
                                         "#define __host__\n"
                                         "#define __device__\n"
                                         "#define __constant__\n"
                                         "#define __forceinline__ inline\n";

/* The compiler's messages then name that file, and count its own lines. */
static void add_file(FILE *out, const char *name, const char *text) {
    fputs("\n\n#line 1 \"", out);
    for (const char *at = name; *at; at++) {
        if (*at == '"' || *at == '\\') {
            fputc('\\', out);
        }
        fputc(iscntrl((unsigned char)*at) ? '?' : *at, out);
    }
    fprintf(out, "\"\n%s\n", text);
}

/* NVRTC's C++ has no compound literals: C's `(entry){1, 2}` is `entry {1, 2}` there. Spaces take
 * the place of the rest, so lines and columns stay. What stands before the parenthesis tells it
 * from `if (x) {` and `f(void) {`. */
static void respell_compound_literals(char *text) {
    enum { OPENING = 2, CLOSING = 4, PARTS };
    regex_t literal;
    regcomp(&literal,
            "(return|[=(),?:{])[[:space:]]*(\\( *(struct |union )?) *[[:alnum:]_]+ "
            "*(\\))[[:space:]]*\\{",
            REG_EXTENDED);
    for (regmatch_t parts[PARTS]; !regexec(&literal, text, PARTS, parts, 0);
         text += parts[CLOSING].rm_eo) {
        memset(text + parts[OPENING].rm_so, ' ',
               (size_t)(parts[OPENING].rm_eo - parts[OPENING].rm_so));
        text[parts[CLOSING].rm_so] = ' ';
    }
    regfree(&literal);
}

static void add_function(FILE *out, struct recipe recipe) {
    char *text = or_quit(strdup(recipe.function->text));
    if (recipe.capability) {
        respell_compound_literals(text);
    }
    add_file(out, recipe.function->name, text);
    free(text);
}

char *source_of(struct recipe recipe, bool whole) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *out = or_quit(open_memstream(&text, &bytes));
    fprintf(out, "%s#define LOOKUP_SOURCE lookup_%s\n#define LOOKUP_PATTERN %u\n",
            recipe.capability ? "" : cuda_words_on_host, variants[recipe.variant].name,
            recipe.indexing % FOR_ANY_SIZE);
    fputs(recipe.indexing < FOR_ANY_SIZE ? "#define LOOKUP_POWER_OF_TWO\n" : "", out);
    add_file(out, "memfathom-step", step_source);
    if (recipe.function) {
        add_function(out, recipe);
    } else {
        fprintf(out, "#define LOOKUP_ENTRY_BYTES %u\n", recipe.entry_bytes);
    }
    if (whole) {
        add_file(out, FORM_FILE, recipe.function ? form_source : "");
        add_file(out, "memfathom-loops", recipe.capability ? kernels_source : loops_source);
    }
    fclose(out);
    return or_quit(text);
}
