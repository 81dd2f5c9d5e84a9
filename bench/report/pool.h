/* The analysis reads a run, writes its answer and ends, so all that it allocates lives in one pool.
 * Nothing here returns NULL, and nothing is freed singly. */
#pragma once

#include "portable.h"

#include <stddef.h>
#include <stdio.h>

/* Zeroed. */
__attribute__((returns_nonnull)) void *pool_array(size_t count, size_t item_bytes);
#define POOL_NEW(type, count) ((type *)pool_array(count, sizeof(type)))

/* Returns `array`, which holds `count` items and was only ever grown here, with room for another.
 */
__attribute__((returns_nonnull)) void *pool_grow(void *array, size_t count, size_t item_bytes);
/* Appends a zeroed item to an array that starts as NULL, and gives its address. */
#define POOL_APPEND(array, count)                                                                  \
    ((array) = pool_grow(array, count, sizeof *(array)), &(array)[(count)++])

PRINTF_LIKE(1) __attribute__((returns_nonnull)) char *pool_printf(const char *format, ...);
__attribute__((returns_nonnull)) char *pool_copy(const char *text, size_t length);

/* Text that is built with stdio: open, write to `stream`, close. */
struct builder {
    FILE *stream;
    char *text;
    size_t length;
};
FILE *builder_open(struct builder *builder);
char *builder_close(struct builder *builder);

/* For whoever goes through many runs: releasing a mark frees all that was allocated since. */
size_t pool_mark(void);
void pool_release(size_t mark);
