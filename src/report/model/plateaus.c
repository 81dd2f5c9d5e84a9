/* Finds plateaus as the peaks of one function: how many doublings of size the curve spends within a
 * narrow band of latency. A ramp, however slow, passes through every band at much the same pace, so
 * it makes no peak. bench/latency/README.md gives the rules in order. */
#include "model.h"

static const double BAND_STEP = 0.005;
/* The curve stays on a plateau this many times longer than on the steps to either side, and longer
 * by a margin of doublings. The far half of a split L2 lasts about half a doubling; noise makes
 * shelves of its own on a slow ramp. */
static const double PROMINENCE = 2, LEAST_MARGIN = 0.2, MARGIN_PER_NOISE = 12;
/* TLB misses tilt a plateau by up to this much a doubling. */
static const double STEEPEST_CREEP = 0.2;
/* A rise that is slower than this is creep, and no step. */
static const double GENTLEST_STEP = 0.1;
/* A plateau this short is only a ledge, unless a step this high follows. */
static const double LEDGE_DOUBLINGS = 0.5, STEP_AFTER_LEDGE = 0.2;
/* A tilted plateau stays in this wider band for this long, and lies this far from any other. */
static const double WIDE_BAND = 0.28, TILTED_DOUBLINGS = 1, TILTED_APART = 0.5;
/* A stretch is flat if it stays this close for this many doublings. */
static const double FLAT_RISE = 0.03, FLAT_DOUBLINGS = 1.25;
/* A curve has left its last plateau once it is 30% above it. No spike is as high as the second. */
static const double CLIMB_PAST = 0.262, BEYOND_SPIKES = 1.386;
/* A plateau lasts while the curve is less than this share as steep as the middle of the ramp. A
 * ramp may set in gently, so the end of a plateau that is flat, being a cache's size, has a
 * stricter test. */
static const double RAMP_SHARE = 0.5, ONSET_SHARE = 0.25;
/* The squares of a better fit's errors sum to less by this many times the noise's square. */
static const double LAW_LEAD = 7;
/* A level's latency is never taken to lie further than this above its plateau's last point. */
static const double FURTHEST_LIMIT = 0.095;
/* A line explains points that miss it by no more than this, as a root mean square. */
static const double LEAST_MISFIT = 0.005, MISFIT_PER_NOISE = 1.5;

struct plateau {
    size_t middle; /* a sample */
    double doublings;
};

static double margin_of(const struct curve *curve) {
    return LEAST_MARGIN + MARGIN_PER_NOISE * curve->noise;
}

static double doublings_within(const struct curve *curve, double from) {
    return doublings_at(curve, from + curve->band) - doublings_at(curve, from);
}

/* Whether, going one way from a band, the curve gets much steeper before it gets any flatter. */
static bool stands_out(const struct curve *curve, double from, double step) {
    const double own = doublings_within(curve, from);
    for (int i = 1;; i++) {
        const double other = doublings_within(curve, from + i * step);
        if (own >= other * PROMINENCE && own >= other + margin_of(curve)) {
            return true;
        }
        if (other > own || (other == own && step < 0)) {
            return false;
        }
    }
}

/* Of no doublings, where the band holds no plateau. */
static struct plateau plateau_in(const struct curve *curve, double from) {
    /* The best band has a sample on its very edge, and the search may have stepped past that. */
    const size_t first = first_reaching(curve, from - BAND_STEP);
    const size_t end = first_reaching(curve, from + curve->band + BAND_STEP);
    struct plateau plateau = {first, doublings_within(curve, from)};
    if (end < first + 2 || plateau.doublings < margin_of(curve) ||
        !stands_out(curve, from, BAND_STEP) || !stands_out(curve, from, -BAND_STEP)) {
        return (struct plateau){0};
    }
    const double middle = doublings_at(curve, from) + plateau.doublings / 2;
    while (plateau.middle + 1 < end && curve->samples[plateau.middle].doublings < middle) {
        plateau.middle++;
    }
    return plateau;
}

static double rise_between(const struct curve *curve, size_t from, size_t to) {
    return curve->samples[to].fitted - curve->samples[from].fitted;
}

/* Adds to the `count` in `plateaus`, and keeps them in order. The widest goes first, so that of two
 * within `distance` of each other, the wider gives the latency. */
static size_t add_plateaus(const struct curve *curve, struct plateau *plateaus, size_t count,
                           double least_doublings, double distance) {
    const double lowest = curve->samples[0].fitted - curve->band;
    const int steps = (int)((curve->samples[curve->count - 1].fitted - lowest) / BAND_STEP) + 1;
    for (; count < MOST_LEVELS; count++) {
        struct plateau widest = {0, least_doublings};
        for (int step = 0; step < steps; step++) {
            const struct plateau plateau = plateau_in(curve, lowest + step * BAND_STEP);
            if (plateau.doublings > widest.doublings &&
                !FIND(one, plateaus, count,
                      fabs(rise_between(curve, one->middle, plateau.middle)) < distance)) {
                widest = plateau;
            }
        }
        if (widest.doublings == least_doublings) {
            break;
        }
        size_t place = count;
        for (; place > 0 && plateaus[place - 1].middle > widest.middle; place--) {
            plateaus[place] = plateaus[place - 1];
        }
        plateaus[place] = widest;
    }
    return count;
}

/* A CPU's last cache is often too tilted for the narrow band, and a sparse curve steps over it. */
static size_t choose_plateaus(const struct curve *curve, struct plateau *plateaus) {
    struct curve wide = *curve;
    wide.band = fmax(WIDE_BAND, curve->band);
    const size_t flat = add_plateaus(curve, plateaus, 0, 0, SAME_LEVEL);
    return add_plateaus(&wide, plateaus, flat, TILTED_DOUBLINGS, TILTED_APART);
}

/* For each doubling, over the middle half of the way from one sample's latency to another's. */
static double steepness(const struct curve *curve, size_t from, size_t to) {
    const double start = curve->samples[from].fitted, rise = rise_between(curve, from, to);
    return rise / 2 /
           (doublings_at(curve, start + 0.75 * rise) - doublings_at(curve, start + 0.25 * rise));
}

/* Where the plateau around `middle` ends on the side of `neighbour`: the corner that a line would
 * touch which is `share` as steep as the step between them. So a plateau may creep, yet ends where
 * a ramp begins. The share is 0 where the neighbour is only the end of the curve. */
static size_t corner(const struct curve *curve, size_t middle, size_t neighbour, double share) {
    const struct curve_sample *start = &curve->samples[middle];
    const double rise = rise_between(curve, middle, neighbour);
    const bool is_level = share > 0;
    const double slope = is_level
                             ? fmin(share * steepness(curve, middle, neighbour), STEEPEST_CREEP)
                             : STEEPEST_CREEP;
    size_t best = middle;
    double best_reach = 0;
    for (size_t i = middle; i != neighbour;) {
        i = neighbour > middle ? i + 1 : i - 1;
        const double climb = fabs(curve->samples[i].fitted - start->fitted);
        const double reach = slope * fabs(curve->samples[i].doublings - start->doublings) - climb;
        if (reach > best_reach && (!is_level || climb < fabs(rise) / 3)) {
            best = i;
            best_reach = reach;
        }
    }
    return best;
}

/* Whether the curve, somewhere between two samples, gains a level's worth faster than creep. */
static bool has_steep_rise(const struct curve *curve, size_t lower, size_t upper) {
    bool found = false;
    for (size_t from = lower; rise_between(curve, from, upper) >= SAME_LEVEL; from++) {
        const struct curve_sample *const start = &curve->samples[from];
        found |= doublings_at(curve, start->fitted + SAME_LEVEL) - start->doublings <=
                 SAME_LEVEL / GENTLEST_STEP;
    }
    return found;
}

/* Whether a real step parts two plateaus: the second is no creep, and the first no ledge. */
static bool is_step(const struct curve *curve, struct plateau lower, struct plateau upper) {
    const size_t foot = corner(curve, lower.middle, upper.middle, RAMP_SHARE);
    const size_t top = corner(curve, upper.middle, lower.middle, RAMP_SHARE);
    const double least = lower.doublings < LEDGE_DOUBLINGS ? STEP_AFTER_LEDGE : SAME_LEVEL;
    return rise_between(curve, foot, top) >= least &&
           has_steep_rise(curve, lower.middle, upper.middle);
}

/* Of two plateaus with no step between them the wider stays, and its corners take in the other. */
static size_t join_plateaus(const struct curve *curve, struct plateau *plateaus, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || is_step(curve, plateaus[kept - 1], plateaus[i])) {
            plateaus[kept++] = plateaus[i];
        } else if (plateaus[i].doublings > plateaus[kept - 1].doublings) {
            plateaus[kept - 1] = plateaus[i];
        }
    }
    return kept;
}

/* Latency itself, and not its logarithm, against some function of the size. */
struct line {
    double (*x_of)(const struct curve_sample *);
    double at_zero, slope;
};

static double doublings_of(const struct curve_sample *sample) { return sample->doublings; }
static double inverse_of(const struct curve_sample *sample) { return 1 / (double)sample->bytes; }

/* Least squares of the relative errors, over the samples from `first` to `last`. */
static struct line line_through(const struct curve *curve, size_t first, size_t last,
                                double (*x_of)(const struct curve_sample *)) {
    double weights = 0, xs = 0, ys = 0, xxs = 0, xys = 0;
    foreach (at, curve->samples + first, last + 1 - first) {
        const double x = x_of(at), y = exp(at->measured), weight = 1 / (y * y);
        weights += weight;
        xs += weight * x;
        ys += weight * y;
        xxs += weight * x * x;
        xys += weight * x * y;
    }
    const double slope = (weights * xys - xs * ys) / (weights * xxs - xs * xs);
    return (struct line){x_of, (ys - slope * xs) / weights, slope};
}

static double latency_on(struct line line, const struct curve_sample *at) {
    return line.at_zero + line.slope * line.x_of(at);
}

/* The sum of the squares of the relative errors. */
static double misfit_of(const struct curve *curve, size_t first, size_t last, struct line line) {
    double squares = 0;
    foreach (at, curve->samples + first, last + 1 - first) {
        squares += pow(latency_on(line, at) / exp(at->measured) - 1, 2);
    }
    return squares;
}

static bool explains(const struct curve *curve, size_t first, size_t last, struct line line) {
    return sqrt(misfit_of(curve, first, last, line) / (double)(last - first + 1)) <=
           LEAST_MISFIT + MISFIT_PER_NOISE * curve->noise;
}

/* A shelf is noise if one straight ramp, from the level before it to the one after, explains it. */
static size_t drop_shelves(const struct curve *curve, struct plateau *plateaus, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && i + 1 < count) {
            const size_t shelf = plateaus[i].middle;
            const size_t foot = corner(curve, plateaus[kept - 1].middle, shelf, RAMP_SHARE);
            const size_t top = corner(curve, plateaus[i + 1].middle, shelf, RAMP_SHARE);
            if (explains(curve, foot, top, line_through(curve, foot, top, doublings_of))) {
                continue;
            }
        }
        plateaus[kept++] = plateaus[i];
    }
    return kept;
}

/* A cache that replaces lines at random goes on serving a share of the loads that falls as 1 /
 * size, so the next plateau only nears its level. The level is the limit of that law if the law
 * starts at the `foot` of the step, explains all of it, and does so better than a ramp up to `flat`
 * does. */
static double limit_of(const struct curve *curve, size_t foot, size_t first, size_t last,
                       double flat) {
    enum { FEWEST_SAMPLES = 4 };
    const struct curve_sample *const samples = curve->samples;
    /* Noise can put the foot early, so the fit begins where the climb is certain. */
    const size_t from = first_reaching(curve, (4 * samples[foot].fitted + log(flat)) / 5);
    if (from <= foot || from > first || last + 1 < from + FEWEST_SAMPLES) {
        return flat;
    }
    const struct line law = line_through(curve, from, last, inverse_of);
    const double ramp_misfit =
        misfit_of(curve, from, first, line_through(curve, foot, first, doublings_of)) +
        misfit_of(curve, first + 1, last, (struct line){doublings_of, flat, 0});
    const bool holds =
        law.at_zero > flat && law.at_zero < exp(samples[last].fitted + FURTHEST_LIMIT) &&
        latency_on(law, &samples[foot]) < exp(samples[foot].fitted + curve->band) &&
        explains(curve, from, last, law) &&
        misfit_of(curve, from, last, law) + LAW_LEAD * pow(curve->noise, 2) < ramp_misfit;
    return holds ? law.at_zero : flat;
}

/* Creep is the TLB's cost, and not the level's. So if the plateau lies flat before it creeps up to
 * its `middle`, the sample in the middle of that stretch gives the latency. */
static size_t before_creep(const struct curve *curve, size_t first, size_t middle) {
    for (size_t from = first; rise_between(curve, from, middle) > curve->band; from++) {
        const size_t to = first_reaching(curve, curve->samples[from].fitted + FLAT_RISE) - 1;
        if (curve->samples[to].doublings - curve->samples[from].doublings >= FLAT_DOUBLINGS) {
            return steepness(curve, to, middle) < GENTLEST_STEP ? (from + to) / 2 : middle;
        }
    }
    return middle;
}

/* Whether the curve goes on to climb from the end of its last plateau, by more than one spike. */
static bool climbs_past(const struct curve *curve, size_t last) {
    const size_t end = curve->count - 1;
    const double climb = rise_between(curve, last, end);
    return climb > BEYOND_SPIKES ||
           (climb > CLIMB_PAST && rise_between(curve, last, end - 1) > SAME_LEVEL);
}

/* A sample stands for several close sizes, and noisy points have none. So the plateau ends at the
 * last point, short of the next sample, that has the latency of its `last` sample. */
static uint64_t end_of(const struct curve *curve, size_t last) {
    const struct curve_sample *const end = &curve->samples[last];
    const uint64_t beyond = last + 1 < curve->count ? end[1].bytes : UINT64_MAX;
    uint64_t bytes = 0;
    foreach (at, curve->all.points, curve->all.count) {
        if (!at->is_refined && at->bytes < beyond &&
            fabs(latency_of_point(curve, at) - end->measured) < FLAT_RISE) {
            bytes = larger(bytes, at->bytes);
        }
    }
    return bytes;
}

static double ns_per_cycle_over(const struct curve *curve, size_t first, size_t last) {
    for (size_t i = first; i <= last; i++) {
        const double ratio = curve->samples[i].ns_per_cycle;
        curve->scratch[i] = isnormal(ratio) && ratio > 0 ? ratio : NAN;
    }
    return median(curve->scratch + first, last + 1 - first);
}

static struct level level_of(const struct curve *curve, const struct plateau *plateaus,
                             size_t count, size_t index) {
    const bool has_before = index > 0, has_after = index + 1 < count;
    const size_t middle = plateaus[index].middle;
    const size_t before = has_before ? plateaus[index - 1].middle : 0;
    const size_t after = has_after ? plateaus[index + 1].middle : curve->count - 1;
    const size_t first = corner(curve, middle, before, has_before ? RAMP_SHARE : 0);
    size_t last = corner(curve, middle, after, has_after ? RAMP_SHARE : 0);
    const bool has_end = has_after || climbs_past(curve, last);
    const double flat = exp(curve->samples[before_creep(curve, first, middle)].fitted);
    const double latency =
        has_before ? limit_of(curve, corner(curve, before, middle, ONSET_SHARE), first, last, flat)
                   : flat;
    if (has_end && latency == flat) {
        last = corner(curve, middle, after, ONSET_SHARE);
    }
    const double ns_per_cycle = ns_per_cycle_over(curve, first, last);
    const uint64_t last_bytes = end_of(curve, last);
    return (struct level){.first_bytes = smaller(curve->samples[first].bytes, last_bytes),
                          .last_bytes = last_bytes,
                          .latency_cycles = curve->in_cycles ? latency : latency / ns_per_cycle,
                          .latency_ns = curve->in_cycles ? latency * ns_per_cycle : latency,
                          .has_end = has_end};
}

struct levels levels_find(struct latency_curve all) {
    const struct curve curve = curve_fitted_to(all);
    struct plateau plateaus[MOST_LEVELS];
    struct levels levels = {.count = curve.count > 1 ? choose_plateaus(&curve, plateaus) : 0};
    levels.count = drop_shelves(&curve, plateaus, levels.count);
    levels.count = join_plateaus(&curve, plateaus, levels.count);
    for (size_t i = 0; i < levels.count; i++) {
        levels.level[i] = level_of(&curve, plateaus, levels.count, i);
    }
    levels_sharpen(&levels, all);
    return levels;
}
