/* Skewed ranks: rank r is drawn about 1 / (r + 1)^skew times as often as rank 0. This is Zipf's law
 * made continuous, so that a rank follows from one random number, with no table. */
#pragma once

#include "random.h"

struct zipf {
    uint64_t ranks;
    double power; /* 1 - skew */
    double area;  /* under the density, over all the ranks */
};

/* The integral of x^-skew from 1 to rank + 1. expm1 keeps it exact as the skew comes near 1. */
static inline double zipf_area_below(double power, double rank) {
    return power == 0 ? log1p(rank) : expm1(power * log1p(rank)) / power;
}

/* A skew of 0 is uniform. */
static inline struct zipf zipf_make(uint64_t ranks, double skew) {
    return (struct zipf){ranks, 1 - skew, zipf_area_below(1 - skew, (double)ranks)};
}

/* The share of all draws that give a rank below this one. */
static inline double zipf_share_below(const struct zipf *zipf, double rank) {
    return zipf_area_below(zipf->power, rank) / zipf->area;
}

/* The inverse of that, from 64 random bits. A CPU and a GPU may round it to neighbouring ranks, so
 * a check must read the ranks that were used, and not draw them again. */
STEP_FUNCTION uint64_t zipf_rank(const struct zipf *zipf, uint64_t bits) {
    if (zipf->power == 1) {
        return random_below(bits, zipf->ranks);
    }
    const double area = (double)(bits >> 11) * 0x1p-53 * zipf->area;
    const double rank = expm1(zipf->power == 0 ? area : log1p(zipf->power * area) / zipf->power);
    return rank < (double)zipf->ranks ? (uint64_t)rank : zipf->ranks - 1;
}
