#include "model.h"

/* Sizes closer than this are repeats of one size. */
static const double SAME_SIZE = 1.02;
static const double NARROWEST_BAND = 0.095, BAND_PER_NOISE = 4;
/* Any more is the steps of a sparse curve. */
static const double MOST_NOISE = 0.08;

static bool is_latency(double value) { return isfinite(value) && value > 0; }

/* Cycles where most points have them: they stay put when the clock moves. */
static bool counts_cycles(struct latency_curve all) {
    size_t with_cycles = 0, with_ns = 0;
    foreach (point, all.points, all.count) {
        with_cycles += is_latency(point->latency_cycles);
        with_ns += is_latency(point->latency_ns);
    }
    return 2 * with_cycles > with_ns;
}

/* The lower of two middle values, because a disturbance only ever slows a load. */
static double low_median(const struct curve *curve, size_t from, size_t to) {
    const size_t count = to - from;
    for (size_t i = 0; i < count; i++) {
        curve->scratch[i] = curve->samples[from + i].measured;
    }
    median(curve->scratch, count);
    return curve->scratch[(count - 1) / 2];
}

static void merge_repeats(struct curve *curve) {
    size_t kept = 0;
    for (size_t from = 0, to = 0; from < curve->count; from = to) {
        const double limit = (double)curve->samples[from].bytes * SAME_SIZE;
        while (to < curve->count && (double)curve->samples[to].bytes <= limit) {
            to++;
        }
        struct curve_sample merged = curve->samples[to - 1];
        merged.measured = low_median(curve, from, to);
        curve->samples[kept++] = merged;
    }
    curve->count = kept;
}

double latency_of_point(const struct curve *curve, const struct latency_point *point) {
    const double latency = curve->in_cycles ? point->latency_cycles : point->latency_ns;
    return is_latency(latency) ? log(latency) : NAN;
}

/* The fit would side with two low samples against the one before them. But if the curve then
 * returns to that one's latency, it had reached its next level, and the two are a dip. */
static void drop_dips(struct curve *curve) {
    size_t kept = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const struct curve_sample *const at = &curve->samples[i];
        curve->samples[kept++] = *at;
        if (i + 3 < curve->count && fabs(at[3].measured - at[0].measured) < NARROWEST_BAND / 2 &&
            fmax(at[1].measured, at[2].measured) < at[0].measured - NARROWEST_BAND) {
            i += 2;
        }
    }
    curve->count = kept;
}

/* Latency does not fall as the size grows, so points that say it does share their median: isotonic
 * regression. Unlike a moving average, it leaves a step sharp. */
static void fit_rising(const struct curve *curve) {
    struct curve_sample *samples = curve->samples;
    for (size_t last = 0; last < curve->count; last++) {
        size_t from = last;
        double pooled = samples[last].measured;
        while (from > 0 && samples[from - 1].fitted > pooled) {
            const double above = samples[from - 1].fitted;
            while (from > 0 && samples[from - 1].fitted == above) {
                from--;
            }
            pooled = low_median(curve, from, last + 1);
        }
        for (size_t i = from; i <= last; i++) {
            samples[i].fitted = pooled;
        }
    }
}

/* A spike on a ramp would otherwise flatten its neighbours into a false shelf. */
static void drop_outliers(struct curve *curve, double limit) {
    size_t kept = 0;
    for (size_t i = 0; i < curve->count; i++) {
        if (fabs(curve->samples[i].measured - curve->samples[i].fitted) <= limit) {
            curve->samples[kept++] = curve->samples[i];
        }
    }
    curve->count = kept;
}

/* The low quantile of the first or second differences keeps a curve's steps out of them. */
static double small_difference(const struct curve *curve, size_t order) {
    size_t count = 0;
    for (const struct curve_sample *at = curve->samples; count + order < curve->count; at++) {
        const double rise = at[1].measured - at[0].measured;
        curve->scratch[count++] = fabs(order == 1 ? rise : at[2].measured - at[1].measured - rise);
    }
    return quantile(curve->scratch, count, 1.0 / 3);
}

/* The root mean square of the falls from one sample to the next, which only noise can cause. */
static double typical_fall(const struct curve *curve) {
    double squares = 0, falls = 0;
    for (size_t i = 1; i < curve->count; i++) {
        const double fall = curve->samples[i - 1].measured - curve->samples[i].measured;
        if (fall > 0) {
            squares += fall * fall;
            falls++;
        }
    }
    return sqrt(squares / fmax(falls, 1));
}

/* Of normal noise, a third of the first differences lie within 0.61 standard deviations, and of the
 * second within 1.05. Creep inflates the first, short plateaus the second, and spikes the falls. */
static double noise_of(const struct curve *curve) {
    return fmin(fmin(small_difference(curve, 1) / 0.61, small_difference(curve, 2) / 1.05),
                fmin(typical_fall(curve), MOST_NOISE));
}

struct curve curve_fitted_to(struct latency_curve all) {
    struct curve curve = {.all = all,
                          .samples = POOL_NEW(struct curve_sample, all.count + 1),
                          .scratch = POOL_NEW(double, all.count + 1),
                          .in_cycles = counts_cycles(all)};
    foreach (point, all.points, all.count) {
        const double latency = latency_of_point(&curve, point);
        if (point->bytes > 0 && !isnan(latency) && !point->is_noisy && !point->is_refined) {
            curve.samples[curve.count++] =
                (struct curve_sample){.bytes = point->bytes,
                                      .doublings = log2((double)point->bytes),
                                      .measured = latency,
                                      .ns_per_cycle = point->latency_ns / point->latency_cycles};
        }
    }
    qsort(curve.samples, curve.count, sizeof *curve.samples, by_number);
    merge_repeats(&curve);
    curve.noise = noise_of(&curve);
    curve.band = fmax(NARROWEST_BAND, BAND_PER_NOISE * curve.noise);
    drop_dips(&curve);
    fit_rising(&curve);
    drop_outliers(&curve, fmax(SAME_LEVEL, curve.band));
    fit_rising(&curve);
    return curve;
}

size_t first_reaching(const struct curve *curve, double latency) {
    size_t low = 0, high = curve->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (curve->samples[middle].fitted < latency) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

double doublings_at(const struct curve *curve, double latency) {
    const size_t i = first_reaching(curve, latency);
    if (i == 0 || i == curve->count) {
        return curve->samples[i == 0 ? 0 : i - 1].doublings;
    }
    const struct curve_sample *below = &curve->samples[i - 1], *above = &curve->samples[i];
    return below->doublings + (above->doublings - below->doublings) * (latency - below->fitted) /
                                  (above->fitted - below->fitted);
}
