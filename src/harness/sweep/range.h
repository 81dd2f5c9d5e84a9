/* The values of one option: items, lists a,b,c and ranges a..b, a..b/N and a..b+STEP. */
#pragma once

#include "base.h"
#include "benchmark.h"

/* A single item is a range of one value. */
struct range {
    struct value first;
    uint64_t last;
    bool starts_at_max, ends_at_max;
    bool gives_decimals;   /* though its ends and its step are whole */
    bool is_in_l2;         /* the item `in-l2`, whose value the sweep takes from the device */
    uint64_t per_doubling; /* 0 in a linear range */
    uint64_t step;
};

struct range_list {
    struct range *ranges; /* the caller frees this, whether or not the text parsed */
    size_t count;
};

bool range_list_parse(const struct parameter *parameter, const char *text, struct range_list *list,
                      struct complaint *complaint);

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
struct option_name {
    char text[32];
};
struct option_name option_name(const struct parameter *parameter);

/* How many hex digits the parameter has; 0 if it is not in hex. */
uint32_t hex_digits(const struct parameter *parameter);
