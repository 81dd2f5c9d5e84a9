/* Where a comparison goes, and its two tables. */
#include "judge.h"

#include <libgen.h>
#include <time.h>

/* Version 0.1.0 had no column `level` after these. */
#define COMPARISON_COLUMNS                                                                         \
    "run,folder,device,hostname,uuid,bench,variant,verdict,beyond_tolerance,speed,spread_pct,"     \
    "points,slower_points,faster_points,failed_points,missing_points"
#define POINTS_COLUMNS "run,bench,variant,parameters,verdict,column,baseline,value,speed,spread_pct"

/* A link that leads nowhere is somebody's file too. */
static void refuse_unless_ours(const char *path, bool is_ours) {
    struct stat status;
    REFUSE_IF(!is_ours && lstat(path, &status) == 0,
              "--out: %s is not of an earlier comparison, and would be lost; choose another folder",
              path);
}

static void refuse_taken_names(const char *folder) {
    static const char *const files[][2] = {{"index.html", " runs compared</title>"},
                                           {"comparison.csv", COMPARISON_COLUMNS},
                                           {"points.csv", POINTS_COLUMNS}};
    for (size_t at = 0; at < COUNT_OF(files); at++) {
        const char *const path = pool_printf("%s/%s", folder, files[at][0]);
        refuse_unless_ours(path, strstr(file_or_empty(path), files[at][1]));
    }
    const bool is_comparison = folder_has(folder, "comparison.csv");
    const struct figures figures = figures_load();
    foreach (figure, figures.figures, figures.count) {
        const char *const script = pool_printf("%s/%s.gp", folder, figure->name);
        const bool has_script = strstr(file_or_empty(script), "# A figure of memfathom's");
        refuse_unless_ours(script, is_comparison && has_script);
        for (enum format format = 0; format < FORMAT_TEXT; format++) {
            const char *const path =
                pool_printf("%s/%s.%s", folder, figure->name, format_names[format]);
            const bool is_signed = strstr(file_or_empty(path), "<desc>Drawn by memfathom");
            refuse_unless_ours(path, is_comparison && (has_script || is_signed));
        }
    }
}

/* As realpath, for a folder that may not exist yet. */
static const char *resolved(const char *folder) {
    char real[PATH_MAX];
    const char *const name = basename(pool_printf("%s", folder));
    if (!realpath(folder, real) && strcmp(folder, ".") != 0) {
        char *const parent = pool_printf("%s", resolved(dirname(pool_printf("%s", folder))));
        folder = !strcmp(name, "..") ? dirname(parent)
                 : strcmp(name, ".") ? joined(parent, "/", name)
                                     : parent;
    }
    return realpath(folder, real) ? pool_printf("%s", real) : folder;
}

/* A run reads every table in its data/, and writes report/ anew. */
static void refuse_part_of_run(const char *folder, const char *path) {
    for (char *rest = pool_printf("%s/", path), *slash; (slash = strrchr(rest, '/'));) {
        *slash = '\0';
        REFUSE_IF((!slash[1] || !strcmp(slash + 1, "data") || !strcmp(slash + 1, "report")) &&
                      folder_has(rest, "meta.csv"),
                  "--out: %s is a part of the run %s; choose another folder", folder, rest);
    }
}

const char *comparison_folder(const char *asked) {
    if (asked) {
        REFUSE_IF(file_exists(asked) && !folder_has(asked, "."), "--out: %s is not a folder",
                  asked);
        const char *const path = resolved(asked);
        refuse_part_of_run(asked, path);
        refuse_taken_names(path);
        return asked;
    }
    const time_t now = time(NULL);
    char stamp[sizeof "runs/20260101T000000Z-compare"];
    strftime(stamp, sizeof stamp, "runs/%Y%m%dT%H%M%SZ-compare", gmtime(&now));
    const char *folder = pool_printf("%s", stamp);
    for (int again = 2; file_exists(folder); again++) {
        folder = pool_printf("%s-%d", stamp, again);
    }
    return folder;
}

static void write_variant(FILE *out, const struct standing *run, const struct check *check,
                          bool is_gate) {
    const struct record *const record = run->record;
    const struct outcome *const outcome = &check->outcome;
    const struct group *const group = check->group ? check->group : &(struct group){"", ""};
    const bool is_beyond = is_gate && (check->verdict > PASS || run->has_bad_state);
    const uint32_t *const counts = outcome->counts;
    const double numbers[] = {outcome->speed, outcome->spread_pct, outcome->points, counts[SLOWER],
                              counts[FASTER], counts[FAILED],      counts[MISSING]};
    csv_write_row(
        out,
        (const char *const[]){run->label, record->folder, record->model, record->hostname,
                              record->uuid, group->benchmark, group->variant,
                              record->problem ? "no-result" : change_names[outcome->change],
                              is_beyond ? "yes" : "no", NULL},
        numbers, COUNT_OF(numbers), level_words[group->place.level].name);
}

static void write_points(FILE *out, const struct standing *run, const struct group *group) {
    foreach (index, group->points, isnan(group->place.bytes) ? group->point_count : 0) {
        const struct matched_point *const point = &catalogue.points[*index];
        const struct difference at = difference_at(run->record, run->peer, *index, NULL);
        const double numbers[] = {is_measured(at.baseline) ? at.baseline.value : NAN,
                                  is_measured(at.own) ? at.own.value : NAN, at.speed,
                                  at.spread_pct};
        if (at.change != NEITHER) {
            csv_write_row(out,
                          (const char *const[]){
                              run->label, group->benchmark, group->variant, point->parameters,
                              change_names[at.change],
                              point->metric < METRICS ? metric_columns[point->metric] : "", NULL},
                          numbers, COUNT_OF(numbers), level_words[group->place.level].name);
        }
    }
}

void comparison_write_tables(const struct comparison *comparison, const char *folder) {
    const size_t mark = pool_mark();
    const bool is_gate = !isnan(comparison->tolerance_pct);
    struct builder text;
    fputs(COMPARISON_COLUMNS ",level\n", builder_open(&text));
    foreach (run, comparison->standings, comparison->count) {
        if (run->record->problem) {
            write_variant(text.stream, run, &(struct check){.outcome = {NEITHER, NAN, NAN}},
                          is_gate);
        }
        foreach (check, run->by_variant, run->by_variant ? catalogue.variant_count : 0) {
            if (check->group) {
                write_variant(text.stream, run, check, is_gate);
            }
        }
    }
    file_write(pool_printf("%s/comparison.csv", folder), builder_close(&text));
    fputs(POINTS_COLUMNS ",level\n", builder_open(&text));
    foreach (run, comparison->shown, comparison->shown_count) {
        foreach (group, catalogue.groups, run->by_variant ? catalogue.group_count : 0) {
            write_points(text.stream, run, group);
        }
    }
    file_write(pool_printf("%s/points.csv", folder), builder_close(&text));
    pool_release(mark);
}
