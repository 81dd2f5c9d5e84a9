#include "folder.h"

#include <dirent.h>
#include <time.h>

#define GPU_FOLDERS "@(GPU|MIG)-*"

static const char *slug_of(const char *name) {
    char *const slug = POOL_NEW(char, strlen(name) + 1), *end = slug;
    for (const char *at = name; *at; at++) {
        if (isalnum((unsigned char)*at)) {
            end = stpcpy(end, end > slug && !isalnum((unsigned char)at[-1]) ? "-" : "");
            *end++ = (char)tolower((unsigned char)*at);
        }
    }
    return slug;
}

/* Of two runs in one second, mkdir lets one win. */
const char *place_make_dated(const char *name) {
    const time_t now = time(NULL);
    char stamp[sizeof "20260101T000000Z"];
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%SZ", gmtime(&now));
    const char *const stem = pool_printf("runs/%s-%s", stamp, slug_of(name)), *folder = stem;
    mkdir("runs", ACCESSPERMS);
    for (int tries = 2; mkdir(folder, ACCESSPERMS) != 0; tries++) {
        if (errno != EEXIST) {
            quit(EXIT_FAILED, "cannot make the folder %s: %s; try --out FOLDER", folder,
                 strerror(errno));
        }
        folder = pool_printf("%s-%d", stem, tries);
    }
    return folder;
}

/* It is absent, or has no entry but its lock and those that match. */
static bool holds_only(const char *folder, const char *pattern) {
    DIR *const listing = opendir(folder);
    if (!listing) {
        return !file_exists(folder);
    }
    bool only = true;
    for (const struct dirent *entry; only && (entry = readdir(listing));) {
        only = !fnmatch(pool_printf("@(.|..|.lock|%s)", pattern), entry->d_name, FNM_EXTMATCH);
    }
    closedir(listing);
    return only;
}

static bool differ(const struct run *a, const struct run *b, const char *key) {
    return strcmp(key, "format") ? strcmp(run_text(a, key), run_text(b, key)) != 0
                                 : run_number(a, key) != run_number(b, key);
}

/* The options that make this run agree with the earlier one. None changes the version or the
 * machine.
 */
static const char *remedy_for(const char *key, const struct run *earlier, const struct run *now) {
    const char *const uuid = run_text(earlier, "uuid");
    const bool by_device = !strcmp(key, "device") || !strcmp(key, "uuid");
    if (!by_device && strcmp(key, "profile") != 0) {
        return "";
    }
    return pool_printf(
        "add%s%s to go on with it, or ",
        by_device ? pool_printf(" --device %s", as_shell_word(*uuid ? uuid : "host")) : "",
        differ(earlier, now, "profile")
            ? pool_printf(" --profile %s", as_shell_word(run_text(earlier, "profile")))
            : "");
}

static void refuse_another_run(const char *folder, const struct run *earlier,
                               const struct run *now) {
    /* A CPU has no UUID, and its rates depend on which of its threads the run was given. */
    static const struct {
        const char *key;
        bool only_on_host;
    } identity[] = {{"format"},    {"version"},        {"device"},        {"uuid"},
                    {"cpu", true}, {"hostname", true}, {"binding", true}, {"profile"}};
    const bool on_host = strcmp(run_text(now, "target"), "gpu") != 0;
    for (size_t at = 0; at < COUNT_OF(identity); at++) {
        const char *const key = identity[at].key;
        if ((on_host || !identity[at].only_on_host) && differ(earlier, now, key)) {
            quit(EXIT_USAGE, "%s holds a run with %s '%s', not '%s': %schoose another folder",
                 folder, key, run_text(earlier, key), run_text(now, key),
                 remedy_for(key, earlier, now));
        }
    }
}

static void refuse_another_plan(const char *folder, const char *plan) {
    const char *const kept = pool_printf("%s/plan", folder);
    if (!*plan && file_exists(kept)) {
        quit(EXIT_USAGE, "%s holds a run of its own plan: add --plan %s", folder,
             as_shell_word(kept));
    }
    /* With no data folder, it was stopped before it had copied its plan. */
    if (*plan && file_exists(pool_printf("%s/data", folder)) &&
        (!file_exists(kept) || strcmp(file_read(kept, NULL), file_read(plan, NULL)) != 0)) {
        quit(EXIT_USAGE, "%s holds a run of another plan: choose another folder", folder);
    }
}

const struct table *place_inspect(const char *folder, const struct wanted_run *wanted) {
    const char *const path = pool_printf("%s/meta.csv", folder), *error = NULL;
    if (!file_exists(path)) {
        if (holds_only(folder, "meta.csv.part")) {
            return NULL;
        }
        quit(EXIT_USAGE,
             holds_only(folder, GPU_FOLDERS)
                 ? "%s holds a run of each GPU: add --device all"
                 : "%s is not a run (it has no meta.csv), and not an empty folder",
             folder);
    }
    const struct run earlier = {.meta = table_try_read(path, "key", &error)};
    if (!earlier.meta || !*run_text(&earlier, "format")) {
        quit(EXIT_USAGE, "%s is not a run: %s", folder,
             earlier.meta ? "its meta.csv has no format" : error);
    }
    refuse_another_run(folder, &earlier, &wanted->run);
    refuse_another_plan(folder, wanted->plan);
    return earlier.meta;
}

void place_inspect_for_all_gpus(const char *folder) {
    if (!holds_only(folder, GPU_FOLDERS)) {
        quit(EXIT_USAGE, "%s is neither empty nor a run of --device all", folder);
    }
}
