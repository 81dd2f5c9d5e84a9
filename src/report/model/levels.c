/* Takes a latency curve out of a table, and says which cache each of its plateaus is. */
#include "model.h"

enum tier { TIER_L1, TIER_L2, TIER_FAR_L2, TIER_L3, TIER_DRAM, TIER_UNKNOWN };

static const struct {
    const char *key, *name;
} tiers[] = {{"l1", "L1"}, {"l2", "L2"}, {"l2_far", "far L2"}, {"l3", "L3"}, {"dram", "DRAM"}};

/* Any first-level cache holds this much. */
#define SMALLEST_L1_BYTES (32 * KIB)
/* With no stated size to go by, a CPU's last plateau is DRAM if it lasts this far. */
#define BEYOND_CACHES_BYTES GIB
/* A virtual machine states a whole socket's L3 and gets a sliver of it, so the size alone cannot
 * tell L3 from DRAM. No CPU's cache is this slow, and hardly any DRAM is quicker. */
static const double SLOWEST_CPU_CACHE_NS = 60;
/* TLB misses can split a level into plateaus this far apart. Two caches differ by more. */
static const double TLB_STEP = 1.6;

/* A far L2 is the last cache, and ends at about twice the size at which the near half does. */
static bool is_gpu_dram(const struct level *level, enum tier before, bool is_last,
                        uint64_t l2_bytes) {
    if (before == TIER_FAR_L2) {
        return true;
    }
    if (l2_bytes > 0) {
        return level->first_bytes > l2_bytes || level->last_bytes > 2 * l2_bytes;
    }
    return level->last_bytes >= 2 * LARGEST_L2_BYTES ||
           (is_last && before == TIER_L2 && level->last_bytes > 4 * level[-1].last_bytes);
}

static bool is_near(const struct level *level, const struct level *slower) {
    return slower->latency_ns < TLB_STEP * level->latency_ns ||
           slower->latency_cycles < TLB_STEP * level->latency_cycles;
}

static bool is_cpu_dram(const struct level *level, const struct level *last,
                        const struct stated_caches *stated) {
    const uint64_t largest = larger(stated->l2_bytes, stated->l3_bytes);
    if (is_near(level, last) && level->latency_ns > SLOWEST_CPU_CACHE_NS) {
        return true;
    }
    if (largest == 0) {
        return level == last && level->last_bytes >= BEYOND_CACHES_BYTES;
    }
    return level->last_bytes > 2 * largest;
}

/* By order: L1, then L2, whose far half shows only once the near half is full. */
static enum tier gpu_tier(const struct level *level, enum tier before, uint64_t l2_bytes) {
    if (before == TIER_UNKNOWN) {
        return level->first_bytes <= SMALLEST_L1_BYTES ? TIER_L1 : TIER_L2;
    }
    if (before == TIER_L1 || level->first_bytes < l2_bytes / 4) {
        return TIER_L2;
    }
    return TIER_FAR_L2;
}

/* The smallest cache that holds the plateau's middle; by order where none is stated. */
static enum tier cpu_tier(const struct level *level, enum tier before,
                          const struct stated_caches *stated) {
    if (stated->l1_bytes == 0 || stated->l2_bytes == 0) {
        if (before == TIER_UNKNOWN) {
            return level->first_bytes <= SMALLEST_L1_BYTES ? TIER_L1 : TIER_UNKNOWN;
        }
        return before == TIER_L1 ? TIER_L2 : TIER_L3;
    }
    const double middle = sqrt((double)level->first_bytes * (double)level->last_bytes);
    if (middle <= (double)stated->l1_bytes) {
        return TIER_L1;
    }
    return middle <= (double)stated->l2_bytes ? TIER_L2 : TIER_L3;
}

static enum tier tier_of(const struct level *level, const struct level *last, enum tier before,
                         const struct stated_caches *stated) {
    const bool is_dram = stated->is_gpu
                             ? is_gpu_dram(level, before, level == last, stated->l2_bytes)
                             : is_cpu_dram(level, last, stated);
    if (before == TIER_DRAM || is_dram) {
        return TIER_DRAM;
    }
    return stated->is_gpu ? gpu_tier(level, before, stated->l2_bytes)
                          : cpu_tier(level, before, stated);
}

static double width_of(const struct level *level) {
    return (double)level->last_bytes / (double)level->first_bytes;
}

/* Two plateaus in one level of a CPU. Close ones are parted by the TLB, and the level spans both.
 * Otherwise the narrower is a ledge, left by whoever else used the cache at that moment. */
static struct level merged(const struct level *faster, const struct level *slower) {
    struct level level = width_of(slower) > width_of(faster) ? *slower : *faster;
    if (is_near(faster, slower)) {
        level.first_bytes = faster->first_bytes;
        level.last_bytes = slower->last_bytes;
        level.has_end = slower->has_end;
    }
    return level;
}

void levels_name(struct levels *levels, const struct stated_caches *stated) {
    const uint64_t stated_bytes[TIER_UNKNOWN] = {
        [TIER_L1] = stated->l1_bytes,
        [TIER_L2] = stated->l2_bytes,
        [TIER_FAR_L2] = stated->l2_bytes,
        [TIER_L3] = stated->l3_bytes,
    };
    const struct levels found = *levels;
    levels->count = 0;
    enum tier before = TIER_UNKNOWN;
    for (size_t i = 0; i < found.count; i++) {
        const enum tier tier =
            tier_of(&found.level[i], &found.level[found.count - 1], before, stated);
        const bool joins = tier == before && tier != TIER_UNKNOWN && !stated->is_gpu;
        levels->count += !joins;
        struct level *const level = &levels->level[levels->count - 1];
        *level = joins ? merged(level, &found.level[i]) : found.level[i];
        if (tier == TIER_UNKNOWN) {
            level->name = pool_printf("level %zu", i + 1);
        } else if (tier == before && !joins) {
            level->name =
                pool_printf("%s, from %s", tiers[tier].name, size_text(level->first_bytes));
        } else {
            level->key = tiers[tier].key;
            level->name = tiers[tier].name;
            level->stated_bytes = stated_bytes[tier];
        }
        before = tier;
    }
    /* Nothing lies beyond DRAM: a climb there is the TLB's. */
    if (before == TIER_DRAM) {
        levels->level[levels->count - 1].has_end = false;
    }
}

const struct level *level_by_key(const struct levels *levels, const char *key) {
    return FIND(level, levels->level, levels->count, level->key && !strcmp(level->key, key));
}

const struct level *last_cache_of(const struct levels *levels) {
    const struct level *dram = level_by_key(levels, "dram"), *far = level_by_key(levels, "l2_far");
    const struct level *beyond = dram && far ? far : dram;
    return beyond && beyond > levels->level ? beyond - 1 : NULL;
}

static struct rows where_present(struct rows rows, const char *column, const char *value) {
    const bool present = rows.count > 0 && table_column(rows.table, column) != NO_COLUMN;
    return present ? rows_where(rows, "%s=%s", column, value) : rows;
}

static struct rows usual_walk_among(struct rows rows) {
    return where_present(where_present(rows, "order", "random"), "stride", "commonest");
}

struct rows latency_rows_among(struct rows rows) {
    return usual_walk_among(where_present(rows, "variant", "global"));
}

/* NAN for an empty cell. */
static double positive_cell(struct rows rows, size_t at, const char *column) {
    const double number = rows_number(rows, at, column);
    REFUSE_ROW_IF(number <= 0 || number > (double)LARGEST_SIZE, rows.table, rows.index[at],
                  "%s is %s: it must be above 0 and at most 2^48", column,
                  rows_text(rows, at, column));
    return number;
}

struct latency_curve latency_curve_in(struct rows rows) {
    rows = usual_walk_among(rows);
    rows_device(rows, NULL);
    rows = rows_sorted(rows, "bytes");
    struct latency_point *const points = POOL_NEW(struct latency_point, rows.count);
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const double bytes = positive_cell(rows, i, "bytes");
        const double cycles = positive_cell(rows, i, "latency_cycles");
        const double ns = positive_cell(rows, i, "latency_ns");
        if (isnan(cycles) && isnan(ns)) {
            continue;
        }
        REFUSE_ROW_IF(isnan(bytes), rows.table, rows.index[i],
                      "there is a latency, but bytes is empty");
        const bool is_refined = !strcasecmp(rows_text(rows, i, "refined"), "yes");
        const bool is_noisy = !strcasecmp(rows_text(rows, i, "status"), "noisy");
        points[count++] =
            (struct latency_point){(uint64_t)ceil(bytes), cycles, ns, is_refined, is_noisy};
    }
    return (struct latency_curve){points, count};
}

struct latency_curve latency_curve_of(const struct table *table) {
    return latency_curve_in(latency_rows_among(rows_measured(table)));
}

struct levels levels_of_run(const struct run *run) {
    struct levels levels = levels_find(latency_curve_of(run_rows(run, "latency").table));
    levels_name(&levels,
                &(struct stated_caches){!run->is_host, run_stated(run, "l1_bytes"),
                                        run_stated(run, "l2_bytes"), run_stated(run, "l3_bytes")});
    return levels;
}
