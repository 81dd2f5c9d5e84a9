#include "judgement.h"

#include "base.h"
#include "descriptor.h"
#include "median.h"
#include "report/tables/tables.h"

/* A scatter of four says nothing. */
enum { LEAST_FOR_SCATTER = 5 };
/* Five standard deviations, in median absolute deviations: among a thousand healthy runs of a few
 * hundred levels each, chance should name none. */
static const double OUTLIER_DEVIATIONS = 5 * 1.4826;
static const double TIED_SPEEDS = 0.05;

double margin_pct_of(const struct matched_variant *variant, enum memory_level level) {
    return fmax(margin_pct_in(level), marks_of(variant)->margin_pct);
}

bool is_unsteady(const struct matched_variant *variant, enum memory_level level) {
    const char *const unsteady = marks_of(variant)->unsteady_level;
    return level == IN_SMALL_PAGEABLE || level == IN_PAGEABLE ||
           (unsteady && strcmp(unsteady, level_name(level)) == 0);
}

/* Against all the reference runs of the member's device. It gives the speed against the fastest. */
static struct outcome against_references(const struct comparison *comparison,
                                         const struct member *member, const struct group *group,
                                         struct rules rules) {
    struct outcome lowest = {.speed = NAN, .spread_pct = NAN};
    double highest = NAN;
    for (size_t i = 0; i < comparison->reference_count; i++) {
        const struct member *const reference = &comparison->references[i];
        if (strcmp(reference->device, member->device) == 0) {
            const struct outcome outcome = outcome_of(comparison, reference, member, group, rules);
            highest = fmax(highest, outcome.speed);
            if (isnan(lowest.speed) ? outcome.points > 0 || outcome.verdict > lowest.verdict
                                    : outcome.speed < lowest.speed) {
                lowest = outcome;
            }
        }
    }
    const double least =
        least_sound_speed(1, lowest.speed / highest, margin_pct_of(group->variant, group->level));
    lowest.spread_pct = fmax(lowest.spread_pct, 100 * (1 - least));
    lowest.by_reference = true;
    /* A tolerance is meant for the fleet's own cards, and the reference is another. */
    rules.tolerance_pct =
        isnan(rules.tolerance_pct) ? NAN : fmax(rules.tolerance_pct, lowest.spread_pct);
    outcome_conclude(&lowest, rules);
    return is_unsteady(group->variant, group->level) && lowest.verdict != VERDICT_FAILED
               ? (struct outcome){.speed = NAN, .spread_pct = NAN}
               : lowest;
}

/* Healthy cards differ from each other by more than one card's repeats do. Enough runs show by how
 * much; but where half of them are slow, that scatter is no measure of health. */
static double fleet_margin_pct(const struct outcome *outcomes, size_t members,
                               const struct group *group) {
    double *const deviations = POOL_NEW(double, members);
    size_t count = 0;
    for (size_t i = 0; i < members; i++) {
        if (outcomes[i].points > 0) {
            deviations[count++] = 100 * fabs(outcomes[i].speed - 1);
        }
    }
    const double scatter_pct =
        count >= LEAST_FOR_SCATTER ? OUTLIER_DEVIATIONS * median(deviations, count) : NAN;
    return is_unsteady(group->variant, group->level)
               ? fmax(scatter_pct, HOST_MARGIN_PCT)
               : fmin(scatter_pct, margin_pct_of(group->variant, group->level));
}

/* Where a level and a border between two are about as slow, the level says more. */
static bool takes_over(const struct outcome *level, const struct outcome *whole) {
    const bool is_tie = level->verdict == VERDICT_SLOWER && whole->verdict == VERDICT_SLOWER &&
                        level->exceeds == whole->exceeds &&
                        fabs(level->speed - whole->speed) < TIED_SPEEDS;
    return is_tie && is_border(level->level) != is_border(whole->level) ? is_border(whole->level)
                                                                        : is_worse(level, whole);
}

static void add_level(struct outcome *whole, const struct outcome *level) {
    const struct outcome before = *whole;
    if (takes_over(level, whole)) {
        *whole = *level;
    }
    whole->points = before.points + level->points;
    whole->ok_points = before.ok_points + level->ok_points;
    whole->slower_points = before.slower_points + level->slower_points;
    whole->faster_points = before.faster_points + level->faster_points;
    whole->failed_points = before.failed_points + level->failed_points;
    whole->missing_points = before.missing_points + level->missing_points;
    whole->halved_points = before.halved_points + level->halved_points;
    const bool is_best = level->verdict == VERDICT_FASTER && level->speed > before.best_speed;
    whole->best_speed = is_best ? (float)level->speed : before.best_speed;
    whole->best_level = is_best ? level->level : before.best_level;
}

static void judge_group(const struct comparison *comparison, struct standing *standings,
                        const struct group *group, struct rules rules) {
    const size_t members = comparison->member_count,
                 variant = (size_t)(group->variant - comparison->variants);
    struct outcome *const outcomes = POOL_NEW(struct outcome, members);
    for (size_t i = 0; i < members; i++) {
        if (standings[i].baseline) {
            outcomes[i] = outcome_of(comparison, standings[i].baseline, &comparison->members[i],
                                     group, rules);
        }
    }
    const double margin_pct =
        rules.against == AGAINST_MEDIAN ? fleet_margin_pct(outcomes, members, group) : 0;
    for (size_t i = 0; i < members; i++) {
        if (!standings[i].outcomes) {
            continue;
        }
        struct outcome *const own = &outcomes[i];
        own->spread_pct = own->points > 0 ? fmax(own->spread_pct, margin_pct) : NAN;
        outcome_conclude(own, rules);
        own->exceeds &= rules.against != AGAINST_MEDIAN || own->verdict >= VERDICT_SLOWER ||
                        !is_unsteady(group->variant, group->level);
        /* A fault that most of a fleet shares moves the median with it. */
        const struct outcome other =
            against_references(comparison, &comparison->members[i], group, rules);
        const bool tells_more = other.verdict >= VERDICT_SLOWER &&
                                (own->verdict < VERDICT_SLOWER ? !own->exceeds || other.exceeds
                                                               : other.exceeds && !own->exceeds);
        add_level(&standings[i].outcomes[variant],
                  rules.against == AGAINST_REFERENCE || tells_more ? &other : own);
    }
}

static void judge_variant(const struct comparison *comparison, struct standing *standings,
                          const struct matched_variant *variant, struct rules rules) {
    const size_t mark = pool_mark();
    size_t *const points = POOL_NEW(size_t, variant->point_count);
    for (enum memory_level level = 0; level < MEMORY_LEVELS; level++) {
        struct group group = {variant, level, points};
        for (size_t i = 0; i < variant->point_count; i++) {
            if (comparison->points[variant->points[i]]->level == level) {
                points[group.point_count++] = variant->points[i];
            }
        }
        if (group.point_count > 0) {
            judge_group(comparison, standings, &group, rules);
        }
    }
    pool_release(mark);
}

static void conclude(struct standing *standing, const struct member *member, size_t variants,
                     struct rules rules) {
    for (size_t i = 0; standing->outcomes && i < variants; i++) {
        const struct outcome *const outcome = &standing->outcomes[i];
        standing->exceeds |= outcome->exceeds;
        standing->points += outcome->points;
        standing->ok_points += outcome->ok_points;
        standing->missing_points += outcome->missing_points;
        if (is_worse(outcome, &standing->outcomes[standing->worst])) {
            standing->worst = i;
        }
    }
    /* A gate must not open for a run that had nothing to show it, or nothing to be trusted. */
    standing->exceeds |= !isnan(rules.tolerance_pct) &&
                         (standing->ok_points == 0 || *member->ended || *member->disturbed);
}

const char *baseline_fault(const struct member *baseline) {
    for (size_t point = 0; point < baseline->reading_count; point++) {
        if (baseline->readings[point].state == STATE_FAILED) {
            return "has failed rows";
        }
    }
    return *baseline->disturbed ? "was disturbed" : *baseline->ended ? "is incomplete" : NULL;
}

struct standing *judge(const struct comparison *comparison, struct rules rules) {
    const size_t members = comparison->member_count, variants = comparison->variant_count;
    const size_t first_judged = rules.against == AGAINST_FIRST ? 1 : 0;
    struct standing *const standings = POOL_NEW(struct standing, members);
    const struct member **const medians = POOL_NEW(const struct member *, members);
    if (rules.against == AGAINST_MEDIAN) {
        choose_medians(comparison, medians);
    }
    for (size_t i = first_judged; i < members; i++) {
        if (!comparison->members[i].problem) {
            standings[i].baseline =
                rules.against == AGAINST_FIRST ? comparison->members : medians[i];
            standings[i].outcomes = POOL_NEW(struct outcome, variants);
        }
        for (size_t variant = 0; standings[i].outcomes && variant < variants; variant++) {
            standings[i].outcomes[variant] = (struct outcome){.speed = NAN, .spread_pct = NAN};
        }
    }
    for (size_t variant = 0; variant < variants; variant++) {
        judge_variant(comparison, standings, &comparison->variants[variant], rules);
    }
    for (size_t i = first_judged; i < members; i++) {
        conclude(&standings[i], &comparison->members[i], variants, rules);
    }
    standings->exceeds |=
        first_judged && !isnan(rules.tolerance_pct) && baseline_fault(comparison->members);
    return standings;
}
