#include "tables.h"

static bool at_line_end(const struct csv_reader *reader) {
    return reader->at == reader->end || *reader->at == '\n' || *reader->at == '\r';
}

/* LF, CRLF or a lone CR. False at the end of the text. */
static bool take_line_end(struct csv_reader *reader) {
    if (reader->at == reader->end) {
        return false;
    }
    if (*reader->at++ == '\r' && reader->at < reader->end && *reader->at == '\n') {
        reader->at++;
    }
    reader->line++;
    return true;
}

void csv_skip_line(struct csv_reader *reader) {
    while (!at_line_end(reader)) {
        reader->at++;
    }
    take_line_end(reader);
}

struct csv_reader csv_start(const char *path, const char *text, size_t length) {
    struct csv_reader reader = {text, text + length, 1, ',', POOL_NEW(char, length + 1)};
    for (size_t mark; (mark = text_mark_bytes(reader.at, (size_t)(reader.end - reader.at)));) {
        reader.at += mark;
    }
    const bool is_utf8 = text_is_utf8(text, length);
    while (!is_utf8) {
        const struct csv_reader line = reader;
        csv_skip_line(&reader);
        REFUSE_IF(!text_is_utf8(line.at, (size_t)(reader.at - line.at)),
                  "%s:%zu: is not UTF-8 text; save it as \"CSV UTF-8\"", path, line.line);
    }
    return reader;
}

static void skip_blanks(struct csv_reader *reader) {
    while (reader->at < reader->end &&
           (*reader->at == ' ' || (*reader->at == '\t' && reader->separator != '\t'))) {
        reader->at++;
    }
}

static bool at_cell_end(const struct csv_reader *reader) {
    return at_line_end(reader) || *reader->at == reader->separator ||
           (*reader->at == '\t' && reader->separator == ' ');
}

static const char *take_quoted(struct csv_reader *reader) {
    for (reader->at++; reader->at < reader->end;) {
        if (at_line_end(reader)) {
            take_line_end(reader);
            *reader->store++ = '\n';
            continue;
        }
        if (*reader->at == '"' && (++reader->at == reader->end || *reader->at != '"')) {
            if (!at_cell_end(reader)) {
                skip_blanks(reader);
            }
            return at_cell_end(reader)
                       ? NULL
                       : "has text after a closing quote; inside quotes, write \"\"";
        }
        *reader->store++ = *reader->at++;
    }
    return "has a quote that is never closed";
}

/* Nearly every cell has no blank and no quote, and a fleet has a hundred million. It works on a
 * copy, which can stay in registers: a store of a char might change the reader itself. */
static bool take_usual(struct csv_reader *reader) {
    struct csv_reader copy = *reader;
    while (copy.at < copy.end && (int8_t)*copy.at > '\'' && *copy.at != copy.separator) {
        *copy.store++ = *copy.at++;
    }
    if (copy.separator == ' ' || !at_cell_end(&copy)) {
        return false;
    }
    *copy.store = '\0';
    reader->store = copy.store + 1;
    reader->at = copy.at;
    return true;
}

static const char *take_any(struct csv_reader *reader, const char **cell) {
    skip_blanks(reader);
    const char *const fault =
        reader->at < reader->end && *reader->at == '"' ? take_quoted(reader) : NULL;
    while (!at_cell_end(reader)) {
        *reader->store++ = *reader->at++;
    }
    *reader->store++ = '\0';
    char *const text = text_trimmed((char *)replaced(*cell, "\u00a0", " "));
    /* csv_write_text puts an apostrophe before what a spreadsheet would take for a formula. */
    const bool is_guarded = text[0] == '\'' && text[1] && strchr("=+-@\t\n'", text[1]);
    *cell = text_trimmed(text + is_guarded);
    return fault;
}

const char *csv_next(struct csv_reader *reader, struct csv_record *record) {
    const char *const start = reader->at;
    record->count = record->filled = 0;
    record->line = reader->line;
    for (;; reader->at++) {
        if (record->count == MOST_CELLS_IN_RECORD) {
            return "has more than 1,024 cells";
        }
        record->cells[record->count] = reader->store;
        const char *const fault =
            take_usual(reader) ? NULL : take_any(reader, &record->cells[record->count]);
        if (fault) {
            return fault;
        }
        if (*record->cells[record->count++]) {
            record->filled = record->count;
        }
        if (at_line_end(reader)) {
            break;
        }
    }
    if (reader->at - start > LONGEST_RECORD_BYTES) {
        return "is longer than 64 KiB";
    }
    record->has_line_end = take_line_end(reader);
    return NULL;
}
