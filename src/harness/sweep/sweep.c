#include "sweep.h"

#include <search.h>

enum { PRESET_SEED = 1, PRESET_REPS = 5, QUICK_REPS = 3 };

/* A sweep_text, parsed. */
struct axes {
    struct range_list variants, wanted_variants, values[MAX_PARAMETERS];
    struct point shared; /* what all of its points have in common */
};

static uint32_t parse_setting(const char *name, const char *text, uint32_t least, uint32_t most,
                              uint32_t preset) {
    uint64_t number = preset;
    if (text && (count_parse(text, &number) || number < least || number > most)) {
        quit(EXIT_USAGE, "--%s: '%.80s' is not a whole number from %u to %u", name, text, least,
             most);
    }
    return (uint32_t)number;
}

static struct axes axes_parse(const struct sweep *sweep, const struct sweep_text *text) {
    const struct benchmark *benchmark = sweep->benchmark;
    struct axes axes = {0};
    for (size_t at = 0; benchmark->parameters[at].name; at++) {
        const struct parameter *parameter = &benchmark->parameters[at];
        const bool for_host = sweep->device->target == TARGET_HOST && parameter->host_preset;
        const char *const preset = for_host ? parameter->host_preset : parameter->preset;
        axes.values[at] = range_list_parse(parameter, text->values[at] ? text->values[at] : preset);
    }
    const char *names[MAX_VARIANTS + 1] = {0}, *of_target = "";
    for (size_t at = 0; (names[at] = benchmark->variants[at].name); at++) {
        const bool has_it = sweep->device->target == TARGET_GPU || benchmark->variants[at].on_host;
        of_target = joined(of_target, ",", has_it ? names[at] : "");
    }
    const struct parameter variant = {"variant", PARAMETER_CHOICE, .choices = names};
    axes.variants = range_list_parse(&variant, text->variants ? text->variants
                                               : *of_target   ? of_target
                                                              : NULL);
    axes.wanted_variants = range_list_parse(&variant, sweep->only_variants);
    const bool checks = sweep->profile == PROFILE_CHECK, is_quick = sweep->profile == PROFILE_QUICK;
    axes.shared = (struct point){
        .device = sweep->device,
        .seed = parse_setting("seed", text->seed, 0, UINT32_MAX, PRESET_SEED),
        .reps = parse_setting("reps", text->reps, 1, MAX_REPS, is_quick ? QUICK_REPS : PRESET_REPS),
        .check_only = checks,
        .wants_energy = text->energy && !checks,
        .wants_refining = text->refine && !checks};
    return axes;
}

static int compare_values(const struct value *x, const struct value *y) {
    int order = ORDER_OF(x->number, y->number);
    order = order ? order : ORDER_OF(x->decimal, y->decimal);
    order = order || !x->text || !y->text ? order : strcmp(x->text, y->text);
    return order ? order : memcmp(x->digest, y->digest, DIGEST_BYTES);
}

static int compare_points(const void *left, const void *right) {
    const struct point *a = left, *b = right;
    int order = ORDER_OF(a->variant, b->variant);
    order = order ? order : ORDER_OF(a->seed, b->seed);
    for (size_t index = 0; !order && index < MAX_PARAMETERS; index++) {
        const struct value *x = &a->values[index], *y = &b->values[index];
        order = x->present && y->present ? compare_values(x, y) : ORDER_OF(x->present, y->present);
    }
    return order;
}

static void add_point(struct sweep *sweep, struct point point) {
    if (sweep->benchmark->settle) {
        sweep->benchmark->settle(&point);
    }
    struct point *const own = memcpy(or_quit(malloc(sizeof point)), &point, sizeof point);
    struct point *const first =
        *(struct point **)or_quit(tsearch(own, &sweep->seen, compare_points));
    first->wants_energy |= point.wants_energy;
    first->wants_refining |= point.wants_refining;
    if (first == own) {
        *POOL_APPEND(sweep->points, sweep->count) = own; /* NOLINT(bugprone-sizeof-expression) */
    } else {
        free(own);
    }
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
static void expand(struct pass *pass, struct point *point, size_t depth) {
    const struct parameter *parameter = &pass->sweep->benchmark->parameters[depth];
    if (!parameter->name) {
        if (!pass->counts) {
            add_point(pass->sweep, *point);
        } else if (++pass->sweep->offered > MAX_POINTS) {
            quit(EXIT_USAGE, "--%s: the ranges make more than %d points; take larger steps",
                 pass->widest ? option_name(pass->widest) : "variant", MAX_POINTS);
        }
        return;
    }
    const struct range_list *list = &pass->axes->values[depth];
    if (list->count == 0) {
        expand(pass, point, depth + 1);
    }
    size_t values = 0;
    foreach (range, list->ranges, list->count) {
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
            expand(pass, point, depth + 1);
        }
    }
}

static void expand_variants(struct pass pass) {
    const struct range_list named = pass.axes->variants, wanted = pass.axes->wanted_variants;
    foreach (range, named.ranges, named.count) {
        struct point point = pass.axes->shared;
        point.variant = (uint32_t)range->first.number;
        bool is_wanted = wanted.count == 0;
        for (size_t other = 0; other < wanted.count; other++) {
            is_wanted = is_wanted || wanted.ranges[other].first.number == point.variant;
        }
        if (is_wanted) {
            expand(&pass, &point, 0);
        }
    }
}

void sweep_add(struct sweep *sweep, const struct sweep_text *text) {
    const struct axes axes = axes_parse(sweep, text);
    expand_variants((struct pass){sweep, &axes, .counts = true});
    expand_variants((struct pass){sweep, &axes});
}

void sweep_check(const struct sweep *sweep, const struct sweep_text *text) {
    axes_parse(sweep, text);
}

void sweep_free(struct sweep *sweep) {
    tdestroy(sweep->seen, free);
    *sweep = (struct sweep){0};
}
