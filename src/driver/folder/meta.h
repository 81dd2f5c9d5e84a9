/* A run's meta.csv, as the driver writes it, whatever has saved it since. */
#pragma once

#include "portable.h"

struct meta {
    struct meta_row {
        const char *key, *value;
    } * rows;
    size_t count;
};

/* `path` is only for messages. Returns NULL, or why the text is no meta.csv. */
const char *meta_parse(const char *path, const char *text, size_t length, struct meta *meta);
const char *meta_text(const struct meta *meta);

/* "" for a key that it lacks. */
const char *meta_value(const struct meta *meta, const char *key);
/* The row goes last, in place of any with that key. */
void meta_set(struct meta *meta, const char *key, const char *value);
void meta_forget(struct meta *meta, const char *key);
