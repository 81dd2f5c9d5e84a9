#undef NDEBUG
#include "csv_properties.h"

#include <assert.h>

#include "base.h"
#include "report/tables/tables.h"

static const struct table *parsed(const char *bytes, size_t count) {
    const char *error = NULL;
    const struct table *table = table_parse("file", bytes, count, "status", &error);
    if (!table) {
        char *cause = NULL;
        assert(strncmp(error, "file:", strlen("file:")) == 0);
        const size_t line = strtoul(error + strlen("file:"), &cause, 10);
        assert(line >= 1 && line <= count + 1 && strlen(cause) > strlen(": "));
    }
    return table;
}

/* The text comes back as it was, and the number to six digits. No spreadsheet sees a formula. */
static void check_round_trip(const struct cell *cell) {
    const size_t mark = pool_mark();
    struct builder csv;
    fputs("status,text,number,more\nok,", builder_open(&csv));
    const long start = ftell(csv.stream);
    csv_write_text(csv.stream, cell->text);
    fputs("\nok,,", csv.stream);
    csv_write_number(csv.stream, cell->number);
    fputc('\n', csv.stream);
    const char *const text = builder_close(&csv);
    assert(!strchr("=+-@", text[start + (text[start] == '"')]));

    const struct table *const again = parsed(text, csv.length);
    assert(again && again->row_count == 2);
    assert(strcmp(table_cell(again, 0, 1)->text, cell->text) == 0);
    const double number = table_cell(again, 1, 2)->number, size = fabs(cell->number);
    if (size > 1e-9 && size < 1e30 && !strchr(cell->text, ',')) {
        assert(fabs(number - cell->number) <= 1e-5 * size);
    }
    pool_release(mark);
}

/* A byte-order mark, and CRLF at each line's end. */
static const struct table *as_windows_saves_it(const char *bytes, size_t count) {
    struct builder saved;
    fputs("\xef\xbb\xbf", builder_open(&saved));
    for (size_t at = 0; at < count; at++) {
        if (bytes[at] == '\n' && (at == 0 || bytes[at - 1] != '\r')) {
            fputc('\r', saved.stream);
        }
        fputc(bytes[at], saved.stream);
    }
    const char *const text = builder_close(&saved);
    return parsed(text, saved.length);
}

static bool may_group_thousands(const char *text) {
    return strchr(text, '.') && strlen(strrchr(text, '.')) == strlen(".000");
}

static void check_table(const struct table *table, const struct table *twin) {
    enum { ROUND_TRIPS = 16 };
    assert(table_column(table, "status") != NO_COLUMN);
    assert(table->row_count == twin->row_count && table->column_count == twin->column_count);
    for (size_t at = 0; at < table->row_count * table->column_count; at++) {
        const struct cell *const cell = &table->cells[at];
        assert(!*cell->text + !isnan(cell->number) + (cell->fault != NULL) == 1);
        if (!isnan(cell->number) && !cell->text[strspn(cell->text, "0123456789.")] &&
            !may_group_thousands(cell->text)) {
            assert(cell->number == strtod(cell->text, NULL));
        }
        assert(strcmp(cell->text, twin->cells[at].text) == 0);
        assert(table->lines[at / table->column_count] == twin->lines[at / table->column_count]);
        if (at < ROUND_TRIPS) {
            check_round_trip(cell);
        }
    }
}

bool check_csv_properties(const char *bytes, size_t count) {
    const size_t mark = pool_mark();
    const struct table *const table = parsed(bytes, count);
    const struct table *const twin = as_windows_saves_it(bytes, count);
    assert(!table == !twin);
    if (table) {
        check_table(table, twin);
    }
    pool_release(mark);
    return table != NULL;
}
