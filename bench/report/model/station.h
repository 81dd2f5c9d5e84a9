/* A part of the device that chains queue for: its memory, or its arithmetic units.
 *
 * A few chains each take `light_ns` for one operation. Very many take turns, one every
 * `service_ns`. In between, with n chains, an operation takes
 *
 *     (light_ns^p + (n * service_ns)^p)^(1/p)
 *
 * where p, the sharpness, says how abruptly the one gives way to the other. */
#pragma once

#include <stddef.h>

struct station {
    double light_ns, service_ns, sharpness;
};

/* One measurement: with this many chains, each operation of a chain took this long. */
struct load {
    double chains, ns;
};

/* For a station whose load curve was not measured: the usual shape of a queue's knee. */
#define USUAL_SHARPNESS 2.5

/* The station that meets both measurements. A `light` of no chains gives light_ns itself. */
struct station station_through(struct load light, struct load full, double sharpness);

double station_ns(struct station station, double chains);
/* Little's law: the chains that are in the station while it does this many operations a
 * nanosecond. INFINITY for a rate that it cannot reach. */
double station_chains(struct station station, double gops_per_s);

/* A measurement between the two that fix its station. */
struct knee_point {
    struct load light, measured, full;
};

/* The sharpness that fits best; USUAL_SHARPNESS for no points. */
double sharpness_of(const struct knee_point *points, size_t count);
