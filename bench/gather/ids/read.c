/* A file's first byte tells its format. */
#include "ids.h"

/* Both are zip archives, and PyTorch's holds a pickle, which only Python can read. */
static const char *conversion_of(const char *path) {
    const char *const quoted = strpbrk(path, "\"\\") ? "FILE" : pool_printf("\"%s\"", path);
    if (!fnmatch("*.npz", path, FNM_CASEFOLD)) {
        return pool_printf(
            "import numpy; (ids,) = numpy.load(%s).values(); numpy.save(\"ids.npy\", ids)", quoted);
    }
    return fnmatch("*.pt?(h)", path, FNM_CASEFOLD | FNM_EXTMATCH)
               ? ""
               : pool_printf("import numpy, torch; numpy.save(\"ids.npy\", torch.load(%s, "
                             "\"cpu\").numpy())",
                             quoted);
}

void ids_refuse(const struct ids *ids, const char *format, ...) {
    const char *const place =
        ids->place_name ? pool_printf("%s %" PRIu64 ": ", ids->place_name, ids->place) : "";
    const char *const cause = joined(FORMATTED(format), ", and ", ids->hint ? ids->hint : "");
    quit(EXIT_USAGE, "%s: %s%s", ids->path, place,
         joined(cause, "; convert it in Python: ", conversion_of(ids->path)));
}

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
