/* What every program shares, the report too: messages, memory, sizes, options, medians, text. */
#pragma once

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>

#include "portable.h"

enum exit_status { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_NO_DEVICE = 3 };

/* One line on standard error, after the program's name. Control characters become '?'. */
PRINTF_LIKE(1) void message(const char *format, ...);
PRINTF_LIKE(2) _Noreturn void quit(enum exit_status status, const char *format, ...);
/* For bad input. As with assert, the message's values are worked out only if it is given. */
#define REFUSE_IF(is_bad, ...) ((is_bad) ? quit(EXIT_USAGE, __VA_ARGS__) : (void)0)
/* What quit says before its cause, until this is called again: "plan, line 3: ", or "". */
void quit_blames(const char *place);
/* Where quit for bad input goes in place of ending the program, if it is not NULL. */
extern jmp_buf *quit_landing;
extern const char *quit_cause;
/* Flushes standard output, and ends the program if any of it was lost. */
void finish_output(void);

/* Returns its argument, or ends the program if that is a failed allocation. */
__attribute__((returns_nonnull)) void *or_quit(void *allocation);

/* From the build. The list of benchmarks ends with NULL. */
extern const char build_version[], build_commit[];
extern const char *const build_benchmarks[];

/* A program reads its input, answers and ends, so what it parses and words lives in one pool.
 * Nothing here returns NULL, and nothing is freed singly. Any thread may allocate. */

/* Zeroed. */
__attribute__((returns_nonnull)) void *pool_array(size_t count, size_t item_bytes);
#define POOL_NEW(type, count) ((type *)pool_array(count, sizeof(type)))

/* Returns `array`, of `count` items and only ever grown here, with room for another. */
__attribute__((returns_nonnull)) void *pool_grow(void *array, size_t count, size_t item_bytes);
/* Appends a zeroed item to an array that starts as NULL, and gives its address. */
#define POOL_APPEND(array, count)                                                                  \
    ((array) = pool_grow(array, count, sizeof *(array)), &(array)[(count)++])

PRINTF_LIKE(1) __attribute__((returns_nonnull)) char *pool_printf(const char *format, ...);
__attribute__((returns_nonnull)) char *pool_copy(const char *text, size_t length);
/* In a function like printf: the text of its `format` and the values that follow. */
#define FORMATTED(format)                                                                          \
    __extension__({                                                                                \
        va_list values_;                                                                           \
        va_start(values_, format);                                                                 \
        char *const text_ = pool_vprintf(format, values_);                                         \
        va_end(values_);                                                                           \
        text_;                                                                                     \
    })
__attribute__((returns_nonnull)) char *pool_vprintf(const char *format, va_list values);
/* `between` stands only where neither is empty. */
const char *joined(const char *list, const char *between, const char *item);
/* With `put` in place of each `found`. It may be `text` itself. */
const char *replaced(const char *text, const char *found, const char *put);
/* `items` end with NULL. */
const char *all_joined(const char *const *items, const char *between);

/* Text that is built with stdio: open, write to `stream`, close. */
struct builder {
    FILE *stream;
    char *text;
    size_t length;
};
FILE *builder_open(struct builder *builder);
char *builder_close(struct builder *builder);

/* For a lone thread that goes through many runs: a release frees all allocated since its mark. */
size_t pool_mark(void);
void pool_release(size_t mark);

/* 256 TiB: far above any device, and low enough that a sum or a small multiple cannot wrap. */
#define LARGEST_SIZE (UINT64_C(1) << 48)

/* Sizes are binary: 256M, 256m, 256MiB, 256MB, "256 MiB" and 268435456 are one, and 1.5G works.
 * Both return NULL, or what is wrong, worded to follow the text: "is negative". Zero is a size. */
const char *size_parse(const char *text, uint64_t *bytes);
const char *count_parse(const char *text, uint64_t *count);
/* 75 or 99.5, with no sign and no exponent; NAN for anything else. */
double decimal_parse(const char *text);

/* "32 KiB", "1.5 GiB", to three significant digits. */
const char *size_text(uint64_t bytes);

enum { DIGEST_BYTES = 32 };
/* 0x and 64 hex digits. */
const char *digest_text(const uint8_t digest[DIGEST_BYTES]);

/* Options and operands, in any order: of a subcommand, a benchmark, or a plan's line. */

enum { MOST_OPTIONS = 32 };

/* A list of these ends with {0}. It is the one source of --help, the man page and completion. */
struct option_kind {
    const char *name; /* "" only keeps a place in the list */
    /* As --help names it: "SIZE", or "auto|host|INDEX"; NULL for a flag. Where all alternatives are
     * in lower case, no other word is taken. */
    const char *value;
    const char *help; /* NULL if --help describes the option elsewhere */
    enum { REPEAT_REFUSED, REPEAT_REPLACES, REPEAT_ADDS /* after a comma */ } repeat;
    bool may_be_empty;
};

struct arguments {
    const char *values[MOST_OPTIONS]; /* by place in the list: NULL if not given, "" for a flag */
    char **operands;
    size_t operand_count;
    bool wants_help; /* the words after that are not read */
};

/* Only a subcommand has operands, and a plan's line has no --help. */
enum words_origin { FROM_SUBCOMMAND, FROM_COMMAND_LINE, FROM_PLAN };
/* argv[0] is a name. Bad usage ends the program. */
struct arguments arguments_read(int argc, char **argv, const struct option_kind *kinds,
                                enum words_origin origin);
void arguments_print_help(const struct option_kind *kinds);
/* The value of an option, which must lie within the bounds; NAN for NULL. */
double option_count(const char *option, const char *text, uint64_t least, uint64_t most);
/* The place of `text`, in any case, among `choices`, which end with NULL; or else bad usage. */
size_t option_choice(const char *option, const char *text, const char *const *choices);
/* The same for any word, which may also be none of them: then it is the place of the NULL. */
size_t place_among(const char *const *choices, const char *text);

/* Points `item` at each of the array's items in turn. */
#define foreach(item, array, count)                                                                \
    for (__typeof__((array) + 0)(item) = (array); (size_t)((item) - (array)) < (count); (item)++)

/* For qsort: -1, 0 or 1. The second compares doubles, and puts NAN last. */
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))
int by_number(const void *left, const void *right);

/* Each sorts `values`, leaves out those that are NAN, and gives NAN if none is left. */
double quantile(double *values, size_t count, double fraction);
double median(double *values, size_t count);
/* The interquartile range, as a percentage of the median. */
double spread_pct(double *values, size_t count);

/* A whole file, or for "-" standard input; or else bad input. The text ends with a NUL that
 * `length`, which may be NULL, leaves out. */
char *file_read_within(const char *path, size_t most_bytes, size_t *length);
#define file_read(path, length) file_read_within(path, 64 * MIB, length)

/* Every file that we read is UTF-8. False also for a NUL byte, which is how UTF-16 shows itself. */
bool text_is_utf8(const char *bytes, size_t count);
/* The length of the byte-order mark that editors put first; 0 if there is none. */
size_t text_mark_bytes(const char *bytes, size_t count);

/* Cuts the blanks off both ends, in place. */
char *text_trimmed(char *text);
/* The text as one word that can be pasted into a shell, or into a plan. */
const char *as_shell_word(const char *text);
/* A spreadsheet shows 1073741824 as 1.07374E+09, and saves what it shows. np.savetxt writes all the
 * digits, and R writes 100000 as 1e+05 only because that is shorter. `number` is the text's. */
bool text_hides_digits(const char *text, double number);

/* A disk that fills up takes part of a line, which is cut off again; errno then has the cause. A
 * pipe cannot be cut back, but takes all or nothing. */
bool write_whole(int file, const char *line, size_t bytes);

/* A cell of an RFC 4180 file, quoted where needed. Text that a spreadsheet would run as a formula
 * (it starts with = + - @, a tab or a return) gets an apostrophe in front, as does text that starts
 * with an apostrophe. */
void csv_write_text(FILE *out, const char *text);
/* Six significant digits, or all of a whole number's, and never an exponent. What is not finite
 * leaves the cell empty. */
void csv_write_number(FILE *out, double number);
