#include "tables.h"

#include <float.h>

enum { LONGEST_NUMBER = 63, GROUP_DIGITS = 3 };
enum decimal_marks { POINT = 1, COMMA = 2 };

static const char digits[] = "0123456789";
static const char not_a_number[] = "is not a number";
const char AMBIGUOUS[] =
    "is ambiguous: if that is a decimal mark, add a 0 to the end of this one number; if it "
    "separates thousands, save the file without such separators";

/* The bytes of the thousands separator that `text` starts with. */
static size_t separator_bytes(const char *text, char decimal_mark) {
    const char *const separators[] = {decimal_mark == '.' ? "," : ".", " ", "'", "\u202f",
                                      "\u2019"};
    const char *const *const found =
        FIND(one, separators, COUNT_OF(separators), !strncmp(text, *one, strlen(*one)));
    return found ? strlen(*found) : 0;
}

/* NAN unless all of the text is a number with that decimal mark. */
static double number_with(const char *text, char decimal_mark) {
    char plain[LONGEST_NUMBER + 1];
    if (isalpha((unsigned char)*text) || strlen(text) > LONGEST_NUMBER) {
        return NAN;
    }
    const size_t sign = *text == '-' || *text == '+', leading = strspn(text + sign, digits);
    const bool may_group = leading > 0 && leading <= GROUP_DIGITS && text[sign] != '0';
    char *out = mempcpy(plain, text, sign + leading);
    text += sign + leading;
    for (size_t gap; may_group && (gap = separator_bytes(text, decimal_mark)) > 0;) {
        if (strspn(text + gap, digits) != GROUP_DIGITS || strpbrk(text, "eE")) {
            return NAN;
        }
        out = mempcpy(out, text + gap, GROUP_DIGITS);
        text += gap + GROUP_DIGITS;
    }
    if (*text == decimal_mark) {
        *out++ = '.';
        text++;
    }
    /* This keeps from strtod what it would also take: hex, "inf" and "nan". */
    if (text[strspn(text, "0123456789eE+-")] != '\0') {
        return NAN;
    }
    memcpy(out, text, strlen(text) + 1);
    char *end = NULL;
    const double number = strtod(plain, &end);
    return end > plain && *end == '\0' && isfinite(number) ? number : NAN;
}

static const char *take_digits(const char *text, uint64_t *number, uint64_t *scale) {
    for (; *text >= '0' && *text <= '9'; text++) {
        *number = 10 * *number + (uint64_t)(*text - '0');
        *scale *= 10;
    }
    return text;
}

/* Nearly every cell is empty, a word, hex, or a few digits with at most a point. A fleet has a
 * hundred million, too many for strtod. Both sides of the division are exact, so it rounds as
 * strtod would. False for any other cell. */
static bool read_usual(struct cell *cell, unsigned *marks) {
    const char *const text = cell->text;
    uint64_t number = 0, whole_scale = 1, scale = 1;
    const char *const point = take_digits(text, &number, &whole_scale);
    const char *const end = *point == '.' ? take_digits(point + 1, &number, &scale) : point;
    cell->number = NAN;
    if (point == text || *point == 'x') {
        cell->text = *text == 'N' && !strcmp(text, "NA") ? "" : text; /* R's empty cell */
        cell->fault = *cell->text ? not_a_number : NULL;
        return !*text || isalpha((unsigned char)*point);
    }
    if (*end || end - text > DBL_DIG) {
        return false;
    }
    cell->number = (double)number / (double)scale;
    if (end - point == 1 + GROUP_DIGITS && point - text <= GROUP_DIGITS && *text != '0') {
        cell->fault = AMBIGUOUS;
    } else if (end > point) {
        *marks |= POINT;
    }
    return true;
}

/* Returns the decimal mark that the cell shows, if any. Until it is settled, an ambiguous one holds
 * its reading with a point. */
static unsigned read_unusual(struct cell *cell) {
    const double point = number_with(cell->text, '.');
    const double comma = strpbrk(cell->text, ".,") ? number_with(cell->text, ',') : point;
    if (isnan(point) != isnan(comma)) {
        *cell = (struct cell){cell->text, isnan(point) ? comma : point, NULL};
        return isnan(point) ? COMMA : POINT;
    }
    cell->number = point;
    cell->fault = point == comma ? NULL : isnan(point) ? not_a_number : AMBIGUOUS;
    return 0;
}

bool is_number_or_size(const char *text) {
    uint64_t bytes = 0;
    return !isnan(number_with(text, '.')) || !isnan(number_with(text, ',')) ||
           !size_parse(text, &bytes);
}

/* `marks` are those that the file shows. Bytes are whole, so a size has no decimal mark. */
static void settle(struct cell *cell, bool is_size, unsigned marks, bool expects_point) {
    const bool has_comma = strchr(cell->text, ',');
    if (is_size) {
        marks = has_comma ? POINT : COMMA;
    } else if (marks != POINT && marks != COMMA) {
        marks = expects_point && !has_comma ? POINT : 0;
    }
    cell->number = marks == POINT ? cell->number : marks ? number_with(cell->text, ',') : NAN;
    cell->fault = marks ? NULL : AMBIGUOUS;
}

void numbers_read(struct table *table, bool expects_point) {
    const size_t columns = table->column_count, keys = table_column(table, "key");
    unsigned marks = 0;
    for (size_t at = 0; at < columns * table->row_count; at++) {
        if (!read_usual(&table->cells[at], &marks)) {
            marks |= read_unusual(&table->cells[at]);
        }
    }
    for (size_t column = 0; column < columns; column++) {
        const bool holds_sizes = is_size_column(table, table->names[column]);
        for (size_t row = 0; row < table->row_count; row++) {
            struct cell *const cell = &table->cells[row * columns + column];
            const bool is_size = holds_sizes || (keys != NO_COLUMN &&
                                                 is_size_name(table_cell(table, row, keys)->text));
            uint64_t bytes = 0;
            if (cell->fault == AMBIGUOUS) {
                settle(cell, is_size, marks, expects_point);
            } else if (cell->fault && is_size && !size_parse(cell->text, &bytes)) {
                *cell = (struct cell){cell->text, (double)bytes, NULL};
            }
            if (holds_sizes && text_hides_digits(cell->text, cell->number)) {
                cell->number = NAN;
                cell->fault =
                    "has lost digits; format the column as a whole number, and save again";
            }
        }
    }
}
