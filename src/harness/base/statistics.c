#include "base.h"

/* Left unordered, a NAN would scramble the rest. */
int by_number(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return isnan(a) || isnan(b) ? !isnan(b) - !isnan(a) : ORDER_OF(a, b);
}

double quantile(double *values, size_t count, double fraction) {
    if (count > 1) {
        qsort(values, count, sizeof *values, by_number);
    }
    while (count && isnan(values[count - 1])) {
        count--;
    }
    if (count == 0) {
        return NAN;
    }
    const double rank = fraction * (double)(count - 1);
    const double below = values[(size_t)floor(rank)], above = values[(size_t)ceil(rank)];
    return below + (above - below) * (rank - floor(rank));
}

double median(double *values, size_t count) { return quantile(values, count, 0.5); }

double spread_pct(double *values, size_t count) {
    const double range = quantile(values, count, 0.75) - quantile(values, count, 0.25);
    return 100 * range / median(values, count);
}
