#include "sweep.h"

/* Names the option of the function's `parameter`. */
#define REFUSE_VALUE_IF(is_bad, format, ...)                                                       \
    REFUSE_IF(is_bad, "--%s: " format, option_name(parameter), __VA_ARGS__)

const char *option_name(const struct parameter *parameter) {
    return replaced(parameter->name, "_", "-");
}

uint32_t hex_digits(const struct parameter *parameter) {
    return parameter->type == PARAMETER_HEX32    ? 8
           : parameter->type == PARAMETER_HEX64  ? 16
           : parameter->type == PARAMETER_DIGEST ? 2 * DIGEST_BYTES
                                                 : 0;
}

static void parse_hex(const struct parameter *parameter, const char *text, struct value *value) {
    const char *digits = strncasecmp(text, "0x", 2) ? text : text + 2;
    const size_t length = strlen(digits), width = hex_digits(parameter);
    const bool is_digest = parameter->type == PARAMETER_DIGEST;
    const bool fits = is_digest ? length == width : length >= 1 && length <= width;
    REFUSE_VALUE_IF(!fits || strspn(digits, "0123456789abcdefABCDEF") != length,
                    "'%.80s' is not %s%zu hex digits", text, is_digest ? "" : "1 to ", width);
    value->number = is_digest ? 0 : strtoull(digits, NULL, 16);
    for (size_t byte = 0; is_digest && byte < DIGEST_BYTES; byte++) {
        value->digest[byte] = (uint8_t)strtoul(pool_copy(digits + 2 * byte, 2), NULL, 16);
    }
}

static double parse_decimal(const struct parameter *parameter, const char *text) {
    const double number = decimal_parse(text);
    const bool fits = number >= (double)parameter->least && number <= (double)most_value(parameter);
    REFUSE_VALUE_IF(!fits, "'%.80s' is not a number from %" PRIu64 " to %" PRIu64 ", such as 0.8",
                    text, parameter->least, most_value(parameter));
    return number;
}

/* 16, 4K, 1.5KiB or max. */
static bool is_spelt_whole(const char *text) {
    return *text && (!strchr(text, '.') || isalpha((unsigned char)text[strlen(text) - 1]));
}

static uint64_t parse_bounded(const struct parameter *parameter, const char *text) {
    const bool is_size = parameter->type == PARAMETER_SIZE;
    const uint64_t least = least_value(parameter), most = most_value(parameter);
    uint64_t number = 0;
    const char *fault =
        (parameter->type == PARAMETER_COUNT ? count_parse : size_parse)(text, &number);
    if (!fault && (number < least || number > most)) {
        fault = "is out of range";
    } else if (!fault && parameter->power_of_two && !is_power_of_two(number)) {
        fault = "is not a power of two";
    }
    REFUSE_VALUE_IF(fault, "'%.80s' %s; allowed: %s", text, fault,
                    is_size ? pool_printf("%s to %s", size_text(least), size_text(most))
                            : pool_printf("%" PRIu64 " to %" PRIu64, least, most));
    return number;
}

/* Cuts "/N" or "+STEP", which start at `mark`, off the end of a range. */
static void parse_spacing(const struct parameter *parameter, char *mark, struct range *range) {
    const bool linear = *mark == '+', is_size = linear && parameter->type != PARAMETER_COUNT;
    uint64_t number = 0;
    const char *fault = (is_size ? size_parse : count_parse)(mark + 1, &number);
    REFUSE_VALUE_IF(fault || number == 0, "the %s '%.80s' %s",
                    linear ? "step" : "number of points per doubling", mark + 1,
                    fault ? fault : "must be 1 or more");
    REFUSE_VALUE_IF(parameter->power_of_two && (linear || number > 1),
                    "only powers of two are allowed; leave out '%.80s'", mark);
    range->step = linear ? number : 0;
    range->per_doubling = linear ? 0 : number;
    *mark = '\0';
}

static void parse_range(const struct parameter *parameter, char *start, char *end,
                        struct range *range) {
    if (strpbrk(end, "/+")) {
        parse_spacing(parameter, strpbrk(end, "/+"), range);
    }
    range->first.number = parse_bounded(parameter, start);
    REFUSE_VALUE_IF(range->per_doubling && range->first.number == 0,
                    "a range cannot double from 0; give a step: %s", "0..8+1");
    end = text_trimmed(end);
    range->ends_at_max = !strcasecmp(end, "max");
    range->last = range->ends_at_max ? UINT64_MAX : parse_bounded(parameter, end);
    REFUSE_VALUE_IF(range->last < range->first.number,
                    "'%.80s..%.80s' is reversed; put the smaller end first", start, end);
}

static struct range parse_item(const struct parameter *parameter, char *text) {
    struct range range = {.first.present = true, .per_doubling = 1};
    char *const dots = strstr(text, "..");
    if (parameter->type == PARAMETER_CHOICE) {
        range.first.number = option_choice(option_name(parameter), text, parameter->choices);
    } else if (hex_digits(parameter)) {
        parse_hex(parameter, text, &range.first);
    } else if (parameter->type == PARAMETER_DECIMAL && !dots && !is_spelt_whole(text)) {
        range.first.decimal = parse_decimal(parameter, text);
        return range;
    } else if (text[0] == '0' && isdigit((unsigned char)text[1])) {
        /* Most likely the end of 1,024, which would pass for a list of two. */
        quit(EXIT_USAGE, "--%s: '%.80s' starts with 0; write no thousands separator",
             option_name(parameter), text);
    } else if (dots) {
        *dots = '\0';
        parse_range(parameter, text, dots + 2, &range);
    } else {
        range.is_in_l2 = parameter->type == PARAMETER_SIZE && !strcasecmp(text, "in-l2");
        range.starts_at_max = range.is_in_l2 || !strcasecmp(text, "max");
        range.first.number = range.starts_at_max ? 0 : parse_bounded(parameter, text);
    }
    range.gives_decimals = parameter->type == PARAMETER_DECIMAL;
    return range;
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

/* A file is read once, however many lines name it. */
static struct value literal_value(const struct parameter *parameter, const char *text) {
    static struct value *files;
    static size_t count;
    REFUSE_VALUE_IF(!*text, "%s", "the value is empty");
    if (!may_name_file(parameter)) {
        return (struct value){true, .text = text};
    }
    for (size_t at = 0; at < count; at++) {
        if (!strcmp(files[at].text, text)) {
            return files[at];
        }
    }
    return *POOL_APPEND(files, count) = (struct value){true, file_digest(text), .text = text};
}

struct range_list range_list_parse(const struct parameter *parameter, const char *text) {
    struct range_list list = {0};
    if (text && parameter->type == PARAMETER_TEXT) {
        POOL_APPEND(list.ranges, list.count)->first = literal_value(parameter, text);
        return list;
    }
    for (char *rest = text ? pool_printf("%s", text) : NULL; rest;) {
        *POOL_APPEND(list.ranges, list.count) =
            parse_item(parameter, text_trimmed(strsep(&rest, ",")));
    }
    return list;
}

bool range_value(const struct range *range, uint64_t index, uint64_t largest, struct value *value) {
    *value = range->first;
    value->number = range->starts_at_max ? largest : value->number;
    /* Each value comes from the first, not from the one before, so rounding does not add up. */
    const double first = (double)value->number;
    const double next = range->per_doubling
                            ? round(first * exp2((double)index / (double)range->per_doubling))
                            : first + (double)index * (double)range->step;
    const uint64_t last = range->ends_at_max ? largest : range->last;
    if (index > 0 && (last == 0 || next > (double)last)) {
        return false;
    }
    if (range->gives_decimals) {
        *value = (struct value){.present = true, .decimal = next};
    } else if (index > 0) {
        value->number = (uint64_t)next;
    }
    return true;
}
