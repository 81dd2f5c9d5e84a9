#include "base.h"

#include <err.h>
#include <pthread.h>

enum { FIRST_CAPACITY = 4 };

static void **blocks;
static size_t block_count, block_capacity;

void *or_quit(void *allocation) {
    if (!allocation) {
        errx(EXIT_FAILED, "out of memory"); /* `quit` would allocate */
    }
    return allocation;
}

static void *own(void *block) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (block_count == block_capacity) {
        block_capacity = larger(2 * block_capacity, FIRST_CAPACITY);
        blocks = or_quit(reallocarray(blocks, block_capacity, sizeof *blocks));
    }
    blocks[block_count++] = or_quit(block);
    pthread_mutex_unlock(&lock);
    return block;
}

void *pool_array(size_t count, size_t item_bytes) {
    return own(calloc(count > 0 ? count : 1, item_bytes));
}

/* The capacity follows from the count, so no array has to carry it. */
void *pool_grow(void *array, size_t count, size_t item_bytes) {
    if (count == 0) {
        return pool_array(FIRST_CAPACITY, item_bytes);
    }
    if (count < FIRST_CAPACITY || !is_power_of_two(count)) {
        return array;
    }
    return memcpy(pool_array(2 * count, item_bytes), array, count * item_bytes);
}

char *pool_vprintf(const char *format, va_list values) {
    char *text = NULL;
    return own(vasprintf(&text, format, values) < 0 ? NULL : text);
}

char *pool_printf(const char *format, ...) { return FORMATTED(format); }

const char *joined(const char *list, const char *between, const char *item) {
    return pool_printf("%s%s%s", list, *list && *item ? between : "", item);
}

const char *all_joined(const char *const *items, const char *between) {
    return *items ? joined(*items, between, all_joined(items + 1, between)) : "";
}

const char *replaced(const char *text, const char *found, const char *put) {
    if (!strstr(text, found)) {
        return text;
    }
    struct builder result;
    builder_open(&result);
    for (const char *at; (at = strstr(text, found)); text = at + strlen(found)) {
        fprintf(result.stream, "%.*s%s", (int)(at - text), text, put);
    }
    fputs(text, result.stream);
    return builder_close(&result);
}

char *pool_copy(const char *text, size_t length) {
    return memcpy(POOL_NEW(char, length + 1), text, length);
}

FILE *builder_open(struct builder *builder) {
    builder->stream = or_quit(open_memstream(&builder->text, &builder->length));
    return builder->stream;
}

char *builder_close(struct builder *builder) {
    return own(fclose(builder->stream) == 0 ? builder->text : NULL);
}

size_t pool_mark(void) { return block_count; }

void pool_release(size_t mark) {
    while (block_count > mark) {
        free(blocks[--block_count]);
    }
}
