#include "tables.h"

/* A few noisy rows are usual: they sit on the edges of caches. */
static const double WORRYING_NOISY_SHARE = 0.2;
enum { STATUS_OF_FAILED_ROWS = 1, STATUS_OF_HANG = 124, LEAST_SLOWED_ROWS = 3 };

const char *const row_statuses[] = {"ok", "noisy", "skipped", "failed", NULL};

static const char *bad_ending(const struct run_benchmark *benchmark) {
    const double status = benchmark->exit_status;
    if (status == STATUS_OF_FAILED_ROWS && benchmark->finished &&
        rows_where(rows_all(benchmark->table), "status=failed").count > 0) {
        return NULL;
    }
    if (status > 0) {
        return pool_printf("%s (exit status %.0f)", status == STATUS_OF_HANG ? "hung" : "crashed",
                           status);
    }
    if (!benchmark->finished) {
        return "did not finish";
    }
    return benchmark->table && benchmark->table->row_count == 0 ? "left no rows" : NULL;
}

/* As the harness's monitor words them. The first cause that a run names stays. */
static void read_throttling(const char *text, struct condition *condition) {
    static const char *const causes[] = {"heat", "power brake", "lasting hardware slowdown"};
    const char *const *const cause = FIND(one, causes, COUNT_OF(causes), strcasestr(text, *one));
    if (cause && !condition->slowed) {
        condition->slowed = pool_printf("the GPU was throttled (%s)", *cause);
    }
}

/* Returns the share of them that is noisy. Loading has refused any other status than ours. */
static double read_rows(const struct table *table, struct condition *condition) {
    const size_t notes = table_column(table, "note"), statuses = table_column(table, "status");
    const size_t noisy_before = condition->with_status[ROWS_NOISY];
    size_t slowed = 0;
    condition->rows += table->row_count;
    for (size_t row = 0; row < table->row_count; row++) {
        const char *const note = table_cell(table, row, notes)->text;
        condition->with_status[place_among(row_statuses, table_cell(table, row, statuses)->text)]++;
        const char *const throttling = strcasestr(note, "throttled: ");
        slowed += strcasestr(note, "hardware slowdown") != NULL;
        condition->shared_rows += strcasestr(note, "another process") != NULL;
        if (throttling) {
            condition->throttled_rows++;
            read_throttling(throttling, condition);
        }
    }
    /* Up to 0.2.0 the monitor noted single samples of it, which a change of clocks sets too. */
    if (slowed >= LEAST_SLOWED_ROWS && 2 * slowed > table->row_count) {
        read_throttling("lasting hardware slowdown", condition);
    }
    return (double)(condition->with_status[ROWS_NOISY] - noisy_before) /
           (double)larger(table->row_count, 1);
}

void condition_read(struct run *run) {
    struct condition condition = {.noisy = ""};
    const char *ended = "";
    /* meta.csv has the state at the start; what came later, the monitor noted in the rows. */
    read_throttling(run_text(run, "throttling"), &condition);
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        benchmark->bad_ending = bad_ending(benchmark);
        if (benchmark->bad_ending) {
            ended = joined(ended, ", ", joined(benchmark->name, " ", benchmark->bad_ending));
        }
        if (benchmark->table && read_rows(benchmark->table, &condition) > WORRYING_NOISY_SHARE) {
            condition.noisy = joined(condition.noisy, ", ", benchmark->name);
        }
    }
    condition.ended = *ended ? ended : run->is_partial ? "the run did not finish" : NULL;
    if (condition.shared_rows || run_number(run, "other_processes") > 0 || *run_text(run, "busy")) {
        condition.shared = "another process was using the GPU";
    }
    condition.disturbed = condition.shared ? condition.shared : condition.slowed;
    run->condition = condition;
}
