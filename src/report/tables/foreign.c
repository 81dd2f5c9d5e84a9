#include "tables.h"

enum { SIZE, LATENCY, COLUMNS };

/* As tools print them after a number: KB, MBytes, (MiB), nsec, cycles. */
#define SIZE_UNITS "?([[(])@(b|[kmgt]?(i)?([bo])|*byte?(s))*([]),:])"
#define LATENCY_UNITS "@(?([pnum]|µ|μ)s?(ec?(ond)?(s))|cyc?(le?(s)))?([,;])"

struct choice {
    size_t column[COLUMNS]; /* from 0 */
    uint64_t unit_bytes;
    const char *latency_unit;
};

static struct choice choice_of(const char *text) {
    char size_unit[81], unit[81];
    size_t size = 0, latency = 0;
    /* NOLINTNEXTLINE(cert-err34-c): four digits cannot overflow */
    const int read = sscanf(text, "%4zu:%80[A-Za-z],%4zu:%80s", &size, size_unit, &latency, unit);
    REFUSE_IF(read < 4 || larger(size - 1, latency - 1) >= MOST_CELLS_IN_RECORD,
              "--columns '%.80s' is not SIZE:UNIT,LATENCY:UNIT, such as 3:KiB,5:cycles; columns "
              "count from 1",
              text);
    struct choice choice = {{size - 1, latency - 1}};
    REFUSE_IF(size_parse(pool_printf("1 %s", size_unit), &choice.unit_bytes),
              "--columns: '%.80s' is not a unit of size; allowed: B KiB MiB GiB", size_unit);
    const char *const units[] = {"cycles", "ns", NULL};
    choice.latency_unit = units[place_among(units, unit)];
    REFUSE_IF(!choice.latency_unit,
              "--columns: '%.80s' is not a unit of latency; allowed: cycles ns", unit);
    REFUSE_IF(size == latency, "--columns names column %zu twice", size);
    return choice;
}

/* False for a line that starts with a word or #, or is no record. */
static bool take_line(struct csv_reader *reader, struct csv_record *record) {
    const char first = reader->at[strspn(reader->at, " \t\"")];
    return !csv_next(reader, record) && !isalpha((uint8_t)first) && first != '#';
}

static const char *text_at(const struct csv_record *record, size_t column) {
    return column < record->count ? record->cells[column] : "";
}

/* "4 128,5" is two cells with a decimal comma, and not 4128 and 5. */
static bool is_point(const struct csv_record *record, struct choice choice, char separator) {
    const char *const size = text_at(record, choice.column[SIZE]);
    const char *const latency = text_at(record, choice.column[LATENCY]);
    return is_number_or_size(size) && is_number_or_size(latency) &&
           (separator != ',' || fnmatch("* [0-9]*", pool_printf("%s,%s", size, latency), 0));
}

/* The one that gives the most points. */
static char separator_of(struct csv_reader start, struct choice choice) {
    char best = '\0';
    size_t most = 0;
    for (const char *separator = "\t;, "; *separator; separator++) {
        struct csv_record record;
        size_t count = 0;
        start.separator = *separator;
        for (struct csv_reader reader = start; *reader.at;) {
            count += take_line(&reader, &record) && is_point(&record, choice, *separator);
        }
        if (count > most) {
            best = *separator;
            most = count;
        }
    }
    return best;
}

static size_t numbers_in(const struct csv_record *record) {
    size_t count = 0;
    for (size_t at = 0; at < record->count && *record->cells[at] != '#'; at++) {
        count += isdigit((uint8_t)*record->cells[at]) != 0;
    }
    return count;
}

/* Why the columns of a line with enough numbers may not mean what --columns says; else NULL. */
static const char *doubt_about(const struct csv_record *record, const struct csv_record *first,
                               struct choice choice, char separator) {
    const char *const size_unit = text_at(record, choice.column[SIZE] + 1);
    const char *const latency_unit = text_at(record, choice.column[LATENCY] + 1);
    uint64_t unit_bytes = choice.unit_bytes;
    if (matches_any_case(SIZE_UNITS, size_unit)) {
        size_parse(pool_printf("1 %c", size_unit[strspn(size_unit, "[(")]), &unit_bytes);
    }
    const bool is_other_size = unit_bytes != choice.unit_bytes;
    if (is_other_size || (matches_any_case(LATENCY_UNITS, latency_unit) &&
                          strncasecmp(latency_unit, choice.latency_unit, strlen("ns")))) {
        return pool_printf("the %s is in %s, which --columns does not say; use one unit throughout",
                           is_other_size ? "size" : "latency",
                           is_other_size ? size_unit : latency_unit);
    }
    bool is_split = separator == ' ' ? numbers_in(record) != numbers_in(first)
                                     : separator == ',' && record->count > first->count;
    for (size_t at = 1; strchr(", ", separator) && at < record->count &&
                        at <= larger(choice.column[SIZE] + 1, choice.column[LATENCY]);
         at++) {
        is_split |= matches_any_case(SPLIT_THOUSANDS, record->cells[at]);
    }
    if (is_split) {
        return "its numbers do not line up with the other lines'; write them without thousands "
               "separators";
    }
    return is_point(record, choice, separator)
               ? NULL
               : "it has no plain number in a column that --columns names";
}

static void take_points(struct table *table, struct csv_reader reader, struct choice choice) {
    enum { MOST_TITLES_LIKE_POINTS = 2 };
    struct csv_record record, first = {0};
    for (size_t titles = 0; *reader.at;) {
        if (!take_line(&reader, &record)) {
            continue;
        }
        /* A title may start with a number. Many such lines are points that would be lost. */
        titles = is_number_or_size(text_at(&record, choice.column[SIZE])) ? titles + 1 : 0;
        if (!is_point(&record, choice, reader.separator) &&
            (first.count ? numbers_in(&record) < numbers_in(&first)
                         : titles <= MOST_TITLES_LIKE_POINTS)) {
            continue;
        }
        if (!first.count) {
            first = record;
        }
        const char *const doubt = doubt_about(&record, &first, choice, reader.separator);
        REFUSE_IF(doubt, "%s:%zu: %s", table->path, record.line, doubt);
        size_t cells = table->row_count * COLUMNS;
        POOL_APPEND(table->cells, cells)->text = record.cells[choice.column[SIZE]];
        POOL_APPEND(table->cells, cells)->text = record.cells[choice.column[LATENCY]];
        *POOL_APPEND(table->lines, table->row_count) = record.line;
    }
}

const struct table *table_of_columns(const char *path, const char *text, size_t length,
                                     const char *columns) {
    const struct choice choice = choice_of(columns);
    struct csv_reader reader = csv_start(path, text, length);
    reader.has_lone_lines = true; /* other tools print quotes that they never close */
    reader.separator = separator_of(reader, choice);
    REFUSE_IF(!reader.separator, "%s has no line with numbers in columns %zu and %zu", path,
              choice.column[SIZE] + 1, choice.column[LATENCY] + 1);
    struct table *const table = POOL_NEW(struct table, 1);
    *table =
        (struct table){path, .column_count = COLUMNS, .names = POOL_NEW(const char *, COLUMNS)};
    take_points(table, reader, choice);
    /* Only a count of bytes is whole, so only there must 1.024 be a thousand and more. */
    table->names[SIZE] = choice.unit_bytes == 1 ? "bytes" : "size";
    table->names[LATENCY] = pool_printf("latency_%s", choice.latency_unit);
    numbers_read(table, reader.separator != ';');
    for (size_t row = 0; row < table->row_count; row++) {
        table->cells[row * COLUMNS + SIZE].number =
            round(table_number(table, row, SIZE) * (double)choice.unit_bytes);
    }
    table->names[SIZE] = "bytes";
    return table;
}
