#include "tables.h"

struct csv_reader csv_start(const char *path, const char *text, size_t length) {
    const char *const lines = replaced(replaced(pool_copy(text, length), "\r\n", "\n"), "\r", "\n");
    struct csv_reader reader = {lines, POOL_NEW(char, length + 1), .line = 1, .separator = ','};
    for (size_t mark; (mark = text_mark_bytes(reader.at, strnlen(reader.at, 3)));) {
        reader.at += mark;
    }
    if (text_is_utf8(text, length)) {
        return reader;
    }
    for (const char *at = lines; strchr(at, '\n') && text_is_utf8(at, strcspn(at, "\n"));) {
        at = strchr(at, '\n') + 1;
        reader.line++;
    }
    quit(EXIT_USAGE, "%s:%zu: is not UTF-8 text; save it as \"CSV UTF-8\"", path, reader.line);
}

static void skip_blanks(struct csv_reader *reader) {
    while (*reader->at == ' ' || (*reader->at == '\t' && reader->separator != '\t')) {
        reader->at++;
    }
}

static bool ends_cell(char letter, char separator) {
    return letter == separator || !letter || letter == '\n' || (letter == '\t' && separator == ' ');
}

static const char *take_quoted(struct csv_reader *reader) {
    for (reader->at++; *reader->at != '"' || *++reader->at == '"';) {
        if (!*reader->at || (*reader->at == '\n' && reader->has_lone_lines)) {
            return "has a quote that is never closed";
        }
        reader->line += *reader->at == '\n';
        *reader->store++ = *reader->at++;
    }
    if (reader->separator != ' ') {
        skip_blanks(reader);
    }
    return ends_cell(*reader->at, reader->separator)
               ? NULL
               : "has text after a closing quote; inside quotes, write \"\"";
}

/* csv_write_text puts an apostrophe before what a spreadsheet would take for a formula. */
static const char *cleaned(char *text) {
    text = text_trimmed((char *)replaced(text, "\u00a0", " "));
    return text_trimmed(text + (text[0] == '\'' && text[1] && strchr("=+-@\t\n'", text[1])));
}

/* Nearly every cell has no blank and no quote to clean away, and a fleet has a hundred million. */
static const char *take_cell(struct csv_reader *restrict reader, const char **cell) {
    char *const text = reader->store;
    skip_blanks(reader);
    bool is_clean = *reader->at != '"';
    const char *const fault = is_clean ? NULL : take_quoted(reader);
    while (!ends_cell(*reader->at, reader->separator)) {
        is_clean &= (int8_t)*reader->at > '\'';
        *reader->store++ = *reader->at++;
    }
    *reader->store++ = '\0';
    *cell = is_clean ? text : cleaned(text);
    return fault;
}

static const char *take_cells(struct csv_reader *reader, struct csv_record *record) {
    const char *const start = reader->at;
    for (record->count = record->filled = 0; record->count < MOST_CELLS_IN_RECORD; reader->at++) {
        const char *const fault = take_cell(reader, &record->cells[record->count++]);
        record->filled = *record->cells[record->count - 1] ? record->count : record->filled;
        if (fault) {
            return fault;
        }
        if (!*reader->at || *reader->at == '\n') {
            return reader->at - start > LONGEST_RECORD_BYTES ? "is longer than 64 KiB" : NULL;
        }
    }
    return "has more than 1,024 cells";
}

const char *csv_next(struct csv_reader *reader, struct csv_record *record) {
    const struct csv_reader start = *reader;
    const char *const fault = take_cells(reader, record);
    if (fault) {
        *reader = start;
        reader->at = strchrnul(start.at, '\n');
    }
    record->line = start.line;
    record->has_line_end = *reader->at == '\n';
    reader->at += record->has_line_end;
    reader->line++;
    return fault;
}
