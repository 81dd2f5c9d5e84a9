#undef NDEBUG
#include "properties.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"
#include "harness/sweep/sweep.h"
#include "toy.h"

enum { VALUES_TRIED = 64, UNTOUCHED = 12345 };

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

static void check_size_round_trips(uint64_t size) {
    char decimal[32];
    uint64_t exact = 0, rounded = 0;
    snprintf(decimal, sizeof decimal, "%" PRIu64, size);
    const char *exact_fault = size_parse(decimal, &exact);
    const size_t mark = pool_mark();
    const char *rounded_fault = size_parse(size_text(size), &rounded);
    pool_release(mark);
    assert(!exact_fault && exact == size);
    assert(!rounded_fault && fabs((double)rounded - (double)size) <= 0.0055 * (double)size);
}

bool check_size_properties(const char *bytes, size_t count) {
    char *text = or_quit(strndup(bytes, count));
    uint64_t size = UNTOUCHED, number = UNTOUCHED;
    const char *size_fault = size_parse(text, &size), *count_fault = count_parse(text, &number);
    if (size_fault) {
        assert(starts_with(size_fault, "is ") && size == UNTOUCHED);
    } else {
        assert(size <= LARGEST_SIZE &&
               strspn(text, "0123456789.+-eE \tkKmMgGtTiIbB") == strlen(text));
        check_size_round_trips(size);
    }
    assert(count_fault ? number == UNTOUCHED : !size_fault && number == size);
    free(text);
    return !size_fault;
}

static void check_value(const struct parameter *parameter, const struct value *value) {
    if (parameter->type == PARAMETER_SIZE || parameter->type == PARAMETER_COUNT) {
        assert(value->number >= least_value(parameter) && value->number <= most_value(parameter));
    }
    assert(!parameter->power_of_two || is_power_of_two(value->number));
    assert(parameter->type != PARAMETER_CHOICE || parameter->choices[value->number]);
    assert(parameter->type != PARAMETER_HEX32 || value->number <= UINT32_MAX);
}

static void check_range(const struct parameter *parameter, const struct range *range) {
    const uint64_t largest = 512, last = range->ends_at_max ? largest : range->last;
    struct value value;
    uint64_t index = 0;
    for (uint64_t before = 0; index < VALUES_TRIED && range_value(range, index, largest, &value);
         before = value.number, index++) {
        check_value(parameter, &value);
        assert(value.present && value.number >= before && (index == 0 || value.number <= last));
    }
    assert(index > 0);
}

struct typed {
    const struct parameter *parameter;
    const char *text;
};

static void check_list(const void *context) {
    const struct typed *const typed = context;
    const struct range_list list = range_list_parse(typed->parameter, typed->text);
    for (size_t index = 0; index < list.count; index++) {
        check_range(typed->parameter, &list.ranges[index]);
    }
}

bool check_range_properties(const char *bytes, size_t count) {
    const size_t mark = pool_mark();
    const char *const text = pool_copy(bytes, count);
    bool accepted = false;
    for (const struct parameter *parameter = toy.parameters; parameter->name; parameter++) {
        const char *const refusal = refusal_by(check_list, &(struct typed){parameter, text});
        accepted = accepted || !refusal;
        assert(!refusal || starts_with(refusal + strlen("--"), option_name(parameter)));
        assert(!refusal || strchr(refusal, ':')[2] != '\n');
    }
    pool_release(mark);
    return accepted;
}

/* The same lines with CRLF at their ends, under a comment with a byte-order mark. */
static char *as_windows_saves_it(const char *bytes, size_t count, size_t *saved_bytes) {
    char *saved = NULL;
    FILE *out = or_quit(open_memstream(&saved, saved_bytes));
    fputs("\xef\xbb\xbf# saved again\r\n", out);
    for (size_t at = 0; at < count; at++) {
        if (bytes[at] == '\n') {
            fputc('\r', out);
        }
        fputc(bytes[at], out);
    }
    fclose(out);
    return saved;
}

static void check_same_point(const struct point *a, const struct point *b) {
    assert(a->variant <= TOY_FAR && a->reps >= 1 && a->reps <= MAX_REPS);
    assert(a->variant == b->variant && a->seed == b->seed && a->reps == b->reps);
    for (uint32_t index = 0; index < TOY_PARAMETERS; index++) {
        check_value(&toy.parameters[index], &a->values[index]);
        assert(value_of(a, index) == value_of(b, index));
    }
}

bool check_plan_properties(const char *bytes, size_t count) {
    size_t saved_bytes = 0;
    char *saved = as_windows_saves_it(bytes, count, &saved_bytes);
    struct sweep clean, again;
    const size_t mark = pool_mark();
    const bool accepted_again =
        !toy_read_plan(saved, saved_bytes, &toy_gpu, PROFILE_DEFAULT, &again);
    const char *const refusal = toy_read_plan(bytes, count, &toy_gpu, PROFILE_DEFAULT, &clean);
    const bool accepted = !refusal;
    assert(accepted == accepted_again && clean.count == again.count && clean.count <= MAX_POINTS);
    assert(accepted || starts_with(refusal, "plan, line "));
    for (size_t index = 0; index < clean.count; index++) {
        check_same_point(clean.points[index], again.points[index]);
    }
    sweep_free(&clean);
    sweep_free(&again);
    free(saved);
    pool_release(mark);
    return accepted;
}
