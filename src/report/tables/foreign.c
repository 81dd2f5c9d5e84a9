#include "tables.h"

#include "size.h"

#include <ctype.h>

enum { SIZE, LATENCY, COLUMNS };

struct choice {
    size_t column[COLUMNS]; /* from 0 */
    uint64_t unit_bytes;
    const char *latency_name;
};

/* Reads "3:KiB", and returns the unit. */
static const char *take_column(const char *text, const char *whole, size_t *column) {
    char *end = NULL;
    const unsigned long number = text ? strtoul(text, &end, 10) : 0;
    if (number < 1 || number > MOST_CELLS_IN_RECORD || *end != ':' || !isalpha((uint8_t)end[1])) {
        quit(EXIT_USAGE,
             "--columns '%.80s' is not SIZE:UNIT,LATENCY:UNIT, such as 3:KiB,5:cycles; columns "
             "count from 1",
             whole);
    }
    *column = number - 1;
    return end + 1;
}

static struct choice choice_of(const char *columns) {
    struct choice choice = {0};
    char *rest = pool_printf("%s", columns);
    const char *const size_unit = take_column(strsep(&rest, ","), columns, &choice.column[SIZE]);
    const char *const latency_unit = take_column(rest, columns, &choice.column[LATENCY]);
    if (size_parse(pool_printf("1 %s", size_unit), &choice.unit_bytes)) {
        quit(EXIT_USAGE, "--columns: '%.80s' is not a unit of size; allowed: B KiB MiB GiB",
             size_unit);
    }
    const bool in_ns = strcasecmp(latency_unit, "ns") == 0;
    if (!in_ns && strcasecmp(latency_unit, "cycles") != 0) {
        quit(EXIT_USAGE, "--columns: '%.80s' is not a unit of latency; allowed: cycles ns",
             latency_unit);
    }
    if (choice.column[SIZE] == choice.column[LATENCY]) {
        quit(EXIT_USAGE, "--columns names column %zu twice", choice.column[SIZE] + 1);
    }
    choice.latency_name = in_ns ? "latency_ns" : "latency_cycles";
    return choice;
}

/* Each line stands alone, since other tools print quotes that they never close. False for a line
 * that starts with a word or #, or is no record. */
static bool take_line(struct csv_reader *reader, struct csv_record *record) {
    struct csv_reader line = *reader;
    csv_skip_line(reader);
    line.end = reader->at;
    const char first = line.at[strspn(line.at, " \t\"")];
    const bool is_record = !isalpha((uint8_t)first) && first != '#' && !csv_next(&line, record);
    reader->store = line.store;
    return is_record;
}

/* "4 128,5" is two cells with a decimal comma, and not 4128 and 5. */
static bool holds_number(const struct csv_record *record, size_t column, char separator) {
    const char *const text = column < record->count ? record->cells[column] : "";
    const bool has_space_before_digit = strchr(text, ' ') && isdigit((uint8_t)strchr(text, ' ')[1]);
    return is_number_or_size(text) && !(separator == ',' && has_space_before_digit);
}

static void take_points(struct table *table, struct csv_reader reader, struct choice choice) {
    struct csv_record record;
    while (reader.at < reader.end) {
        if (take_line(&reader, &record) &&
            holds_number(&record, choice.column[SIZE], reader.separator) &&
            holds_number(&record, choice.column[LATENCY], reader.separator)) {
            size_t cells = table->row_count * COLUMNS;
            POOL_APPEND(table->cells, cells)->text = record.cells[choice.column[SIZE]];
            POOL_APPEND(table->cells, cells)->text = record.cells[choice.column[LATENCY]];
            *POOL_APPEND(table->lines, table->row_count) = record.line;
        }
    }
}

const struct table *table_of_columns(const char *path, const char *text, size_t length,
                                     const char *columns) {
    const struct choice choice = choice_of(columns);
    struct csv_reader reader;
    const char *const fault = csv_start(&reader, text, length);
    if (fault) {
        quit(EXIT_USAGE, "%s:%zu: %s", path, reader.line, fault);
    }
    reader.store = POOL_NEW(char, 2 * length + 1);
    struct table *const table = POOL_NEW(struct table, 1);
    *table =
        (struct table){path, .column_count = COLUMNS, .names = POOL_NEW(const char *, COLUMNS)};
    for (const char *separator = "\t;, "; *separator && table->row_count == 0; separator++) {
        reader.separator = *separator;
        take_points(table, reader, choice);
    }
    if (table->row_count == 0) {
        quit(EXIT_USAGE, "%s has no line with numbers in columns %zu and %zu", path,
             choice.column[SIZE] + 1, choice.column[LATENCY] + 1);
    }
    /* Only a count of bytes is whole, so only there must 1.024 be a thousand and more. */
    table->names[SIZE] = choice.unit_bytes == 1 ? "bytes" : "size";
    table->names[LATENCY] = choice.latency_name;
    numbers_read(table, reader.separator != ';');
    for (size_t row = 0; row < table->row_count; row++) {
        table->cells[row * COLUMNS + SIZE].number =
            round(table_number(table, row, SIZE) * (double)choice.unit_bytes);
    }
    table->names[SIZE] = "bytes";
    return table;
}
