/* memfathom pack: which files are those of runs. The script then hands them to tar. */
#include <fts.h>

#include "report/tables/tables.h"

/* The Slurm job leaves the deepest: FOLDER/nodes/NODE/GPU. */
enum { DEEPEST_RUN = 3 };

static bool matches(const char *pattern, const char *name) {
    return !fnmatch(pattern, name, FNM_EXTMATCH);
}

/* NULL unless the folder is a run. */
static struct run *run_in(const char *folder) {
    const char *error = NULL;
    struct run *const run = POOL_NEW(struct run, 1);
    run->meta = table_try_read(pool_printf("%s/meta.csv", folder), "key", &error);
    const bool is_ours = *run_text(run, "target") || folder_has(folder, "data");
    return is_ours && run_number(run, "format") >= 1 ? run : NULL;
}

/* Only by the names that we write, since users keep files of their own in a run too. */
static bool is_of_a_run(const FTSENT *file) {
    const char *const name = file->fts_name, *const stem = pool_copy(name, strcspn(name, "."));
    const char *const place = pool_printf("%s/%s", file->fts_parent->fts_name, name + strlen(stem));
    if (file->fts_parent->fts_pointer) {
        return matches("@(meta.csv?(.saved)|topology.xml|plan|function.c|winner.cu)", name);
    }
    const struct run *const run =
        file->fts_level > 1 ? file->fts_parent->fts_parent->fts_pointer : NULL;
    if (run && matches("@(data/.csv?(.part)|logs/.log)", place)) {
        return is_listed(run_text(run, "benchmarks"), stem) ||
               *run_text(run, pool_printf("exit.%s", stem)) || schema_named(stem);
    }
    return run && matches("report/*", place) &&
           (matches("@(index.html|summary.txt|findings.csv)", name) ||
            (matches("*/.@(gp|svg|pdf|png)", place) &&
             file_exists(shared_path(pool_printf("plots/%s.gp", stem)))));
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Writes the paths of the runs' files, less their first `skipped` bytes. Gives the rest. */
static struct names list_files(FILE *list, char *folder, size_t skipped) {
    struct names others = {0};
    FTS *const walk =
        or_quit(fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name));
    for (FTSENT *entry; (entry = fts_read(walk));) {
        const char *const path = entry->fts_path + skipped;
        const bool is_folder = entry->fts_info == FTS_D;
        if (is_folder && entry->fts_level <= DEEPEST_RUN + 1 &&
            (entry->fts_level == 0 || *entry->fts_name != '.')) {
            entry->fts_pointer = entry->fts_level <= DEEPEST_RUN ? run_in(entry->fts_path) : NULL;
        } else if (entry->fts_info == FTS_DP || !strcmp(entry->fts_name, ".lock")) {
            continue;
        } else if (is_folder || !(is_of_a_run(entry) || (entry->fts_parent->fts_pointer &&
                                                         !strcmp(entry->fts_name, "data")))) {
            fts_set(walk, entry, FTS_SKIP);
            *POOL_APPEND(others.names, others.count) = pool_printf("%s", path);
        } else {
            REFUSE_IF(entry->fts_info != FTS_F || strchr(path, '\n'),
                      "%s is a link, is unreadable, or has a line break in its name; pack a copy "
                      "made with cp -RL",
                      entry->fts_path);
            /* tar would take a line that starts otherwise for an option. */
            fprintf(list, "%s%s\n", *path == '-' || isspace((uint8_t)*path) ? "./" : "", path);
        }
    }
    fts_close(walk);
    return others;
}

static void pack_plan(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(
        argc, argv,
        "memfathom pack RUN\n\n"
        "Writes RUN.tar.gz, and prints its path. RUN may also be a folder of runs. Only the files "
        "that memfathom wrote go in, and only an earlier archive of the same runs is replaced.",
        (const struct option_kind[]){{0}});
    REFUSE_IF(arguments.operand_count != 1 || !*arguments.operands[0],
              "pack takes one run folder: memfathom pack RUN");
    const char *const asked = arguments.operands[0];
    char folder[PATH_MAX];
    REFUSE_IF(!realpath(pool_printf("%s/.", asked), folder), "%s is not a run: %s", asked,
              strerror(errno));
    struct builder files;
    const struct names others =
        list_files(builder_open(&files), folder, (size_t)(basename(folder) - folder));
    REFUSE_IF(!*builder_close(&files),
              "%s is not a run, and holds none: there is no meta.csv of ours", asked);
    if (others.count > 0) {
        message("left out, as no part of a run: %s%s", others.names[0],
                others.count > 1 ? pool_printf(" and %zu more", others.count - 1) : "");
    }
    request("job", "pack");
    request("out", folder);
    request("files", pool_copy(files.text, files.length - 1));
}

COMMAND(pack, "write one RUN.tar.gz, to send or to keep", .plan = pack_plan)
