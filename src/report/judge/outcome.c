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

static struct difference difference_of(struct result own, struct result base, size_t point,
                                       bool is_blend) {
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

struct difference difference_at(const struct record *record, const struct record *baseline,
                                size_t point) {
    return difference_of(result_of(record, point), result_of(baseline, point), point,
                         baseline && baseline->typical != baseline);
}

/* Whether the run was to measure the baseline's points in this group. Plans change between
 * releases, but none drops a benchmark or a whole headline check. */
static bool was_due(const struct record *record, const struct record *baseline,
                    const struct group *group, bool has_none) {
    const char *const benchmark = catalogue.variants[group->variant].benchmark;
    const int newer = strverscmp(record->version, baseline->version);
    const bool has_benchmark = is_listed(record->benchmarks, benchmark);
    return is_listed(record->shortened, benchmark) ||
           (!strcmp(record->profile, baseline->profile) &&
            (newer == 0 || (newer > 0 && !has_benchmark))) ||
           (has_none && !record->has_own_plan && profile_has_headline(record, group));
}

/* `max`, and the last steps below it, change with the memory that the driver keeps for itself. */
static bool depends_on_free_memory(const struct record *record, double bytes) {
    return bytes >= LARGE_BYTES && (fmod(bytes, GIB) > 0 || bytes > 0.9 * record->memory_bytes);
}

/* A headline check must not depend on the profile of its reference, so it takes the nearest of the
 * sizes in `known`. Not a large one: there the TLBs' reach sets the speed. */
static struct result nearest_result(const struct record *baseline, const size_t *known,
                                    size_t count, double bytes) {
    struct result nearest = {0};
    double least = INFINITY;
    for (size_t at = 0; at < count && bytes < LARGE_BYTES; at++) {
        const double distance = fabs(log(catalogue.points[known[at]].place.bytes / bytes));
        nearest = distance < least ? result_of(baseline, known[at]) : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

struct outcome outcome_of(const struct record *record, const struct record *baseline,
                          const struct group *group) {
    const size_t mark = pool_mark(), most = group->point_count;
    const bool is_blend = baseline && baseline->typical != baseline;
    const bool is_alike = baseline && !strcmp(record->model, baseline->model);
    size_t *const known = POOL_NEW(size_t, most), expected = 0, own = 0, skipped = 0, absent = 0;
    for (size_t at = 0; at < most; at++) {
        known[expected] = group->points[at];
        expected += is_measured(result_of(baseline, group->points[at]));
    }
    struct outcome outcome = {.slowest = NAN};
    /* Logarithms, as halfway between twice and half as fast is no change. */
    double *const log_speeds = POOL_NEW(double, 2 * most), *const spreads = log_speeds + most;
    for (size_t index = 0; index < most; index++) {
        const size_t point = group->points[index];
        const double bytes = catalogue.points[point].place.bytes;
        struct difference at = difference_at(record, baseline, point);
        if (at.change == UNMATCHED && is_blend && group->is_headline) {
            at = difference_of(at.own, nearest_result(baseline, known, expected, bytes), point,
                               true);
        }
        own += is_measured(at.own);
        if (at.change == MISSING && is_alike && is_measured(result_of(baseline->typical, point)) &&
            !depends_on_free_memory(record, bytes)) {
            *(at.own.state == STATE_SKIPPED ? &skipped : &absent) += 1;
        }
        outcome.counts[at.change]++;
        if (!isnan(at.speed)) {
            outcome.ok_points += at.own.state == STATE_OK && at.baseline.state == STATE_OK;
            outcome.slowest = fmin(outcome.slowest, bytes >= LARGE_BYTES ? NAN : at.speed);
            spreads[outcome.points] = at.spread_pct;
            log_speeds[outcome.points++] = log(at.speed);
        }
    }
    outcome.counts[MISSING] =
        (uint32_t)(skipped + (absent > 0 && was_due(record, baseline->typical, group, own == 0)
                                  ? absent
                                  : 0));
    outcome.speed = exp(median(log_speeds, outcome.points));
    outcome.spread_pct = median(spreads, outcome.points);
    const bool has_crashed =
        is_listed(record->crashed, catalogue.variants[group->variant].benchmark);
    if (outcome.counts[FAILED] > 0 || (has_crashed && own + expected > 0)) {
        outcome.change = FAILED;
    } else if (outcome.counts[MISSING] > own && !(outcome.speed < 1 - CARD_MARGIN_PCT / 100.0)) {
        outcome.change = MISSING; /* a few sound points do not vouch for it; a few slow ones tell */
    } else if (outcome.points > 0) {
        outcome.change =
            change_of(outcome.speed, outcome.spread_pct, 2 * outcome.ok_points <= outcome.points);
    } else if (own + expected > 0) {
        outcome.change = UNMATCHED;
    }
    pool_release(mark);
    return outcome;
}

/* What is not judged says least. Where nothing is slower, what is faster is the news. */
bool is_worse(const struct check *a, const struct check *b) {
    const struct outcome *const x = &a->outcome, *const y = &b->outcome;
    if ((x->points > 0) != (y->points > 0) && a->verdict <= PASS && b->verdict <= PASS) {
        return x->points > 0;
    }
    if (a->verdict != b->verdict || x->change != y->change || !a->group || !b->group) {
        return a->verdict != b->verdict ? a->verdict > b->verdict : x->change > y->change;
    }
    const int handicap = (is_border(a->group->place.level) || a->group->place.bytes > 0) -
                         (is_border(b->group->place.level) || b->group->place.bytes > 0);
    return (x->change == FASTER ? y->speed - x->speed : x->speed - y->speed) <
           (x->change == SAME ? 0 : -handicap * TIED_SPEEDS);
}

void worst_by_variant(struct checks checks, struct check *by_variant) {
    for (size_t at = 0; at < catalogue.variant_count; at++) {
        by_variant[at] = (struct check){.outcome = {NEITHER, NAN, NAN}};
    }
    for (const struct check *one = checks.checks; checks.count-- > 0 && one->group; one++) {
        struct check *const worst = &by_variant[one->group->variant];
        const struct outcome before = worst->outcome;
        const bool is_size = one->group->place.bytes > 0; /* its points count in its level */
        if ((!is_size || one->verdict > PASS) && (!worst->group || is_worse(one, worst))) {
            *worst = *one;
            worst->reason = NULL;
        }
        worst->outcome.points = before.points + (is_size ? 0 : one->outcome.points);
        for (enum change change = 0; change < CHANGES; change++) {
            worst->outcome.counts[change] =
                before.counts[change] + (is_size ? 0 : one->outcome.counts[change]);
        }
    }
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
    const bool is_within_limit =
        check->is_ceiling ? check->value <= check->limit : check->value >= check->limit;
    const char *what = speed_text(outcome->speed), *remark = place.is_judged ? "" : "not judged";
    if (outcome->change >= MISSING) {
        what = change_names[outcome->change];
    } else if (isnan(outcome->speed)) {
        what = isnan(check->limit) ? "has no result" : "is beyond the limit for any card";
    } else if (check->verdict == UNKNOWN && is_within_limit && outcome->slowest < 0.5) {
        what = pool_printf("has a point %s", speed_text(outcome->slowest));
    } else if (outcome->change == NOISY) {
        remark = "and noisy";
    }
    const char *const where = place.bytes > 0 ? pool_printf("at %s", as_size(place.bytes))
                                              : level_words[place.level].phrase;
    return joined(joined(what, " ", where), ", ", remark);
}

const char *complaint_text(const struct check *check) {
    if (check->group) {
        const struct matched_variant *const variant = &catalogue.variants[check->group->variant];
        return pool_printf("%s/%s %s", variant->benchmark, variant->name, outcome_text(check));
    }
    return check->verdict == FAIL && check->limit > 0
               ? pool_printf("%s is %s %s, %s %s", check->name, as_number(check->value),
                             check->unit, check->is_ceiling ? "above" : "below",
                             as_number(check->limit))
               : pool_printf("%s: %s", check->name, check->reason);
}
