/* The checks that are no timing: whether the card answered, what NVML reports of it, whether its
 * results were right, and whether the run can be believed. */
#include "judge.h"

enum { STATUS_OF_HANG = 124 };
static const char memory_test[] = "memory-test";

/* Keys of meta.csv. Up to 0.2.0, the memory test's row had the later reading of the first three. */
static const struct counter {
    const char *name, *key, *unit, *meaning;
    double most;
} counters[] = {
    {"ecc.uncorrected", "ecc_uncorrected", "errors",
     "uncorrected ECC errors since the driver was loaded"},
    {"remap.pending", "remap_pending", "", "a bad part of memory waits for a reset of the GPU"},
    {"remap.failed", "remap_failed", "", "a bad row of memory could not be replaced"},
    {"ecc.sram_threshold", "sram_threshold", "", "the chip's SRAM has had too many errors"},
    {"memory.unrepairable", "unrepairable", "", "the memory has a fault that cannot be repaired"},
    /* A card can retire 64 pages, and DCGM fails one from 63 on. */
    {"memory.retired", "retired_pages", "pages", "the card has few pages left to retire", 62},
    {"recovery.action", "recovery_action", "", "the driver asks for a reset or a reboot"},
};

bool state_takes_limit(const char *name) {
    return !strcmp(name, LANES_CHECK) ||
           FIND(one, counters, COUNT_OF(counters), !strcmp(one->name, name));
}

void states_add(struct record *record, struct check check) {
    check.reason = kept(check.reason);
    *KEPT_APPEND(record->states.checks, record->states.count) = check;
}

/* `trouble` is NULL if all is well. */
static struct check flag(const char *name, const char *trouble, enum verdict verdict,
                         const char *otherwise) {
    return (struct check){name, "",   trouble ? verdict : PASS,     trouble ? 1 : 0,
                          0,    true, trouble ? trouble : otherwise};
}

/* Where NVML gave no answer, silence is no proof that all was well. */
static struct check unless_silent(struct check check, const struct run *run, const char *key) {
    if (check.verdict == PASS && !*run_text(run, key)) {
        const bool was_refused = *run_text(run, "nvml_error");
        check.verdict = was_refused ? UNKNOWN : SKIPPED;
        check.value = NAN;
        check.reason = was_refused
                           ? "NVML did not say"
                           : "the card, its driver or this run's version does not report it";
    }
    return check;
}

/* The key holds "KIND: cause", with a kind of src/harness/gpu/codes.c. */
static void add_error(struct record *record, const char *name, const char *error) {
    if (*error) {
        const char *const cause = strstr(error, ": ");
        states_add(record, flag(name, cause ? cause + 2 : error,
                                strstr(error, "broken") == error ? FAIL : UNKNOWN, NULL));
    }
}

void errors_read(struct record *record, const struct run *run) {
    const size_t keys = table_column(run->meta, "key");
    const char *hung = "";
    for (size_t row = 0; row < run->meta->row_count && !run->is_host; row++) {
        const char *const key = table_cell(run->meta, row, keys)->text;
        if (!strncmp(key, "exit.", strlen("exit.")) && run_number(run, key) == STATUS_OF_HANG) {
            hung = joined(hung, ", ", key + strlen("exit."));
        }
    }
    if (*hung) {
        states_add(record, flag("device.hung", pool_printf("a call never returned, in %s", hung),
                                FAIL, NULL));
    }
    const char *const error = run_text(run, "cuda_error");
    record->is_absent = strstr(error, "absent") == error || strstr(error, "unsupported") == error;
    add_error(record, "device.opened", error);
    add_error(record, "nvml.error", run_text(run, "nvml_error"));
}

static struct check check_results(const struct run *run) {
    struct check check = {"results.failed", "rows", PASS, 0, 0, true, "every result was the CPU's"};
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        const struct rows failed = rows_where(rows_all(benchmark->table), "status=failed");
        if (failed.count > 0 && check.verdict == PASS) {
            check.verdict = FAIL;
            check.reason = pool_printf("in %s: %s", benchmark->name, rows_text(failed, 0, "note"));
        }
        check.value += (double)failed.count;
    }
    return check;
}

static struct check check_memory(const struct run *run) {
    struct check check = {
        "memory.written.dram", "bytes", SKIPPED, NAN, NAN, .reason = "the run has no memory test"};
    const struct run_benchmark *const test = run_benchmark(run, memory_test);
    const struct rows rows = rows_all(test ? test->table : NULL);
    const char *const ending = test ? test->bad_ending : NULL;
    if (!ending && run_rows(run, memory_test).count > 0) {
        check.verdict = PASS;
        check.value = rows_number(rows, 0, "bytes");
        check.reason =
            pool_printf("%s read back as written, each bit as 0 and as 1", as_size(check.value));
    } else if (test) {
        check.verdict = rows_where(rows, "status=failed").count > 0 ? FAIL : UNKNOWN;
        check.reason = ending && check.verdict != FAIL ? pool_printf("the memory test %s", ending)
                                                       : rows_text(rows, 0, "note");
    }
    return check;
}

static struct check check_counter(const struct run *run, const struct counter *counter) {
    const struct rows tested = run_rows(run, memory_test);
    const bool was_read_again = table_column(tested.table, counter->key) != NO_COLUMN;
    const double count =
        fmax(run_number(run, counter->key), was_read_again ? rows_max(tested, counter->key) : NAN);
    if (isnan(count) && *run_text(run, counter->key)) {
        return bare_check(counter->name, UNKNOWN, "meta.csv has something else than a count");
    }
    const bool is_bad = count > counter->most;
    const char *const reason = is_bad ? counter->meaning : "from NVML";
    const struct check check = {
        counter->name, counter->unit, is_bad ? FAIL : PASS, count, counter->most, true, reason};
    return isnan(count) ? unless_silent(check, run, "") : check;
}

void states_read(struct record *record, const struct run *run) {
    record->shared = kept(run->condition.shared);
    errors_read(record, run);
    if (run->benchmark_count > 0) {
        states_add(record, check_results(run));
    }
    if (!run->is_host) {
        states_add(record, check_memory(run));
        for (size_t at = 0; at < COUNT_OF(counters); at++) {
            states_add(record, check_counter(run, &counters[at]));
        }
        /* NVML's maximum is no guide: clouds give a card half of it by design, and it falls with a
         * link that came up narrow. */
        states_add(record,
                   (struct check){LANES_CHECK, "lanes", SKIPPED, record->lanes, NAN,
                                  .reason = "with no reference, only the link's rate is judged"});
        states_add(record, unless_silent(flag("slowdown", run->condition.slowed, FAIL,
                                              "no thermal or hardware slowdown"),
                                         run, "driver"));
        states_add(record, unless_silent(flag("other_processes", run->condition.shared, UNKNOWN,
                                              "no other process used the GPU"),
                                         run, "other_processes"));
    }
    states_add(record, flag("run.unfinished", run->condition.ended, UNKNOWN,
                            "every benchmark ran to its end"));
}
