#include "supervise.h"

/* A disk that fills takes part of a write; that part is cut off again. */
static bool append(struct rows *rows, const char *line, size_t bytes) {
    if (!rows->opened) {
        rows->file = open(rows->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
        if (rows->file < 0) {
            return false;
        }
        rows->opened = true;
    }
    for (size_t done = 0; done < bytes;) {
        const ssize_t written = write(rows->file, line + done, bytes - done);
        if (written < 0) {
            const int cause = errno;
            if (done == 0 || ftruncate(rows->file, rows->file_bytes) == 0) {
                errno = cause;
            }
            return false;
        }
        done += (size_t)written;
    }
    rows->file_bytes += (off_t)bytes;
    rows->lines++;
    return true;
}

enum rows_outcome rows_relay(struct rows *rows, int source) {
    if (rows->held_bytes == sizeof rows->held) {
        errno = EMSGSIZE;
        return ROWS_FAILED;
    }
    const ssize_t got =
        read(source, rows->held + rows->held_bytes, sizeof rows->held - rows->held_bytes);
    if (got <= 0) {
        return got == 0 ? ROWS_ENDED : ROWS_FAILED;
    }
    const char *line = rows->held;
    const char *const end = line + rows->held_bytes + got;
    for (const char *newline; (newline = memchr(line, '\n', (size_t)(end - line)));) {
        if (!append(rows, line, (size_t)(newline + 1 - line))) {
            return ROWS_FAILED;
        }
        line = newline + 1;
    }
    rows->held_bytes = (size_t)(end - line);
    memmove(rows->held, line, rows->held_bytes);
    return ROWS_MORE;
}

bool rows_close(struct rows *rows) { return !rows->opened || close(rows->file) == 0; }
