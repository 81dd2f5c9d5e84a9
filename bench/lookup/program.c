/* Which programs a sweep needs, compiled once each and side by side. A compiler takes far longer
 * than a point does. */
#include "lookup.h"

#include <stdatomic.h>

enum { MOST_UNROLLED = 3000 };

static struct program **programs; /* those that are compiled stand first */
static struct point *expected;
static size_t program_count, compiled_count, expected_count;

uint64_t table_capacity(uint32_t variant, uint64_t entry_bytes, const struct device *device) {
    const uint64_t shared_bytes = device->shared_bytes_per_block;
    const uint64_t capacities[VARIANTS] = {
        [SHUFFLE] = LOOKUP_LANES,
        [CONSTANT] = 64 * KIB / entry_bytes,
        [SHARED] = shared_bytes / entry_bytes,
        [TEXTURE] = device->texture_words * LOOKUP_PIECE_BYTES(entry_bytes) / entry_bytes,
        [REPLICATED] = shared_bytes / shared_bytes_for(REPLICATED, 1, entry_bytes),
        /* A pair is one load. */
        [PAIRED] = 8 % entry_bytes ? 0 : (uint64_t)sqrt((double)shared_bytes / BANKS_BYTES),
        [PERMUTE] = entry_bytes > 2 ? 0 : 16,
    };
    return variant <= COMPUTE || variant == GLOBAL ? MOST_ENTRIES : capacities[variant];
}

/* How many look-ups a lane makes for each tile. It should have four loads in flight, as DRAM needs
 * for its peak rate, unless the launch is so short that the device would stay half empty. */
static uint32_t steps_wanted(const struct point *point, double traffic_bytes, uint32_t most) {
    enum { BYTES_IN_FLIGHT = 64, USUAL_STEPS = 16, HALF_AN_SM = 1024 };
    double steps = traffic_bytes > 0 ? BYTES_IN_FLIGHT / traffic_bytes : USUAL_STEPS;
    if (point->values[LOOKUPS].present) {
        steps =
            fmin(steps, (double)value_of(point, LOOKUPS) / point->device->processors / HALF_AN_SM);
    }
    return (uint32_t)exp2(round(log2(fmin(fmax(steps, 1), most))));
}

uint32_t tile_rows(const struct point *point, uint32_t parameter, struct lookup_shape shape) {
    const double vectors = point->values[parameter].decimal * shape.steps / 16;
    return (uint32_t)ceil(ldexp(vectors, LOOKUP_FRACTION_BITS));
}

static struct lookup_shape shape_of(const struct point *point) {
    enum { MOST_STEPS = 64, MOST_FIELD_STEPS = 128, MOST_FIELD_BYTES = 256 };
    const double stream = point->values[STREAM].decimal;
    const double traffic_bytes = fmax(stream, point->values[WRITTEN].decimal);
    const uint32_t entries = (uint32_t)value_of(point, ENTRIES);
    const uint32_t width = point->variant == PERMUTE ? 4 : 1 + (point->variant == PAIRED);
    struct lookup_shape shape = {
        (uint32_t)value_of(point, PATTERN),
        (uint32_t)larger(steps_wanted(point, traffic_bytes, MOST_STEPS), width),
        is_power_of_two(entries)};
    if ((shape.pattern == LOOKUP_RANDOM || shape.pattern == LOOKUP_DEPENDENT) &&
        8 * stream >= fmax(log2(entries), 1) && stream <= MOST_FIELD_BYTES) {
        shape.fields = (uint32_t)ceil(sizeof(uint32_t) / stream);
        const uint32_t in_row = shape.fields * LOOKUP_VECTOR_WORDS;
        const uint32_t rows = steps_wanted(point, traffic_bytes, MOST_FIELD_STEPS) / in_row;
        shape.steps = in_row * (uint32_t)clamped(rows, 1, LOOKUP_HELD_ROWS);
    }
    shape.read_rows = (uint32_t)smaller(tile_rows(point, STREAM, shape), LOOKUP_MANY_ROWS);
    shape.written_rows = (uint32_t)smaller(tile_rows(point, WRITTEN, shape), LOOKUP_MANY_ROWS);
    /* A real kernel knows its table's size. That saves work where an index is all but free. */
    const bool fills_field = shape.fields && log2(entries) * shape.fields == 32;
    if (width > 1 || fills_field || (shape.fields && entries == own_entries(function_of(point)))) {
        shape.entries = entries;
    }
    return shape;
}

static struct program *enlist(struct function *function, uint32_t variant,
                              struct lookup_shape shape, const struct device *device) {
    struct recipe recipe = {.variant = variant, .shape = shape};
    recipe.capability = device->target == TARGET_GPU ? device->compute_capability : 0;
    recipe.entry_bytes =
        variant == NONE || variant == FILLING ? sizeof(uint32_t) : function->entry_bytes;
    if (variant == COMPUTE || variant == FILLING) {
        recipe.function = function;
        recipe.fuses = !function->must_not_fuse;
        recipe.dialect = function->dialect;
    }
    /* A longer function is left to the compiler, as it would outgrow the instruction cache. */
    recipe.unrolls = variant != COMPUTE ||
                     (shape.fields && shape.steps * function->instructions <= MOST_UNROLLED);
    foreach (known, programs, program_count) {
        if (!memcmp(&(*known)->recipe, &recipe, sizeof recipe)) {
            return *known;
        }
    }
    struct program *program = POOL_NEW(struct program, 1);
    program->recipe = recipe;
    return *POOL_APPEND(programs, program_count) = program; /* NOLINT(bugprone-sizeof-*) */
}

static struct compiled compile(struct recipe recipe, bool whole) {
    return (recipe.capability ? nvrtc_compile : cc_compile)(recipe, source_of(recipe, whole));
}

/* A fault in the user's file also upsets ours, which follows it. So theirs is compiled alone. */
static _Noreturn void refuse(const struct program *program) {
    const char *name = program->recipe.function ? program->recipe.function->name : "the kernel";
    const struct compiled alone = compile(program->recipe, false);
    const bool lacks_form = alone.result == HAS_ERRORS
                                ? strstr(alone.log, "unknown type name 'entry'") ||
                                      strstr(alone.log, "identifier \"entry\" is undefined")
                                : strstr(program->code.log, FORM_FILE) != NULL;
    REFUSE_IF(lacks_form,
              "%s must have the form: typedef float entry; entry compute(uint32_t index) { ... }. "
              "Optional: #define ENTRIES, STREAM, WRITTEN or LOOKUPS as a number, PATTERN as a "
              "string, or INPUT_WORDS with a second argument, const uint32_t *inputs",
              name);
    fputs(alone.result == HAS_ERRORS ? alone.log : program->code.log, stderr);
    quit(EXIT_USAGE, "%s does not compile for %s", name,
         program->recipe.capability ? "the GPU" : "the CPU");
}

/* Each thread takes the next program that is left, since some take far longer than others. */
static void compile_in_turn(void *next, uint64_t first UNUSED, uint64_t end UNUSED) {
    for (size_t at; (at = atomic_fetch_add((atomic_size_t *)next, 1)) < program_count;) {
        programs[at]->code = compile(programs[at]->recipe, true);
    }
}

static void accept(struct program *program) {
    struct function *const function = program->recipe.function;
    const bool fills = program->recipe.variant == FILLING;
    struct program other = *program;
    while (fills && other.code.result == HAS_ERRORS && ++other.recipe.dialect < DIALECTS) {
        other.code = compile(other.recipe, true);
    }
    if (other.code.result == HAS_ERRORS) {
        refuse(program);
    }
    *program = other;
    if (fills && program->code.result == COMPILED) {
        function->dialect = program->recipe.dialect;
        function->instructions = program->code.instructions;
        function_learn(function, program->code.facts);
    }
}

static void compile_enlisted(void) {
    const size_t count = program_count - compiled_count;
    atomic_size_t next = compiled_count;
    if (count > 1) {
        host_split(compile_in_turn, &next, count);
    } else {
        compile_in_turn(&next, 0, count);
    }
    while (compiled_count < program_count) {
        accept(programs[compiled_count++]);
    }
}

struct program *program_of_filling(struct function *function, const struct device *device) {
    struct program *program = enlist(function, FILLING, (struct lookup_shape){0}, device);
    compile_enlisted();
    return program;
}

void program_expect(const struct point *point) { *POOL_APPEND(expected, expected_count) = *point; }

/* Why the variant cannot serve the point; NULL if it can. */
static const char *obstacle(const struct point *point) {
    const uint64_t entries = value_of(point, ENTRIES);
    const uint64_t entry_bytes = function_of(point)->entry_bytes;
    const uint64_t capacity = table_capacity(point->variant, entry_bytes, point->device);
    if (value_of(point, PATTERN) == LOOKUP_DEPENDENT && point->variant >= PAIRED) {
        return "needs several indices at once, and each depends on the last entry";
    }
    return entries <= capacity
               ? NULL
               : pool_printf("needs %s for %" PRIu64 " entries, and %s holds %s (%" PRIu64 ")",
                             size_text(entries * entry_bytes), entries,
                             variants[point->variant].name, size_text(capacity * entry_bytes),
                             capacity);
}

/* The functions come first, as they tell the sizes of the entries. */
static void enlist_expected(const struct device *device) {
    foreach (point, expected, expected_count) {
        enlist(function_of(point), FILLING, (struct lookup_shape){0}, device);
    }
    compile_enlisted();
    foreach (point, expected, expected_count) {
        const bool runs = device->target == TARGET_GPU || variants[point->variant].on_host;
        point->device = device;
        if (runs && function_of(point)->entry_bytes && !obstacle(point)) {
            enlist(function_of(point), point->variant, shape_of(point), device);
        }
    }
    expected = NULL, expected_count = 0;
}

struct program *program_for(const struct point *point) {
    struct function *function = function_of(point);
    enlist_expected(point->device);
    const struct compiled filling = program_of_filling(function, point->device)->code;
    ROW_SKIP_IF(filling.result == NO_COMPILER, "%s", filling.log);
    ROW_SKIP_IF(obstacle(point), "%s", obstacle(point));
    struct program *program = enlist(function, point->variant, shape_of(point), point->device);
    compile_enlisted();
    ROW_SKIP_IF(program->code.result == NO_COMPILER, "%s", program->code.log);
    return program;
}
