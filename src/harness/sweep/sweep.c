#include "sweep.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { PRESET_SEED = 1, PRESET_REPS = 5, QUICK_REPS = 3 };

/* A sweep_text, parsed. */
struct axes {
    struct range_list variants, wanted_variants, values[MAX_PARAMETERS];
    uint32_t seed, reps;
    bool energy, refine;
};

static void axes_free(struct axes *axes) {
    free(axes->variants.ranges);
    free(axes->wanted_variants.ranges);
    for (size_t index = 0; index < MAX_PARAMETERS; index++) {
        free(axes->values[index].ranges);
    }
}

static bool parse_variants(const struct benchmark *benchmark, const char *text,
                           struct range_list *list, struct complaint *complaint) {
    const char *names[MAX_VARIANTS + 1] = {0};
    for (size_t index = 0; benchmark->variants[index].name; index++) {
        names[index] = benchmark->variants[index].name;
    }
    const struct parameter variant = {"variant", PARAMETER_CHOICE, .choices = names};
    return !text || range_list_parse(&variant, text, list, complaint);
}

static bool parse_setting(const char *name, const char *text, uint32_t least, uint32_t most,
                          uint32_t *setting, struct complaint *complaint) {
    uint64_t number = *setting;
    if (text && (count_parse(text, &number) || number < least || number > most)) {
        return complain(complaint, "--%s: '%.80s' is not a whole number from %u to %u", name, text,
                        least, most);
    }
    *setting = (uint32_t)number;
    return true;
}

static const char *preset_of(const struct parameter *parameter, enum target target) {
    return target == TARGET_HOST && parameter->host_preset ? parameter->host_preset
                                                           : parameter->preset;
}

static bool axes_parse(const struct sweep *sweep, const struct sweep_text *text, struct axes *axes,
                       struct complaint *complaint) {
    const struct benchmark *benchmark = sweep->benchmark;
    *axes = (struct axes){.seed = PRESET_SEED,
                          .reps = sweep->profile == PROFILE_QUICK ? QUICK_REPS : PRESET_REPS,
                          .energy = text->energy && sweep->profile != PROFILE_CHECK,
                          .refine = text->refine && sweep->profile != PROFILE_CHECK};
    for (size_t index = 0; benchmark->parameters[index].name; index++) {
        const struct parameter *parameter = &benchmark->parameters[index];
        const char *values =
            text->values[index] ? text->values[index] : preset_of(parameter, sweep->device->target);
        if (values && !range_list_parse(parameter, values, &axes->values[index], complaint)) {
            return false;
        }
    }
    return parse_variants(benchmark, text->variants, &axes->variants, complaint) &&
           parse_variants(benchmark, sweep->only_variants, &axes->wanted_variants, complaint) &&
           parse_setting("seed", text->seed, 0, UINT32_MAX, &axes->seed, complaint) &&
           parse_setting("reps", text->reps, 1, MAX_REPS, &axes->reps, complaint);
}

static int compare_numbers(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int compare_values(const struct value *x, const struct value *y) {
    int order = compare_numbers(x->number, y->number);
    order = order ? order : (x->decimal > y->decimal) - (x->decimal < y->decimal);
    order = order || !x->text || !y->text ? order : strcmp(x->text, y->text);
    return order ? order : memcmp(x->digest, y->digest, DIGEST_BYTES);
}

static int compare_points(const void *left, const void *right) {
    const struct point *a = left, *b = right;
    int order = compare_numbers(a->variant, b->variant);
    order = order ? order : compare_numbers(a->seed, b->seed);
    for (size_t index = 0; !order && index < MAX_PARAMETERS; index++) {
        const struct value *x = &a->values[index], *y = &b->values[index];
        order = compare_numbers(x->present, y->present);
        if (!order && x->present) {
            order = compare_values(x, y);
        }
    }
    return order;
}

/* The tree's key. It starts with the point, so a bare point can be looked up. */
struct seen_point {
    struct point point;
    size_t index;
};

static void add_point(struct sweep *sweep, struct point point) {
    if (sweep->benchmark->settle) {
        sweep->benchmark->settle(&point);
    }
    struct seen_point *const *seen = tfind(&point, &sweep->seen, compare_points);
    if (seen) {
        sweep->points[(*seen)->index].wants_energy |= point.wants_energy;
        sweep->points[(*seen)->index].wants_refining |= point.wants_refining;
        return;
    }
    struct seen_point *key = or_quit(malloc(sizeof *key));
    *key = (struct seen_point){point, sweep->count};
    or_quit(tsearch(key, &sweep->seen, compare_points));
    if (sweep->count == sweep->capacity) {
        sweep->capacity = 2 * sweep->capacity + 1;
        sweep->points = or_quit(reallocarray(sweep->points, sweep->capacity, sizeof point));
    }
    sweep->points[sweep->count++] = point;
}

static uint64_t largest_of(const struct parameter *parameter, const struct point *point) {
    uint64_t largest = parameter->type == PARAMETER_SIZE ? point->device->usable_bytes : UINT64_MAX;
    if (parameter->largest) {
        largest = parameter->largest(point);
    }
    largest = clamped(largest, least_value(parameter), most_value(parameter));
    while (parameter->power_of_two && largest & (largest - 1)) {
        largest &= largest - 1; /* clears the lowest bit */
    }
    return largest;
}

/* One pass over a sweep's points. The first only counts, so that too many are refused at once. */
struct pass {
    struct sweep *sweep;
    const struct axes *axes;
    bool counts;
    const struct parameter *widest; /* the one that took the most values in a row */
    size_t widest_values;
};

/* Tries every value of the parameter at `depth`, and under each, those of the later ones. */
static bool expand(struct pass *pass, struct point *point, size_t depth) {
    const struct parameter *parameter = &pass->sweep->benchmark->parameters[depth];
    if (!parameter->name && pass->counts) {
        return ++pass->sweep->offered <= MAX_POINTS;
    }
    if (!parameter->name) {
        add_point(pass->sweep, *point);
        return true;
    }
    const struct range_list *list = &pass->axes->values[depth];
    if (list->count == 0) {
        return expand(pass, point, depth + 1);
    }
    size_t values = 0;
    for (const struct range *range = list->ranges; range < list->ranges + list->count; range++) {
        /* Only where it is needed: a benchmark may have to compile a program to know it. */
        const uint64_t largest = range->starts_at_max || range->ends_at_max || range->is_in_l2
                                     ? largest_of(parameter, point)
                                     : 0;
        for (uint64_t index = 0; range_value(range, index, largest, &point->values[depth]);
             index++) {
            if (range->is_in_l2) {
                point->values[depth].number =
                    clamped(in_l2_bytes(point->device->l2_bytes), least_value(parameter), largest);
            }
            if (++values > pass->widest_values) {
                pass->widest = parameter;
                pass->widest_values = values;
            }
            if (!expand(pass, point, depth + 1)) {
                return false;
            }
        }
    }
    return true;
}

static bool expand_variant(struct pass *pass, uint64_t variant) {
    const struct axes *axes = pass->axes;
    bool wanted = axes->wanted_variants.count == 0;
    for (size_t index = 0; index < axes->wanted_variants.count; index++) {
        wanted = wanted || axes->wanted_variants.ranges[index].first.number == variant;
    }
    struct point point = {.device = pass->sweep->device,
                          .variant = (uint32_t)variant,
                          .seed = axes->seed,
                          .reps = axes->reps,
                          .check_only = pass->sweep->profile == PROFILE_CHECK,
                          .wants_energy = axes->energy,
                          .wants_refining = axes->refine};
    return !wanted || expand(pass, &point, 0);
}

/* Those that were named, or else all that the target has. */
static bool expand_variants(struct pass *pass) {
    const struct range_list *named = &pass->axes->variants;
    const struct variant *variants = pass->sweep->benchmark->variants;
    bool fits = true;
    for (size_t index = 0; fits && index < named->count; index++) {
        fits = expand_variant(pass, named->ranges[index].first.number);
    }
    for (size_t index = 0; fits && named->count == 0 && variants[index].name; index++) {
        if (pass->sweep->device->target == TARGET_GPU || variants[index].on_host) {
            fits = expand_variant(pass, index);
        }
    }
    return fits;
}

static bool count_points(struct sweep *sweep, const struct axes *axes,
                         struct complaint *complaint) {
    struct pass pass = {sweep, axes, .counts = true};
    return expand_variants(&pass) ||
           complain(complaint, "--%s: the ranges make more than %d points; take larger steps",
                    pass.widest ? option_name(pass.widest).text : "variant", MAX_POINTS);
}

bool sweep_add(struct sweep *sweep, const struct sweep_text *text, struct complaint *complaint) {
    struct axes axes;
    const bool added = axes_parse(sweep, text, &axes, complaint) &&
                       count_points(sweep, &axes, complaint) &&
                       expand_variants(&(struct pass){sweep, &axes});
    axes_free(&axes);
    return added;
}

bool sweep_text_is_valid(const struct sweep *sweep, const struct sweep_text *text,
                         struct complaint *complaint) {
    struct axes axes;
    const bool valid = axes_parse(sweep, text, &axes, complaint);
    axes_free(&axes);
    return valid;
}

void sweep_free(struct sweep *sweep) {
    tdestroy(sweep->seen, free);
    free(sweep->points);
    *sweep = (struct sweep){0};
}
