#include "state.h"

#include "report/common/common.h"
#include "size.h"

static const char memory_test[] = "memory-test", lanes_check[] = "pcie.lanes";

/* Keys of meta.csv that must be 0. The memory test reads them again, after it has touched every
 * row.
 */
static const struct counter {
    const char *name, *key, *unit, *meaning;
} counters[] = {
    {"ecc.uncorrected", "ecc_uncorrected", "errors",
     "uncorrected ECC errors since the driver was loaded"},
    {"remap.pending", "remap_pending", "", "a bad row of memory waits for a reset of the GPU"},
    {"remap.failed", "remap_failed", "", "a bad row of memory could not be replaced"},
};

bool is_state_check(const char *name) {
    bool found = strcmp(name, lanes_check) == 0;
    for (size_t at = 0; at < COUNT_OF(counters); at++) {
        found |= strcmp(counters[at].name, name) == 0;
    }
    return found;
}

/* Without a value it is skipped. */
static struct check reported(struct check check, const struct patient *patient) {
    check = check_judged(check, patient->site);
    if (check.verdict == HEALTH_SKIPPED) {
        check.reason = "the card, its driver or this run's version does not report it";
    }
    return check;
}

static struct check check_counter(const struct patient *patient, const struct counter *counter) {
    const struct rows tested = run_rows(patient->run, memory_test);
    const bool was_read_again = table_column(tested.table, counter->key) != NO_COLUMN;
    const double count = fmax(run_number(patient->run, counter->key),
                              was_read_again ? rows_max(tested, counter->key) : NAN);
    return reported((struct check){counter->name, counter->unit, .value = count, .is_ceiling = true,
                                   .reason = pool_printf("from NVML%s%s", count > 0 ? ": " : "",
                                                         count > 0 ? counter->meaning : "")},
                    patient);
}

/* An idle link may narrow to save power, so the width straight after a transfer counts. */
static struct check check_lanes(const struct patient *patient) {
    const struct run *const run = patient->run;
    const double in_use = rows_max(run_rows(run, "transfer"), "pcie_lanes");
    struct check check = {lanes_check, "lanes",
                          .value = in_use > 0 ? in_use : run_number(run, "pcie_lanes"),
                          .limit = run_number(run, "pcie_max_lanes"),
                          .reason = "the limit is what NVML says the card and its slot allow"};
    if (isnan(check.limit) && patient->references.count > 0) {
        check.limit = run_number(patient->references.runs[0], "pcie_lanes");
        check.reason = "the limit is the reference's";
    }
    return reported(check, patient);
}

static struct check check_memory(const struct run *run) {
    struct check check = {"memory.written.dram",
                          "bytes",
                          HEALTH_SKIPPED,
                          NAN,
                          NAN,
                          .reason = "a recorded run has no memory test"};
    const struct run_benchmark *const test = run_benchmark(run, memory_test);
    if (!test) {
        return check;
    }
    const struct rows rows = rows_all(test->table);
    const char *const ending = bad_ending(run, test);
    if (rows_where(rows, "status=failed").count > 0) {
        check.verdict = HEALTH_FAIL;
        check.reason = rows_text(rows, 0, "note");
    } else if (ending || run_rows(run, memory_test).count == 0) {
        check.verdict = HEALTH_UNKNOWN;
        check.reason =
            ending ? pool_printf("the memory test %s", ending) : rows_text(rows, 0, "note");
    } else {
        check.verdict = HEALTH_PASS;
        check.value = rows_number(rows, 0, "bytes");
        check.reason = pool_printf("%s read back as written, each bit as 0 and as 1",
                                   size_text((uint64_t)fmax(check.value, 0)).text);
    }
    return check;
}

static struct check check_results(const struct run *run) {
    struct check check = {
        "results.failed", "rows", HEALTH_PASS, 0, 0, true, "every result was the CPU's"};
    for (size_t at = 0; at < run->benchmark_count; at++) {
        const struct rows failed = rows_where(rows_all(run->benchmarks[at].table), "status=failed");
        if (failed.count > 0 && check.verdict == HEALTH_PASS) {
            check.verdict = HEALTH_FAIL;
            check.reason =
                pool_printf("in %s: %s", run->benchmarks[at].name, rows_text(failed, 0, "note"));
        }
        check.value += (double)failed.count;
    }
    return check;
}

/* `trouble` is NULL if all is well. */
static struct check flag(const char *name, const char *trouble, enum health verdict,
                         const char *otherwise) {
    return (struct check){name, "",   trouble ? verdict : HEALTH_PASS, trouble ? 1 : 0,
                          0,    true, trouble ? trouble : otherwise};
}

static void add(struct checks *checks, struct check check) {
    *POOL_APPEND(checks->checks, checks->count) = check;
}

/* Where NVML did not answer, silence is no proof that all was well. */
static struct check monitored(struct check check, const struct patient *patient, const char *key) {
    check.value = check.verdict == HEALTH_PASS && !*run_text(patient->run, key) ? NAN : check.value;
    return isnan(check.value) ? reported(check, patient) : check;
}

void check_states(const struct patient *patient, struct checks *checks) {
    const struct condition *const condition = &patient->condition;
    add(checks, check_results(patient->run));
    if (!patient->run->is_host) {
        add(checks, check_memory(patient->run));
        for (size_t at = 0; at < COUNT_OF(counters); at++) {
            add(checks, check_counter(patient, &counters[at]));
        }
        add(checks, check_lanes(patient));
        add(checks, monitored(flag("slowdown", condition->slowed, HEALTH_FAIL,
                                   "no thermal or hardware slowdown"),
                              patient, "driver"));
        add(checks, monitored(flag("other_processes", condition->shared, HEALTH_UNKNOWN,
                                   "no other process used the GPU"),
                              patient, "other_processes"));
    }
    add(checks,
        flag("run.unfinished", condition->ended, HEALTH_UNKNOWN, "every benchmark ran to its end"));
}
