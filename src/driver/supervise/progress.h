/* How far a run has come, and how long the rest will take. */
#pragma once

#include "portable.h"

struct progress {
    const char *name;       /* the benchmark that runs now */
    uint64_t position;      /* its place among `benchmarks`, from 1 */
    uint64_t benchmarks;    /* how many this run measures */
    uint64_t rows, points;  /* written so far, and expected; the latter may be 0 or a guess */
    double seconds;         /* spent on this benchmark */
    double earlier_seconds; /* and on those before it */
    /* What those before it, this one and all are expected to take, in any one unit. Left at 0, they
     * count alike. */
    uint64_t earlier_weight, weight, total_weight;
};

/* Negative while too little is done to tell. */
double progress_seconds_left(const struct progress *progress);

/* One line with no end: while the benchmark runs, or once it has `ended`. */
struct progress_text {
    char text[160];
};
struct progress_text progress_text(const struct progress *progress, bool ended);
