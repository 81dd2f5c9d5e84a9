#include "judge.h"

const char *const metric_columns[METRICS] = {"gops_per_s", "gb_per_s", "latency_ns",
                                             "latency_cycles"};

/* A MIG instance may state the whole card's peak. It has an eighth of that at least, and no card
 * that can be partitioned has less than this for each SM. */
static const double MEMORY_SLICES = 8, LEAST_GB_PER_S_PER_SM = 8;

struct result_columns {
    size_t metrics[METRICS], status, spread;
    enum metric first; /* a point is compared by the first metric that it has, from this one on */
};

static struct result result_in(const struct table *table, const struct result_columns *columns,
                               size_t row, struct matched_point *point) {
    const size_t status = place_among(row_statuses, table_cell(table, row, columns->status)->text);
    if (status > ROWS_NOISY) {
        return (struct result){.state = status == ROWS_FAILED ? STATE_FAILED : STATE_SKIPPED};
    }
    double value = NAN;
    for (size_t step = 0; step < METRICS && !(value > 0); step++) {
        const enum metric metric = (columns->first + step) % METRICS;
        if (point->metric == METRICS || point->metric == metric) {
            value = fmax(value, table_number(table, row, columns->metrics[metric]));
            point->metric = value > 0 ? metric : point->metric;
        }
    }
    /* A rate or a latency of zero is no measurement. */
    const enum state state = isnan(value)        ? STATE_SKIPPED
                             : value == 0        ? STATE_FAILED
                             : status == ROWS_OK ? STATE_OK
                                                 : STATE_NOISY;
    const double spread = table_number(table, row, columns->spread);
    return (struct result){(float)value, (float)fmax(spread, 0), state};
}

static void read_results(struct record *record, const struct run *run,
                         const struct run_benchmark *benchmark) {
    const struct table *const table = benchmark->table;
    const struct quantity *const quantity = quantity_of(benchmark->name);
    struct result_columns columns = {.status = table_column(table, "status"),
                                     .spread = table_column(table, "spread_pct"),
                                     .first = quantity ? quantity->metric : 0};
    for (enum metric metric = 0; metric < METRICS; metric++) {
        columns.metrics[metric] = table_column(table, metric_columns[metric]);
    }
    const size_t *const points = catalogue_match(run, record->model, benchmark);
    /* Rows that repeat a point, as a map's all do, give their mean. */
    float *const repeats = POOL_NEW(float, catalogue.point_count);
    for (size_t row = 0; row < table->row_count; row++) {
        if (points[row] == NO_POINT) {
            continue;
        }
        while (record->result_count <= points[row]) {
            *KEPT_APPEND(record->results, record->result_count) = (struct result){0};
        }
        const struct result one = result_in(table, &columns, row, &catalogue.points[points[row]]);
        struct result *const mean = &record->results[points[row]];
        if (one.state > mean->state) {
            *mean = one;
            repeats[points[row]] = 1;
        } else if (one.state == mean->state) {
            mean->value += (one.value - mean->value) / ++repeats[points[row]];
            mean->spread_pct += (one.spread_pct - mean->spread_pct) / repeats[points[row]];
        }
    }
}

static void read_benchmarks(struct record *record, const struct run *run) {
    const char *all = "", *crashed = "", *shortened = "";
    foreach (one, run->benchmarks, run->benchmark_count) {
        const size_t rows = one->table ? one->table->row_count : 0;
        all = joined(all, " ", one->name);
        if (one->bad_ending && one->exit_status > 0) {
            crashed = joined(crashed, " ", one->name);
        }
        if (one->bad_ending || (double)rows < run_number(run, pool_printf("rows.%s", one->name))) {
            shortened = joined(shortened, " ", one->name);
        }
        if (rows > 0 && strcmp(one->name, "memory-test") != 0) {
            read_results(record, run, one);
        }
    }
    record->benchmarks = kept(all);
    record->crashed = kept(crashed);
    record->shortened = kept(shortened);
}

static double peak_of(const struct run *run) {
    const double stated = run_number(run, "pins_gb_per_s");
    const double least_of_instance =
        fmax(stated / MEMORY_SLICES, LEAST_GB_PER_S_PER_SM * run_number(run, "processors"));
    return !strcasecmp(run_text(run, "mig"), "on") && least_of_instance < stated ? least_of_instance
                                                                                 : stated;
}

const struct record empty_record = {
    "", NULL, "", "", "", "", "", "", "", "", "", .index = NAN, .generation = NAN, .lanes = NAN};

static const char *model_of(const struct run *run) {
    const char *const cpu = run_text(run, "cpu");
    return run->is_host && *cpu ? pool_printf("host (%s)", cpu) : run_text(run, "device");
}

struct record record_of(const struct run *run) {
    const char *const plan = file_or_empty(pool_printf("%s/plan", run->folder));
    struct record record = {.folder = kept(run->folder),
                            .model = kept(model_of(run)),
                            .hostname = kept(run_text(run, "hostname")),
                            .uuid = kept(run_text(run, "uuid")),
                            .pci = kept(run_text(run, "pci")),
                            .profile = kept(joined(run_text(run, "profile"), "\n", plan)),
                            .version = kept(run_text(run, "version")),
                            .is_readable = true,
                            .is_host = run->is_host,
                            .is_renamed =
                                run->device_of_rows &&
                                strcasecmp(run->device_of_rows, run_text(run, "device")) != 0,
                            .has_own_plan = *plan,
                            .index = run_number(run, "index"),
                            .memory_bytes = run_number(run, "memory_bytes"),
                            .peak_gb_per_s = peak_of(run),
                            .generation = run_number(run, "pcie_generation"),
                            .most_lanes = run_number(run, "pcie_max_lanes")};
    /* An idle link may narrow to save power, so the width straight after a transfer counts. */
    record.lanes = fmin(rows_max(run_rows(run, "transfer"), "pcie_lanes"), record.most_lanes);
    read_benchmarks(&record, run);
    states_read(&record, run);
    if (!record.results) {
        const struct check *const cause = main_complaint(record.states);
        record.problem = cause ? cause->reason : "the run has no rows";
    }
    return record;
}

struct record record_read(const char *folder, const char *only_model) {
    const size_t mark = pool_mark();
    const char *error = "it is of another model";
    const struct run *const run = run_try_load(folder, &error);
    struct record record = empty_record;
    if (run && (!only_model || !strcmp(model_of(run), only_model))) {
        record = record_of(run);
    } else {
        record.folder = kept(folder);
        record.problem = kept(error);
        record.is_readable = run;
    }
    pool_release(mark);
    return record;
}
