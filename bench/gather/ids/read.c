/* A file's first byte tells its format. */
#include "ids.h"

void ids_parse(struct ids *ids, FILE *file) {
    const bool is_npy = ungetc(getc(file), file) == (unsigned char)NPY_MAGIC[0];
    (is_npy ? ids_parse_npy : ids_parse_text)(ids, file);
    REFUSE_IF(ids->count == 0, "%s: the file ends before its first id", ids->path);
    free(ids->buffer);
}

struct ids ids_read(const char *path, struct ids_options options) {
    FILE *file = strcmp(path, "-") ? fopen(path, "rb") : stdin;
    REFUSE_IF(!file, "--ids: cannot read %s: %s; allowed: a .npy or text file", path,
              strerror(errno));
    struct ids ids = {path, options};
    ids_parse(&ids, file);
    fclose(file);
    return ids;
}
