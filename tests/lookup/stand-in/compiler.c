/* Takes NVRTC's place beside the stand-ins of tests/faults, whose launches run no code anyway. In
 * the gallery, a function's facts are those that were written down for `make expect`. */
#include "faults/stand_in.h"
#include "lookup/lookup.h"

INSTEAD_OF(struct compiled, nvrtc_compile, struct recipe recipe, const char *source UNUSED) {
    const char *reports = getenv("STAND_IN_REPORTS");
    struct compiled code = {COMPILED, .facts = {sizeof(uint16_t), -1, -1, -1, -1, -1}};
    if (recipe.variant != FILLING || !reports) {
        return code;
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lookup/%s.facts", reports, recipe.function->name);
    FILE *file = fopen(path, "rb");
    if (!file || fread(&code.facts, sizeof code.facts, 1, file) != 1) {
        quit(EXIT_FAILED, "cannot read %s", path);
    }
    fclose(file);
    return code;
}
