/* Keeps a run folder for the driver: chooses and locks it, says what is left to measure, and writes
 * its meta.csv. DESCRIPTION is what `memfathom-device meta` printed. */
#include <errno.h>
#include <signal.h>
#include <time.h>

#include "place.h"
#include "report/tables/tables.h"

static const char usage[] =
    "memfathom-folder: Keeps a run folder for the driver.\n\n"
    "  memfathom-folder place DESCRIPTION PROFILE PLAN OUT   check OUT; if it is empty, print a "
    "new folder\n"
    "  memfathom-folder place-all OUT                        the same, for a run of each GPU\n"
    "  memfathom-folder open DESCRIPTION PROFILE PLAN FOLDER NAME:POINTS...\n"
    "      lock descriptor 9 and begin or resume; print the work left (or 'none'), the benchmarks\n"
    "      that have failed, and the milliseconds spent, a line each\n"
    "  memfathom-folder record FOLDER MILLISECONDS [NAME STATUS]   of one benchmark, or the whole "
    "run\n"
    "  memfathom-folder alone DESCRIPTION   the UUID by which CUDA can be shown this GPU alone, if "
    "any\n";

enum { LOCK_DESCRIPTOR = 9 };

static struct meta meta_from(const char *path, const char *text) {
    struct meta meta;
    const char *const error = meta_parse(path, text, strlen(text), &meta);
    if (error) {
        quit(EXIT_FAILED, "%s", error);
    }
    return meta;
}

static struct wanted_run wanted_from(char **words) {
    struct wanted_run wanted = {meta_from("the device's description", words[0]), words[2]};
    const time_t now = time(NULL);
    char stamp[sizeof "2026-01-01T00:00:00Z"];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    meta_set(&wanted.meta, "profile", words[1]);
    meta_set(&wanted.meta, "started", pool_printf("%s", stamp));
    return wanted;
}

/* The folder is locked, so the draft needs no name of its own. */
static void save(const char *folder, const char *name, const char *text) {
    const char *const path = pool_printf("%s/%s", folder, name);
    file_write_through(path, pool_printf("%s.part", path), text, strlen(text));
}

static bool is_listed(const char *list, const char *word) {
    return strstr(pool_printf(" %s ", list), pool_printf(" %s ", word));
}

static double seconds_kept(const struct meta *meta) {
    double seconds = 0;
    for (size_t at = 0; at < meta->count; at++) {
        if (strncmp(meta->rows[at].key, "seconds.", strlen("seconds.")) == 0) {
            seconds += strtod(meta->rows[at].value, NULL);
        }
    }
    return seconds;
}

/* That of a GPU's reference run, whose times are in proportion to those of any card's. The quick
 * profile and a CPU's benchmarks are much alike, and a user's plan is unknown. */
static struct meta usual_times(const struct wanted_run *wanted) {
    const struct names shelf = folder_list(shared_path("reference"), "");
    const bool is_alike = !*wanted->plan &&
                          strcmp(meta_value(&wanted->meta, "target"), "gpu") == 0 &&
                          strcmp(meta_value(&wanted->meta, "profile"), "quick") != 0;
    const char *const path =
        shelf.count > 0 ? shared_path(pool_printf("reference/%s/meta.csv", shelf.names[0])) : "";
    const char *error = NULL, *const text = is_alike ? file_try_read(path, NULL, &error) : NULL;
    struct meta usual = {0};
    if (text) {
        meta_parse(path, text, strlen(text), &usual);
    }
    return usual;
}

/* Each NAME:POINTS gains :EARLIER,OWN,TOTAL, in milliseconds of the usual times. */
static const char *with_weights(const char *pending, struct meta usual) {
    struct weighed {
        const char *item;
        double earlier_ms, own_ms;
    } *items = NULL;
    size_t count = 0;
    double total_ms = 0;
    char *rest = NULL;
    for (const char *item = strtok_r(pool_printf("%s", pending), " ", &rest); item;
         item = strtok_r(NULL, " ", &rest)) {
        const double seconds = strtod(
            meta_value(&usual, pool_printf("seconds.%.*s", (int)strcspn(item, ":"), item)), NULL);
        *POOL_APPEND(items, count) =
            (struct weighed){item, total_ms, 1000 * (seconds > 0 ? seconds : 1)};
        total_ms += items[count - 1].own_ms;
    }
    const char *list = "";
    for (size_t at = 0; at < count; at++) {
        list = pool_printf("%s %s:%.0f,%.0f,%.0f", list, items[at].item, items[at].earlier_ms,
                           items[at].own_ms, total_ms);
    }
    return list;
}

static void open_folder(const char *folder, const struct wanted_run *wanted, char **work) {
    place_lock(folder, LOCK_DESCRIPTOR);
    /* Again: another run may have come and gone before the lock. */
    struct meta meta = place_inspect(folder, wanted);
    const bool resumes = meta.count > 0;
    const char *const as_saved = resumes ? file_read(pool_printf("%s/meta.csv", folder), NULL) : "";
    const bool was_edited = resumes && strcmp(as_saved, meta_text(&meta)) != 0;
    meta = resumes ? meta : wanted->meta;

    const char *pending = "", *failed = "", *listed = meta_value(&meta, "benchmarks");
    for (; *work; work++) {
        const char *const name = pool_copy(*work, strcspn(*work, ":"));
        listed = is_listed(listed, name) ? listed
                                         : pool_printf("%s%s%s", listed, *listed ? " " : "", name);
        if (!file_exists(pool_printf("%s/data/%s.csv", folder, name))) {
            pending = pool_printf("%s %s", pending, *work);
            meta_forget(&meta, pool_printf("seconds.%s", name));
            meta_forget(&meta, pool_printf("exit.%s", name));
            meta_forget(&meta, pool_printf("rows.%s", name));
        } else if (strcmp(meta_value(&meta, pool_printf("exit.%s", name)), "0") != 0) {
            failed = pool_printf("%s %s", failed, name);
        }
    }
    if (!*pending && *meta_value(&meta, "seconds")) {
        message("nothing was measured: %s is a finished run. Name another folder for a new one",
                folder);
        pending = "none";
    } else {
        message("%smeasuring %s, profile %s, into %s", resumes ? "resuming: " : "",
                meta_value(&meta, "device"), meta_value(&meta, "profile"), folder);
        if (was_edited) { /* a title or a column that someone added is not written again */
            save(folder, "meta.csv.saved", as_saved);
        }
        pending = with_weights(pending, usual_times(wanted));
        meta_forget(&meta, "seconds");
        meta_set(&meta, "benchmarks", listed);
        save(folder, "meta.csv", meta_text(&meta));
    }
    printf("%s\n%s\n%.0f\n", pending, failed, 1000 * seconds_kept(&meta));
}

/* By this count a reader tells rows that were lost from rows that the profile never had. */
static void record_rows(struct meta *meta, const char *folder, const char *name) {
    const char *const path = pool_printf("%s/data/%s.csv.part", folder, name), *error = NULL;
    size_t length = 0;
    const char *const text = file_try_read(path, &length, &error);
    const struct table *const rows = text ? table_parse(path, text, length, "bench", &error) : NULL;
    if (rows) {
        meta_set(meta, pool_printf("rows.%s", name), pool_printf("%zu", rows->row_count));
    }
}

/* `name` is NULL for the whole run. */
static void record(const char *folder, const char *milliseconds, const char *name,
                   const char *status) {
    const char *const path = pool_printf("%s/meta.csv", folder);
    struct meta meta = meta_from(path, file_read(path, NULL));
    meta_set(&meta, name ? pool_printf("seconds.%s", name) : "seconds",
             pool_printf("%.2f", strtod(milliseconds, NULL) / 1000));
    if (name) {
        meta_set(&meta, pool_printf("exit.%s", name), status);
        record_rows(&meta, folder, name);
    }
    save(folder, "meta.csv", meta_text(&meta));
}

static void place(const struct wanted_run *wanted, const char *out) {
    if (!*out) {
        puts(place_make_dated(wanted ? meta_value(&wanted->meta, "device") : "all"));
    } else if (wanted) {
        place_inspect(out, wanted);
    } else {
        place_inspect_for_all_gpus(out);
    }
}

int main(int argc, char **argv) {
    const char *const command = argc > 1 ? argv[1] : "";
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    program_invocation_short_name = "memfathom"; /* it speaks for the driver */
    if (argc == 6 && strcmp(command, "place") == 0) {
        const struct wanted_run wanted = wanted_from(argv + 2);
        place(&wanted, argv[5]);
    } else if (argc == 3 && strcmp(command, "place-all") == 0) {
        place(NULL, argv[2]);
    } else if (argc > 6 && strcmp(command, "open") == 0) {
        const struct wanted_run wanted = wanted_from(argv + 2);
        open_folder(argv[5], &wanted, argv + 6);
    } else if ((argc == 4 || argc == 6) && strcmp(command, "record") == 0) {
        record(argv[2], argv[3], argv[4], argc == 6 ? argv[5] : NULL);
    } else if (argc == 3 && strcmp(command, "alone") == 0) {
        /* A MIG instance has another name in CUDA_VISIBLE_DEVICES. */
        const struct meta meta = meta_from("the device's description", argv[2]);
        puts(strcmp(meta_value(&meta, "mig"), "off") == 0 ? meta_value(&meta, "uuid") : "");
    } else if (strcmp(command, "--help") == 0) {
        fputs(usage, stdout);
    } else if (strcmp(command, "--version") == 0) {
        printf("memfathom-folder %s (%s)\n", build_version, build_commit);
    } else {
        quit(EXIT_USAGE,
             "memfathom-folder takes place, place-all, open, record or alone; see --help");
    }
    finish_output();
    return EXIT_DONE;
}
