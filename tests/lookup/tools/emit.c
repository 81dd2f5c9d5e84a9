/* emit CAPABILITY FOLDER FUNCTION:VARIANT...: writes the PTX that lookup would run for a function's
 * own use, with no GPU, as FOLDER/<function>_<variant>.ptx. The table is as large as fits. The
 * function's facts go to FOLDER/<function>.facts. */
#include "lookup/lookup.h"

static struct point point_of(const char *name, const char *variant, const struct device *card) {
    struct function *function = function_named(name);
    if (program_of_filling(function, card)->code.result != COMPILED) {
        quit(EXIT_NO_DEVICE, "there is no NVRTC");
    }
    struct point point = {card};
    while (point.variant + 1 < VARIANTS && strcmp(variants[point.variant].name, variant)) {
        point.variant++;
    }
    point.values[FUNCTION].text = name;
    point.values[ENTRIES].number =
        smaller(own_entries(function),
                table_capacity(point.variant, (uint64_t)function->facts.entry_bytes, card));
    point.values[PATTERN].number = function->pattern;
    point.values[STREAM].decimal = fmax(function->facts.stream, 0);
    point.values[WRITTEN].decimal = fmax(function->facts.written, 0);
    return point;
}

static void save(const char *path, const void *bytes, size_t count) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, count, file) != count || fclose(file)) {
        quit(EXIT_FAILED, "cannot write %s", path);
    }
}

int main(int argc, char **argv) {
    if (argc < 4) {
        quit(EXIT_USAGE, "usage: emit CAPABILITY FOLDER FUNCTION:VARIANT...");
    }
    struct device card;
    device_assume(TARGET_GPU, &card);
    card.compute_capability = (uint32_t)strtoul(argv[1], NULL, 10);
    for (int at = 3; at < argc; at++) {
        char *variant = argv[at];
        const char *const name = strsep(&variant, ":");
        const struct point point = point_of(name, variant ? variant : "compute", &card);
        const char *const stem =
            pool_printf("%s/%.*s", argv[2], (int)strcspn(basename(name), "."), basename(name));
        const char *const ptx = program_for(&point)->code.ptx;
        save(pool_printf("%s_%s.ptx", stem, variants[point.variant].name), ptx, strlen(ptx));
        save(pool_printf("%s.facts", stem), &function_named(name)->facts,
             sizeof(struct lookup_facts));
    }
    return EXIT_DONE;
}
