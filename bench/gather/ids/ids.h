/* A user's list of ids, for the program and the report alike. */
#pragma once

#include "base.h"

/* An id has 32 bits, and a list takes at most 1 GiB. */
enum { MOST_IDS = 1 << 28 };

struct ids_options {
    const char *column; /* a name, a number from 1, "all", or NULL */
    bool hash;
};

struct ids {
    const char *path;
    struct ids_options options;
    uint32_t *ids; /* from malloc. With `hash` they are hashes, until ids_place makes them rows. */
    uint64_t count, padding;
    uint32_t largest;
    /* A place is a "line" of text, from 1, or an "element" of an array, from 0. Its
     * name is NULL where a fault would be the whole file's. */
    const char *place_name;
    uint64_t place, largest_place;
    const char *hint; /* what a refusal adds at this place; or NULL */
    void *buffer;     /* from malloc, while the file is read: a line, or the array */
};

/* NumPy's .npy, or text. It reads once from start to end, so a pipe will do. A fault ends the
 * program with one line that names the file and the place. */
struct ids ids_read(const char *path, struct ids_options options);
/* The same for an open file, once `ids` has its path and its options. */
void ids_parse(struct ids *ids, FILE *file);
/* The bytes of their table: `bytes` in whole rows, or for 0, up to the largest id. An id beyond
 * `bytes` ends the program in the same way. */
uint64_t ids_table_bytes(const struct ids *ids, uint64_t bytes, uint64_t row_bytes);
/* Writes the row of each id. `rows` may be ids->ids itself. */
void ids_place(const struct ids *ids, uint64_t table_rows, uint32_t *rows);

void ids_sort(uint32_t *ids, uint64_t count);

/* For the two formats. */
void ids_parse_npy(struct ids *ids, FILE *file);
void ids_parse_text(struct ids *ids, FILE *file);
/* `bits` are those of an int64_t if the number `is_negative`. */
void ids_append(struct ids *ids, uint64_t bits, bool is_negative);
PRINTF_LIKE(2) _Noreturn void ids_refuse(const struct ids *ids, const char *format, ...);
#define IDS_REFUSE_IF(is_bad, ...) ((is_bad) ? ids_refuse(__VA_ARGS__) : (void)0)

#define NPY_MAGIC "\x93NUMPY"
#define NEITHER_FORMAT "the file is neither .npy nor UTF-8 text"
#define HASH_HINT "--hash takes any token to a row"
#define COLUMN_HELP "of a text file with several: a name, a number from 1, or all"
#define HASH_HELP "take any token, such as 64 bits or hex, to a row of the table of --bytes"
