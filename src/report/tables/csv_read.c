#include "tables.h"

static const char no_break_space[] = "\xc2\xa0";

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

const char *csv_start(struct csv_reader *reader, const char *text, size_t length) {
    *reader = (struct csv_reader){.at = text, .end = text + length, .line = 1};
    for (size_t mark; (mark = text_mark_bytes(reader->at, (size_t)(reader->end - reader->at)));) {
        reader->at += mark;
    }
    if (text_is_utf8(text, length)) {
        return NULL;
    }
    for (struct csv_reader next = *reader;; *reader = next) {
        csv_skip_line(&next);
        if (!text_is_utf8(reader->at, (size_t)(next.at - reader->at))) {
            return "is not UTF-8 text; save it as \"CSV UTF-8\"";
        }
    }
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

/* On a copy, which can stay in registers: a store of a char might change the reader itself. */
static void take_plain(struct csv_reader *reader) {
    struct csv_reader copy = *reader;
    while (!at_cell_end(&copy)) {
        *copy.store++ = *copy.at++;
    }
    *copy.store++ = '\0';
    *reader = copy;
}

/* The bytes of the blank that `text` starts with. */
static size_t blank_bytes(const char *text) {
    if (*text == no_break_space[0]) {
        return text[1] == no_break_space[1] ? 2 : 0;
    }
    return *text == ' ' || *text == '\t' || *text == '\n';
}

static char *after_blanks(char *text) {
    while (blank_bytes(text)) {
        text += blank_bytes(text);
    }
    return text;
}

static const char *tidied(char *text, char *end) {
    text = after_blanks(text);
    /* csv_write_text puts an apostrophe before what a spreadsheet would take for a formula. */
    if (text[0] == '\'' && text[1] && strchr("=+-@\t\n'", text[1])) {
        text = after_blanks(text + 1);
    }
    while (end > text &&
           (blank_bytes(end - 1) == 1 || (end > text + 1 && blank_bytes(end - 2) == 2))) {
        end -= blank_bytes(end - 1) == 1 ? 1 : 2;
    }
    *end = '\0';
    return text;
}

/* Nearly every cell has no blank and no quote, and a fleet has a hundred million. */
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

const char *csv_next(struct csv_reader *reader, struct csv_record *record) {
    const char *const start = reader->at;
    record->count = record->filled = 0;
    record->line = reader->line;
    for (;; reader->at++) {
        if (record->count == MOST_CELLS_IN_RECORD) {
            return "has more than 1,024 cells";
        }
        char *const text = reader->store;
        record->cells[record->count] = text;
        if (!take_usual(reader)) {
            skip_blanks(reader);
            const bool is_quoted = reader->at < reader->end && *reader->at == '"';
            const char *const fault = is_quoted ? take_quoted(reader) : NULL;
            if (fault) {
                return fault;
            }
            take_plain(reader);
            record->cells[record->count] = tidied(text, reader->store - 1);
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
