/* From CSV files to a run whose rows can be chosen and read. */
#pragma once

#include "descriptor.h"
#include "report/common/common.h"

/* A CSV file in memory. */

struct cell {
    const char *text;  /* trimmed */
    double number;     /* NAN unless the text is one */
    const char *fault; /* why a text that is not empty is no number: "is not a number" */
};

struct table {
    const char *path;
    const struct schema *schema; /* of its benchmark; NULL if that is unknown */
    size_t column_count, row_count;
    const char **names; /* lower case, with _ for spaces and hyphens */
    struct cell *cells; /* row after row */
    size_t *lines;      /* where each row starts in the file */
};

#define NO_COLUMN SIZE_MAX

size_t table_column(const struct table *table, const char *name);
/* An empty cell for NO_COLUMN. */
static inline const struct cell *table_cell(const struct table *table, size_t row, size_t column) {
    static const struct cell empty = {"", NAN, NULL};
    return !table || column == NO_COLUMN ? &empty
                                         : &table->cells[row * table->column_count + column];
}
static inline const struct cell *table_cell_of(const struct table *table, size_t row,
                                               const char *column) {
    return table_cell(table, row, table_column(table, column));
}
/* NAN for an empty cell. One that holds no number ends the program, naming file, line and cause. */
double table_number(const struct table *table, size_t row, size_t column);
/* Ends the program with "PATH:LINE: ..." and the status for bad input. */
PRINTF_LIKE(3)
_Noreturn void table_refuse(const struct table *table, size_t row, const char *format, ...);
#define REFUSE_ROW_IF(is_bad, ...) ((is_bad) ? table_refuse(__VA_ARGS__) : (void)0)
/* The same with `PATH:LINE: column "text" fault`, unless `fault` is NULL. */
void table_refuse_cell(const struct table *table, size_t row, size_t column, const char *fault);
/* The cell's fault; or, for a number, why it is no size, time or rate; or NULL. */
const char *amount_fault(const struct cell *cell);

/* RFC 4180, and the liberties that editors take with it: text into records of cells. */

enum { LONGEST_RECORD_BYTES = 64 << 10, MOST_CELLS_IN_RECORD = 1024 };

struct csv_reader {
    const char *at;      /* in a copy of the text, whose lines all end with LF */
    char *store;         /* where cells' texts go: room for the bytes left to read, and one more */
    size_t line;         /* that `at` is on, from 1 */
    char separator;      /* a space stands for any run of spaces and tabs */
    bool has_lone_lines; /* no quote goes on beyond its line */
};

struct csv_record {
    const char *cells[MOST_CELLS_IN_RECORD];
    size_t count;
    size_t filled; /* the count, less the empty cells at the end */
    size_t line;
    bool has_line_end;
};

/* Steps over a byte-order mark. Text that is not UTF-8 ends the program. */
struct csv_reader csv_start(const char *path, const char *text, size_t length);
/* Returns NULL; or what is wrong with the record, and then it moves on by one line only. */
const char *csv_next(struct csv_reader *reader, struct csv_record *record);

/* Numbers as spreadsheets spell them. A cell such as 1,024 is read by the decimal mark that the
 * file's other numbers show, and refused where they show none, or both. */

extern const char AMBIGUOUS[]; /* such a cell's fault */
/* Sets `number` and `fault` in every cell. A file that `expects_point` needs no such proof. */
void numbers_read(struct table *table, bool expects_point);
/* The pattern of what can only be the end of a number such as 1,024, cut off at its separator. */
#define SPLIT_THOUSANDS "0[0-9][0-9]?(.*)"
/* With either decimal mark. */
bool is_number_or_size(const char *text);

/* From a CSV file, as we write it or as a spreadsheet or an editor saves it (docs/formats.md). */

#define LACKS_HEADER "has no header row"

/* The header is the first row with the column `landmark`; what is above it is a title. A file that
 * is no such table ends the program with "PATH:LINE: cause". */
const struct table *table_read(const char *path, const char *landmark);
/* These give NULL and that message. */
const struct table *table_try_read(const char *path, const char *landmark, const char **error);
const struct table *table_parse(const char *path, const char *text, size_t length,
                                const char *landmark, const char **error);
/* As table_read, for a text. `schema` is that of the benchmark whose rows it holds, or NULL. */
const struct table *table_of_text(const char *path, const char *text, size_t length,
                                  const char *landmark, const struct schema *schema);

/* Another tool's latency curve, as that tool prints it. The user says which columns to read, so no
 * format is guessed. */

/* `columns` is as typed after --columns: "3:KiB,5:cycles". The table has the columns `bytes`, and
 * `latency_cycles` or `latency_ns`. A fault ends the program. */
const struct table *table_of_columns(const char *path, const char *text, size_t length,
                                     const char *columns);

/* What a table's columns mean, by the schema of its benchmark (include/descriptor.h). */

/* NULL for a benchmark that has none, or that this build does not know. */
const struct schema *schema_named(const char *benchmark);

/* Each is NULL unless there is a schema, and it has one of that name. */
const struct variant *schema_variant(const struct schema *schema, const char *name);
const struct parameter *schema_parameter(const struct schema *schema, const char *name);
const struct column *schema_column(const struct schema *schema, const char *name);

/* Among words with commas or spaces between them. */
bool is_listed(const char *list, const char *word);
/* One that every benchmark writes. */
bool is_common_column(const char *name);
/* `bytes`, and whatever ends in _bytes. */
bool is_size_name(const char *name);
/* Those, and the parameters that are a buffer's size. */
bool is_size_column(const struct table *table, const char *name);
/* Sizes, results, and the parameters that are amounts. */
bool is_numeric_column(const struct table *table, const char *name);
/* Without a schema, they are the columns between `variant` and `status`; if the columns were moved,
 * those that another benchmark has as parameters. */
bool is_parameter_column(const struct table *table, const char *name);
/* Whether the table has it, or might have had: anything else is a typing error in our code. */
bool is_known_column(const struct table *table, const char *name);

/* An older release lacks some of a benchmark's own columns. The benchmark's functions work them
 * out. */

/* What a GPU's L2 is taken to hold at most, where the run states no size. */
#define LARGEST_L2_BYTES (128 * MIB)

struct run;
/* It takes the table over. A cell that cannot be derived stays as it is. `run` may lack `meta`. */
const struct table *table_completed(const struct table *table, const struct run *run);

/* A choice among a table's rows. Choosing from nothing gives nothing, and a figure of nothing is
 * NAN, so a chain of these needs one test, at its end. */

struct rows {
    const struct table *table;
    const size_t *index;
    size_t count;
};

struct rows rows_all(const struct table *table);
/* Those whose status is ok or noisy; all, if the table has no status. */
struct rows rows_measured(const struct table *table);

/* Those whose chains fill the device, by load_pct. */
#define FULL_LOAD_PCT 99.5
struct rows rows_at_full_load(struct rows rows);

/* The filter's terms are separated by spaces, and each narrows what the last one left:
 *
 *     variant=read|write   one of these; numbers match as numbers, and sizes may read 256M
 *     variant!=naive       none of these
 *     bytes>=1G            also > < <=
 *     cache=               the cell is empty; `cache!=` it is not
 *     load_pct=max         the largest value left; also min, and commonest
 *     cache~256M           the value nearest to this, by ratio
 *
 * Print a double into a filter with %.17g. */
PRINTF_LIKE(2) struct rows rows_where(struct rows rows, const char *filter, ...);
/* Numbers rise; texts follow in order of first appearance. Equal rows keep their order. */
struct rows rows_sorted(struct rows rows, const char *column);

struct groups {
    const struct rows *groups;
    size_t count;
};
/* One group for each value in the column, in the order of rows_sorted. */
struct groups rows_grouped(struct rows rows, const char *column);

/* NAN or "" for an empty cell, a missing column, or `at` past the end. */
double rows_number(struct rows rows, size_t at, const char *column);
const char *rows_text(struct rows rows, size_t at, const char *column);

/* The device that the rows name, which must be `known` unless that is NULL. A row of another ends
 * the program. */
const char *rows_device(struct rows rows, const char *known);

/* Over the cells that are not empty. */
double rows_median(struct rows rows, const char *column);
double rows_min(struct rows rows, const char *column);
double rows_max(struct rows rows, const char *column);

/* rows_rate(rows, filter, ...): the median gops_per_s of the rows that the filter leaves. */
#define rows_rate(...) rows_median(rows_where(__VA_ARGS__), "gops_per_s")
/* That of one variant, over that of another. */
double rows_speedup(struct rows rows, const char *variant, const char *baseline);
/* Two rates whose ratio is under this are called the same. */
#define REAL_GAP 1.1

/* A run folder, loaded: meta.csv and every table in data/. */

/* Raised when a run folder changes in a way that an older reader would misread. */
enum { RUN_FORMAT = 1 };

struct run_benchmark {
    const char *name;
    const struct table *table; /* NULL if it left no file */
    bool finished;             /* false if its file is still a .part, or is missing */
    double exit_status;        /* NAN if meta.csv has none */
    const char *bad_ending;    /* "crashed (exit status 139)", "did not finish"; else NULL */
};

enum { ROWS_OK, ROWS_NOISY, ROWS_SKIPPED, ROWS_FAILED, ROW_STATUSES };
extern const char *const row_statuses[];

/* Whether a run's rows can be taken at their word. The report, `compare` and `health` all ask here.
 * Each text is a phrase for a sentence, or NULL if all is well. */
struct condition {
    const char *shared;    /* "another process was using the GPU" */
    const char *slowed;    /* by heat or by the hardware; touching the power cap is no fault */
    const char *disturbed; /* the first of those two */
    const char *ended;     /* "bandwidth crashed (exit status 139)", for each such benchmark */
    const char *noisy;     /* the benchmarks of which many rows are; "" for none */
    size_t rows, with_status[ROW_STATUSES], shared_rows, throttled_rows;
};

struct run {
    const char *folder;
    const struct table *meta;
    struct run_benchmark *benchmarks; /* those asked for, and any other that has a file */
    size_t benchmark_count;
    const char *device_of_rows; /* NULL if none names one */
    bool is_host;
    bool is_partial;
    struct condition condition;
};

/* Ends the program with a message if the folder is no run, is malformed or has a newer format. */
const struct run *run_load(const char *folder);
/* The same, but gives NULL and the message. */
const struct run *run_try_load(const char *folder, const char **error);

/* For a command that predicts from the rows: it refuses a run that was disturbed. */
const struct run *run_load_undisturbed(const char *folder);
/* Loading ends with this: it sets the condition, and each benchmark's bad ending. */
void condition_read(struct run *run);

/* From meta.csv: "" or NAN for a key that it lacks. */
const struct cell *run_cell(const struct run *run, const char *key);
const char *run_text(const struct run *run, const char *key);
double run_number(const struct run *run, const char *key);
/* A cache's size, or a count: 0 if it is not stated. */
uint32_t run_stated(const struct run *run, const char *key);

/* NULL if the run knows nothing of it. */
const struct run_benchmark *run_benchmark(const struct run *run, const char *name);
/* A benchmark's measured rows; none if it did not run. */
struct rows run_rows(const struct run *run, const char *benchmark);
