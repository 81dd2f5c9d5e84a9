#include "median.h"

#include "base.h"
#include "report/common/common.h"

/* A median of two is as far from one as from the other. */
enum { LEAST_FOR_MEDIAN = 3 };

/* A point counts if most of the runs measured it. */
static struct result median_reading(const struct member *const *members, size_t count, size_t point,
                                    double *values) {
    size_t ok = 0, measured = 0;
    double spreads = 0;
    for (size_t i = 0; i < count; i++) {
        const struct result reading = member_reading(members[i], point);
        ok += reading.state == STATE_OK;
        if (is_measured(reading.state)) {
            values[measured++] = reading.value;
            spreads += reading.spread_pct;
        }
    }
    if (2 * measured < count) {
        return (struct result){0};
    }
    return (struct result){(float)median(values, measured), (float)(spreads / (double)measured),
                           2 * ok >= measured ? STATE_OK : STATE_NOISY};
}

/* The runs of one device, or of all for NULL. */
static size_t members_of(const struct comparison *comparison, const char *device,
                         const struct member **chosen) {
    size_t count = 0;
    for (size_t i = 0; i < comparison->member_count; i++) {
        const struct member *member = &comparison->members[i];
        if (!member->problem && (!device || strcmp(member->device, device) == 0)) {
            chosen[count++] = member;
        }
    }
    return count;
}

static const struct member *median_member(const struct comparison *comparison,
                                          const struct member *const *members, size_t count) {
    struct member *typical = POOL_NEW(struct member, 1);
    typical->readings = POOL_NEW(struct result, comparison->point_count);
    typical->reading_count = comparison->point_count;
    typical->device = members[0]->device;
    typical->profile = members[0]->profile;
    typical->version = members[0]->version;
    for (size_t i = 1; i < count; i++) {
        typical->device = strcmp(typical->device, members[i]->device) ? "several" : typical->device;
        typical->profile =
            strcmp(typical->profile, members[i]->profile) ? "several" : typical->profile;
        typical->version =
            strcmp(typical->version, members[i]->version) ? "several" : typical->version;
    }
    double *values = POOL_NEW(double, count);
    for (size_t point = 0; point < comparison->point_count; point++) {
        typical->readings[point] = median_reading(members, count, point, values);
    }
    return typical;
}

/* In a mixed fleet an older model is not an outlier, so each is set against its own kind. A kind
 * too rare to have a median is set against the whole fleet. */
void choose_medians(const struct comparison *comparison, const struct member **baselines) {
    const struct member **chosen = POOL_NEW(const struct member *, comparison->member_count);
    const struct member *of_all = NULL;
    for (size_t i = 0; i < comparison->member_count; i++) {
        if (baselines[i] || comparison->members[i].problem) {
            continue;
        }
        const size_t count = members_of(comparison, comparison->members[i].device, chosen);
        if (count < LEAST_FOR_MEDIAN) {
            of_all = of_all
                         ? of_all
                         : median_member(comparison, chosen, members_of(comparison, NULL, chosen));
            baselines[i] = of_all;
            continue;
        }
        const struct member *typical = median_member(comparison, chosen, count);
        for (size_t alike = 0; alike < count; alike++) {
            baselines[chosen[alike] - comparison->members] = typical;
        }
    }
}
