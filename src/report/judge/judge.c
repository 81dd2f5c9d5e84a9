/* From a run and a standard to checks: which limit each has, and its verdict. */
#include "judge.h"

#include "device.h"

const char *const verdict_names[] = {"skipped", "pass", "unknown", "fail"};

/* Results are floats of six digits, so a loss of exactly the tolerance may look a little more. */
static const double ROUNDING = 2e-5;

/* Floors that every sound card clears. GDDR that keeps ECC among its data streams at two thirds of
 * its peak, and random reads reach a sixth of it or more. Some hosts fill under half of a link. */
enum { STREAM_FLOOR_PCT = 52, READ_FLOOR_PCT = 6, COPY_FLOOR_PCT = 35, MOST_LOAD_NS = 1500 };
enum { READ_BYTES = 64 };
/* The floor of a link is that of at least this share of its greatest width. Half the lanes, as a
 * cloud gives by design, still clear it, and a quarter do not. */
static const double LEAST_SHARE_OF_LANES = 0.65;
/* An older slot is no fault of the card's, down to two generations below the reference's. */
static const double LEAST_SHARE_OF_GENERATION = 0.25;

/* The run's own results in one group. */
struct own {
    double value, spread_pct, least; /* two medians, and the least value short of a large size */
    size_t measured, noisy, skipped, failed;
    enum metric metric;
};

struct trial {
    const struct record *record;
    const struct standard *standard;
    const struct group *group;
    struct own own;
};

static struct own own_results(const struct record *record, const struct group *group) {
    struct own own = {.least = NAN, .metric = group->quantity ? group->quantity->metric : 0};
    const size_t mark = pool_mark();
    double *const values = POOL_NEW(double, 2 * group->point_count);
    double *const spreads = values + group->point_count;
    for (size_t at = 0; at < group->point_count; at++) {
        const struct matched_point *const point = &catalogue.points[group->points[at]];
        const struct result result = result_of(record, group->points[at]);
        own.skipped += result.state == STATE_SKIPPED;
        own.failed += result.state == STATE_FAILED;
        if (result.state == STATE_NOISY) {
            spreads[own.noisy++] = result.spread_pct;
        }
        if (is_measured(result)) {
            own.metric = point->metric;
            own.least = fmin(own.least, point->place.bytes < LARGE_BYTES ? result.value : NAN);
            values[own.measured++] = result.value;
        }
    }
    own.value = median(values, own.measured);
    own.spread_pct = median(spreads, own.noisy);
    pool_release(mark);
    return own;
}

/* Below 1, the value is beyond its limit. */
static double headroom_of(const struct check *check) {
    return check->is_ceiling ? check->limit / check->value : check->value / check->limit;
}

static void set_headroom(struct check *check, double headroom) {
    check->limit = check->is_ceiling ? check->value * headroom : check->value / headroom;
}

static double link_of(double generation, double lanes) {
    return link_gb_per_s((int32_t)fmin(fmax(generation, 0), INT8_MAX), 1) * lanes;
}

static struct check blank_check(const struct trial *trial, const struct record *baseline) {
    static const char *const units[METRICS] = {"G/s", "GB/s", "ns", "cycles"};
    const struct group *const group = trial->group;
    return (struct check){group->name,
                          group->quantity ? group->quantity->unit : units[trial->own.metric],
                          .value = trial->own.value,
                          .limit = NAN,
                          .is_ceiling = trial->own.metric >= METRIC_NS,
                          .reason = "there is no reference for this; give --reference or --limits",
                          .group = group,
                          .outcome = outcome_of(trial->record, baseline, group)};
}

static struct check against_peer(const struct trial *trial) {
    struct check check = blank_check(trial, trial->standard->peer);
    const struct place place = trial->group->place;
    double margin_pct = trial->standard->tolerance_pct;
    if (isnan(margin_pct)) {
        margin_pct = fmin(fmax(check.outcome.spread_pct, LEAST_CHANGE_PCT), CARD_MARGIN_PCT);
    }
    margin_pct = !is_on_card(place.level) ? HOST_MARGIN_PCT
                 : place.bytes > 0        ? fmax(margin_pct, CARD_MARGIN_PCT)
                                          : margin_pct;
    set_headroom(&check, check.outcome.speed / (1 - margin_pct / 100));
    check.reason = pool_printf("the limit is %.0f%% of the speed of the other cards of this model",
                               100 - margin_pct);
    return check;
}

/* For where no reference has the group. At a large size, TLB misses slow random reads at will. */
static void set_floor(struct check *check, const struct trial *trial) {
    const struct record *const record = trial->record;
    const struct group *const group = trial->group;
    const struct site_limit *const lanes = site_limit_of(trial->standard->site, LANES_CHECK);
    const char *of = "peak memory bandwidth";
    double floor_pct = NAN, whole = record->peak_gb_per_s;
    if (group->quantity == &quantities[STREAMS]) {
        floor_pct = STREAM_FLOOR_PCT;
        check->outcome.slowest = trial->own.least / trial->own.value;
    } else if (group->quantity == &quantities[READS] && group->is_headline) {
        floor_pct = READ_FLOOR_PCT;
        whole /= READ_BYTES;
    } else if (group->quantity == &quantities[COPIES]) {
        floor_pct = COPY_FLOOR_PCT;
        const double least_lanes = lanes ? lanes->limit : LEAST_SHARE_OF_LANES * record->most_lanes;
        whole = link_of(record->generation, fmax(record->lanes, least_lanes));
        of = "PCIe link";
    }
    check->limit = whole * floor_pct / 100;
    if (check->limit > 0) {
        check->reason =
            pool_printf("the limit is %.0f%% of the %s, as there is no reference", floor_pct, of);
    } else if (group->quantity == &quantities[LOADS] && !record->is_host) {
        check->limit = MOST_LOAD_NS;
        check->reason = "the limit is that of any card, as there is no reference";
    }
}

static struct check against_references(const struct trial *trial) {
    const struct standard *const standard = trial->standard;
    const struct record *references = standard->references;
    struct check check = blank_check(trial, references);
    if (check.outcome.points == 0 && trial->group->is_headline && standard->shipped) {
        check = blank_check(trial, references = standard->shipped);
    }
    check.by_reference = true;
    if (check.outcome.points == 0) {
        set_floor(&check, trial);
        return check;
    }
    /* A tolerance is meant for a fleet's own cards, and the reference is another. */
    double least = 1 - check.outcome.spread_pct / 100;
    if (is_on_card(trial->group->place.level)) {
        least = fmin(least, 1 - standard->tolerance_pct / 100);
    } else if (catalogue.points[*trial->group->points].metric < METRIC_NS) {
        const struct site_limit *const lanes = site_limit_of(standard->site, LANES_CHECK);
        const double slot =
            link_of(trial->record->generation, 1) / link_of(references->generation, 1);
        least *= fmax(fmin(slot, 1), LEAST_SHARE_OF_GENERATION) *
                 fmin(lanes ? fmax(lanes->limit, trial->record->lanes) / references->lanes : 1, 1);
    }
    set_headroom(&check, check.outcome.speed / least);
    check.reason = pool_printf("the limit is %.0f%% of the speed of the reference %s", 100 * least,
                               references->folder);
    return check;
}

static struct check with_verdict(struct check check, enum verdict verdict, const char *reason) {
    check.verdict = verdict;
    check.reason = reason ? reason : check.reason;
    return check;
}

static struct check concluded(struct check check, const struct trial *trial) {
    const struct own *const own = &trial->own;
    const struct group *const group = trial->group;
    const bool is_needed =
        trial->standard->needs_headlines && profile_has_headline(trial->record, group);
    const double headroom = headroom_of(&check);
    if (own->failed > 0) {
        return with_verdict(check, FAIL, "a row failed, or its result is zero");
    }
    if (!group->place.is_judged) {
        return with_verdict(check, SKIPPED, "sound machines differ too much here");
    }
    if (own->measured == 0) {
        return is_needed || check.outcome.counts[MISSING] > 0
                   ? with_verdict(check, UNKNOWN, "it was due, and has no result")
                   : with_verdict(check, SKIPPED, "this run's profile does not measure it");
    }
    /* Beside another process, neither a pass nor a failure says anything of the card. */
    if (trial->record->shared) {
        return with_verdict(check, UNKNOWN, trial->record->shared);
    }
    if (headroom < 1 && trial->standard->is_host_shared && !is_on_card(group->place.level)) {
        return with_verdict(check, UNKNOWN, "it is slow, while another GPU of the node is in use");
    }
    if (headroom < 1 - ROUNDING) { /* a noisy median may be off by half the spread */
        return 2 * own->noisy > own->measured && 100 * (1 - headroom) < own->spread_pct / 2
                   ? with_verdict(check, UNKNOWN, "it is slow, but too noisy to tell")
                   : with_verdict(check, FAIL, NULL);
    }
    if (check.outcome.change == MISSING || (is_needed && own->skipped > own->measured)) {
        return with_verdict(check, UNKNOWN, "most of its rows have no result");
    }
    /* On a border, where a few KiB move the speed, single points do differ so. */
    const double dip = check.outcome.slowest / (check.outcome.points > 0 ? check.outcome.speed : 1);
    if (dip < 0.5 && dip * headroom < 1 && is_on_card(group->place.level) &&
        !is_border(group->place.level)) {
        return with_verdict(check, UNKNOWN, "one point runs at under half the speed of the others");
    }
    return with_verdict(check, isnan(headroom) ? SKIPPED : PASS, NULL);
}

/* A site that accepts a slower card in a headline check accepts it in the checks that it cannot
 * name: `allowance` carries that factor from the former, which come first, to the latter. */
static struct check check_speed(const struct trial *trial, double *allowance) {
    const struct standard *const standard = trial->standard;
    struct check check = {0};
    for (int side = standard->peer ? 0 : 1; side <= !standard->is_peer_alone; side++) {
        struct check other = side == 0 ? against_peer(trial) : against_references(trial);
        set_headroom(&other, headroom_of(&other) * (trial->group->is_headline ? 1 : *allowance));
        other = concluded(other, trial);
        /* A fault that most of a fleet shares moves the median with it, but not the references. */
        if (!check.name || (other.verdict > check.verdict &&
                            (other.verdict > PASS || check.outcome.points == 0))) {
            check = other;
        }
    }
    const struct site_limit *const limit = site_limit_of(standard->site, check.name);
    if (!limit) {
        return check;
    }
    const double usual_headroom = headroom_of(&check);
    check = concluded(with_site_limit(check, limit), trial);
    if (check.verdict == PASS && usual_headroom < 1) {
        *allowance = fmax(*allowance,
                          100 / usual_headroom / (100 - margin_pct_in(trial->group->place.level)));
    }
    return check;
}

static struct check check_state(struct check check, const struct standard *standard) {
    const struct record *const references = standard->references;
    const struct site_limit *const limit = site_limit_of(standard->site, check.name);
    if (!strcmp(check.name, LANES_CHECK) && references && references->lanes > 0) {
        check.limit =
            fmin(references->lanes, standard->is_peer_alone ? standard->peer->lanes : NAN);
        check.reason = "the limit is the width of the reference's link";
    }
    if (limit && !isnan(check.value)) {
        check = with_site_limit(check, limit);
    }
    if (state_takes_limit(check.name) && !isnan(check.value + check.limit)) {
        const bool is_beyond =
            check.is_ceiling ? check.value > check.limit : check.value < check.limit;
        check.verdict = is_beyond ? FAIL : PASS;
    }
    return check;
}

/* What a site has named, it wants to know. */
static void insist_on_site_limits(struct checks *checks, struct site site) {
    foreach (limit, site.limits, site.count) {
        size_t at = 0;
        while (at < checks->count && strcmp(checks->checks[at].name, limit->check) != 0) {
            at++;
        }
        if (at == checks->count) {
            *POOL_APPEND(checks->checks, checks->count) =
                (struct check){limit->check, "", SKIPPED, NAN, NAN};
        }
        if (checks->checks[at].verdict == SKIPPED) {
            checks->checks[at] =
                with_verdict(checks->checks[at], UNKNOWN,
                             pool_printf("%s names it, and the run does not have it", limit->path));
        }
    }
}

struct checks judge(const struct record *record, const struct standard *standard) {
    struct checks checks = {0};
    double allowances[] = {1, 1}; /* through the host, and on the card */
    bool has_dram_rate = false;
    for (size_t at = 0; at < catalogue.group_count && !record->problem; at++) {
        const struct group *const group = &catalogue.groups[at];
        const struct trial trial = {record, standard, group, own_results(record, group)};
        const struct check check = check_speed(&trial, &allowances[is_on_card(group->place.level)]);
        const bool is_listed = standard->needs_headlines && group->is_headline;
        if (is_listed ? !record->is_host || group->quantity->on_host
                      : check.outcome.change != NEITHER) {
            *POOL_APPEND(checks.checks, checks.count) = check;
            has_dram_rate |= check.verdict != SKIPPED && group->place.level == IN_DRAM &&
                             (!check.is_ceiling || record->is_host);
        }
    }
    for (size_t at = 0; at < record->states.count; at++) {
        *POOL_APPEND(checks.checks, checks.count) =
            check_state(record->states.checks[at], standard);
    }
    insist_on_site_limits(&checks, standard->site);
    if (worst_verdict(checks) == PASS &&
        (record->problem || (standard->needs_headlines && !has_dram_rate))) {
        *POOL_APPEND(checks.checks, checks.count) = (struct check){
            record->problem ? "device.opened" : "limits",
            "",
            UNKNOWN,
            NAN,
            NAN,
            .reason = record->problem
                          ? record->problem
                          : "no rate of DRAM has a limit; give --reference or --limits"};
    }
    return checks;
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
