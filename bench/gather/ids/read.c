/* A file's first byte tells its format. */
#include "ids.h"

struct ids ids_parse(FILE *file, struct ids_options options) {
    struct ids ids = {options};
    const bool is_npy = ungetc(getc(file), file) == (unsigned char)NPY_MAGIC[0];
    const bool parsed = is_npy ? ids_parse_npy(&ids, file) : ids_parse_text(&ids, file);
    if (ferror(file)) {
        ids.fault = strerror(errno);
    } else if (parsed && ids.count == 0) {
        ids.fault = "the file ends before its first id";
    }
    return ids;
}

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

struct ids ids_read(const char *path, struct ids_options options) {
    FILE *file = strcmp(path, "-") ? fopen(path, "rb") : stdin;
    if (!file) {
        quit(EXIT_USAGE, "--ids: cannot read %s: %s; allowed: a .npy or text file", path,
             strerror(errno));
    }
    const struct ids ids = ids_parse(file, options);
    fclose(file);
    if (ids.fault) {
        free(ids.ids);
        quit(EXIT_USAGE, "%s: %s", path,
             joined(ids.fault, "; convert it in Python: ", conversion_of(path)));
    }
    return ids;
}
