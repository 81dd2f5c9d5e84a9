/* A file's first byte tells its format. */
#include "ids.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

struct ids ids_parse(FILE *file) {
    struct ids ids = {0};
    const bool is_npy = ungetc(getc(file), file) == (unsigned char)NPY_MAGIC[0];
    const bool parsed = is_npy ? ids_parse_npy(&ids, file) : ids_parse_text(&ids, file);
    if (ferror(file)) {
        ids_refuse(&ids, "%s", strerror(errno));
    } else if (parsed && ids.count == 0) {
        ids_refuse(&ids, "the file ends before its first id");
    }
    return ids;
}

struct ids ids_read(const char *path) {
    FILE *file = strcmp(path, "-") ? fopen(path, "rb") : stdin;
    if (!file) {
        quit(EXIT_USAGE, "--ids: cannot read %s: %s; allowed: a .npy or text file", path,
             strerror(errno));
    }
    const struct ids ids = ids_parse(file);
    fclose(file);
    if (ids.fault[0]) {
        free(ids.ids);
        quit(EXIT_USAGE, "%s: %s", path, ids.fault);
    }
    return ids;
}
