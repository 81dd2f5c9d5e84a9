#include "outcome.h"

#include "base.h"
#include "descriptor.h"
#include "report/tables/tables.h"

/* Readings are floats of six digits, so a loss of exactly the tolerance may look a little more. */
static const double ROUNDING_PCT = 0.002;
/* The spread that makes a row noisy, whatever its cell says. */
static const double NOISY_SPREAD_PCT = 5;

struct difference difference_at(const struct comparison *comparison, const struct member *baseline,
                                const struct member *member, size_t point) {
    const struct result before = member_reading(baseline, point),
                        after = member_reading(member, point);
    struct difference at = {before, after, NAN, fmaxf(before.spread_pct, after.spread_pct),
                            before.state == STATE_NOISY || after.state == STATE_NOISY};
    if (is_measured(before.state) && is_measured(after.state)) {
        const bool is_rate = comparison->points[point]->metric < METRIC_NS;
        at.speed =
            is_rate ? (double)after.value / before.value : (double)before.value / after.value;
    }
    at.spread_pct = fmax(at.spread_pct, at.is_noisy ? NOISY_SPREAD_PCT : 0);
    return at;
}

bool is_change(double speed, double spread_pct, struct rules rules) {
    /* A spread may pass 100%, and a loss cannot; so a wide one is a factor, either way. */
    const double gap_pct = 100 * (speed < 0.5 ? 1 / speed - 1.5 : fabs(speed - 1));
    return gap_pct > fmax(spread_pct, rules.least_change_pct) + ROUNDING_PCT;
}

const struct variant *marks_of(const struct matched_variant *variant) {
    return variant_named(schema_named(variant->benchmark), variant->name);
}

/* Whether the run was to measure the baseline's level. An older version may lack a variant, and any
 * other the sizes between two levels. Of other profiles, `full` reaches DRAM where `default` does.
 */
static bool was_due(const struct member *baseline, const struct member *member,
                    const struct group *group) {
    const bool is_same_profile = strcmp(baseline->profile, member->profile) == 0;
    if (is_same_profile && strcmp(baseline->version, member->version) == 0) {
        return true;
    }
    const bool is_fuller =
        strcmp(member->profile, "full") == 0 && strcmp(baseline->profile, "default") == 0;
    const char *const since = marks_of(group->variant)->since;
    return (is_same_profile || (is_fuller && group->level == IN_DRAM)) &&
           !is_border(group->level) && !(since && strverscmp(member->version, since) < 0);
}

struct outcome outcome_of(const struct comparison *comparison, const struct member *baseline,
                          const struct member *member, const struct group *group,
                          struct rules rules) {
    const size_t mark = pool_mark();
    const struct matched_variant *const variant = group->variant;
    struct outcome outcome = {.level = group->level,
                              .crashed = lists_benchmark(member->crashed, variant->benchmark)};
    const bool is_alike = strcmp(baseline->device, member->device) == 0;
    const bool was_planned = *member->ended ||
                             lists_benchmark(member->shortened, variant->benchmark) ||
                             was_due(baseline, member, group);
    const bool is_steady =
        group->level <= IN_DRAM && !is_border(group->level) && !marks_of(variant)->unsteady_level;
    /* Halfway between twice and half as fast is no change. */
    double *const log_speeds = POOL_NEW(double, group->point_count), *const spreads = POOL_NEW(
                                                                         double,
                                                                         group->point_count);
    size_t own = 0, expected = 0, skipped = 0;
    for (size_t i = 0; i < group->point_count; i++) {
        const struct difference at = difference_at(comparison, baseline, member, group->points[i]);
        const enum state state = at.reading.state;
        own += is_measured(state);
        expected += is_measured(at.baseline.state);
        skipped += is_measured(at.baseline.state) && is_alike && state == STATE_SKIPPED;
        outcome.failed_points += state == STATE_FAILED;
        outcome.missing_points +=
            is_measured(at.baseline.state) && is_alike &&
            (state == STATE_SKIPPED || (state == STATE_ABSENT && was_planned));
        if (!isnan(at.speed)) {
            spreads[outcome.points] = at.spread_pct;
            log_speeds[outcome.points++] = log(at.speed);
            outcome.ok_points += !at.is_noisy;
            outcome.slower_points += at.speed < 1 && is_change(at.speed, at.spread_pct, rules);
            outcome.halved_points += is_alike && is_steady && !at.is_noisy && at.speed < 0.5;
            outcome.faster_points += at.speed > 1 && is_change(at.speed, at.spread_pct, rules);
        }
    }
    outcome.speed = exp(median(log_speeds, outcome.points));
    outcome.spread_pct = median(spreads, outcome.points);
    const bool is_lost = own == 0 && outcome.missing_points > 0 &&
                         lists_benchmark(member->benchmarks, variant->benchmark);
    /* A few sound points do not vouch for a level; a few slow ones do condemn it. */
    const bool is_thin = 2 * skipped > expected && outcome.speed > 1 - CARD_MARGIN_PCT / 100.0;
    if (outcome.failed_points > 0 || (outcome.crashed && own + expected > 0)) {
        outcome.verdict = VERDICT_FAILED;
    } else if (is_lost || is_thin) {
        outcome.verdict = VERDICT_MISSING;
    } else if (outcome.points > 0) {
        outcome.verdict = 2 * outcome.ok_points > outcome.points ? VERDICT_SAME : VERDICT_NOISY;
    } else if (own + expected > 0) {
        outcome.verdict = VERDICT_UNMATCHED;
    }
    pool_release(mark);
    return outcome;
}

void outcome_conclude(struct outcome *outcome, struct rules rules) {
    const bool was_compared = outcome->verdict == VERDICT_SAME || outcome->verdict == VERDICT_NOISY;
    if (was_compared && is_change(outcome->speed, outcome->spread_pct, rules)) {
        outcome->verdict = outcome->speed < 1 ? VERDICT_SLOWER : VERDICT_FASTER;
    }
    /* A noisy median may be off by half the spread. */
    const double doubt_pct =
        outcome->verdict == VERDICT_NOISY ? fmin(outcome->spread_pct, 100) / 2 : 0;
    const bool is_beyond =
        100 * (1 - outcome->speed) > rules.tolerance_pct + doubt_pct + ROUNDING_PCT;
    outcome->exceeds =
        !isnan(rules.tolerance_pct) && (outcome->verdict >= VERDICT_MISSING || is_beyond);
}

bool is_doubtful(const struct outcome *outcome) {
    return outcome->verdict == VERDICT_NOISY &&
           outcome->speed < 1 - margin_pct_in(outcome->level) / 100;
}

/* These are told apart by their speeds alone. */
static bool is_unproven(const struct outcome *outcome) {
    return is_doubtful(outcome) ||
           (outcome->verdict >= VERDICT_SAME && outcome->verdict < VERDICT_SLOWER);
}

bool is_worse(const struct outcome *a, const struct outcome *b) {
    if (a->exceeds != b->exceeds) {
        return a->exceeds;
    }
    const bool by_speed = a->verdict == b->verdict || (is_unproven(a) && is_unproven(b));
    return by_speed ? a->speed < b->speed : a->verdict > b->verdict;
}

const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {"",       "unmatched", "noisy",   "same",
                                        "faster", "slower",    "missing", "failed"};
    return names[verdict];
}
