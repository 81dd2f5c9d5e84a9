/* What all of the report uses: files, subcommands and words. */
#pragma once

#include "base.h"

/* The first of the array's items that passes the test, or NULL. */
#define FIND(item, array, count, test)                                                             \
    __extension__({                                                                                \
        __typeof__((array) + 0) found_ = NULL;                                                     \
        foreach (item, array, found_ ? 0 : (count)) {                                              \
            found_ = (test) ? (item) : NULL;                                                       \
        }                                                                                          \
        found_;                                                                                    \
    })

/* For the few readers that go on after bad input: the expression's pointer; or else NULL, and in
 * *error the message with which it would have ended the program. */
#define TRIED(expression, error)                                                                   \
    __extension__({                                                                                \
        jmp_buf here_, *const volatile outer_ = quit_landing;                                      \
        quit_landing = &here_;                                                                     \
        __typeof__(expression) volatile value_ = NULL;                                             \
        if (setjmp(here_)) {                                                                       \
            *(error) = pool_printf("%s", quit_cause);                                              \
        } else {                                                                                   \
            value_ = (expression);                                                                 \
        }                                                                                          \
        quit_landing = outer_;                                                                     \
        value_;                                                                                    \
    })

/* Whole files in and out. A failure ends the program with a message that names the file. */

/* "" for a file that is not there, or cannot be read. */
const char *file_or_empty(const char *path);
/* The file appears whole or not at all. */
void file_write(const char *path, const char *text);
void file_write_bytes(const char *path, const char *bytes, size_t length);
void file_write_through(const char *path, const char *draft, const char *bytes, size_t length);
bool file_exists(const char *path);
/* Whether it has a file or a folder of that name. Any folder has ".". */
bool folder_has(const char *folder, const char *name);
/* With its parents. One that exists is left as it is. */
void folder_create(const char *path);

struct names {
    const char **names;
    size_t count;
};
/* What precedes `suffix` in the folder's file names, sorted. None if there is no such folder. */
struct names folder_list(const char *folder, const char *suffix);

/* A form that no program takes for an option, with no slash at its end. */
const char *as_path(const char *path);

/* A path under share/memfathom, beside this program's bin/: shared_path("plots/style.gp"). */
const char *shared_path(const char *relative);

/* Whether MEMFATHOM_STRICT is set, as the tests set it. A misspelt column or plot
 * key then ends the program; a user's report goes on without that sentence. */
bool is_strict(void);

/* argv[0] is the subcommand. Bad usage ends the program, as does --help, which prints `usage` and
 * then the options. */
struct arguments arguments_parse(int argc, char **argv, const char *usage,
                                 const struct option_kind *kinds);
/* A size or a count that is not zero. If `text` is NULL, the amount stays as it is. */
typedef const char *amount_parser(const char *text, uint64_t *amount);
void option_amount(const char *option, const char *text, amount_parser *parse, uint64_t *amount);

/* A subcommand of memfathom. Each names itself, so that a benchmark can bring its own. The driver
 * script takes every command line through the same three steps:
 *   1. `plan` refuses bad usage, and may request a job. It prints nothing else.
 *   2. The script does that job.
 *   3. `run` gets the same command line, and finds what was measured in command_measured(). */
struct command {
    const char *name;
    const char *summary; /* for memfathom --help */
    const char *option;  /* such as "--ids": it takes only the command lines that have this */
    void (*plan)(int argc, char **argv); /* NULL if it never needs the script */
    int (*run)(int argc, char **argv);   /* gives the exit status; NULL if the job is all */
};
void command_register(struct command command);
#define COMMAND(name, ...)                                                                         \
    __attribute__((constructor)) static void register_##name(void) {                               \
        command_register((struct command){#name, __VA_ARGS__});                                    \
    }
/* Does what the program's own command line asks, and gives the exit status. */
int command_dispatch(int argc, char **argv);
/* The folder that the job filled; NULL if there was no job. */
const char *command_measured(void);

/* Sets a variable of the script; NULL sets it to "". With job=x, the script calls job_x. */
void request(const char *variable, const char *value);

/* The job for most who measure: one run of one device. `run` follows even a failure. */
struct wanted_rows {
    const char *benchmarks; /* with commas between them */
    const char *plan;       /* its text */
    const char *device;     /* NULL is auto */
    const char *out;        /* NULL for a quiet run into a folder that is removed afterwards */
    bool with_report;
};
void request_rows(struct wanted_rows wanted);

/* Plain text, laid out for a terminal. */

/* Breaks lines between words. What precedes a tab is a label, and the text hangs to its right.
 * A line that starts with a space is laid out already, and is left as it is. */
const char *terminal_wrapped(const char *text, int columns);

enum { WIDEST_TERMINAL = 100, LABEL_COLUMNS = 16 };
/* Of standard output, up to WIDEST_TERMINAL, which a file or a pipe also gets. */
int terminal_columns(void);
/* Adds a sentence to the line for standard output, which a format that ends with \n prints wrapped.
 * Until then the line is in the pool. Pass users' text through as_text. */
PRINTF_LIKE(1) void say(const char *format, ...);

/* Wording. Each of these prints a number, or NOT_MEASURED for one that is not finite. A sentence
 * that would hold that is left out whole, so none needs a guard for the numbers that it prints. */
#define NOT_MEASURED "(not measured)"
const char *as_number(double number); /* to three significant digits; whole from 100 up */
const char *as_whole(double number);
const char *as_fixed(double number, int decimals);
const char *as_size(double bytes); /* 32 KiB */
/* For scripts: as a cell of our CSV files, and so "" if it is not finite. */
const char *as_cell(double number);
/* "" if it lacks a number. */
PRINTF_LIKE(1) const char *sentence(const char *format, ...);

char *in_lower_case(const char *text);
/* By a pattern of the shell's, with @(a|b) and its like. */
static inline bool matches_any_case(const char *pattern, const char *text) {
    return !fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD);
}

/* Users' text stays text: without control characters, and for a page without markup too. */
const char *as_text(const char *text);
const char *as_html(const char *text);

/* The text with each {{slot}} replaced. A slot is only a name: there are no conditions. */
typedef const char *slot_filler(const char *slot, const void *context);
const char *slots_filled(const char *text, slot_filler *fill, const void *context);
/* A slot_filler for a list of names, each followed by its text. NULL ends the list. */
const char *listed_slot(const char *slot, const void *pairs);

/* Conclusions by key, as findings.csv and each --csv hold them. */
struct findings {
    struct finding {
        const char *key, *unit;
        const char *text; /* NULL for a number */
        double number;
    } * findings;
    size_t count;
};

/* What is not finite, or is empty, is left out. Returns the number. */
double findings_add(struct findings *findings, const char *key, double number, const char *unit);
void findings_add_text(struct findings *findings, const char *key, const char *text);
/* It has no text and no number if there is none. `findings` may be NULL. */
struct finding findings_find(const struct findings *findings, const char *key);
const char *findings_csv(const struct findings *findings);
/* A line of a CSV file: the texts, which end with NULL, the numbers, and one more text. */
void csv_write_row(FILE *out, const char *const *texts, const double *numbers, size_t count,
                   const char *last);
