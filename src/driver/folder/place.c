#include "place.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>

#include "report/common/common.h"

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

static bool differ(const struct meta *a, const struct meta *b, const char *key) {
    return strcmp(meta_value(a, key), meta_value(b, key)) != 0;
}

/* The options that make this run agree with the earlier one. None changes the version or the
 * machine.
 */
static const char *remedy_for(const char *key, const struct meta *earlier, const struct meta *now) {
    const char *const uuid = meta_value(earlier, "uuid");
    const bool by_device = !strcmp(key, "device") || !strcmp(key, "uuid");
    if (!by_device && strcmp(key, "profile") != 0) {
        return "";
    }
    return pool_printf(
        "add%s%s to go on with it, or ",
        by_device ? pool_printf(" --device %s", as_shell_word(*uuid ? uuid : "host")) : "",
        differ(earlier, now, "profile")
            ? pool_printf(" --profile %s", as_shell_word(meta_value(earlier, "profile")))
            : "");
}

static void refuse_another_run(const char *folder, const struct meta *earlier,
                               const struct meta *now) {
    /* A CPU has no UUID, and its rates depend on which of its threads the run was given. */
    static const struct {
        const char *key;
        bool only_on_host;
    } identity[] = {{"format"},    {"version"},        {"device"},        {"uuid"},
                    {"cpu", true}, {"hostname", true}, {"binding", true}, {"profile"}};
    const bool on_host = strcmp(meta_value(now, "target"), "gpu") != 0;
    for (size_t at = 0; at < COUNT_OF(identity); at++) {
        const char *const key = identity[at].key;
        if ((on_host || !identity[at].only_on_host) && differ(earlier, now, key)) {
            quit(EXIT_USAGE, "%s holds a run with %s '%s', not '%s': %schoose another folder",
                 folder, key, meta_value(earlier, key), meta_value(now, key),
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

struct meta place_inspect(const char *folder, const struct wanted_run *wanted) {
    const char *const path = pool_printf("%s/meta.csv", folder), *error = NULL;
    struct meta earlier = {0};
    if (!file_exists(path)) {
        if (holds_only(folder, "meta.csv.part")) {
            return earlier;
        }
        quit(EXIT_USAGE,
             holds_only(folder, GPU_FOLDERS)
                 ? "%s holds a run of each GPU: add --device all"
                 : "%s is not a run (it has no meta.csv), and not an empty folder",
             folder);
    }
    size_t length = 0;
    const char *const text = file_try_read(path, &length, &error);
    error = text ? meta_parse(path, text, length, &earlier) : error;
    if (error || !*meta_value(&earlier, "format")) {
        quit(EXIT_USAGE, "%s is not a run: %s", folder,
             error ? error : "its meta.csv has no format");
    }
    refuse_another_run(folder, &earlier, &wanted->meta);
    refuse_another_plan(folder, wanted->plan);
    return earlier;
}

void place_inspect_for_all_gpus(const char *folder) {
    if (!holds_only(folder, GPU_FOLDERS)) {
        quit(EXIT_USAGE, "%s is neither empty nor a run of --device all", folder);
    }
}

void place_lock(const char *folder, int descriptor) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        return;
    }
    if (errno == EWOULDBLOCK) {
        quit(EXIT_USAGE, "%s is in use by a run that is still going", folder);
    }
    message("%s cannot be locked: start no second run in it", folder);
}
