#include "sweep.h"

#include <search.h>

enum { PRESET_SEED = 1, PRESET_REPS = 5, QUICK_REPS = 3 };

/* One sweep's options, parsed. */
struct axes {
    struct range_list variants, wanted_variants, values[MAX_PARAMETERS];
    struct point shared; /* what all of its points have in common */
    bool is_counted;
    const struct parameter *widest; /* the one that took the most values in a row */
    size_t widest_values;
};

static struct axes axes_parse(const struct sweep *sweep, const char *const *given) {
    const struct benchmark *benchmark = sweep->benchmark;
    struct axes axes = {0};
    for (size_t at = 0; benchmark->parameters[at].name; at++) {
        const struct parameter *parameter = &benchmark->parameters[at];
        const bool for_host = sweep->device->target == TARGET_HOST && parameter->host_preset;
        const char *const preset = for_host ? parameter->host_preset : parameter->preset;
        axes.values[at] = range_list_parse(parameter, given[at] ? given[at] : preset);
    }
    const char *names[MAX_VARIANTS + 1] = {0}, *of_target = "";
    for (size_t at = 0; (names[at] = benchmark->variants[at].name); at++) {
        const bool has_it = sweep->device->target == TARGET_GPU || benchmark->variants[at].on_host;
        of_target = joined(of_target, ",", has_it ? names[at] : "");
    }
    const struct parameter variant = {"variant", PARAMETER_CHOICE, .choices = names};
    const char *const named = given[OPTION_VARIANT];
    axes.variants = range_list_parse(&variant, named ? named : *of_target ? of_target : NULL);
    axes.wanted_variants = range_list_parse(&variant, sweep->only_variants);
    const bool checks = sweep->profile == PROFILE_CHECK, is_quick = sweep->profile == PROFILE_QUICK;
    const double seed = option_count("seed", given[OPTION_SEED], 0, UINT32_MAX);
    const double reps = option_count("reps", given[OPTION_REPS], 1, MAX_REPS);
    axes.shared =
        (struct point){.device = sweep->device,
                       .seed = isnan(seed) ? PRESET_SEED : (uint32_t)seed,
                       .reps = isnan(reps) ? (is_quick ? QUICK_REPS : PRESET_REPS) : (uint32_t)reps,
                       .check_only = checks,
                       .wants_energy = given[OPTION_ENERGY] && !checks,
                       .wants_refining = given[OPTION_REFINE] && !checks};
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
    return parameter->power_of_two ? power_of_two_within(largest) : largest;
}

/* Tries every value of the parameter at `depth`, and under each, those of the later ones. */
static void expand(struct sweep *sweep, struct axes *axes, struct point *point, size_t depth) {
    const struct parameter *parameter = &sweep->benchmark->parameters[depth];
    if (!parameter->name) {
        if (axes->is_counted) {
            add_point(sweep, *point);
        } else if (++sweep->offered > MAX_POINTS) {
            quit(EXIT_USAGE, "--%s: the ranges make more than %d points; take larger steps",
                 axes->widest ? option_name(axes->widest) : "variant", MAX_POINTS);
        }
        return;
    }
    const struct range_list *list = &axes->values[depth];
    if (list->count == 0) {
        expand(sweep, axes, point, depth + 1);
    }
    size_t values = 0;
    foreach (range, list->ranges, list->count) {
        /* Only where it is needed: a benchmark may have to compile a program to know it. */
        uint64_t largest =
            range->starts_at_max || range->ends_at_max ? largest_of(parameter, point) : 0;
        if (range->is_in_l2) {
            largest =
                clamped(in_l2_bytes(point->device->l2_bytes), least_value(parameter), largest);
        }
        for (uint64_t at = 0; range_value(range, at, largest, &point->values[depth]); at++) {
            if (++values > axes->widest_values) {
                axes->widest = parameter;
                axes->widest_values = values;
            }
            expand(sweep, axes, point, depth + 1);
        }
    }
}

static void expand_variants(struct sweep *sweep, struct axes *axes) {
    foreach (range, axes->variants.ranges, axes->variants.count) {
        struct point point = axes->shared;
        point.variant = (uint32_t)range->first.number;
        bool is_wanted = axes->wanted_variants.count == 0;
        for (size_t at = 0; at < axes->wanted_variants.count; at++) {
            is_wanted = is_wanted || axes->wanted_variants.ranges[at].first.number == point.variant;
        }
        if (is_wanted) {
            expand(sweep, axes, &point, 0);
        }
    }
}

/* The first pass only counts, so that too many points are refused at once. */
void sweep_add(struct sweep *sweep, const struct options *options, bool applies) {
    struct axes axes = axes_parse(sweep, options->given);
    if (applies) {
        expand_variants(sweep, &axes);
        axes.is_counted = true;
        expand_variants(sweep, &axes);
    }
}

void sweep_free(struct sweep *sweep) {
    tdestroy(sweep->seen, free);
    *sweep = (struct sweep){0};
}
