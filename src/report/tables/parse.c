#include "tables.h"

enum { MOST_TITLE_LINES = 100, MOST_CELLS = 16 << 20 };

static const char *name_of(const char *heading) {
    return replaced(replaced(in_lower_case(heading), " ", "_"), "-", "_");
}

static bool spells(const char *heading, const char *name) {
    return strlen(heading) == strlen(name) && !strcmp(name_of(heading), name);
}

/* How many cells the reader's next record fills, if one of them is the landmark. A quote left in a
 * cell shows that the record was cut at the wrong separator. */
static size_t header_width(struct csv_reader reader, const char *landmark) {
    struct csv_record record;
    if (csv_next(&reader, &record)) {
        return 0;
    }
    size_t width = 0;
    bool found = false;
    for (size_t at = 0; at < record.filled; at++) {
        if (strchr(record.cells[at], '"')) {
            return 0;
        }
        width += *record.cells[at] != '\0';
        found |= spells(record.cells[at], landmark);
    }
    return found ? width : 0;
}

/* Leaves the reader at the header, with its separator. A title may have the landmark too ("Latency,
 * bytes"), so the search goes on for two lines, and the widest row wins. It steps over whole
 * records, so that no line inside quotes is taken for a header. */
static bool find_header(struct csv_reader *reader, const char *landmark) {
    size_t widest = 0, last_line = MOST_TITLE_LINES + 1;
    struct csv_record passed;
    for (struct csv_reader trial = *reader; *trial.at && trial.line <= last_line;
         csv_next(&trial, &passed)) {
        for (const char *separator = ",;\t"; *separator; separator++) {
            trial.separator = *separator;
            const size_t width = header_width(trial, landmark);
            if (width > widest) {
                widest = width;
                last_line = trial.line + 2;
                *reader = trial;
            }
        }
        trial.separator = reader->separator;
    }
    return widest > 0;
}

/* The rows are counted beforehand, so that the cells are not copied as they grow. */
static void take_header(struct table *table, const struct csv_record *header, const char *rest) {
    table->names = POOL_NEW(const char *, header->filled);
    for (size_t column = 0; column < header->filled; column++) {
        const char *const name = name_of(header->cells[column]);
        REFUSE_IF(*name && table_column(table, name) != NO_COLUMN,
                  "%s:%zu: has the column %s twice", table->path, header->line, name);
        table->names[table->column_count++] = name;
    }
    size_t most_rows = 1;
    for (; (rest = strchr(rest, '\n')); rest++) {
        most_rows++;
    }
    table->cells = POOL_NEW(struct cell, smaller(most_rows * table->column_count, MOST_CELLS));
}

/* A blank row, a comment, or the header again, as where two files were joined. */
static bool holds_no_data(const struct table *table, const struct csv_record *record) {
    if (record->filled == 0 || (record->filled < table->column_count && *record->cells[0] == '#')) {
        return true;
    }
    bool is_header = record->filled == table->column_count;
    for (size_t column = 0; is_header && column < record->filled; column++) {
        is_header = spells(record->cells[column], table->names[column]);
    }
    return is_header;
}

static void take_row(struct table *table, const struct csv_record *record) {
    const size_t row = table->row_count, width = table->column_count;
    *POOL_APPEND(table->lines, table->row_count) = record->line;
    REFUSE_ROW_IF(
        record->filled > width, table, row,
        "has %zu cells, but the header has %zu; a cell that holds the separator needs quotes",
        record->filled, width);
    /* Some spreadsheets drop the empty cells at the end of a row, but none drops the line's end. */
    REFUSE_ROW_IF(record->count < width && !record->has_line_end, table, row,
                  "ends after %zu of %zu cells; the file was cut short", record->count, width);
    REFUSE_ROW_IF(table->row_count * width > MOST_CELLS, table, row,
                  "is past the limit of 16 million cells");
    for (size_t column = 0; column < width; column++) {
        table->cells[row * width + column].text =
            column < record->count ? record->cells[column] : "";
    }
}

const struct table *table_of_text(const char *path, const char *text, size_t length,
                                  const char *landmark, const struct schema *schema) {
    struct csv_reader reader = csv_start(path, text, length);
    REFUSE_IF(length == 0, "%s:1: is empty", path);
    REFUSE_IF(!find_header(&reader, landmark),
              "%s:1: " LACKS_HEADER " with the column %s (between commas, semicolons or tabs)",
              path, landmark);
    struct table *const table = POOL_NEW(struct table, 1);
    *table = (struct table){pool_printf("%s", path), schema};
    struct csv_record record;
    csv_next(&reader, &record);
    take_header(table, &record, reader.at);
    while (*reader.at) {
        const char *const fault = csv_next(&reader, &record);
        REFUSE_IF(fault, "%s:%zu: %s", path, record.line, fault);
        if (!holds_no_data(table, &record)) {
            take_row(table, &record);
        }
    }
    /* Commas between the cells, and a point in a number: the format that we write. */
    numbers_read(table, reader.separator == ',');
    return table;
}

const struct table *table_parse(const char *path, const char *text, size_t length,
                                const char *landmark, const char **error) {
    return TRIED(table_of_text(path, text, length, landmark, NULL), error);
}

const struct table *table_read(const char *path, const char *landmark) {
    size_t length = 0;
    const char *const text = file_read(path, &length);
    return table_of_text(path, text, length, landmark, NULL);
}

const struct table *table_try_read(const char *path, const char *landmark, const char **error) {
    return TRIED(table_read(path, landmark), error);
}
