/* Time is close to linear in the bytes, in the share of them that is written, and in the work of
 * one SM. So it is interpolated along each of these in turn. */
#include "least.h"

#include "../step.h"

enum { LEAST_MIX_PCT = 3 };

struct knot {
    double at, us;
};

static double on_line(struct knot low, struct knot high, double at) {
    return low.at == high.at ? low.us
                             : low.us + (high.us - low.us) * (at - low.at) / (high.at - low.at);
}

/* The rows with the nearest value at or below `at`, and at or above it. */
static struct rows below(struct rows rows, const char *column, double at) {
    return rows_where(rows, "%s<=%.17g %s=max", column, at, column);
}

static struct rows above(struct rows rows, const char *column, double at) {
    return rows_where(rows, "%s>=%.17g %s=min", column, at, column);
}

static struct knot size_knot(struct rows rows) {
    return (struct knot){rows_median(rows, "bytes"), rows_median(rows, "latency_ns") / 1e3};
}

/* The row of a curve at or below these bytes. Every curve starts at the empty launch. */
static struct knot knot_below(const struct run *run, struct rows curve, double bytes) {
    const struct rows lower = below(curve, "bytes", bytes);
    return lower.count ? size_knot(lower) : (struct knot){0, launch_us(run)};
}

/* The last two rows give the slope beyond them, if that is DRAM's, or that of a few SMs. */
static double by_size(const struct run *run, struct rows curve, double bytes) {
    const struct knot low = knot_below(run, curve, bytes);
    const struct rows higher = above(curve, "bytes", bytes), last = below(curve, "bytes", bytes);
    if (higher.count) {
        return on_line(low, size_knot(higher), bytes);
    }
    const bool goes_on = rows_where(last, "sms>0").count || rows_where(last, "level=DRAM").count;
    return goes_on ? on_line(knot_below(run, curve, low.at - 1), low, bytes) : NAN;
}

static double in_lines(double bytes) {
    return TRAFFIC_LINE_BYTES * ceil(bytes / TRAFFIC_LINE_BYTES);
}

/* The rows with the mix of `some`. Rounding to whole lines moves a small row's by up to 2 points.
 */
static struct rows curve_of(struct rows rows, struct rows some) {
    const double pct = rows_median(some, "written_pct");
    const bool is_mixed = pct > 0 && pct < 100;
    return rows_where(rows, "written_pct>=%.17g written_pct<=%.17g",
                      is_mixed ? fmax(pct - 2, 1) : pct, is_mixed ? fmin(pct + 2, 99) : pct);
}

static double by_mix(const struct run *run, struct rows rows, struct traffic work) {
    const struct rows same =
        rows_where(rows, "read=%.17g write=%.17g", in_lines(work.read), in_lines(work.write));
    if (same.count) {
        return size_knot(same).us;
    }
    const double bytes = work.read + work.write, pct = 100 * work.write / fmax(bytes, 1);
    const struct rows low = curve_of(rows, below(rows, "written_pct", pct));
    const struct rows high = curve_of(rows, above(rows, "written_pct", pct));
    const double us =
        on_line((struct knot){rows_median(low, "written_pct"), by_size(run, low, bytes)},
                (struct knot){rows_median(high, "written_pct"), by_size(run, high, bytes)}, pct);
    /* The first byte that is read costs a whole latency, and so does the first that is written. So
     * a tiny side takes at least as long as it does in the nearest mix. */
    const double lesser = fmin(work.read, work.write), as_mix = lesser * 100 / LEAST_MIX_PCT;
    const struct rows nearest = pct < LEAST_MIX_PCT ? high : low;
    const double floor_us = lesser > 0 && as_mix < bytes ? by_size(run, nearest, as_mix) : NAN;
    return floor_us > us ? floor_us : us;
}

double least_us(const struct run *run, const char *variant, struct traffic work) {
    const struct rows rows = rows_where(run_rows(run, "traffic"), "variant=%s in_place%syes",
                                        variant, work.in_place ? "=" : "!=");
    const struct knot all = {1 / run_number(run, "processors"),
                             by_mix(run, rows_where(rows, "sms="), work)};
    if (!(work.sms < run_number(run, "processors"))) {
        return all.us;
    }
    const struct rows fewer = below(rows, "sms", work.sms), more = above(rows, "sms", work.sms);
    const struct knot low = {1 / rows_median(fewer, "sms"), by_mix(run, fewer, work)};
    const struct knot high = {1 / rows_median(more, "sms"), by_mix(run, more, work)};
    const double us = on_line(low, more.count ? high : all, 1 / work.sms);
    return us < all.us ? all.us : us;
}

double launch_us(const struct run *run) {
    return rows_min(rows_where(run_rows(run, "traffic"), "bytes=0"), "latency_ns") / 1e3;
}
