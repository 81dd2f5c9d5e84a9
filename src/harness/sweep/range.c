#include "sweep.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

struct option_name option_name(const struct parameter *parameter) {
    struct option_name name;
    snprintf(name.text, sizeof name.text, "%s", parameter->name);
    for (char *at = name.text; (at = strchr(at, '_'));) {
        *at = '-';
    }
    return name;
}

uint32_t hex_digits(const struct parameter *parameter) {
    switch (parameter->type) {
    case PARAMETER_HEX32:
        return 8;
    case PARAMETER_HEX64:
        return 16;
    case PARAMETER_DIGEST:
        return 2 * DIGEST_BYTES;
    default:
        return 0;
    }
}

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && isblank((unsigned char)text[length - 1]);) {
        text[--length] = '\0';
    }
    return text;
}

static bool parse_choice(const struct parameter *parameter, const char *text, struct value *value,
                         struct complaint *complaint) {
    for (uint64_t index = 0; parameter->choices[index]; index++) {
        if (!strcasecmp(text, parameter->choices[index])) {
            value->number = index;
            return true;
        }
    }
    complain_further(complaint, "'%.80s' is not one of", text);
    for (uint64_t index = 0; parameter->choices[index]; index++) {
        complain_further(complaint, "%s %s", index ? "," : "", parameter->choices[index]);
    }
    return false;
}

static bool parse_hex(const struct parameter *parameter, const char *text, struct value *value,
                      struct complaint *complaint) {
    const char *digits = strncasecmp(text, "0x", 2) ? text : text + 2;
    const size_t length = strlen(digits), width = hex_digits(parameter);
    const bool is_digest = parameter->type == PARAMETER_DIGEST;
    if (strspn(digits, "0123456789abcdefABCDEF") != length || length > width ||
        length < (is_digest ? width : 1)) {
        return complain_further(complaint, "'%.80s' is not %s%zu hex digits", text,
                                is_digest ? "" : "1 to ", width);
    }
    if (!is_digest) {
        value->number = strtoull(digits, NULL, 16);
        return true;
    }
    for (size_t byte = 0; byte < DIGEST_BYTES; byte++) {
        const char pair[] = {digits[2 * byte], digits[2 * byte + 1], '\0'};
        value->digest[byte] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return true;
}

static bool parse_decimal(const struct parameter *parameter, const char *text, struct value *value,
                          struct complaint *complaint) {
    char *end = NULL;
    value->decimal = strtod(text, &end);
    const bool is_plain = end > text && !*end && !text[strspn(text, "0123456789.")];
    return (is_plain && value->decimal >= (double)parameter->least &&
            value->decimal <= (double)most_value(parameter)) ||
           complain_further(complaint,
                            "'%.80s' is not a number from %" PRIu64 " to %" PRIu64 ", such as 0.8",
                            text, parameter->least, most_value(parameter));
}

static const char *parse_amount(const struct parameter *parameter, const char *text,
                                uint64_t *number) {
    return parameter->type == PARAMETER_SIZE ? size_parse(text, number) : count_parse(text, number);
}

static bool parse_bounded(const struct parameter *parameter, const char *text, uint64_t *number,
                          struct complaint *complaint) {
    const bool is_size = parameter->type == PARAMETER_SIZE;
    const uint64_t least = least_value(parameter);
    const uint64_t most = most_value(parameter);
    const char *fault = parse_amount(parameter, text, number);
    if (!fault && (*number < least || *number > most)) {
        fault = "is out of range";
    }
    if (!fault && parameter->power_of_two && !is_power_of_two(*number)) {
        fault = "is not a power of two";
    }
    if (!fault) {
        return true;
    }
    complain_further(complaint, "'%.80s' %s; allowed: ", text, fault);
    return is_size ? complain_further(complaint, "%s to %s", size_text(least).text,
                                      size_text(most).text)
                   : complain_further(complaint, "%" PRIu64 " to %" PRIu64, least, most);
}

/* Cuts "/N" or "+STEP" off the end of a range. */
static bool parse_spacing(const struct parameter *parameter, char *end, struct range *range,
                          struct complaint *complaint) {
    char *mark = strpbrk(end, "/+");
    if (!mark) {
        return true;
    }
    const bool linear = *mark == '+';
    const char *fault = linear ? parse_amount(parameter, mark + 1, &range->step)
                               : count_parse(mark + 1, &range->per_doubling);
    if (fault || (linear ? range->step : range->per_doubling) == 0) {
        return complain_further(complaint, "the %s '%.80s' %s",
                                linear ? "step" : "number of points per doubling", mark + 1,
                                fault ? fault : "must be 1 or more");
    }
    if (parameter->power_of_two && (linear || range->per_doubling > 1)) {
        return complain_further(complaint, "only powers of two are allowed; leave out '%.80s'",
                                mark);
    }
    range->per_doubling = linear ? 0 : range->per_doubling;
    *mark = '\0';
    return true;
}

static bool parse_range(const struct parameter *parameter, char *start, char *end,
                        struct range *range, struct complaint *complaint) {
    if (!parse_spacing(parameter, end, range, complaint) ||
        !parse_bounded(parameter, start, &range->first.number, complaint)) {
        return false;
    }
    if (range->per_doubling && range->first.number == 0) {
        return complain_further(complaint, "a range cannot double from 0; give a step: 0..8+1");
    }
    end = trimmed(end);
    range->ends_at_max = !strcasecmp(end, "max");
    if (range->ends_at_max) {
        return true;
    }
    if (!parse_bounded(parameter, end, &range->last, complaint)) {
        return false;
    }
    return range->first.number <= range->last ||
           complain_further(complaint, "'%.80s..%.80s' is reversed; put the smaller end first",
                            start, end);
}

static bool parse_item(const struct parameter *parameter, char *text, struct range *range,
                       struct complaint *complaint) {
    *range = (struct range){.first.present = true, .per_doubling = 1};
    if (parameter->type == PARAMETER_CHOICE) {
        return parse_choice(parameter, text, &range->first, complaint);
    }
    if (hex_digits(parameter)) {
        return parse_hex(parameter, text, &range->first, complaint);
    }
    if (parameter->type == PARAMETER_DECIMAL && !strstr(text, "..")) {
        return parse_decimal(parameter, text, &range->first, complaint);
    }
    range->gives_decimals = parameter->type == PARAMETER_DECIMAL;
    if (text[0] == '0' && isdigit((unsigned char)text[1])) {
        /* Most likely the end of 1,024, which would pass for a list of two. */
        return complain_further(complaint, "'%.80s' starts with 0; write no thousands separator",
                                text);
    }
    char *dots = strstr(text, "..");
    if (dots) {
        *dots = '\0';
        return parse_range(parameter, text, dots + 2, range, complaint);
    }
    range->starts_at_max = !strcasecmp(text, "max");
    range->is_in_l2 = parameter->type == PARAMETER_SIZE && !strcasecmp(text, "in-l2");
    return range->starts_at_max || range->is_in_l2 ||
           parse_bounded(parameter, text, &range->first.number, complaint);
}

/* 0 unless it is a plain file that can be read: reading a pipe would use it up. */
static uint64_t file_digest(const char *path) {
    struct stat facts;
    FILE *const file = !stat(path, &facts) && S_ISREG(facts.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return 0;
    }
    uint64_t digest = checksum_add(0, (uint64_t)facts.st_size);
    for (uint64_t word = 0; fread(&word, 1, sizeof word, file); word = 0) {
        digest = checksum_add(digest, word);
    }
    fclose(file);
    return digest;
}

/* The text lasts as long as the program. A file is read once, however many points name it. */
static struct value literal_value(const struct parameter *parameter, const char *text) {
    static struct literal {
        struct literal *older;
        const struct parameter *parameter;
        struct value value;
    } * newest;
    for (const struct literal *known = newest; known; known = known->older) {
        if (known->parameter == parameter && !strcmp(known->value.text, text)) {
            return known->value;
        }
    }
    const struct value value = {.present = true,
                                .number = may_name_file(parameter) ? file_digest(text) : 0,
                                .text = or_quit(strdup(text))};
    struct literal *const literal = or_quit(malloc(sizeof *literal));
    *literal = (struct literal){newest, parameter, value};
    newest = literal;
    return value;
}

bool range_list_parse(const struct parameter *parameter, const char *text, struct range_list *list,
                      struct complaint *complaint) {
    size_t items = 1;
    for (const char *at = text; *at; at++) {
        items += *at == ',';
    }
    *list = (struct range_list){.ranges = or_quit(calloc(items, sizeof *list->ranges))};
    complain(complaint, "--%s: ", option_name(parameter).text);
    if (parameter->type == PARAMETER_TEXT) {
        list->ranges[list->count++].first = literal_value(parameter, text);
        return *text || complain_further(complaint, "the value is empty");
    }
    char *copy = or_quit(strdup(text));
    bool parsed = true;
    for (char *rest = copy; parsed && rest;) {
        char *item = trimmed(strsep(&rest, ","));
        parsed = parse_item(parameter, item, &list->ranges[list->count++], complaint);
    }
    free(copy);
    return parsed;
}

static void set_value(const struct range *range, uint64_t number, struct value *value) {
    if (range->gives_decimals) {
        *value = (struct value){.present = true, .decimal = (double)number};
    } else {
        value->number = number;
    }
}

bool range_value(const struct range *range, uint64_t index, uint64_t largest, struct value *value) {
    *value = range->first;
    if (index == 0) {
        set_value(range, range->starts_at_max ? largest : value->number, value);
        return true;
    }
    /* Each value comes from the first, not from the one before, so rounding does not add up. */
    const double first = (double)range->first.number;
    const double next = range->per_doubling
                            ? round(first * exp2((double)index / (double)range->per_doubling))
                            : first + (double)index * (double)range->step;
    const uint64_t last = range->ends_at_max ? largest : range->last;
    if (last == 0 || next > (double)last) {
        return false;
    }
    set_value(range, (uint64_t)next, value);
    return true;
}
