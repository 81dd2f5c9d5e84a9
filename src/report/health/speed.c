#include "speed.h"

#include "base.h"
#include "device.h"
#include "report/common/common.h"

enum basis { OF_NOTHING, OF_PEAK, OF_LINK };

struct quantity {
    const char *benchmark, *filter, *column, *unit;
    bool on_host;
    /* With no reference, the floor is this share of what the card states. A GDDR card that keeps
     * ECC among its data streams at about two thirds of its peak, and some hosts fill half a link.
     */
    enum basis basis;
    double floor_pct;
};

static const struct quantity streams = {"bandwidth", "", "gb_per_s", "GB/s", false, OF_PEAK, 52};
static const struct quantity reads = {"random-access", "item=64 load_pct>=99.5", "gops_per_s",
                                      "G reads/s", true};
static const struct quantity loads = {"latency", "order=random", "latency_ns", "ns", true};
static const struct quantity copies = {
    "transfer", "numa_node=commonest", "gb_per_s", "GB/s", false, OF_LINK, 35};

static const struct speed {
    const struct quantity *quantity;
    const char *variant, *level_key;
    enum memory_level level;
    bool not_in_quick;
} speeds[] = {
    {&streams, "read", "dram", IN_DRAM},
    {&streams, "write", "dram", IN_DRAM},
    {&streams, "copy", "dram", IN_DRAM},
    {&streams, "triad", "dram", IN_DRAM},
    {&streams, "memcpy", "dram", IN_DRAM},
    {&streams, "read", "l2", IN_L2},
    {&streams, "write", "l2", IN_L2, true},
    {&streams, "copy", "l2", IN_L2, true},
    {&streams, "triad", "l2", IN_L2, true},
    {&reads, "read", "dram", IN_DRAM},
    {&reads, "read", "l2", IN_L2},
    {&loads, "global", "dram", IN_DRAM},
    {&loads, "global", "l2", IN_L2},
    {&copies, "to-device", "pinned", IN_PINNED},
    {&copies, "to-host", "pinned", IN_PINNED},
};

static const char *name_of(const struct speed *speed) {
    return pool_printf("%s.%s.%s", speed->quantity->benchmark, speed->variant, speed->level_key);
}

const char *unit_of_speed_check(const char *name) {
    for (size_t at = 0; at < COUNT_OF(speeds); at++) {
        if (strcmp(name_of(&speeds[at]), name) == 0) {
            return speeds[at].quantity->unit;
        }
    }
    return NULL;
}

/* Whatever their status. */
static struct rows rows_of(const struct run *run, const struct speed *speed) {
    const struct run_benchmark *const benchmark = run_benchmark(run, speed->quantity->benchmark);
    if (!benchmark || !benchmark->table) {
        return rows_all(NULL);
    }
    const enum memory_level *const levels = levels_of_rows(run, benchmark->table);
    const struct rows all = rows_where(rows_all(benchmark->table), "variant=%s %s", speed->variant,
                                       speed->quantity->filter);
    size_t *const index = POOL_NEW(size_t, all.count), count = 0;
    for (size_t at = 0; at < all.count; at++) {
        if (levels[all.index[at]] == speed->level && !is_refined(all.table, all.index[at])) {
            index[count++] = all.index[at];
        }
    }
    return (struct rows){all.table, index, count};
}

static struct rows measured(struct rows rows, const struct speed *speed) {
    return rows_where(rows, "status=ok|noisy %s>0 bytes>0", speed->quantity->column);
}

/* What the card and its slot allow: a link that has fallen below that is a fault. */
static double link_of(const struct run *run) {
    const double lanes = fmax(run_number(run, "pcie_max_lanes"), run_number(run, "pcie_lanes"));
    return link_gb_per_s((int32_t)fmin(fmax(run_number(run, "pcie_generation"), 0), INT8_MAX),
                         (int32_t)fmin(fmax(lanes, 0), INT8_MAX));
}

/* A host with a slower slot is no fault of the card's, down to two generations below. */
static double link_share(const struct run *reference, const struct run *run,
                         const struct speed *speed) {
    const double share = speed->quantity->basis == OF_LINK ? link_of(run) / link_of(reference) : 1;
    return fmax(fmin(share, 1), 0.25);
}

/* Point by point, at the nearest size, since a level's rate changes with the size. */
static double reference_value(const struct run *reference, const struct speed *speed,
                              struct rows own) {
    const struct rows theirs = measured(rows_of(reference, speed), speed);
    double *const ratios = POOL_NEW(double, own.count);
    for (size_t at = 0; at < own.count; at++) {
        const size_t mark = pool_mark();
        ratios[at] = rows_median(rows_where(theirs, "bytes~%.17g", rows_number(own, at, "bytes")),
                                 speed->quantity->column) /
                     rows_number(own, at, speed->quantity->column);
        pool_release(mark);
    }
    return median(ratios, own.count) * rows_median(own, speed->quantity->column);
}

static void limit_by_references(struct check *check, const struct run *run,
                                struct references references, const struct speed *speed,
                                struct rows own) {
    double fastest = NAN, slowest = NAN, least_share = 1;
    const char *names = "";
    for (size_t at = 0; at < references.count; at++) {
        const struct run *const reference = references.runs[at];
        const double share = link_share(reference, run, speed);
        const double value = reference_value(reference, speed, own) * share;
        if (value > 0) {
            least_share = fmin(least_share, share);
            fastest = fmax(fastest, check->is_ceiling ? 1 / value : value);
            slowest = fmin(slowest, check->is_ceiling ? 1 / value : value);
            names = pool_printf("%s%s%s", names, *names ? ", " : "", basename(reference->folder));
        }
    }
    const double least = least_sound_speed(fastest, slowest, margin_pct_in(speed->level));
    check->limit = check->is_ceiling ? 1 / least : least;
    check->reason =
        pool_printf("the limit is %.0f%% of the speed of the reference %s%s", 100 * least / fastest,
                    names, least_share < 1 ? ", scaled to this slower slot" : "");
}

static void limit_by_card(struct check *check, const struct run *run,
                          const struct quantity *quantity) {
    /* A partition states the whole card's memory clock. */
    const double peak =
        strcasecmp(run_text(run, "mig"), "on") == 0 ? NAN : run_number(run, "pins_gb_per_s");
    const double stated = quantity->basis == OF_PEAK   ? peak
                          : quantity->basis == OF_LINK ? link_of(run)
                                                       : NAN;
    check->limit = stated * quantity->floor_pct / 100;
    check->reason =
        isnan(stated)
            ? "there is no reference for this device; give --reference or --limits"
            : pool_printf("the limit is %.0f%% of the %s, as the card has no reference",
                          quantity->floor_pct,
                          quantity->basis == OF_PEAK ? "peak memory bandwidth" : "PCIe link");
}

static struct check without_result(struct check check, const struct run *run,
                                   const struct speed *speed, struct rows rows) {
    const struct run_benchmark *const benchmark = run_benchmark(run, speed->quantity->benchmark);
    const char *const ending = benchmark ? bad_ending(run, benchmark) : "was not run";
    const bool is_quick = strcasecmp(run_text(run, "profile"), "quick") == 0;
    check.verdict = HEALTH_UNKNOWN;
    if (ending) {
        check.reason = pool_printf("%s %s", speed->quantity->benchmark, ending);
    } else if (rows.count > 0) {
        check.reason = pool_printf("its rows have no result: %s", rows_text(rows, 0, "note"));
    } else if (is_quick && speed->not_in_quick) {
        check.verdict = HEALTH_SKIPPED;
        check.reason = "the quick profile does not measure it";
    } else {
        check.reason = "the run has no such row";
    }
    return check;
}

/* Beside another process, neither a pass nor a failure says anything of the card. */
static const char *doubt_about(struct check check, const struct patient *patient,
                               const struct speed *speed, struct rows own) {
    const struct run *const run = patient->run;
    const char *const ending = bad_ending(run, run_benchmark(run, speed->quantity->benchmark));
    if (patient->condition.shared || check.verdict == HEALTH_SKIPPED) {
        return patient->condition.shared;
    }
    if (check.verdict == HEALTH_FAIL) {
        const bool is_within_noise =
            100 * fabs(check.value / check.limit - 1) < rows_median(own, "spread_pct") / 2 &&
            2 * rows_where(own, "status=noisy").count > own.count;
        return is_within_noise ? "its rows are too noisy to tell" : NULL;
    }
    if (ending) {
        return pool_printf("%s %s", speed->quantity->benchmark, ending);
    }
    if (2 * own.count < rows_of(run, speed).count) {
        return "most of its rows have no result";
    }
    /* A stream's rate does not depend on its size, so the median may hide a slow part of DRAM. */
    if (speed->quantity == &streams && speed->level == IN_DRAM &&
        rows_where(own, "status=ok gb_per_s<%.17g", check.value / 2).count > 0) {
        return "one size runs at under half the rate of the others";
    }
    return patient->condition.slowed;
}

static struct check check_speed(const struct patient *patient, const struct speed *speed) {
    const struct quantity *const quantity = speed->quantity;
    struct check check = {name_of(speed), quantity->unit, .value = NAN, .limit = NAN,
                          .is_ceiling = quantity == &loads};
    const struct rows rows = rows_of(patient->run, speed), own = measured(rows, speed);
    const struct rows failed = rows_where(rows, "status=failed");
    if (failed.count > 0 || rows_where(rows, "status=ok|noisy %s=0", quantity->column).count > 0) {
        check.verdict = HEALTH_FAIL;
        check.reason = failed.count > 0
                           ? pool_printf("a row failed: %s", rows_text(failed, 0, "note"))
                           : "a row's result is zero";
        return check;
    }
    if (own.count == 0) {
        return without_result(check, patient->run, speed, rows);
    }
    check.value = rows_median(own, quantity->column);
    limit_by_references(&check, patient->run, patient->references, speed, own);
    if (isnan(check.limit)) {
        limit_by_references(&check, patient->run, patient->shipped, speed, own);
    }
    if (isnan(check.limit)) {
        limit_by_card(&check, patient->run, quantity);
    }
    check = check_judged(check, patient->site);
    const char *const doubt = doubt_about(check, patient, speed, own);
    check.verdict = doubt ? HEALTH_UNKNOWN : check.verdict;
    check.reason = doubt ? doubt : check.reason;
    return check;
}

void check_speeds(const struct patient *patient, struct checks *checks) {
    bool is_judged = false;
    for (size_t at = 0; at < COUNT_OF(speeds); at++) {
        if (!patient->run->is_host || speeds[at].quantity->on_host) {
            const struct check check = *POOL_APPEND(checks->checks, checks->count) =
                check_speed(patient, &speeds[at]);
            is_judged |= check.verdict != HEALTH_SKIPPED;
        }
    }
    if (!is_judged) {
        *POOL_APPEND(checks->checks, checks->count) = (struct check){
            "limits", "",  HEALTH_UNKNOWN,
            NAN,      NAN, .reason = "no rate has a limit; give --reference or --limits"};
    }
}
