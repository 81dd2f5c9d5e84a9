/* Which folder a run may go into. */
#include "supervise.h"

#include <dirent.h>
#include <sys/file.h>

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

/* The options that make this run agree with the earlier one. */
static const char *remedy_for(const struct run *earlier, const struct run *now) {
    const char *const uuid = run_text(earlier, "uuid");
    const bool by_device = differ(earlier, now, "device") || differ(earlier, now, "uuid");
    return pool_printf(
        "add%s%s to go on with it, or ",
        by_device ? pool_printf(" --device %s", as_shell_word(*uuid ? uuid : "host")) : "",
        differ(earlier, now, "profile")
            ? pool_printf(" --profile %s", as_shell_word(run_text(earlier, "profile")))
            : "");
}

static void refuse_another_run(const char *folder, const struct run *earlier,
                               const struct run *now) {
    static const char *const keys[] = {"format", "version",  "device",  "uuid",
                                       "cpu",    "hostname", "binding", "profile"};
    const bool on_host = strcmp(run_text(now, "target"), "gpu") != 0;
    foreach (key, keys, COUNT_OF(keys)) {
        /* A CPU has no UUID, and its rates depend on which of its threads the run was given. */
        const bool matters = on_host || !is_listed("cpu hostname binding", *key);
        REFUSE_IF(matters && differ(earlier, now, *key),
                  "%s holds a run with %s '%s', not '%s': %schoose another folder", folder, *key,
                  run_text(earlier, *key), run_text(now, *key),
                  is_listed("device uuid profile", *key) ? remedy_for(earlier, now) : "");
    }
}

static void refuse_another_plan(const char *folder, const char *plan) {
    const char *const kept = pool_printf("%s/plan", folder);
    REFUSE_IF(!plan && file_exists(kept), "%s holds a run of its own plan: add --plan %s", folder,
              as_shell_word(kept));
    /* With no data folder, it was stopped before it had copied its plan. */
    REFUSE_IF(plan && folder_has(folder, "data") &&
                  strcmp(file_or_empty(kept), file_read(plan, NULL)),
              "%s holds a run of another plan: choose another folder", folder);
}

static const struct table *inspect(const char *folder, const char *plan, const struct run *now) {
    const char *const path = pool_printf("%s/meta.csv", folder), *error = NULL;
    if (!file_exists(path)) {
        if (holds_only(folder, "meta.csv.part")) {
            return NULL;
        }
        quit(EXIT_USAGE,
             holds_only(folder, "@(GPU|MIG)-*")
                 ? "%s holds a run of each GPU: add --device all"
                 : "%s is not a run (it has no meta.csv), and not an empty folder",
             folder);
    }
    const struct run earlier = {.meta = table_try_read(path, "key", &error)};
    REFUSE_IF(!earlier.meta || !*run_text(&earlier, "format"), "%s is not a run: %s", folder,
              earlier.meta ? "its meta.csv has no format" : error);
    refuse_another_run(folder, &earlier, now);
    refuse_another_plan(folder, plan);
    return earlier.meta;
}

const struct table *place_take(const char *folder, const char *plan, const struct run *now) {
    inspect(folder, plan, now);
    folder_create(folder);
    /* The kernel drops the lock when this program ends, however it ends. */
    const int lock =
        open(joined(folder, "/", ".lock"), O_WRONLY | O_CREAT | O_CLOEXEC, DEFFILEMODE);
    if (lock < 0) {
        quit(EXIT_FAILED, "cannot write in %s: %s", folder, strerror(errno));
    }
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        REFUSE_IF(errno == EWOULDBLOCK, "%s is in use by a run that is still going", folder);
        message("%s cannot be locked: start no second run in it", folder);
    }
    /* Again: another run may have come and gone before the lock. */
    return inspect(folder, plan, now);
}
