/* Ids as text: one column, or one list on one line. A table needs --column, since nothing in it
 * says which of its numbers are ids. */
#include "ids.h"

#include "random.h"

/* A header, and the titles above it. */
enum { MOST_HEADINGS = 8, MOST_SHOWN_BYTES = 40, MOST_SHOWN_CELLS = 12 };

#define PICK_HINT ". Pick with --column NAME, NUMBER or all"

/* Brackets are what Python and JSON put round a list. */
#define BLANKS " []"
/* Where a line has no tab, semicolon or comma, any run of these parts two cells. */
static const char loose[] = BLANKS "\t;,";

struct cell {
    const char *text;
    size_t length;
    bool is_filled;   /* as "" is, which pandas writes for a missing value */
    const char *rest; /* of the line; NULL after the last cell */
};

/* How the lines are laid out, by the header or else by the first line of ids. */
struct layout {
    const char *separators;
    uint64_t width, column; /* the ids' column, from 0 */
    bool has_header, has_index, is_unnamed;
    const char *columns; /* listed, for a refusal */
};

struct reader {
    struct ids *ids;
    uint64_t headings, id_lines;
    const char *name; /* of the column; or NULL */
    uint64_t number;  /* of the column, from 1; or 0 */
    bool takes_all, is_list;
    bool counts_up; /* the first line is 0,1,2..., as pandas heads columns that have no names */
    struct layout layout;
};

/* Moves on to the next cell, without its blanks and quotes. False at the end of the line. */
static bool next_cell(struct cell *cell, const char *separators) {
    const char *start = cell->rest;
    if (!start || !*(start += strspn(start, separators == loose ? loose : BLANKS))) {
        return false;
    }
    const char *end = start;
    while (*end == '"') { /* two quotes within a cell close it, and open it again */
        end = strchrnul(end + 1, '"');
        end += *end != '\0';
    }
    end += strcspn(end, separators);
    cell->rest = *end ? end + 1 : NULL;
    while (end > start && strchr(BLANKS, end[-1])) {
        end--;
    }
    const bool is_quoted = end - start >= 2 && *start == '"' && end[-1] == '"';
    *cell = (struct cell){start + is_quoted, (size_t)(end - start - 2L * is_quoted), end > start,
                          cell->rest};
    return true;
}

/* Up to the last that is filled: a spreadsheet pads its lines with empty ones. */
static uint64_t cells_in(const char *line, const char *separators) {
    uint64_t count = 0, filled = 0;
    for (struct cell cell = {.rest = line}; next_cell(&cell, separators);) {
        count++;
        filled = cell.is_filled ? count : filled;
    }
    return filled;
}

static struct cell cell_at(const char *line, const char *separators, uint64_t column) {
    struct cell cell = {.rest = line};
    for (uint64_t at = 0; at <= column; at++) {
        if (!next_cell(&cell, separators)) {
            return (struct cell){""};
        }
    }
    return cell;
}

static bool spells(struct cell cell, const char *word) {
    return strlen(word) == cell.length && !strncasecmp(cell.text, word, cell.length);
}

static int shown(struct cell cell) { return (int)smaller(cell.length, MOST_SHOWN_BYTES); }

/* A name is neither a number nor one of the words for a lost one, such as a spreadsheet's #REF!. */
static bool is_name(struct cell cell) {
    return fnmatch("@(|[0-9+.#-]*|nan|na|n/a|<na>|null|none|inf)",
                   pool_copy(cell.text, (size_t)shown(cell)), FNM_EXTMATCH | FNM_CASEFOLD);
}

static struct layout layout_of(const char *line, const char *separators) {
    struct layout layout = {separators, .columns = ""};
    for (struct cell cell = {.rest = line}; next_cell(&cell, separators);) {
        if (++layout.width <= MOST_SHOWN_CELLS) {
            layout.columns =
                joined(layout.columns, ", ",
                       pool_printf("%" PRIu64 " '%.*s'", layout.width, shown(cell), cell.text));
        }
    }
    layout.width += separators != loose && line[strlen(line) - 1] == *separators;
    layout.columns = joined(layout.columns, ", ", layout.width > MOST_SHOWN_CELLS ? "..." : "");
    return layout;
}

static const char *separators_in(const char *line) {
    return strchr(line, '\t') ? "\t" : strchr(line, ';') ? ";" : strchr(line, ',') ? "," : loose;
}

/* Whether a line before the first id is a title or the header; the last of them is the header.
 * Above its index, pandas leaves the first cell empty, and it calls a column with no name 0. */
static bool take_heading(struct reader *reader, const char *line) {
    struct layout layout = layout_of(line, separators_in(line));
    const struct cell second = cell_at(line, layout.separators, 1);
    const struct layout *const above = &reader->layout;
    for (struct cell cell = {.rest = line};
         above->has_header && above->width > 1 && next_cell(&cell, above->separators);) {
        if (cell.is_filled && !is_name(cell)) {
            return false; /* a row of that table, whatever its first cell is */
        }
    }
    const bool may_be_heading = !reader->ids->options.hash && reader->headings < MOST_HEADINGS;
    layout.is_unnamed = spells(second, "0") && !above->has_header;
    layout.has_index = may_be_heading && cell_at(line, layout.separators, 0).length == 0 &&
                       (is_name(second) || layout.is_unnamed);
    layout.column = reader->number ? reader->number - 1 : layout.has_index;
    const bool is_title =
        cells_in(line, layout.separators) <= layout.column && is_name(cell_at(line, loose, 0));
    layout.has_header =
        may_be_heading &&
        (layout.has_index || is_title || is_name(cell_at(line, layout.separators, layout.column)));
    if (layout.has_header || !above->has_header) {
        reader->layout = layout;
    }
    reader->headings += layout.has_header;
    return layout.has_header;
}

static void take_token(struct ids *ids, struct cell cell, const char *fault) {
    IDS_REFUSE_IF(!ids->options.hash, ids, "id '%.*s' %s; " HASH_HINT, shown(cell), cell.text,
                  fault);
    ids_append(ids, checksum_add_bytes(0, cell.text, cell.length), false);
}

/* A whole number may be written as a float, too: 7.0, or 7.000e+00. Among tokens, 12e34 is hex. */
static void take_float(struct ids *ids, struct cell cell) {
    char text[MOST_SHOWN_BYTES + 1] = "", *end = NULL;
    memcpy(text, cell.text, (size_t)shown(cell));
    const double number = strtod(text, &end);
    if (number != floor(number) || (size_t)(end - text) != cell.length ||
        text[strspn(text, "0123456789.eE+-")] || (ids->options.hash && !strpbrk(text, ".+"))) {
        take_token(ids, cell, "is not a whole number with no separators");
        return;
    }
    IDS_REFUSE_IF(text_hides_digits(text + (number < 0), fabs(number)) || fabs(number) > 0x1p53,
                  ids, "id '%s' was rounded; save the ids as whole numbers", text);
    IDS_REFUSE_IF(cell.length > 4 && !strncmp(end - 4, ".000", 4), ids,
                  "id '%s' is ambiguous; write it with no dot", text);
    ids_append(ids, (uint64_t)(int64_t)number, number < 0);
}

static void take_id(struct ids *ids, struct cell cell) {
    IDS_REFUSE_IF(cell.length == 0, ids, "the id is missing");
    const bool is_negative = *cell.text == '-';
    char *end = NULL;
    errno = 0;
    const uint64_t bits =
        is_negative ? (uint64_t)strtoll(cell.text, &end, 10) : strtoull(cell.text, &end, 10);
    if (end != cell.text + cell.length) {
        take_float(ids, cell);
    } else if (errno) {
        take_token(ids, cell, "has more than 32 bits");
    } else {
        ids_append(ids, bits, is_negative && bits);
    }
}

static void take_ids(struct reader *reader, const char *line) {
    struct ids *const ids = reader->ids;
    const struct layout *const layout = &reader->layout;
    const uint64_t cells = cells_in(line, layout->separators);
    const bool is_picked = ids->options.column, is_single = cells <= 1U + layout->has_index;
    const bool is_list = !is_picked && !is_single && !layout->has_index && reader->id_lines == 0 &&
                         !layout->has_header;
    /* Between spaces, a cell that is missing would shift the others. */
    const bool is_ragged =
        cells > layout->width || (layout->separators == loose && cells < layout->width);
    if (reader->is_list || (is_picked ? is_ragged && !reader->takes_all : !is_single && !is_list)) {
        IDS_REFUSE_IF(cells > layout->width, ids,
                      "there are more columns than above: %s" PICK_HINT
                      "; or save the ids with no thousands separator",
                      layout_of(line, layout->separators).columns);
        ids_refuse(ids, "there are these columns: %s" PICK_HINT, layout->columns);
    }
    IDS_REFUSE_IF(reader->counts_up && strtoull(line, NULL, 10) != layout->width, ids,
                  "the line above may be pandas' header; name the columns");
    reader->counts_up =
        !reader->id_lines && !layout->has_header && !fnmatch("0,1,2?(,3*)", line, FNM_EXTMATCH);
    reader->is_list = is_list;
    reader->id_lines++;
    IDS_REFUSE_IF(layout->has_index && layout->is_unnamed &&
                      !cell_at(line, layout->separators, 0).is_filled,
                  ids, "the first column is empty");
    if (!reader->takes_all && !is_list) {
        take_id(ids, cell_at(line, layout->separators, layout->column));
        return;
    }
    const char *const first = layout->has_index ? cell_at(line, layout->separators, 0).rest : line;
    ids->hint = is_list ? "--column picks one column" : NULL;
    for (struct cell cell = {.rest = first}; next_cell(&cell, loose);) {
        take_id(ids, cell);
    }
    ids->hint = NULL;
}

/* A name that is the whole line may have spaces, and so may the tokens below it. Until the header
 * is found, the widest line is kept for the refusal. */
static void seek_name(struct reader *reader, const char *line) {
    const char *const separators =
        spells(cell_at(line, ",", 0), reader->name) ? "," : separators_in(line);
    struct layout layout = layout_of(line, separators);
    for (struct cell cell = {.rest = line}; next_cell(&cell, separators); layout.column++) {
        if (spells(cell, reader->name)) {
            layout.has_header = true;
            break;
        }
    }
    if (layout.has_header || layout.width > reader->layout.width) {
        reader->layout = layout;
    }
    reader->headings += !layout.has_header;
}

static void take_line(struct reader *reader, const char *line) {
    /* #N/A is a spreadsheet's lost value, and #cats may be a token. */
    const bool is_comment =
        line[0] == '#' &&
        (reader->ids->options.hash ? line[1] == ' ' : !isupper((unsigned char)line[1]));
    if (!line[strspn(line, loose)]) {
        return;
    }
    if (reader->name && !reader->layout.has_header) {
        seek_name(reader, line + is_comment); /* np.savetxt's header is a comment */
    } else if (!is_comment && (reader->id_lines || reader->name || !take_heading(reader, line))) {
        take_ids(reader, line);
    }
}

/* Any line end will do, and a line may hold all the ids. Returns the character that ended it. */
static int read_line(struct ids *ids, FILE *file, size_t *room) {
    for (size_t length = 0;; length++) {
        if (length == *room) {
            ids->buffer = or_quit(realloc(ids->buffer, *room = 2 * length + 64));
        }
        const int next = getc_unlocked(file);
        const bool ends = next == '\n' || next == '\r' || next == EOF || next == '\0';
        ((char *)ids->buffer)[length] = (char)(ends ? '\0' : next);
        if (ends) {
            REFUSE_IF(next == EOF && ferror(file), "%s: %s", ids->path, strerror(errno));
            return next;
        }
    }
}

void ids_parse_text(struct ids *ids, FILE *file) {
    const char *const column = ids->options.column;
    struct reader reader = {ids, .takes_all = column && !strcasecmp(column, "all")};
    if (column && !column[strspn(column, "0123456789")]) {
        reader.number = strtoull(column, NULL, 10);
        IDS_REFUSE_IF(reader.number == 0, ids, "--column counts from 1");
    }
    reader.name = reader.takes_all || reader.number ? NULL : column;
    ids->place_name = "line";
    size_t room = 0;
    for (int end = '\n'; end != EOF;) {
        const bool follows_return = end == '\r';
        end = read_line(ids, file, &room);
        const char *const line = ids->buffer;
        ids->place += !(follows_return && end == '\n' && !*line);
        IDS_REFUSE_IF(end == '\0', ids, NEITHER_FORMAT);
        take_line(&reader, line + text_mark_bytes(line, strnlen(line, 3)));
        IDS_REFUSE_IF(reader.name && !reader.layout.has_header &&
                          (end == EOF || reader.headings == MOST_HEADINGS),
                      ids, "no column is named '%.40s'; the file has %s", reader.name,
                      reader.layout.width ? reader.layout.columns : "none");
    }
    IDS_REFUSE_IF(reader.id_lines == 0 && reader.headings > 1, ids,
                  "no line starts with a number; --column picks another column, and " HASH_HINT);
}
