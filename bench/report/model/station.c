#include "station.h"

#include <math.h>

/* From 1, where waiting simply adds to the latency, to 16, which is as good as a corner. */
enum { SHARPNESS_DOUBLINGS = 4, STEPS_PER_DOUBLING = 16 };

struct station station_through(struct load light, struct load full, double sharpness) {
    if (light.chains >= full.chains) {
        light.chains = 0;
    }
    /* In the p-th powers it is a straight line. Units of the full load keep them in range. */
    const double chains = pow(light.chains / full.chains, sharpness);
    const double time = pow(fmin(light.ns / full.ns, 1), sharpness);
    const double queueing = fmin((1 - time) / (1 - chains), 1);
    return (struct station){.light_ns = full.ns * pow(1 - queueing, 1 / sharpness),
                            .service_ns = full.ns / full.chains * pow(queueing, 1 / sharpness),
                            .sharpness = sharpness};
}

double station_ns(struct station station, double chains) {
    const double p = station.sharpness;
    return pow(pow(station.light_ns, p) + pow(chains * station.service_ns, p), 1 / p);
}

double station_chains(struct station station, double gops_per_s) {
    const double p = station.sharpness, busy = gops_per_s * station.service_ns;
    return busy < 1 ? gops_per_s * station.light_ns / pow(1 - pow(busy, p), 1 / p) : INFINITY;
}

double sharpness_of(const struct knee_point *points, size_t count) {
    double best = USUAL_SHARPNESS, least_misfit = INFINITY;
    for (int step = 0; count > 0 && step <= SHARPNESS_DOUBLINGS * STEPS_PER_DOUBLING; step++) {
        const double sharpness = exp2((double)step / STEPS_PER_DOUBLING);
        double misfit = 0;
        for (const struct knee_point *point = points; point < points + count; point++) {
            const struct station station = station_through(point->light, point->full, sharpness);
            misfit += pow(log(station_ns(station, point->measured.chains) / point->measured.ns), 2);
        }
        if (misfit < least_misfit) {
            best = sharpness;
            least_misfit = misfit;
        }
    }
    return best;
}
