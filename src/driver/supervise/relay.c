#include "supervise.h"

/* A disk that fills takes part of a write; that part is cut off again. */
static bool append(struct relay *relay, const char *line, int bytes) {
    if (!relay->file) {
        relay->file = open(relay->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    }
    const int written = relay->file < 0 ? -1 : dprintf(relay->file, "%.*s\n", bytes, line);
    const int cause = errno;
    if (written < 0) {
        (void)!ftruncate(relay->file, relay->file_bytes);
        errno = cause;
        return false;
    }
    relay->file_bytes += written;
    relay->lines++;
    return true;
}

ssize_t relay_take(struct relay *relay, int source) {
    const size_t room = sizeof relay->held - relay->held_bytes;
    errno = EMSGSIZE;
    const ssize_t got = room ? read(source, relay->held + relay->held_bytes, room) : -1;
    const char *line = relay->held, *const end = line + relay->held_bytes + (got > 0 ? got : 0);
    for (const char *newline; (newline = memchr(line, '\n', (size_t)(end - line)));
         line = newline + 1) {
        if (!append(relay, line, (int)(newline - line))) {
            return -1;
        }
    }
    relay->held_bytes = (size_t)(end - line);
    memmove(relay->held, line, relay->held_bytes);
    return got;
}
