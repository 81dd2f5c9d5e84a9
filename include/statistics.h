/* Order statistics: one slow repeat must not move a result. */
#pragma once

#include <stddef.h>

/* Each sorts `values`, leaves out those that are NAN, and gives NAN if none is left. */
double quantile(double *values, size_t count, double fraction);
double median(double *values, size_t count);
/* The interquartile range, as a percentage of the median. */
double spread_pct(double *values, size_t count);
