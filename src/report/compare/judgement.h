/* Sets each run against its baseline, one level of one variant at a time, so that a slow DRAM
 * cannot hide behind sound caches. A variant's outcome is that of its worst level. */
#pragma once

#include "outcome.h"

struct standing {
    const struct member *baseline;
    struct outcome *outcomes; /* by variant; NULL for the first run as baseline, or no result */
    size_t points, ok_points, missing_points;
    size_t worst; /* a variant */
    bool exceeds;
};

/* One for each member, in the pool. */
struct standing *judge(const struct comparison *comparison, struct rules rules);
/* Any run would pass beside a baseline that was slowed down, or lost rows. NULL if it is whole. */
const char *baseline_fault(const struct member *baseline);
/* Whether sound machines differ too much there for a fixed margin. */
bool is_unsteady(const struct matched_variant *variant, enum memory_level level);
/* How much slower than a sound machine another sound one may be. */
double margin_pct_of(const struct matched_variant *variant, enum memory_level level);
