/* The state behind row.h, which measure/point.c starts and concludes. */
#pragma once

#include "outcome.h"

enum { ATTEMPTS = 3 };

/* The benchmark's own columns follow from FIRST_OWN on. */
enum figure { LATENCY_NS, LATENCY_CYCLES, GOPS_PER_S, GB_PER_S, CLOCK_MHZ, FIRST_OWN };
enum { FIGURES = FIRST_OWN + MAX_COLUMNS };

struct repeat {
    double figures[FIGURES];
    uint64_t checksum;
};

/* Some repeats that follow each other. */
struct repeats {
    const struct repeat *first;
    uint32_t count;
};

/* One point is measured at a time, so code under it reaches its row without being handed it. */
struct present_row {
    const struct point *point;
    struct outcome outcome;
    jmp_buf end;
    uint64_t footprint_bytes;
    double clock_mhz;
    uint32_t recorded;       /* the warm-up and dropped attempts too */
    uint32_t dropped, timed; /* repeats of earlier attempts, and of this one */
    bool has_digest;
    struct repeat repeats[ATTEMPTS * MAX_REPS];
};
extern struct present_row row;

/* The repeats of the present attempt. */
struct repeats row_repeats(void);
double repeats_quantile(struct repeats repeats, uint32_t figure, double fraction);
struct reading repeats_reading(struct repeats repeats);
