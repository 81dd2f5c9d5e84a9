#include "meta.h"

#include <ctype.h>

#include "base.h"
#include "report/tables/tables.h"

/* 5,02 is respelled, and so is a 0.0 that is compared as text. A version such as 13.0 is
 * left alone, as is a machine named 4k. */
static bool needs_respelling(const char *key, const struct cell *value) {
    if (isnan(value->number) || strcmp(key, "hostname") == 0) {
        return false;
    }
    char *end = NULL;
    return strtod(value->text, &end) != value->number || *end || strcmp(key, "format") == 0 ||
           strncmp(key, "exit.", strlen("exit.")) == 0;
}

static const char *spelling_of(const char *key, const struct cell *value) {
    if (!needs_respelling(key, value)) {
        return value->text;
    }
    struct builder number;
    csv_write_number(builder_open(&number), value->number);
    return builder_close(&number);
}

const char *meta_parse(const char *path, const char *text, size_t length, struct meta *meta) {
    const char *error = NULL;
    const struct table *const table = table_parse(path, text, length, "key", &error);
    *meta = (struct meta){0};
    for (size_t row = 0; table && row < table->row_count; row++) {
        char *const key =
            pool_printf("%s", table_cell(table, row, table_column(table, "key"))->text);
        for (char *letter = key; *letter; letter++) {
            *letter = (char)tolower((unsigned char)*letter);
        }
        meta_set(meta, key, spelling_of(key, table_cell(table, row, table_column(table, "value"))));
    }
    return error;
}

const char *meta_text(const struct meta *meta) {
    struct builder text;
    fputs("key,value\n", builder_open(&text));
    for (size_t at = 0; at < meta->count; at++) {
        csv_write_text(text.stream, meta->rows[at].key);
        fputc(',', text.stream);
        csv_write_text(text.stream, meta->rows[at].value);
        fputc('\n', text.stream);
    }
    return builder_close(&text);
}

const char *meta_value(const struct meta *meta, const char *key) {
    for (size_t at = 0; at < meta->count; at++) {
        if (strcmp(meta->rows[at].key, key) == 0) {
            return meta->rows[at].value;
        }
    }
    return "";
}

void meta_forget(struct meta *meta, const char *key) {
    size_t kept = 0;
    for (size_t at = 0; at < meta->count; at++) {
        if (strcmp(meta->rows[at].key, key) != 0) {
            meta->rows[kept++] = meta->rows[at];
        }
    }
    meta->count = kept;
}

void meta_set(struct meta *meta, const char *key, const char *value) {
    meta_forget(meta, key);
    *POOL_APPEND(meta->rows, meta->count) = (struct meta_row){key, value};
}
