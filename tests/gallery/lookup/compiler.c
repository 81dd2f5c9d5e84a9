/* Compiling every function for every card would take minutes. The sizes of a function's table come
 * from the PTX that NVRTC made of it once, for `make expect`. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../gallery.h"
#include "base.h"
#include "lookup/lookup.h"

INSTEAD_OF(struct compiled, nvrtc_compile, struct recipe recipe, const char *source UNUSED) {
    struct compiled code = {COMPILED};
    if (!recipe.function) {
        return code;
    }
    char path[PATH_MAX], line[256];
    snprintf(path, sizeof path, "%s/lookup/%s_compute.ptx", getenv("GALLERY_REPORTS"),
             recipe.function->name);
    FILE *file = fopen(path, "r");
    if (!file) {
        quit(EXIT_FAILED, "cannot read %s", path);
    }
    while (fgets(line, sizeof line, file)) {
        char *rest = strstr(line, "// facts ");
        if (rest) {
            code.facts.entry_bytes = strtoll(rest + strlen("// facts "), &rest, 10);
            code.facts.entries = strtoll(rest, &rest, 10);
            code.facts.input_words = strtoll(rest, &rest, 10);
        }
    }
    fclose(file);
    return code;
}
