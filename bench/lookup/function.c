/* A function's text, shipped or the user's. A compiler gets it between step.h and run-time/. */
#include "c_text.h"
#include "lookup.h"

#include <regex.h>

/* A file as a string in the program, which can then be copied to another machine alone. The path
 * starts at bench/lookup/, and rules.mk knows of the dependency. */
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n.globl " #name "\n" #name ": .incbin \"bench/lookup/" path      \
            "\"\n.byte 0\n.popsection");                                                           \
    extern const char name[]; /* NOLINT(bugprone-macro-parentheses) */

#define EMBED_FUNCTION(name) EMBED(shipped_##name, "share/" #name ".c")
SHIPPED_FUNCTIONS(EMBED_FUNCTION)

#define MOST_INPUT_WORDS (UINT64_C(1) << 32)

static struct function *newest;

#define TEXT_IF_NAMED(shipped) !strcmp(name, #shipped) ? shipped_##shipped:

static void read_source(struct function *function) {
    const char *const path = function->name;
    REFUSE_IF(access(path, R_OK), "--function: cannot read %s: %s; allowed: a C file, or one of%s",
              path, strerror(errno), SHIPPED_NAMES);
    size_t bytes = 0;
    char *const text = file_read(path, &bytes);
    REFUSE_IF(!text_is_utf8(text, bytes), "%s is not UTF-8 text; save the file as UTF-8", path);
    function->text = memset(text, ' ', text_mark_bytes(text, bytes));
    function->folder = dirname(pool_printf("%s", path));
    const char *const whole = with_own_headers(path, text);
    function->headers_digest =
        strcmp(whole, text) ? checksum_add_bytes(0, whole, strlen(whole)) : 0;
}

struct function *function_named(const char *name) {
    for (struct function *function = newest; function; function = function->next) {
        if (!strcmp(function->name, name)) {
            return function;
        }
    }
    struct function *function = POOL_NEW(struct function, 1);
    *function = (struct function){name, SHIPPED_FUNCTIONS(TEXT_IF_NAMED) NULL, .next = newest};
    newest = function;
    if (!function->text) {
        read_source(function);
    }
    return function;
}

static void refuse_outside(const struct function *function, const char *what, double value,
                           double least, uint64_t most) {
    REFUSE_IF(value != -1 && !(value >= least && value <= (double)most),
              "%s: %s is %.15g, and must be from %g to %.0f", function->name, what, value, least,
              (double)most);
}

void function_learn(struct function *function, struct lookup_facts facts) {
    refuse_outside(function, "the size of an entry in bytes", facts.entry_bytes, 1,
                   LOOKUP_MOST_ENTRY_BYTES);
    refuse_outside(function, "ENTRIES", facts.entries, 1, MOST_ENTRIES);
    refuse_outside(function, "INPUT_WORDS", facts.input_words, 1, MOST_INPUT_WORDS);
    REFUSE_IF(facts.stream == -2 || facts.written == -2,
              "%s: STREAM or WRITTEN comes to 0; write 0, or 0.5 for 1/2", function->name);
    refuse_outside(function, "STREAM", facts.stream, 0, MOST_TRAFFIC_BYTES);
    refuse_outside(function, "WRITTEN", facts.written, 0, MOST_TRAFFIC_BYTES);
    refuse_outside(function, "LOOKUPS", facts.lookups, 0, MOST_LOOKUPS);
    facts.pattern[sizeof facts.pattern - 1] = '\0';
    function->pattern = *facts.pattern ? (uint32_t)place_among(pattern_names, facts.pattern) : 0;
    REFUSE_IF(function->pattern == LOOKUP_PATTERNS, "%s: PATTERN is \"%s\", and must be one of %s",
              function->name, facts.pattern, all_joined(pattern_names, ", "));
    function->facts = facts;
    function->entry_bytes = (uint32_t)facts.entry_bytes;
}

EMBED(step_source, "step.h")
EMBED(form_source, "run-time/form.h")
EMBED(kernels_source, "run-time/kernels.cuh")
EMBED(loops_source, "run-time/loops.h")
EMBED(places_source, "share/places.cuh")
EMBED(standard_source, "share/standard.cuh")

/* So that one file serves both targets. sincosf and exp10f are CUDA's, and GNU's, but ISO C leaves
 * gamma, y1 and index to the program. */
static const char cuda_words[] = "#define __host__\n#define __device__\n#define __constant__\n"
                                 "#define __forceinline__ inline\n#define exit(status) abort()\n";
static const char gnu_names[] = "#define _GNU_SOURCE\n";
/* Millions of calls would time the printing. */
static const char no_printing[] = "#include <stdio.h>\n#undef printf\n#define printf(...) 0\n";
static const char iso_names[] = "#define __STRICT_ANSI__\n#define M_PI 3.14159265358979323846\n";

/* The compiler's messages then name that file, and count its own lines. */
static void begin_file(FILE *out, const char *name) {
    name = replaced(replaced(name, "\\", "\\\\"), "\"", "\\\"");
    fprintf(out, "\n\n#line 1 \"%s\"\n", replaced(replaced(name, "\n", "?"), "\r", "?"));
}

/* Names that start with __ are the implementation's, so none of the user's meets them. */
static void add_ours(FILE *out, const char *name, const char *text) {
    begin_file(out, name);
    fputs(replaced(replaced(text, "lookup_", "__lookup_"), "LOOKUP_", "__LOOKUP_"), out);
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

/* It comes last, so that its macros reach only form.h. */
static void add_function(FILE *out, struct recipe recipe, bool whole) {
    const bool stands_apart = recipe.capability && recipe.dialect & WITH_ISO_NAMES_ONLY;
    char *text = pool_printf("%s", recipe.function->text);
    if (recipe.capability) {
        respell_compound_literals(text);
    }
    fputs(stands_apart ? "namespace __lookup_user {" : "", out);
    begin_file(out, recipe.function->name);
    fputs(text, out);
    add_ours(out, FORM_FILE, whole ? form_source : "");
    fputs(stands_apart ? "}" : "", out);
}

static const char *settings_of(struct recipe recipe) {
    const struct lookup_shape shape = recipe.shape;
    return pool_printf(
        "#define LOOKUP_FILLS %d\n#define LOOKUP_COMPUTES %d\n#define LOOKUP_STORES %d\n"
        "#define LOOKUP_SHUFFLES %d\n#define LOOKUP_PLACE in_%s\n#define LOOKUP_THREADS %u\n"
        "#define LOOKUP_ENTRY_BYTES %u\n#define LOOKUP_PIECE %s\n#define LOOKUP_HAS_CONSTANT %u\n"
        "#define LOOKUP_MAY_UNROLL %s\n#define LOOKUP_SHAPE {%u, %u, %u, %u, %u, %u, %u}\n",
        recipe.variant == FILLING, recipe.variant == COMPUTE,
        !recipe.function && recipe.variant != NONE, recipe.variant == SHUFFLE,
        variants[recipe.variant % VARIANTS].name, block_threads_of(recipe.variant),
        recipe.entry_bytes, piece_type(recipe.entry_bytes), recipe.dialect & WITH_ENTRIES_CONSTANT,
        recipe.unrolls ? "LOOKUP_UNROLL" : "", shape.pattern, shape.steps, shape.is_power_of_two,
        shape.read_rows, shape.written_rows, shape.fields, shape.entries);
}

char *source_of(struct recipe recipe, bool whole) {
    struct builder text;
    FILE *out = builder_open(&text);
    if (!recipe.capability) {
        fprintf(out, "%s%s", recipe.dialect & WITH_ISO_NAMES_ONLY ? iso_names : gnu_names,
                cuda_words);
        fputs(recipe.function && strstr(recipe.function->text, "printf") ? no_printing : "", out);
    }
    add_ours(out, "memfathom-settings", settings_of(recipe));
    add_ours(out, "memfathom-step", step_source);
    if (whole) {
        add_ours(out, "memfathom-loops", recipe.capability ? kernels_source : loops_source);
    }
    if (recipe.function) {
        add_function(out, recipe, whole);
    }
    return builder_close(&text);
}
