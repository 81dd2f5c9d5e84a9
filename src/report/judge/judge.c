/* From a run and a standard to checks: which limit each has, and its verdict. */
#include "judge.h"

#include "device.h"

const char *const verdict_names[] = {"skipped", "pass", "unknown", "fail"};

/* Results are floats of six digits, so a loss of exactly the tolerance may look a little more. */
static const double ROUNDING = 2e-5;

enum { READ_BYTES = 64, MOST_LOAD_NS = 1500 };
/* The floor of a link is that of at least this share of its greatest width. Half the lanes, as a
 * cloud gives by design, still clear it, and a quarter do not. */
static const double LEAST_SHARE_OF_LANES = 0.65;
/* An older slot is no fault of the card's, down to two generations below the reference's. */
static const double LEAST_SHARE_OF_GENERATION = 0.25;

static double lane_gb_per_s(const struct record *record) {
    return link_gb_per_s((int32_t)fmin(fmax(record->generation, 0), INT8_MAX), 1);
}

/* With no limit yet. */
static struct check compared(const struct record *record, const struct record *baseline,
                             const struct group *group) {
    static const char *const units[METRICS] = {"G/s", "GB/s", "ns", "cycles"};
    struct check check = bare_check(group->name, SKIPPED,
                                    "there is no reference for this; give --reference or --limits");
    check.group = group;
    check.outcome = outcome_of(record, baseline, group);
    check.unit = group->quantity ? group->quantity->unit : units[check.outcome.metric];
    check.value = check.outcome.value;
    check.is_ceiling = check.outcome.metric >= METRIC_NS;
    return check;
}

static void limit_by(struct check *check, double least_speed, const char *baseline,
                     const char *name) {
    const double headroom = check->outcome.speed / least_speed;
    check->limit = check->is_ceiling ? check->value * headroom : check->value / headroom;
    check->reason =
        pool_printf("the limit is %.0f%% of the speed of %s%s", 100 * least_speed, baseline, name);
}

static struct check against_peer(const struct record *record, const struct standard *standard,
                                 const struct group *group) {
    struct check check = compared(record, standard->peer, group);
    double margin_pct = standard->tolerance_pct;
    if (isnan(margin_pct)) {
        margin_pct = fmin(fmax(check.outcome.spread_pct, LEAST_CHANGE_PCT), CARD_MARGIN_PCT);
    }
    margin_pct = !is_on_card(group->place.level) ? HOST_MARGIN_PCT
                 : group->place.bytes > 0        ? fmax(margin_pct, CARD_MARGIN_PCT)
                                                 : margin_pct;
    limit_by(&check, 1 - margin_pct / 100, "the other cards of this model", "");
    return check;
}

static void limit_by_floor(struct check *check, const struct record *record, double site_lanes) {
    const struct quantity *const quantity = check->group->quantity;
    const double lanes = fmax(
        record->lanes, isnan(site_lanes) ? LEAST_SHARE_OF_LANES * record->most_lanes : site_lanes);
    const double wholes[QUANTITIES] = {
        [STREAMS] = record->peak_gb_per_s,
        /* At a large size, TLB misses slow random reads at will, so those have no floor. */
        [READS] = check->group->is_headline ? record->peak_gb_per_s / READ_BYTES : NAN,
        [LOADS] = record->is_host ? NAN : MOST_LOAD_NS,
        [COPIES] = lane_gb_per_s(record) * lanes};
    if (quantity && check->outcome.measured > 0 && wholes[quantity - quantities] > 0) {
        check->limit = wholes[quantity - quantities] * quantity->floor_pct / 100;
        check->reason = pool_printf("the limit is %.0f%% of the %s, as there is no reference",
                                    quantity->floor_pct, quantity->floor_of);
    }
}

static struct check against_references(const struct record *record, const struct standard *standard,
                                       const struct group *group) {
    const struct record *references = record->baselines.references;
    const struct check *const site = check_named(standard->site, LANES_CHECK);
    struct check check = compared(record, references, group);
    if (check.outcome.points == 0 && group->is_headline && record->baselines.shipped) {
        check = compared(record, references = record->baselines.shipped, group);
    }
    check.by_reference = true;
    if (!references || check.outcome.points == 0) {
        limit_by_floor(&check, record, site ? site->limit : NAN);
        return check;
    }
    double least = 1 - check.outcome.spread_pct / 100;
    if (is_on_card(group->place.level)) {
        /* A tolerance is meant for a fleet's own cards, so here it only widens the margin. */
        least = fmin(least, 1 - standard->tolerance_pct / 100);
    } else if (!check.is_ceiling) {
        least *= fmax(fmin(lane_gb_per_s(record) / lane_gb_per_s(references), 1),
                      LEAST_SHARE_OF_GENERATION) *
                 fmin(site ? fmax(site->limit, record->lanes) / references->lanes : 1, 1);
    }
    limit_by(&check, least, "the reference ", references->folder);
    return check;
}

static struct check with_verdict(struct check check, enum verdict verdict, const char *reason) {
    check.verdict = verdict;
    check.reason = reason ? reason : check.reason;
    return check;
}

static struct check concluded(struct check check, const struct record *record,
                              const struct standard *standard) {
    const struct outcome *const outcome = &check.outcome;
    const struct place place = check.group->place;
    const bool is_needed = standard->needs_headlines && profile_has_headline(record, check.group);
    const double headroom = headroom_of(&check);
    if (outcome->counts[FAILED] > 0) {
        return with_verdict(check, FAIL, "a row failed, or its result is zero");
    }
    if (!place.is_judged || (outcome->measured + outcome->counts[MISSING] == 0 && !is_needed)) {
        return with_verdict(check, SKIPPED, "this run's profile does not measure it");
    }
    /* Beside another process, neither a pass nor a failure says anything of the card. */
    if ((record->shared && !isnan(headroom)) || outcome->measured == 0) {
        return with_verdict(check, UNKNOWN,
                            record->shared ? record->shared : "it was due, and has no result");
    }
    if (headroom < 1 && standard->is_host_shared && !is_on_card(place.level)) {
        return with_verdict(check, UNKNOWN, "it is slow, while another GPU of the node is in use");
    }
    if (headroom < 1 - ROUNDING) { /* a noisy median may be off by half the spread */
        return 100 * (1 - headroom) < outcome->noise_pct / 2
                   ? with_verdict(check, UNKNOWN, "it is slow, but too noisy to tell")
                   : with_verdict(check, FAIL, NULL);
    }
    if (outcome->change == MISSING || (is_needed && outcome->skipped > outcome->measured)) {
        return with_verdict(check, UNKNOWN, "most of its rows have no result");
    }
    /* On a border, where a few KiB move the speed, single points do differ so. */
    if (outcome->dip < 0.5 && outcome->dip * headroom < 1 && is_on_card(place.level) &&
        !is_border(place.level)) {
        return with_verdict(check, UNKNOWN, "one point runs at under half the speed of the others");
    }
    return with_verdict(check, isnan(headroom) ? SKIPPED : PASS, NULL);
}

static struct check eased(struct check check, double allowance) {
    check.limit *= check.group->is_headline ? 1 : check.is_ceiling ? allowance : 1 / allowance;
    return check;
}

/* A site that accepts a slower card in a headline check accepts it in the checks that it cannot
 * name: `allowance` carries that factor from the former, which come first, to the latter. */
static struct check check_speed(const struct record *record, const struct standard *standard,
                                const struct group *group, double *allowance) {
    struct check check =
        (standard->peer ? against_peer : against_references)(record, standard, group);
    check = concluded(eased(check, *allowance), record, standard);
    /* A fault that most of a fleet shares moves the median with it, but not the references. */
    if (standard->peer && !standard->is_peer_alone) {
        struct check other = against_references(record, standard, group);
        other = concluded(eased(other, *allowance), record, standard);
        check = other.verdict > check.verdict && (other.verdict > PASS || check.outcome.points == 0)
                    ? other
                    : check;
    }
    const struct check *const limit = check_named(standard->site, group->name);
    const double usual_headroom = headroom_of(&check);
    check = limit ? concluded(with_site_limit(check, limit), record, standard) : check;
    if (limit && check.verdict == PASS && usual_headroom < 1) {
        *allowance =
            fmax(*allowance, 1 / usual_headroom / (1 - margin_pct_in(group->place.level) / 100));
    }
    return check;
}

static struct check check_state(struct check check, const struct record *record,
                                const struct standard *standard) {
    const struct record *const references = record->baselines.references;
    const struct check *const limit = check_named(standard->site, check.name);
    if (!strcmp(check.name, LANES_CHECK) && references && references->lanes > 0) {
        check.limit =
            fmin(references->lanes, standard->is_peer_alone ? standard->peer->lanes : NAN);
        check.reason = "the limit is the width of the reference's link";
    }
    check = limit && !isnan(check.value) ? with_site_limit(check, limit) : check;
    if (state_takes_limit(check.name) && !isnan(check.value + check.limit)) {
        check.verdict = headroom_of(&check) < 1 ? FAIL : PASS;
    }
    return check;
}

/* What a site has named, it wants to know. */
static void insist_on(const struct check *site, struct checks *all) {
    const char *const lack = pool_printf("%s names it, and the run does not have it", site->reason);
    struct check *const check = check_named(*all, site->name);
    if (!check) {
        *POOL_APPEND(all->checks, all->count) = bare_check(site->name, UNKNOWN, lack);
    } else if (check->verdict == SKIPPED) {
        *check = with_verdict(*check, UNKNOWN, lack);
    }
}

struct checks judge(const struct record *record, const struct standard *standard) {
    struct checks all = {0};
    double allowances[] = {1, 1}; /* through the host, and on the card */
    bool has_dram_rate = !standard->needs_headlines;
    foreach (group, catalogue.groups, record->problem ? 0 : catalogue.group_count) {
        const struct check check =
            check_speed(record, standard, group, &allowances[is_on_card(group->place.level)]);
        const bool is_always_listed = standard->needs_headlines && group->is_headline;
        if (is_always_listed ? !record->is_host || group->quantity->on_host
                             : check.outcome.change != NEITHER) {
            *POOL_APPEND(all.checks, all.count) = check;
            has_dram_rate |= check.verdict != SKIPPED && group->place.level == IN_DRAM &&
                             (!check.is_ceiling || record->is_host);
        }
    }
    foreach (state, record->states.checks, record->states.count) {
        *POOL_APPEND(all.checks, all.count) = check_state(*state, record, standard);
    }
    foreach (limit, standard->site.checks, record->problem ? 0 : standard->site.count) {
        insist_on(limit, &all);
    }
    if (worst_verdict(all) == PASS && (record->problem || !has_dram_rate)) {
        *POOL_APPEND(all.checks, all.count) =
            record->problem
                ? bare_check("device.opened", UNKNOWN, record->problem)
                : bare_check("limits", UNKNOWN,
                             "no rate of DRAM has a limit; give --reference or --limits");
    }
    return all;
}

enum verdict worst_verdict(struct checks checks) {
    const struct check *const worst = main_complaint(checks);
    return worst ? worst->verdict : PASS;
}

/* A state is a cause, and a speed only its symptom. */
const struct check *main_complaint(struct checks checks) {
    const struct check *worst = NULL;
    foreach (one, checks.checks, checks.count) {
        if (one->verdict > (worst ? worst->verdict : PASS) ||
            (worst && one->verdict == worst->verdict && worst->group && !one->group)) {
            worst = one;
        }
    }
    return worst;
}
