/* Which programs a sweep needs, compiled once each and side by side. A compiler takes far longer
 * than a point does. */
#include "lookup.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

static struct program *newest;

static struct recipe recipe_for(const struct function *function, uint32_t variant,
                                uint32_t indexing, const struct device *device) {
    struct recipe recipe = {.variant = variant, .indexing = indexing};
    recipe.capability = device->target == TARGET_GPU ? device->compute_capability : 0;
    if (variant == COMPUTE) {
        recipe.function = function;
        recipe.fuses = !function->must_not_fuse;
    } else {
        recipe.entry_bytes = variant == NONE ? 1 : (uint32_t)function->facts.entry_bytes;
    }
    return recipe;
}

static bool are_alike(struct recipe a, struct recipe b) {
    return a.function == b.function && a.entry_bytes == b.entry_bytes && a.variant == b.variant &&
           a.indexing == b.indexing && a.capability == b.capability && a.fuses == b.fuses;
}

static struct program *enlist(struct recipe recipe) {
    for (struct program *program = newest; program; program = program->next) {
        if (are_alike(program->recipe, recipe)) {
            return program;
        }
    }
    struct program *program = or_quit(malloc(sizeof *program));
    *program = (struct program){recipe, .next = newest};
    return newest = program;
}

static struct compiled compile(struct recipe recipe, bool whole) {
    char *source = source_of(recipe, whole);
    const struct compiled code =
        recipe.capability ? nvrtc_compile(recipe, source) : cc_compile(recipe, source);
    free(source);
    return code;
}

/* A fault in the user's file also upsets ours, which follows it. So theirs is compiled alone. */
static _Noreturn void refuse(const struct program *program) {
    static struct compiled alone;
    const char *name = program->recipe.function ? program->recipe.function->name : "the kernel";
    alone = compile(program->recipe, false);
    const bool lacks_form = alone.result == HAS_ERRORS
                                ? strstr(alone.log, "unknown type name 'entry'") ||
                                      strstr(alone.log, "identifier \"entry\" is undefined")
                                : strstr(program->code.log, FORM_FILE) != NULL;
    if (lacks_form) {
        quit(EXIT_USAGE,
             "%s must have the form: typedef float entry; entry compute(uint32_t index) { ... }. "
             "Optional: #define ENTRIES n; #define INPUT_WORDS n with a second argument, const "
             "uint32_t *inputs",
             name);
    }
    fputs(alone.result == HAS_ERRORS ? alone.log : program->code.log, stderr);
    quit(EXIT_USAGE, "%s does not compile for %s", name,
         program->recipe.capability ? "the GPU" : "the CPU");
}

/* Each thread takes the next program that is left, since some take far longer than others. */
static void compile_in_turn(void *context, uint64_t first UNUSED, uint64_t end UNUSED) {
    struct program *_Atomic *cursor = context;
    for (struct program *program = *cursor; program && !program->is_compiled; program = *cursor) {
        if (atomic_compare_exchange_strong(cursor, &program, program->next)) {
            program->code = compile(program->recipe, true);
        }
    }
}

static void accept(struct program *program) {
    program->is_compiled = true;
    if (program->code.result == HAS_ERRORS) {
        refuse(program);
    }
    if (program->code.result == COMPILED && program->recipe.function) {
        function_learn(function_named(program->recipe.function->name), program->code.facts);
    }
}

/* Those that are not compiled yet stand first in the list. */
static void compile_enlisted(void) {
    uint64_t count = 0;
    for (struct program *program = newest; program && !program->is_compiled;
         program = program->next) {
        count++;
    }
    struct program *_Atomic cursor = newest;
    if (count > 1) {
        host_split(compile_in_turn, (void *)&cursor, count);
    } else {
        compile_in_turn((void *)&cursor, 0, count);
    }
    for (struct program *program = newest; count > 0; program = program->next, count--) {
        accept(program);
    }
}

void program_learn_facts(struct function *function, const struct device *device) {
    if (!function->facts.entry_bytes) {
        enlist(recipe_for(function, COMPUTE, LOOKUP_RANDOM, device));
        compile_enlisted();
    }
}

/* Every variant needs `compute`, for its table and for its check. */
static void enlist_wanted(uint32_t variant, const struct device *device) {
    for (struct function *function = functions_named(); function; function = function->next) {
        for (uint32_t indexing = 0; indexing < INDEXINGS; indexing++) {
            const uint32_t wanted = function->wanted_variants[indexing];
            if (variant == COMPUTE ? wanted
                                   : function->facts.entry_bytes && wanted >> variant & 1) {
                enlist(recipe_for(function, variant, indexing, device));
            }
        }
    }
}

struct program *program_for(struct function *function, uint32_t variant, uint32_t indexing,
                            const struct device *device) {
    /* The functions come first, as they tell the sizes of the entries. */
    enlist_wanted(COMPUTE, device);
    const struct program *computing = enlist(recipe_for(function, COMPUTE, indexing, device));
    compile_enlisted();
    if (computing->code.result == NO_COMPILER) {
        row_skip("%s", computing->code.log);
    }
    for (uint32_t other = 0; other < VARIANTS; other++) {
        if (device->target == TARGET_GPU || variants[other].on_host) {
            enlist_wanted(other, device);
        }
    }
    struct program *program = enlist(recipe_for(function, variant, indexing, device));
    compile_enlisted();
    if (program->code.result == NO_COMPILER) {
        row_skip("%s", program->code.log);
    }
    return program;
}
