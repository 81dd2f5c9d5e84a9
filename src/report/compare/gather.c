#include "gather.h"

#include "report/common/common.h"

#include <fnmatch.h>

/* As in job/nodes/node7/GPU-1234. The limit also ends a loop of links. */
enum { DEEPEST_RUN = 3 };

static bool holds(const char *folder, const char *name) {
    return file_exists(pool_printf("%s/%s", folder, name));
}

/* A run that died before it wrote meta.csv has its data folder, at most. */
static bool is_run(const char *folder) {
    return holds(folder, "meta.csv") || holds(folder, "data");
}

static void add_run(struct comparison *comparison, const char *folder, bool is_lenient) {
    const size_t mark = pool_mark();
    const char *error = NULL;
    const struct run *run = run_try_load(folder, &error);
    bool has_rows = false;
    for (size_t i = 0; run && i < run->benchmark_count; i++) {
        has_rows |= run->benchmarks[i].table && run->benchmarks[i].table->row_count > 0;
    }
    if (run && (has_rows || !is_lenient)) {
        comparison_add(comparison, run);
    } else if (is_lenient) {
        comparison_add_no_result(comparison, folder, run ? "the run has no rows" : error);
    } else {
        quit(EXIT_USAGE, "%s", error);
    }
    pool_release(mark);
}

static void add_runs_below(struct comparison *comparison, const char *folder, int depth,
                           bool is_lenient) {
    const struct names children = folder_list(folder, "");
    const bool holds_nodes = strcmp(basename(folder), "nodes") == 0;
    for (size_t i = 0; i < children.count; i++) {
        const char *const child = pool_printf("%s/%s", folder, children.names[i]);
        const size_t before = comparison->member_count;
        if (is_run(child)) {
            add_run(comparison, child, is_lenient);
        } else if (depth > 1) {
            add_runs_below(comparison, child, depth - 1, is_lenient);
        }
        const bool was_due =
            holds_nodes || !fnmatch("@(GPU|MIG)-*", children.names[i], FNM_EXTMATCH);
        if (comparison->member_count > before || !holds(child, ".")) {
            continue;
        }
        if (was_due) {
            add_run(comparison, child, is_lenient);
        } else if (folder_list(child, "").count == 0 && strcmp(children.names[i], "logs") != 0) {
            comparison_add_no_result(comparison, child, "the folder is empty");
        }
    }
}

void comparison_gather(struct comparison *comparison, const char *folder, bool is_lenient) {
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/') {
        length--;
    }
    folder = pool_copy(folder, length);
    const size_t before = comparison->member_count;
    if (*folder && !holds(folder, "meta.csv")) {
        /* A wildcard over runs/ also finds the results of earlier comparisons. */
        if (holds(folder, "comparison.csv")) {
            message("%s is a comparison, not a run: left out", folder);
            return;
        }
        add_runs_below(comparison, folder, DEEPEST_RUN, is_lenient);
    }
    if (comparison->member_count == before) {
        add_run(comparison, folder, is_lenient);
    }
}
