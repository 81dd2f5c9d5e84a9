/* Ids as text. It is read a word at a time, since one line may hold them all. */
#include "ids.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base.h"

enum { LONGEST_WORD = 63 }; /* np.savetxt writes 24 characters */

static const char several_columns[] = "there are several named columns; save only that of the ids";
static const char missing_id[] = "the id is missing";

struct reader {
    struct ids *ids;
    FILE *file;
    int next; /* the character that has not been taken yet */
    uint64_t line;
    /* What the header says, or else the last comment before the ids. */
    bool has_header, has_index;
    uint64_t header_words;
};

struct word {
    char text[LONGEST_WORD + 1];
    size_t length; /* in the file, where it may be longer */
    uint64_t cell; /* how many ends of a cell come before it on its line */
};

static bool ends_line(int c) { return c == '\n' || c == '\r' || c == EOF || c == '\0'; }
static bool ends_cell(int c) { return c == ',' || c == ';' || c == '\t'; }
/* Brackets are what Python and JSON put round a list. */
static bool is_blank(int c) { return c == ' ' || c == '[' || c == ']'; }

static void advance(struct reader *reader) { reader->next = getc_unlocked(reader->file); }

/* Takes the word after `word`, without its quotes. False at the end of the line. */
static bool next_word(struct reader *reader, struct word *word) {
    word->length = 0;
    uint64_t quotes = 0;
    for (; !ends_line(reader->next); advance(reader)) {
        if (reader->next == '"') {
            quotes++;
        } else if (quotes % 2 || !(ends_cell(reader->next) || is_blank(reader->next))) {
            word->text[smaller(word->length++, LONGEST_WORD)] = (char)reader->next;
        } else if (word->length > 0 || quotes > 0) {
            break;
        } else {
            word->cell += ends_cell(reader->next);
        }
    }
    word->text[smaller(word->length, LONGEST_WORD)] = '\0';
    return word->length > 0 || quotes > 0;
}

static bool refuse_line(const struct reader *reader, const char *cause) {
    return ids_refuse(reader->ids, "line %" PRIu64 ": %s", reader->line,
                      reader->next == '\0' ? NEITHER_FORMAT : cause);
}

static bool take_id(struct reader *reader, const struct word *word) {
    enum { DIGITS_THAT_FIT = 19 };
    if (word->length == 0) {
        return refuse_line(reader, missing_id);
    }
    uint64_t id = 0;
    size_t digits = 0;
    for (; digits < DIGITS_THAT_FIT && isdigit((unsigned char)word->text[digits]); digits++) {
        id = 10 * id + (uint64_t)(word->text[digits] - '0');
    }
    /* A whole number may also be written as a float: 7.0, or 7.000e+00. */
    const char *fault = NULL;
    if (digits < word->length) {
        fault = strspn(word->text, "0123456789.eE+-") < word->length ? "is not a whole number"
                                                                     : count_parse(word->text, &id);
    }
    if (fault) {
        char cause[3 * LONGEST_WORD];
        snprintf(cause, sizeof cause, "id '%s' %s%s", word->text, fault,
                 reader->has_header && !reader->ids->count ? ", and only one line can be a header"
                                                           : "");
        return refuse_line(reader, cause);
    }
    return ids_append(reader->ids, id, reader->line);
}

/* `word` is the line's first. */
static bool take_ids(struct reader *reader, struct word *word) {
    if (reader->has_index && word->cell > 0) {
        return refuse_line(reader, "the first column is empty");
    }
    uint64_t count = 0;
    do {
        const bool is_index = reader->has_index && word->cell == 0;
        if (!is_index && !take_id(reader, word)) {
            return false;
        }
        count += !is_index;
    } while (next_word(reader, word));
    if (count == 0) {
        return refuse_line(reader, missing_id);
    }
    if (count > 1 && reader->has_index) {
        return refuse_line(reader, "there are more columns than the header has");
    }
    /* Only now does it show whether "user id" was one name or two. */
    return count == 1 || count != reader->header_words || refuse_line(reader, several_columns);
}

/* pandas' header for a Series with no name is ,0 and R's is "","x". */
static bool starts_header(const struct word *word) {
    const bool is_value = strchr("0123456789+-.", word->text[0]) || !strcasecmp(word->text, "nan");
    return word->cell > 0 || word->length == 0 || !is_value;
}

static bool take_header(struct reader *reader, struct word *word) {
    if (word->length == 0 && !next_word(reader, word)) {
        return refuse_line(reader, missing_id);
    }
    const uint64_t named_cell = word->cell;
    reader->has_header = true;
    reader->has_index = named_cell > 0;
    for (reader->header_words = 1; next_word(reader, word); reader->header_words++) {
        if (word->cell != named_cell) {
            return refuse_line(reader, several_columns);
        }
    }
    return true;
}

/* np.savetxt writes its header as a comment. */
static void take_comment(struct reader *reader, struct word *word) {
    uint64_t words = word->length > 1;
    while (next_word(reader, word)) {
        words++;
    }
    if (reader->ids->count == 0 && !reader->has_header) {
        reader->header_words = words;
    }
}

static bool take_line(struct reader *reader) {
    struct word word = {0};
    if (!next_word(reader, &word)) {
        return true;
    }
    if (word.text[0] == '#' && word.cell == 0 && !isupper((unsigned char)word.text[1])) {
        take_comment(reader, &word); /* but #N/A and #REF! are a spreadsheet's lost values */
        return true;
    }
    const bool is_first = reader->ids->count == 0 && !reader->has_header;
    return is_first && starts_header(&word) ? take_header(reader, &word) : take_ids(reader, &word);
}

bool ids_parse_text(struct ids *ids, FILE *file) {
    ids->place_name = "line";
    struct reader reader = {ids, file, getc(file), .line = 1};
    if (reader.next == 0xef) {
        const char start[] = {(char)reader.next, (char)getc(file), (char)getc(file)};
        reader.next = text_mark_bytes(start, sizeof start) ? getc(file) : '\0';
    }
    for (; reader.next != EOF; reader.line++) {
        if (!take_line(&reader)) {
            return false;
        }
        if (reader.next == '\0') {
            return refuse_line(&reader, NEITHER_FORMAT);
        }
        const int line_end = reader.next;
        advance(&reader);
        if (line_end == '\r' && reader.next == '\n') {
            advance(&reader);
        }
    }
    return true;
}
