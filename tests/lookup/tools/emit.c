/* emit CAPABILITY FOLDER FUNCTION...: writes the PTX that lookup would run, with no GPU, as
 * FOLDER/<function>_<variant>.ptx. */
#include "lookup/lookup.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

int main(int argc, char **argv) {
    if (argc < 4) {
        quit(EXIT_USAGE, "usage: emit CAPABILITY FOLDER FUNCTION...");
    }
    const struct device card = {TARGET_GPU,
                                .compute_capability = (uint32_t)strtoul(argv[1], NULL, 10)};
    for (int at = 3; at < argc; at++) {
        struct function *function = function_named(argv[at]);
        program_learn_facts(function, &card);
        if (!function->facts.entry_bytes) {
            quit(EXIT_NO_DEVICE, "there is no NVRTC");
        }
        for (uint32_t variant = 0; variant < VARIANTS; variant++) {
            char path[PATH_MAX];
            snprintf(path, sizeof path, "%s/%.*s_%s.ptx", argv[2],
                     (int)strcspn(basename(argv[at]), "."), basename(argv[at]),
                     variants[variant].name);
            FILE *file = fopen(path, "w");
            if (!file ||
                fputs(program_for(function, variant, LOOKUP_RANDOM, &card)->code.ptx, file) < 0 ||
                fclose(file)) {
                quit(EXIT_FAILED, "cannot write %s", path);
            }
        }
    }
    return EXIT_DONE;
}
