#include "tables.h"

#include "size.h"

#include <ctype.h>
#include <float.h>

enum { LONGEST_NUMBER = 63, GROUP_DIGITS = 3 };
enum decimal_marks { POINT = 1, COMMA = 2 };

static const char digits[] = "0123456789";
static const char not_a_number[] = "is not a number";
static const char ambiguous[] =
    "is ambiguous: if that is a decimal mark, add a 0 to the end of this one number; if it "
    "separates thousands, save the file without such separators";

/* The bytes of the thousands separator that `text` starts with. */
static size_t separator_bytes(const char *text, char decimal_mark) {
    const char *const separators[] = {
        decimal_mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t at = 0; at < COUNT_OF(separators); at++) {
        if (*text == *separators[at] && !strncmp(text, separators[at], strlen(separators[at]))) {
            return strlen(separators[at]);
        }
    }
    return 0;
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
        cell->fault = *text ? not_a_number : NULL;
        return !*text || isalpha((unsigned char)*point);
    }
    if (*end || end - text > DBL_DIG) {
        return false;
    }
    if (end - point == 1 + GROUP_DIGITS && point - text <= GROUP_DIGITS && *text != '0') {
        cell->fault = ambiguous;
        return true;
    }
    cell->number = (double)number / (double)scale;
    *marks |= end > point ? POINT : 0;
    return true;
}

/* Reads a cell that has only one reading. Returns the decimal mark that it shows, if any. */
static unsigned read_alone(struct cell *cell) {
    cell->fault = NULL;
    const double point = number_with(cell->text, '.');
    const double comma = strpbrk(cell->text, ".,") ? number_with(cell->text, ',') : point;
    if (isnan(point) && isnan(comma)) {
        cell->fault = not_a_number;
    } else if (isnan(point) || isnan(comma)) {
        cell->number = isnan(point) ? comma : point;
        return isnan(point) ? COMMA : POINT;
    } else if (point == comma) {
        cell->number = point;
    } else {
        cell->fault = ambiguous;
    }
    return 0;
}

bool is_number_or_size(const char *text) {
    uint64_t bytes = 0;
    return !isnan(number_with(text, '.')) || !isnan(number_with(text, ',')) ||
           !size_parse(text, &bytes);
}

/* What R, then pandas, NumPy, databases and spreadsheets, write for a missing value. */
static const char *const missing_words[] = {"NA",   "NaN", "nan", "<NA>", "NULL",
                                            "null", "N/A", "n/a", "#N/A", "missing"};

/* The word's bit in a set of them; 0 for any other cell. */
static unsigned missing_word(const struct cell *cell) {
    for (unsigned at = 0; cell->fault == not_a_number && at < COUNT_OF(missing_words); at++) {
        if (*cell->text == *missing_words[at] && strcmp(cell->text, missing_words[at]) == 0) {
            return 1U << at;
        }
    }
    return 0;
}

/* NA has no other meaning. A lone NaN is a result gone wrong, so any other word stands for an empty
 * cell only in a file where it fills most of a column. */
static void empty_missing_cells(struct table *table) {
    unsigned words = 1;
    for (size_t column = 0; column < table->column_count; column++) {
        size_t count = 0;
        unsigned seen = 0;
        for (size_t row = 0; row < table->row_count; row++) {
            const unsigned word = missing_word(table_cell(table, row, column));
            count += word != 0;
            seen |= word;
        }
        words |= count > 1 && 2 * count > table->row_count ? seen : 0;
    }
    for (size_t at = 0; at < table->row_count * table->column_count; at++) {
        if (missing_word(&table->cells[at]) & words) {
            table->cells[at] = *table_cell(table, 0, NO_COLUMN);
        }
    }
}

static void settle(struct cell *cell, unsigned marks) {
    if (cell->fault == ambiguous && (marks == POINT || marks == COMMA)) {
        cell->number = number_with(cell->text, marks == POINT ? '.' : ',');
        cell->fault = NULL;
    }
}

/* The digits before the exponent; 0 for a cell without one. */
static int mantissa_digits(const struct cell *cell) {
    const char *const exponent = isnan(cell->number) ? NULL : strpbrk(cell->text, "eE");
    int count = 0;
    for (const char *at = cell->text; exponent && at < exponent; at++) {
        count += isdigit((unsigned char)*at) != 0;
    }
    return count;
}

static int longest_mantissa_in(const struct table *table, size_t column) {
    int longest = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        const int shown = mantissa_digits(table_cell(table, row, column));
        longest = shown > longest ? shown : longest;
    }
    return longest;
}

/* A narrow column shows 1073741824 as 1.07374E+09, and a spreadsheet saves what it shows. But
 * 1.024E+04 is exact: either the column has longer mantissas, or the value is a multiple of a far
 * greater power of two than its zeros explain. */
static bool is_rounded(const struct cell *cell, int longest_mantissa) {
    enum { TELLING_BITS = 5, R_SHORT_DIGITS = 2 };
    const int shown = mantissa_digits(cell);
    if (shown == 0 || shown < longest_mantissa || cell->number < 1) {
        return false;
    }
    /* R writes 100000 as 1e+05 because that is shorter, and never rounds to do so. */
    if (shown <= R_SHORT_DIGITS && strchr(cell->text, 'e')) {
        return false;
    }
    const int zeros = (int)log10(cell->number) + 1 - shown;
    return zeros > 0 && fmod(cell->number, ldexp(1, zeros + TELLING_BITS)) != 0;
}

static void read_size(struct cell *cell) {
    uint64_t bytes = 0;
    /* Bytes are whole, so in 49,152 the mark separates thousands. */
    settle(cell, strchr(cell->text, ',') ? POINT : COMMA);
    if (cell->fault && !size_parse(cell->text, &bytes)) {
        *cell = (struct cell){cell->text, (double)bytes, NULL};
    }
}

static void check_size(struct cell *cell, int longest_mantissa) {
    if (cell->number < 0 || cell->number > (double)LARGEST_SIZE) {
        *cell = (struct cell){cell->text, NAN, "is not a size between 0 and 256 TiB"};
    } else if (is_rounded(cell, longest_mantissa)) {
        *cell =
            (struct cell){cell->text, NAN,
                          "has lost digits; format the column as a whole number, and save again"};
    }
}

void numbers_read(struct table *table, bool expects_point) {
    const size_t columns = table->column_count, cells = columns * table->row_count;
    unsigned *const column_marks = POOL_NEW(unsigned, columns);
    unsigned file_marks = 0;
    bool has_missing = false;
    for (struct cell *cell = table->cells; cell < table->cells + cells;) {
        for (size_t column = 0; column < columns; column++, cell++) {
            if (!read_usual(cell, &column_marks[column])) {
                column_marks[column] |= read_alone(cell);
            }
            file_marks |= column_marks[column];
            has_missing |= cell->fault && missing_word(cell);
        }
    }
    if (has_missing) {
        empty_missing_cells(table);
    }
    const size_t keys = table_column(table, "key");
    for (size_t column = 0; column < columns; column++) {
        const char *const name = table->names[column];
        const bool holds_sizes = is_size_column(table, name),
                   is_keyed = keys != NO_COLUMN && strcmp(name, "value") == 0;
        const int longest = holds_sizes ? longest_mantissa_in(table, column) : 0;
        for (size_t row = 0; row < table->row_count; row++) {
            struct cell *const cell = &table->cells[row * columns + column];
            if (cell->fault &&
                (is_keyed ? is_size_name(table_cell(table, row, keys)->text) : holds_sizes)) {
                read_size(cell);
            }
            if (holds_sizes) {
                check_size(cell, longest);
            }
            if (cell->fault == ambiguous) {
                settle(cell, column_marks[column]);
                settle(cell, file_marks);
                settle(cell, expects_point && strchr(cell->text, '.') ? POINT : 0);
            }
        }
    }
}
