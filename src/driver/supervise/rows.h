/* A file that only ever holds whole lines, however its bytes arrive and whenever they stop. */
#pragma once

#include <sys/types.h>

#include "portable.h"

enum { ROWS_BUFFER_BYTES = 1 << 16 };

/* Set `path`, and leave the rest zero. The file is made, or replaced, by the first whole line. */
struct rows {
    const char *path;
    bool opened;
    int file;
    off_t file_bytes;
    uint64_t lines;
    size_t held_bytes;
    char held[ROWS_BUFFER_BYTES]; /* the start of a line whose end has not come yet */
};

enum rows_outcome { ROWS_MORE, ROWS_ENDED, ROWS_FAILED };

/* Reads once from `source`. After ROWS_FAILED, errno says why. */
enum rows_outcome rows_relay(struct rows *rows, int source);
/* Drops an unfinished line. False if the file system reports an error only now, as NFS does. */
bool rows_close(struct rows *rows);
