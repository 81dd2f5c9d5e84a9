/* Takes NVRTC's place beside the stand-ins of tests/faults, whose launches run no code anyway. In
 * the gallery, the sizes of a function's table come from the PTX that was made for `make expect`.
 */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"
#include "faults/stand_in.h"
#include "lookup/lookup.h"

INSTEAD_OF(struct compiled, nvrtc_compile, struct recipe recipe, const char *source UNUSED) {
    const char *reports = getenv("STAND_IN_REPORTS");
    struct compiled code = {COMPILED, .facts = {sizeof(uint32_t), -1, -1}};
    if (!recipe.function || !reports) {
        return code;
    }
    char path[PATH_MAX], line[256];
    snprintf(path, sizeof path, "%s/lookup/%s_compute.ptx", reports, recipe.function->name);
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
