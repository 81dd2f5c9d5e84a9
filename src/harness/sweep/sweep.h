/* From a command line or a plan to the list of points to measure. Bad usage ends the
 * program, with a message that names the option, and the line of a plan. */
#pragma once

#include "../row/outcome.h"

/* range.c: the values of one option: items, lists a,b,c and ranges a..b, a..b/N and a..b+STEP. */

/* A single item is a range of one value. */
struct range {
    struct value first;
    uint64_t last;
    bool starts_at_max, ends_at_max;
    bool gives_decimals;   /* though its ends and its step are whole */
    bool is_in_l2;         /* the item `in-l2`: a `max` that the sweep lowers to suit the L2 */
    uint64_t per_doubling; /* 0 in a linear range */
    uint64_t step;
};

struct range_list {
    struct range *ranges;
    size_t count;
};

/* Empty if `text` is NULL. */
struct range_list range_list_parse(const struct parameter *parameter, const char *text);

/* The value at `index`, where `max` means `largest`; false past the end. The first value always
 * exists: if it does not fit, its row says so. */
bool range_value(const struct range *range, uint64_t index, uint64_t largest, struct value *value);

/* The bounds of a size or a count. */
static inline uint64_t least_value(const struct parameter *parameter) {
    return larger(parameter->least, parameter->type == PARAMETER_SIZE && !parameter->may_be_zero);
}

static inline uint64_t most_value(const struct parameter *parameter) {
    return parameter->most ? parameter->most : LARGEST_SIZE;
}

/* "in-flight" for the parameter in_flight. */
const char *option_name(const struct parameter *parameter);

/* How many hex digits the parameter has; 0 if it is not in hex. */
uint32_t hex_digits(const struct parameter *parameter);

/* options.c: a benchmark's command line, and the same words on a line of a plan. */

enum profile { PROFILE_QUICK, PROFILE_DEFAULT, PROFILE_FULL, PROFILE_CHECK, PROFILES };
extern const char *const profile_names[PROFILES + 1];

enum {
    OPTION_VARIANT = MAX_PARAMETERS, /* the benchmark's parameters come first, by their index */
    OPTION_SEED,
    OPTION_REPS,
    OPTION_ENERGY,
    OPTION_REFINE,
    OPTION_DEVICE, /* a line of a plan takes none from here on */
    OPTION_PLAN,
    OPTION_PROFILE,
    OPTION_SAMPLES,
    OPTION_CHECK,
    OPTION_DRY_RUN,
    OPTION_VERSION,
    OPTIONS
};

struct options {
    const char *given[OPTIONS]; /* as typed; NULL where an option was not given */
    enum profile profile;
    bool follows_plan; /* one was asked for, or no sweep was */
};

/* words[0] is the program's name. It answers --help and --version, and then ends the program. A
 * plan's line may only describe a sweep. */
struct options options_parse(const struct benchmark *benchmark, int count, char **words,
                             enum words_origin origin);

/* sweep.c: the points of the sweeps. */

enum { MAX_VARIANTS = 32, MAX_POINTS = 100000 };

/* Zero it, then set the first four. */
struct sweep {
    const struct benchmark *benchmark;
    const struct device *device;
    enum profile profile;
    const char *only_variants; /* drops the points of any other; NULL keeps all */

    struct point **points; /* in the order given, each once */
    size_t count;

    size_t offered;
    void *seen; /* a search tree of the points */
};

/* Bad values are refused even where the options do not apply, and so add no points. */
void sweep_add(struct sweep *sweep, const struct options *options, bool applies);
void sweep_free(struct sweep *sweep);

/* plan.c: one sweep a line, as it would be typed, under headings such as [gpu default full]. */

enum { MAX_PLAN_BYTES = 1 << 20, MAX_PLAN_LINE_BYTES = 8192 };

struct plan {
    const char *name; /* for messages */
    const char *text;
    size_t bytes;
};

/* The benchmark's own `plan` file, from the build. */
extern const char built_in_plan[];

/* Adds the points of the lines that suit the sweep's benchmark, target and profile. Whatever
 * `overrides` holds, variants aside, takes the place of the line's own. The benchmark's other lines
 * are checked too, so that a slip shows before the plan travels to the machine it is meant for. */
void plan_add_points(struct plan plan, const struct options *overrides, struct sweep *sweep);
