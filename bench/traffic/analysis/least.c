/* Time is close to linear in the bytes, in the share of them that is written, and in the work of
 * one SM. So it is interpolated along each of these in turn. */
#include "least.h"

#include "../step.h"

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

/* The curve of one mix starts at the empty launch. It goes on beyond its last row if that is past
 * the caches, or if few SMs set the pace. */
static double by_size(const struct run *run, struct rows curve, double bytes) {
    const struct knot empty = {0, launch_us(run)};
    const struct rows lower = below(curve, "bytes", bytes), higher = above(curve, "bytes", bytes);
    const struct knot low = lower.count ? size_knot(lower) : empty;
    if (higher.count) {
        return on_line(low, size_knot(higher), bytes);
    }
    const bool goes_on = rows_where(lower, "sms>0").count || rows_where(lower, "level=DRAM").count;
    return goes_on ? on_line(empty, low, bytes) : NAN;
}

static double in_sectors(double bytes) { return SECTOR_BYTES * ceil(bytes / SECTOR_BYTES); }

static double by_mix(const struct run *run, struct rows rows, struct traffic work) {
    const struct rows same =
        rows_where(rows, "read=%.17g write=%.17g", in_sectors(work.read), in_sectors(work.write));
    if (same.count) {
        return size_knot(same).us;
    }
    const double bytes = work.read + work.write, pct = 100 * work.write / fmax(bytes, 1);
    const struct rows low = below(rows, "written_pct", pct), high = above(rows, "written_pct", pct);
    return on_line((struct knot){rows_median(low, "written_pct"), by_size(run, low, bytes)},
                   (struct knot){rows_median(high, "written_pct"), by_size(run, high, bytes)}, pct);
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
