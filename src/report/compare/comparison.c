#include "comparison.h"

#include "base.h"
#include "parameters.h"
#include "report/tables/tables.h"

#include <search.h>

const char *const metric_columns[METRICS] = {"gops_per_s", "gb_per_s", "latency_ns",
                                             "latency_cycles"};

#define APPEND(array, count)                                                                       \
    ((array) = or_quit(reallocarray(array, (count) + 1, sizeof(__typeof__(*(array))))),            \
     &(array)[(count)++])

static char *copy_of(const char *text) { return or_quit(strdup(text ? text : "")); }

static struct matched_variant *variant_of(struct comparison *comparison, const char *benchmark,
                                          const char *name) {
    for (size_t i = 0; i < comparison->variant_count; i++) {
        struct matched_variant *variant = &comparison->variants[i];
        if (strcmp(variant->benchmark, benchmark) == 0 && strcasecmp(variant->name, name) == 0) {
            return variant;
        }
    }
    struct matched_variant *added = APPEND(comparison->variants, comparison->variant_count);
    *added = (struct matched_variant){copy_of(benchmark), copy_of(name)};
    return added;
}

static int by_key(const void *left, const void *right) {
    const struct matched_point *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static struct matched_point *point_of(struct comparison *comparison, const char *benchmark,
                                      const struct parameters *parameters, size_t row,
                                      enum memory_level level) {
    const struct matched_point wanted = {point_key(parameters, row), comparison->point_count};
    struct matched_point *const *known = tfind(&wanted, &comparison->points_by_key, by_key);
    if (known) {
        return *known;
    }
    struct matched_point *point = or_quit(malloc(sizeof *point));
    *point = (struct matched_point){wanted.key, wanted.index, copy_of(point_text(parameters, row)),
                                    METRICS, level};
    *APPEND(comparison->points, comparison->point_count) = point;
    or_quit(tsearch(point, &comparison->points_by_key, by_key));
    struct matched_variant *variant = variant_of(
        comparison, benchmark, table_cell(parameters->table, row, parameters->variant)->text);
    *APPEND(variant->points, variant->point_count) = point->index;
    return point;
}

struct result_columns {
    size_t metrics[METRICS], status, spread;
};

static struct result reading_of(const struct table *table, const struct result_columns *columns,
                                size_t row, struct matched_point *point) {
    const char *const status = table_cell(table, row, columns->status)->text;
    const bool is_ok = strcasecmp(status, "ok") == 0;
    if (!is_ok && strcasecmp(status, "noisy") != 0) {
        return (struct result){.state =
                                   strcasecmp(status, "failed") ? STATE_SKIPPED : STATE_FAILED};
    }
    for (enum metric metric = 0; point->metric == METRICS && metric < METRICS; metric++) {
        if (table_number(table, row, columns->metrics[metric]) > 0) {
            point->metric = metric;
        }
    }
    const float value = point->metric == METRICS
                            ? NAN
                            : (float)table_number(table, row, columns->metrics[point->metric]);
    if (isnan(value)) {
        return (struct result){.state = STATE_SKIPPED};
    }
    /* A rate or a latency of zero is no measurement. */
    return (struct result){value, (float)fmax(table_number(table, row, columns->spread), 0),
                           value == 0 ? STATE_FAILED
                           : is_ok    ? STATE_OK
                                      : STATE_NOISY};
}

struct point_row {
    size_t point;
    struct result reading;
};

static int by_point_then_state(const void *left, const void *right) {
    const struct point_row *a = left, *b = right;
    return a->point != b->point ? (a->point > b->point) - (a->point < b->point)
                                : (int)b->reading.state - (int)a->reading.state;
}

/* `entries` start with one point's rows of the state that stands. */
static struct result merged(const struct point_row *entries, size_t most, bool is_map,
                            double *values) {
    size_t count = 0;
    double sum = 0, spreads = 0;
    for (; count < most && by_point_then_state(entries, &entries[count]) == 0; count++) {
        sum += values[count] = entries[count].reading.value;
        spreads += entries[count].reading.spread_pct;
    }
    return (struct result){(float)(is_map ? sum / (double)count : median(values, count)),
                           (float)(spreads / (double)count), entries->reading.state};
}

static void add_table(struct comparison *comparison, struct member *member, const struct run *run,
                      const char *benchmark, const struct table *table) {
    const struct parameters parameters = parameters_of(table, benchmark);
    struct result_columns columns = {.status = table_column(table, "status"),
                                     .spread = table_column(table, "spread_pct")};
    for (enum metric metric = 0; metric < METRICS; metric++) {
        columns.metrics[metric] = table_column(table, metric_columns[metric]);
    }
    const enum memory_level *const levels = levels_of_rows(run, table);
    const size_t refined = table_column(table, "refined");
    struct point_row *entries = POOL_NEW(struct point_row, table->row_count);
    size_t rows = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        if (refined == NO_COLUMN || !is_refined(table, row)) {
            struct matched_point *point =
                point_of(comparison, benchmark, &parameters, row, levels[row]);
            entries[rows++] =
                (struct point_row){point->index, reading_of(table, &columns, row, point)};
        }
    }
    qsort(entries, rows, sizeof *entries, by_point_then_state);

    member->readings = or_quit(
        reallocarray(member->readings, comparison->point_count + 1, sizeof *member->readings));
    while (member->reading_count < comparison->point_count) {
        member->readings[member->reading_count++] = (struct result){0};
    }
    double *values = POOL_NEW(double, rows);
    for (size_t i = 0; i < rows; i++) {
        if (i == 0 || entries[i].point != entries[i - 1].point) {
            member->readings[entries[i].point] =
                merged(&entries[i], rows - i, parameters.is_map, values);
        }
    }
}

static void read_member(struct comparison *comparison, struct member *member,
                        const struct run *run) {
    const struct condition condition = condition_of(run);
    const char *benchmarks = " ", *crashed = " ", *shortened = " ";
    *member = (struct member){.folder = copy_of(run->folder),
                              .device = copy_of(device_kind(run)),
                              .hostname = copy_of(run_text(run, "hostname")),
                              .uuid = copy_of(run_text(run, "uuid")),
                              .profile = copy_of(file_exists(pool_printf("%s/plan", run->folder))
                                                     ? "a plan"
                                                     : run_text(run, "profile")),
                              .version = copy_of(run_text(run, "version")),
                              .disturbed = copy_of(condition.disturbed),
                              .ended = copy_of(condition.ended),
                              .noisy = copy_of(condition.noisy)};
    for (size_t i = 0; i < run->benchmark_count; i++) {
        const struct run_benchmark *benchmark = &run->benchmarks[i];
        benchmarks = pool_printf("%s%s ", benchmarks, benchmark->name);
        if (bad_ending(run, benchmark) &&
            run_number(run, pool_printf("exit.%s", benchmark->name)) > 0) {
            crashed = pool_printf("%s%s ", crashed, benchmark->name);
        }
        if (benchmark->table) {
            add_table(comparison, member, run, benchmark->name, benchmark->table);
            const double written = run_number(run, pool_printf("rows.%s", benchmark->name));
            if ((double)benchmark->table->row_count < written) {
                shortened = pool_printf("%s%s ", shortened, benchmark->name);
            }
        }
    }
    member->benchmarks = copy_of(benchmarks);
    member->crashed = copy_of(crashed);
    member->shortened = copy_of(shortened);
}

void comparison_add(struct comparison *comparison, const struct run *run) {
    read_member(comparison, APPEND(comparison->members, comparison->member_count), run);
}

void comparison_add_reference(struct comparison *comparison, const struct run *run) {
    read_member(comparison, APPEND(comparison->references, comparison->reference_count), run);
}

void comparison_add_no_result(struct comparison *comparison, const char *folder,
                              const char *problem) {
    const struct run nothing = {.folder = folder, .meta = POOL_NEW(struct table, 1)};
    comparison_add(comparison, &nothing);
    comparison->members[comparison->member_count - 1].problem = copy_of(problem);
}

static void free_members(struct member *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const struct member *member = &members[i];
        void *const parts[] = {member->folder,    member->problem,    member->device,
                               member->hostname,  member->uuid,       member->profile,
                               member->version,   member->benchmarks, member->crashed,
                               member->disturbed, member->ended,      member->noisy,
                               member->readings,  member->shortened};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            free(parts[part]);
        }
    }
    free(members);
}

static void free_point(void *point) {
    free(((struct matched_point *)point)->parameters);
    free(point);
}

void comparison_free(struct comparison *comparison) {
    free_members(comparison->members, comparison->member_count);
    free_members(comparison->references, comparison->reference_count);
    for (size_t i = 0; i < comparison->variant_count; i++) {
        free(comparison->variants[i].benchmark);
        free(comparison->variants[i].name);
        free(comparison->variants[i].points);
    }
    tdestroy(comparison->points_by_key, free_point);
    free(comparison->variants);
    free(comparison->points);
}

struct result member_reading(const struct member *member, size_t point) {
    return point < member->reading_count ? member->readings[point] : (struct result){0};
}

bool lists_benchmark(const char *list, const char *benchmark) {
    return strstr(list, pool_printf(" %s ", benchmark));
}
