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

void records_add(struct records *records, const struct record *record) {
    records->records = pool_grow(records->records, records->count, sizeof(const struct record *));
    records->records[records->count++] = record;
}

static bool holds(const char *folder, const char *name) {
    return file_exists(pool_printf("%s/%s", folder, name));
}

/* A run that died before it wrote meta.csv has its data folder, at most. */
static bool is_run(const char *folder) {
    return holds(folder, "meta.csv") || holds(folder, "data");
}

static void add_runs_below(struct names *found, const char *folder, int depth) {
    const struct names children = folder_list(folder, "");
    foreach (name, children.names, children.count) {
        const char *const child = pool_printf("%s/%s", folder, *name);
        const size_t before = found->count;
        if (!is_run(child) && depth > 1) {
            add_runs_below(found, child, depth - 1);
        }
        const bool should_be_run =
            !strcmp(basename(folder), "nodes") || !fnmatch("@(GPU|MIG)-*", *name, FNM_EXTMATCH) ||
            (strcmp(*name, "logs") != 0 && folder_list(child, "").count == 0);
        if (found->count == before && holds(child, ".") && (is_run(child) || should_be_run)) {
            *POOL_APPEND(found->names, found->count) = child;
        }
    }
}

struct names runs_in(const char *folder) {
    folder = *folder ? as_path(folder) : folder;
    struct names found = {0};
    if (*folder && !holds(folder, "meta.csv")) {
        add_runs_below(&found, folder, DEEPEST_RUN);
    }
    if (found.count == 0) {
        *POOL_APPEND(found.names, found.count) = folder;
    }
    return found;
}

/* One of those whose profile and version most of the others have. */
static const struct record *typical_of(struct records runs) {
    const struct record *leader = NULL;
    size_t lead = 0;
    for (size_t at = 0; at < runs.count; at++) {
        const struct record *const run = runs.records[at];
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
    struct record *const baseline = record_new();
    baseline->typical = typical_of(runs);
    baseline->model = baseline->typical->model;
    baseline->result_count = catalogue.point_count;
    baseline->results = or_quit(calloc(catalogue.point_count + 1, sizeof *baseline->results));
    double *const values = POOL_NEW(double, runs.count);
    for (size_t point = 0; point < catalogue.point_count; point++) {
        size_t count = 0;
        for (size_t at = 0; at < runs.count; at++) {
            const struct result result = result_of(runs.records[at], point);
            values[count] = result.value;
            count += is_measured(result);
        }
        if (count > 0) {
            baseline->results[point] = blend(&catalogue.points[point], values, count, runs.count);
        }
    }
    return baseline;
}

static const struct record *read_references(const char *model, const char *folder) {
    const struct names folders = runs_in(folder);
    struct records sound = {0};
    const char *names = "";
    for (size_t at = 0; at < folders.count; at++) {
        const size_t mark = pool_mark();
        const char *error = NULL;
        const struct run *const run = run_try_load(folders.names[at], &error);
        const struct record *const record =
            run && !strcmp(model_of(run), model) ? record_of(run) : NULL;
        pool_release(mark);
        if (record && !record->problem && worst_verdict(record->states) == PASS) {
            records_add(&sound, record);
            names = joined(names, ", ", basename(record->folder));
        }
    }
    struct record *const baseline = sound.count > 0 ? blended(sound, fastest_result) : NULL;
    for (size_t at = 0; at < sound.count; at++) {
        baseline->lanes = fmin(baseline->lanes, sound.records[at]->lanes);
        baseline->generation = fmax(baseline->generation, sound.records[at]->generation);
    }
    if (baseline) {
        baseline->folder = kept(sound.count > 3 ? pool_printf("(%zu runs)", sound.count) : names);
    }
    return baseline;
}

const struct record *references_for(const struct record *record, const char *folder) {
    static struct shelf {
        const char *model, *folder;
        const struct record *references;
    } * shelves;
    static size_t count;
    if (!*record->model || record->is_renamed || record->problem) {
        return NULL;
    }
    for (size_t at = 0; at < count; at++) {
        if (shelves[at].folder == folder && !strcmp(shelves[at].model, record->model)) {
            return shelves[at].references;
        }
    }
    const struct record *const references =
        read_references(record->model, folder ? folder : shared_path("reference"));
    *KEPT_APPEND(shelves, count) = (struct shelf){record->model, folder, references};
    return references;
}

const struct record **medians_of(struct records all, size_t least_count) {
    const struct record **const medians = POOL_NEW(const struct record *, all.count);
    for (size_t at = 0; at < all.count; at++) {
        const char *const model = all.records[at]->model;
        size_t first = 0;
        while (strcmp(all.records[first]->model, model) != 0) {
            first++;
        }
        struct records alike = {0};
        for (size_t other = at; first == at && other < all.count; other++) {
            const struct record *const run = all.records[other];
            if (!run->problem && !run->shared && !strcmp(run->model, model)) {
                records_add(&alike, run);
            }
        }
        medians[at] = alike.count >= least_count ? blended(alike, median_result) : medians[first];
    }
    return medians;
}
