#include "supervise.h"

ssize_t relay_take(struct relay *relay, int source) {
    const size_t room = sizeof relay->held - relay->held_bytes;
    errno = EMSGSIZE;
    const ssize_t got = room ? read(source, relay->held + relay->held_bytes, room) : -1;
    const char *line = relay->held, *const end = line + relay->held_bytes + (got > 0 ? got : 0);
    for (const char *last; (last = memchr(line, '\n', (size_t)(end - line))); line = last + 1) {
        if (!relay->file) {
            relay->file = open(relay->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
        }
        if (relay->file < 0 || !write_whole(relay->file, line, (size_t)(last + 1 - line))) {
            return -1;
        }
        relay->lines++;
    }
    relay->held_bytes = (size_t)(end - line);
    memmove(relay->held, line, relay->held_bytes);
    return got;
}
