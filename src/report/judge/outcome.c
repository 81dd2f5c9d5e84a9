/* One run beside one baseline: at a point, over a group, and over a variant. */
#include "judge.h"

const char *const change_names[] = {"",       "unmatched", "noisy",   "same",
                                    "faster", "slower",    "missing", "failed"};

/* The spread that makes a row noisy, whatever its cell says. */
static const double NOISY_SPREAD_PCT = 5;
/* Where a level is about as slow as a border or as one size, the level says more. */
static const double TIED_SPEEDS = 0.05;

static enum change change_of(double speed, double spread_pct, bool is_noisy) {
    /* A spread may pass 100%, and a loss cannot; so a wide one is a factor, either way. */
    const double gap_pct = 100 * (speed < 0.5 ? 1 / speed - 1.5 : fabs(speed - 1));
    if (gap_pct > fmax(spread_pct, LEAST_CHANGE_PCT)) {
        return speed < 1 ? SLOWER : FASTER;
    }
    return is_noisy ? NOISY : SAME;
}

/* A headline check must not depend on the profile of its reference, so it takes the nearest size
 * that the reference has. Not a large one: there the TLBs' reach sets the speed. */
static struct result nearest_result(const struct record *baseline, const struct group *group,
                                    double bytes) {
    struct result nearest = {0};
    double least = INFINITY;
    foreach (point, group->points, bytes < LARGE_BYTES ? group->point_count : 0) {
        const double distance = fabs(log(catalogue.points[*point].place.bytes / bytes));
        if (is_measured(result_of(baseline, *point)) && distance < least) {
            nearest = result_of(baseline, *point);
            least = distance;
        }
    }
    return nearest;
}

struct difference difference_at(const struct record *record, const struct record *baseline,
                                size_t point, const struct group *group) {
    const bool is_blend = baseline && baseline->typical;
    struct result own = result_of(record, point), base = result_of(baseline, point);
    if (is_measured(own) && !is_measured(base) && is_blend && group && group->is_headline) {
        base = nearest_result(baseline, group, catalogue.points[point].place.bytes);
    }
    struct difference at = {base, own, NAN, NAN};
    const bool is_noisy = own.state == STATE_NOISY || base.state == STATE_NOISY;
    if (is_measured(own) && is_measured(base)) {
        const double ratio = (double)own.value / base.value;
        at.speed = catalogue.points[point].metric < METRIC_NS ? ratio : 1 / ratio;
        at.spread_pct = is_blend ? base.spread_pct
                                 : fmax(fmaxf(own.spread_pct, base.spread_pct),
                                        is_noisy ? NOISY_SPREAD_PCT : 0);
    }
    at.change = own.state == STATE_FAILED ? FAILED
                : !is_measured(base)      ? (is_measured(own) ? UNMATCHED : NEITHER)
                : is_measured(own)        ? change_of(at.speed, at.spread_pct, is_noisy)
                                          : MISSING;
    return at;
}

/* Whether the run was to measure the baseline's points in this group. Plans change between
 * releases, but none drops a benchmark or a whole headline check. */
static bool was_due(const struct record *record, const struct record *baseline,
                    const struct group *group, bool has_none) {
    const int newer = strverscmp(record->version, baseline->version);
    const bool has_benchmark = is_listed(record->benchmarks, group->benchmark);
    return is_listed(record->shortened, group->benchmark) ||
           (!strcmp(record->profile, baseline->profile) &&
            (newer == 0 || (newer > 0 && !has_benchmark))) ||
           (has_none && !record->has_own_plan && profile_has_headline(record, group));
}

/* Whether a point that the run lacks counts as lost. `max`, and the last steps below it, change
 * with the memory that the driver keeps for itself. */
static bool is_lost(const struct record *record, const struct record *baseline,
                    const struct group *group, size_t point, bool has_none) {
    const struct record *const typical = baseline->typical ? baseline->typical : baseline;
    const double bytes = catalogue.points[point].place.bytes;
    const bool depends_on_free_memory =
        bytes >= LARGE_BYTES && (fmod(bytes, GIB) > 0 || bytes > 0.9 * record->memory_bytes);
    return !depends_on_free_memory && is_measured(result_of(typical, point)) &&
           !strcmp(record->model, typical->model) &&
           (result_of(record, point).state == STATE_SKIPPED ||
            was_due(record, typical, group, has_none));
}

/* A fault of the link slows every copy. A sound host slows only some: one gave 14 GB/s to the
 * device at 16 MiB, and 49 at 256 MiB. So the fastest copy counts, and not the median. */
static bool goes_by_fastest(const struct group *group, enum metric metric) {
    return !is_on_card(group->place.level) && metric < METRIC_NS;
}

/* The run's own side of it. `values` has room for two numbers of each point. */
static struct outcome own_outcome(const struct record *record, const struct group *group,
                                  double *values) {
    struct outcome own = {.metric = group->quantity ? group->quantity->metric : 0};
    double *const spreads = values + group->point_count, least = NAN;
    size_t noisy = 0;
    foreach (index, group->points, group->point_count) {
        const struct result result = result_of(record, *index);
        own.skipped += result.state == STATE_SKIPPED;
        spreads[noisy] = result.spread_pct;
        noisy += result.state == STATE_NOISY;
        if (is_measured(result)) {
            own.metric = catalogue.points[*index].metric;
            least = fmin(least,
                         catalogue.points[*index].place.bytes < LARGE_BYTES ? result.value : NAN);
            values[own.measured++] = result.value;
        }
    }
    own.value = quantile(values, own.measured, goes_by_fastest(group, own.metric) ? 1 : 0.5);
    own.noise_pct = 2 * noisy > own.measured ? median(spreads, noisy) : 0;
    /* A stream's rate hardly depends on its size, so its dip shows with no baseline. */
    own.dip = group->quantity == &quantities[STREAMS] ? least / own.value : NAN;
    return own;
}

/* `is_known` says that one of the two has measured some of it. */
static enum change change_in(const struct outcome *outcome, bool is_known, bool has_crashed) {
    if (outcome->counts[FAILED] > 0 || (has_crashed && is_known)) {
        return FAILED;
    }
    /* A few sound points do not vouch for a level; a few slow ones do condemn it. */
    if (outcome->counts[MISSING] > outcome->measured &&
        !(outcome->speed < 1 - CARD_MARGIN_PCT / 100.0)) {
        return MISSING;
    }
    return outcome->points > 0 ? change_of(outcome->speed, outcome->spread_pct,
                                           2 * outcome->ok_points <= outcome->points)
           : is_known          ? UNMATCHED
                               : NEITHER;
}

struct outcome outcome_of(const struct record *record, const struct record *baseline,
                          const struct group *group) {
    const size_t mark = pool_mark();
    /* Logarithms, as halfway between twice and half as fast is no change. */
    double *const log_speeds = POOL_NEW(double, 2 * group->point_count), slowest = NAN;
    double *const spreads = log_speeds + group->point_count, own_most = NAN, baseline_most = NAN;
    struct outcome outcome = own_outcome(record, group, log_speeds);
    bool is_known = outcome.measured > 0;
    foreach (point, group->points, group->point_count) {
        const double bytes = catalogue.points[*point].place.bytes;
        const struct difference at = difference_at(record, baseline, *point, group);
        is_known |= is_measured(at.baseline);
        outcome.counts[at.change] +=
            at.change != MISSING || is_lost(record, baseline, group, *point, outcome.measured == 0);
        if (!isnan(at.speed)) {
            outcome.ok_points += at.own.state == STATE_OK && at.baseline.state == STATE_OK;
            slowest = fmin(slowest, bytes >= LARGE_BYTES ? NAN : at.speed);
            own_most = fmax(own_most, at.own.value);
            baseline_most = fmax(baseline_most, at.baseline.value);
            spreads[outcome.points] = at.spread_pct;
            log_speeds[outcome.points++] = log(at.speed);
        }
    }
    outcome.speed = goes_by_fastest(group, outcome.metric)
                        ? own_most / baseline_most
                        : exp(median(log_speeds, outcome.points));
    outcome.spread_pct = median(spreads, outcome.points);
    outcome.dip = outcome.points > 0 ? slowest / outcome.speed : outcome.dip;
    outcome.change = change_in(&outcome, is_known, is_listed(record->crashed, group->benchmark));
    pool_release(mark);
    return outcome;
}

/* By the verdict, then by the kind of change, and last by the speed. What was not compared says
 * least, and where nothing is slower, what is faster is the news. */
double badness_of(const struct check *check) {
    const struct outcome *const outcome = &check->outcome;
    const bool says_less = check->group && outcome->change != SAME &&
                           (is_border(check->group->place.level) || check->group->place.bytes > 0);
    const double gap = outcome->change == FASTER ? 1 - 1 / outcome->speed : 1 - outcome->speed;
    return 100 * (check->verdict > PASS || outcome->points > 0 ? check->verdict + 1 : 0) +
           10 * outcome->change + (isnan(gap) ? 0 : gap) - (says_less ? TIED_SPEEDS : 0);
}

void worst_by_variant(struct checks checks, struct check *by_variant) {
    foreach (worst, by_variant, catalogue.variant_count) {
        *worst = (struct check){.outcome = {NEITHER, NAN, NAN}};
    }
    for (const struct check *one = checks.checks; checks.count-- > 0 && one->group; one++) {
        struct check *const worst = &by_variant[one->group->variant_index];
        const struct outcome before = worst->outcome;
        const bool is_level = isnan(one->group->place.bytes); /* a size's points count there */
        if ((is_level || one->verdict > PASS) &&
            (!worst->group || badness_of(one) > badness_of(worst))) {
            *worst = *one;
            worst->reason = NULL;
        }
        worst->outcome.points = before.points + is_level * one->outcome.points;
        for (enum change change = 0; change < CHANGES; change++) {
            worst->outcome.counts[change] =
                before.counts[change] + is_level * one->outcome.counts[change];
        }
    }
}

static int worst_first(const void *a, const void *b) {
    return ORDER_OF(badness_of(b), badness_of(a));
}

struct checks worst_variants(struct checks checks) {
    const struct checks all = {POOL_NEW(struct check, catalogue.variant_count),
                               catalogue.variant_count};
    worst_by_variant(checks, all.checks);
    qsort(all.checks, all.count, sizeof *all.checks, worst_first);
    return all;
}

/* A percentage, until a factor reads better. */
static const char *speed_text(double speed) {
    const char *const way = change_names[speed < 1 ? SLOWER : FASTER];
    return speed > 0.5 && speed < 2
               ? pool_printf("%.1f%% %s", 100 * fabs(speed - 1), way)
               : pool_printf("%s times %s", as_number(round(100 * fmax(speed, 1 / speed)) / 100),
                             way);
}

const char *outcome_text(const struct check *check) {
    const struct outcome *const outcome = &check->outcome;
    if (!check->group || (outcome->change <= NOISY && check->verdict <= PASS)) {
        return change_names[outcome->change];
    }
    if (outcome->change == SAME && check->verdict <= PASS) { /* adding 0 turns -0.0 into 0.0 */
        return pool_printf("same (%+.1f%%)", round(1000 * (outcome->speed - 1)) / 10 + 0.0);
    }
    const struct place place = check->group->place;
    const char *what = speed_text(outcome->speed), *remark = place.is_judged ? "" : "not judged";
    if (outcome->change >= MISSING) {
        what = change_names[outcome->change];
    } else if (isnan(outcome->speed)) {
        what = isnan(check->limit) ? "without a result" : "too slow for any card";
    } else if (check->verdict == UNKNOWN && headroom_of(check) >= 1 && outcome->dip < 0.5) {
        what = pool_printf("has a point %s", speed_text(outcome->dip * outcome->speed));
    } else if (outcome->change == NOISY) {
        remark = "and noisy";
    }
    const char *const where = place.bytes > 0 ? pool_printf("at %s", as_size(place.bytes))
                                              : level_words[place.level].phrase;
    return joined(joined(what, " ", where), ", ", remark);
}

const char *check_text(const struct check *check) {
    return check->verdict == FAIL && check->limit > 0 && headroom_of(check) < 1
               ? pool_printf("%s is %s %s, %s %s", check->name, as_number(check->value),
                             check->unit, check->is_ceiling ? "above" : "below",
                             as_number(check->limit))
               : pool_printf("%s: %s", check->name, check->reason);
}

const char *complaint_text(const struct check *check) {
    return check->group ? pool_printf("%s/%s %s", check->group->benchmark, check->group->variant,
                                      outcome_text(check))
                        : check_text(check);
}
