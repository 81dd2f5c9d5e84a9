/* One run against one baseline, in one level of one variant. A speed is a ratio: of rates, or of
 * latencies the other way up. So below 1 is always worse. */
#pragma once

#include "comparison.h"

/* From here to VERDICT_FAILED, each is worse than the last. */
enum verdict {
    VERDICT_NONE,      /* neither has measured it */
    VERDICT_UNMATCHED, /* they have no point in common */
    VERDICT_NOISY,     /* their rows are noisy, and differ by less than their spread */
    VERDICT_SAME,
    VERDICT_FASTER,
    VERDICT_SLOWER,
    VERDICT_MISSING, /* the baseline has it; the run was to measure it, and did not */
    VERDICT_FAILED,  /* a point failed, or the benchmark crashed */
};

struct outcome {
    enum verdict verdict;
    enum memory_level level;
    double speed;      /* the median over the points; NAN for none */
    double spread_pct; /* within this, a difference is not called a change */
    uint32_t points, ok_points, slower_points, faster_points, failed_points, missing_points;
    uint32_t halved_points; /* on the card, at under half their speed; a median hides a few */
    bool exceeds;           /* the tolerance */
    bool crashed;
    bool by_reference; /* it is against the card's reference runs, and not the baseline */
    /* Of a whole variant, which is the outcome of its worst level: its best, if that is faster. */
    enum memory_level best_level;
    float best_speed;
};

struct rules {
    enum { AGAINST_FIRST, AGAINST_MEDIAN, AGAINST_REFERENCE } against;
    double tolerance_pct;    /* NAN for none */
    double least_change_pct; /* however steady the repeats were */
};

struct difference {
    struct result baseline, reading;
    double speed;      /* NAN unless both are measured */
    double spread_pct; /* the larger of the two */
    bool is_noisy;
};

struct difference difference_at(const struct comparison *comparison, const struct member *baseline,
                                const struct member *member, size_t point);
bool is_change(double speed, double spread_pct, struct rules rules);

/* The points of one variant that lie in one level. */
struct group {
    const struct matched_variant *variant;
    enum memory_level level;
    const size_t *points;
    size_t point_count;
};

struct variant;
/* What the benchmark's schema says of it. */
const struct variant *marks_of(const struct matched_variant *variant);

/* All but the verdicts that depend on the speed, which outcome_conclude gives. */
struct outcome outcome_of(const struct comparison *comparison, const struct member *baseline,
                          const struct member *member, const struct group *group,
                          struct rules rules);
void outcome_conclude(struct outcome *outcome, struct rules rules);

/* Whether it is noisy, and yet slower than sound cards differ. */
bool is_doubtful(const struct outcome *outcome);
/* Whether `a` is worse than `b`: by a verdict from VERDICT_SLOWER on, then by speed. */
bool is_worse(const struct outcome *a, const struct outcome *b);
const char *verdict_name(enum verdict verdict);
