/* Finding runs, and making one baseline of several. */
#include "judge.h"

/* As in job/nodes/node7/GPU-1234. The limit also ends a loop of links. */
enum { DEEPEST_RUN = 3 };
/* A scatter of four says nothing. */
enum { LEAST_FOR_SCATTER = 5 };
/* Five standard deviations, in median absolute deviations: among a thousand sound runs of a few
 * hundred levels each, chance should name none. */
static const double OUTLIER_DEVIATIONS = 5 * 1.4826;
static const double BELOW_SLOWEST_REFERENCE = 0.95;

/* A run that died before it wrote meta.csv has its data folder, at most. */
static bool is_run(const char *folder) {
    return folder_has(folder, "meta.csv") || folder_has(folder, "data");
}

static void read_runs_below(struct records *all, const char *folder, const char *only_model,
                            int depth) {
    const struct names children = folder_list(folder, "");
    foreach (name, children.names, children.count) {
        const char *const child = pool_printf("%s/%s", folder, *name);
        const size_t before = all->count;
        if (!is_run(child) && depth > 1) {
            read_runs_below(all, child, only_model, depth - 1);
        }
        const bool should_be_run =
            !strcmp(basename(folder), "nodes") || !fnmatch("@(GPU|MIG)-*", *name, FNM_EXTMATCH) ||
            (strcmp(*name, "logs") != 0 && folder_list(child, "").count == 0);
        if (all->count == before && folder_has(child, ".") && (is_run(child) || should_be_run)) {
            *POOL_APPEND(all->records, all->count) = record_read(child, only_model);
        }
    }
}

void records_read(struct records *all, const char *folder, const char *only_model) {
    const size_t before = all->count;
    folder = as_path(folder);
    if (*folder && !folder_has(folder, "meta.csv")) {
        read_runs_below(all, folder, only_model, DEEPEST_RUN);
    }
    if (all->count == before) {
        *POOL_APPEND(all->records, all->count) = record_read(folder, only_model);
    }
}

/* One of those whose profile and version most of the others have. */
static const struct record *typical_of(struct records runs) {
    const struct record *leader = NULL;
    size_t lead = 0;
    foreach (run, runs.records, runs.count) {
        leader = lead == 0 ? run : leader;
        const bool is_alike =
            !strcmp(run->profile, leader->profile) && !strcmp(run->version, leader->version);
        lead = is_alike ? lead + 1 : lead - 1;
    }
    return leader;
}

/* From the values of the `count` runs that have measured a point, of `runs` in all. */
typedef struct result blender(const struct matched_point *point, double *values, size_t count,
                              size_t runs);

/* Sound cards differ from each other by more than one card's repeats do. Enough runs show by how
 * much; but where half of them are slow, that scatter is no measure of health. */
static struct result median_result(const struct matched_point *point, double *values, size_t count,
                                   size_t runs) {
    const double middle = median(values, count), most_pct = margin_pct_in(point->place.level);
    for (size_t at = 0; at < count; at++) {
        values[at] = 100 * fabs(values[at] / middle - 1);
    }
    const double margin_pct = count >= LEAST_FOR_SCATTER && is_on_card(point->place.level)
                                  ? fmin(OUTLIER_DEVIATIONS * median(values, count), most_pct)
                                  : most_pct;
    return (struct result){(float)middle, (float)margin_pct,
                           2 * count >= runs ? STATE_OK : STATE_ABSENT};
}

/* The margin is below the fastest, yet somewhat below the slowest, which is sound too. A reference
 * that is two margins behind is not believed. */
static struct result fastest_result(const struct matched_point *point, double *values, size_t count,
                                    size_t runs UNUSED) {
    const double least = quantile(values, count, 0), most = quantile(values, count, 1);
    const double share = 1 - margin_pct_in(point->place.level) / 100;
    const double sound = fmax(fmin(share, BELOW_SLOWEST_REFERENCE * least / most), share * share);
    return (struct result){(float)(point->metric < METRIC_NS ? most : least),
                           (float)(100 * (1 - sound)), STATE_OK};
}

static struct record *blended(struct records runs, blender *blend) {
    struct record *const baseline = POOL_NEW(struct record, 1);
    *baseline = empty_record;
    baseline->typical = typical_of(runs);
    baseline->result_count = catalogue.point_count;
    baseline->results = POOL_NEW(struct result, catalogue.point_count);
    double *const values = POOL_NEW(double, runs.count);
    for (size_t point = 0; point < catalogue.point_count; point++) {
        size_t count = 0;
        foreach (run, runs.records, runs.count) {
            values[count] = result_of(run, point).value;
            count += is_measured(result_of(run, point));
        }
        if (count > 0) {
            baseline->results[point] = blend(&catalogue.points[point], values, count, runs.count);
        }
    }
    return baseline;
}

/* Its `folder` names the runs. */
static const struct record *references_in(const char *folder, const char *model) {
    struct records all = {0}, sound = {0};
    records_read(&all, folder, model);
    foreach (run, all.records, all.count) {
        if (!run->problem && worst_verdict(run->states) == PASS) {
            *POOL_APPEND(sound.records, sound.count) = *run;
        }
    }
    struct record *const baseline = sound.count > 0 ? blended(sound, fastest_result) : NULL;
    foreach (run, sound.records, sound.count) {
        baseline->lanes = fmin(baseline->lanes, run->lanes);
        baseline->generation = fmax(baseline->generation, run->generation);
        baseline->folder = sound.count > 3 ? pool_printf("(%zu runs)", sound.count)
                                           : joined(baseline->folder, ", ", basename(run->folder));
    }
    return baseline;
}

static const struct record *median_among(struct records all, const char *model, size_t least) {
    struct records peers = {0};
    foreach (run, all.records, all.count) {
        if (!run->problem && !run->shared && !strcmp(run->model, model)) {
            *POOL_APPEND(peers.records, peers.count) = *run;
        }
    }
    return peers.count >= least ? blended(peers, median_result) : NULL;
}

static bool may_have_references(const struct record *run) {
    return *run->model && !run->is_renamed && !run->problem;
}

void find_baselines(struct records all, const char *folder, size_t least_peers) {
    const char *const shelf = shared_path("reference");
    foreach (run, all.records, all.count) {
        const struct record *first = all.records;
        while (strcmp(first->model, run->model) != 0 ||
               may_have_references(first) != may_have_references(run)) {
            first++;
        }
        run->baselines = first->baselines;
        if (first == run) {
            run->baselines.median = median_among(all, run->model, least_peers);
        }
        if (first == run && may_have_references(run)) {
            run->baselines.references = references_in(folder ? folder : shelf, run->model);
            run->baselines.shipped = folder ? references_in(shelf, run->model) : NULL;
        }
    }
}
