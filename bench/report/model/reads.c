#include "reads.h"

#include "../model.h"
#include "../pool.h"
#include "../run.h"

#include <math.h>

static const double FULL_LOAD_PCT = 99.5;
/* Sizes further apart than this may have a cache's edge anywhere between them. */
static const double WIDE_GAP = 1.5;
static const double LATENCY_STEP = 1.15;

/* Where a table does not say what fills the device, its heaviest load stands for that. */
static const char *full_load_filter(struct rows rows) {
    return table_column(rows.table, "load_pct") == NO_COLUMN
               ? pool_printf("in_flight>=%.17g", rows_max(rows, "in_flight"))
               : pool_printf("load_pct>=%.17g", FULL_LOAD_PCT);
}

struct rows rows_at_full_load(struct rows rows) {
    return rows.count > 0 ? rows_where(rows, "%s", full_load_filter(rows)) : rows;
}

struct rows rows_at_light_load(struct rows rows) {
    const double full_chains = rows_min(rows_at_full_load(rows), "in_flight");
    if (isnan(full_chains)) {
        return (struct rows){rows.table};
    }
    const struct groups loads =
        rows_grouped(rows_where(rows, "in_flight<=%.17g", full_chains / 4), "in_flight");
    struct rows most = {rows.table};
    for (size_t i = 0; i < loads.count; i++) {
        if (loads.groups[i].count > most.count) {
            most = loads.groups[i];
        }
    }
    return most;
}

struct load load_of(struct rows rows, size_t at) {
    const double chains = rows_number(rows, at, "in_flight");
    return (struct load){chains, chains / rows_number(rows, at, "gops_per_s")};
}

/* The two measured sizes around `bytes`, or the nearest one twice. */
static void bracket(struct by_size curve, double bytes, struct sized *below, struct sized *above) {
    size_t i = 0;
    while (i + 1 < curve.count && curve.at[i].bytes < bytes) {
        i++;
    }
    *above = curve.at[i];
    *below = curve.at[i > 0 && bytes < above->bytes ? i - 1 : i];
}

/* A cache of fixed size serves a share of random reads that falls as 1 / bytes, so a time is a
 * straight line in 1 / bytes. */
static double value_at(struct by_size curve, double bytes, double otherwise) {
    if (curve.count == 0) {
        return otherwise;
    }
    struct sized below, above;
    bracket(curve, bytes, &below, &above);
    if (below.bytes == above.bytes) {
        return below.value;
    }
    const double share = (1 / below.bytes - 1 / bytes) / (1 / below.bytes - 1 / above.bytes);
    return below.value + share * (above.value - below.value);
}

/* Across a wide gap, the latency curve knows where the step is. */
double reads_light_ns(const struct reads *reads, double bytes) {
    const double lone_ns = value_at(reads->latency_ns, bytes, 0);
    if (reads->light_ns.count == 0) {
        return lone_ns;
    }
    struct sized below, above;
    bracket(reads->light_ns, bytes, &below, &above);
    const double lone_below = value_at(reads->latency_ns, below.bytes, 0);
    const double lone_above = value_at(reads->latency_ns, above.bytes, 0);
    if (below.bytes == above.bytes && lone_below > 0) {
        return below.value * lone_ns / lone_below;
    }
    if (above.bytes > WIDE_GAP * below.bytes && lone_above > LATENCY_STEP * lone_below) {
        const double share = fmin(fmax((lone_ns - lone_below) / (lone_above - lone_below), 0), 1);
        return below.value + share * (above.value - below.value);
    }
    return value_at(reads->light_ns, bytes, 0);
}

static struct load light_load(const struct reads *reads, double bytes) {
    return (struct load){reads->light_chains, reads_light_ns(reads, bytes)};
}

static struct load full_load(const struct reads *reads, double bytes) {
    return (struct load){reads->full_chains,
                         reads->full_chains / reads_full_gops_per_s(reads, bytes)};
}

/* `scale` over the rate, at each size. */
static struct by_size times_by_size(struct rows rows, double scale) {
    const struct groups sizes = rows_grouped(rows, "bytes");
    struct by_size curve = {0};
    for (const struct rows *size = sizes.groups; size < sizes.groups + sizes.count; size++) {
        *POOL_APPEND(curve.at, curve.count) = (struct sized){
            rows_number(*size, 0, "bytes"), scale / rows_median(*size, "gops_per_s")};
    }
    return curve;
}

static struct by_size lone_latencies(const struct run *run) {
    const struct latency_curve measured = latency_curve_of(run_rows(run, "latency").table);
    struct by_size curve = {0};
    for (size_t i = 0; i < measured.count; i++) {
        if (measured.points[i].latency_ns > 0) {
            *POOL_APPEND(curve.at, curve.count) =
                (struct sized){(double)measured.points[i].bytes, measured.points[i].latency_ns};
        }
    }
    return curve;
}

static struct by_size knees_by_size(const struct reads *reads, struct rows rows) {
    const struct groups sizes = rows_grouped(rows_where(rows, "in_flight>%.17g in_flight<%.17g",
                                                        reads->light_chains, reads->full_chains),
                                             "bytes");
    struct by_size curve = {0};
    for (const struct rows *size = sizes.groups; size < sizes.groups + sizes.count; size++) {
        const double bytes = rows_number(*size, 0, "bytes");
        struct knee_point *points = POOL_NEW(struct knee_point, size->count);
        for (size_t i = 0; i < size->count; i++) {
            points[i] = (struct knee_point){light_load(reads, bytes), load_of(*size, i),
                                            full_load(reads, bytes)};
        }
        *POOL_APPEND(curve.at, curve.count) =
            (struct sized){bytes, sharpness_of(points, size->count)};
    }
    return curve;
}

static struct rows read_rows(const struct run *run) {
    return rows_where(run_rows(run, "random-access"),
                      "variant=read gops_per_s>0 in_flight>=1 bytes>0 item>0");
}

struct reads reads_of(const struct run *run, double item_bytes) {
    const struct rows rows = rows_where(read_rows(run), "item=%.17g", item_bytes);
    const struct rows full = rows_where(rows_at_full_load(rows), "in_flight=commonest");
    if (full.count == 0) {
        return (struct reads){0};
    }
    const struct rows light = rows_at_light_load(rows);
    struct reads reads = {.full_chains = rows_number(full, 0, "in_flight"),
                          .light_chains = light.count > 0 ? rows_number(light, 0, "in_flight") : 0,
                          .full_ns = times_by_size(full, 1),
                          .latency_ns = lone_latencies(run)};
    reads.light_ns = times_by_size(light, reads.light_chains);
    reads.sharpness = knees_by_size(&reads, rows);
    return reads;
}

double reads_full_gops_per_s(const struct reads *reads, double bytes) {
    return 1 / value_at(reads->full_ns, bytes, NAN);
}

double reads_lone_ns(const struct reads *reads, double bytes) {
    const double addressing_ns =
        reads_light_ns(reads, IN_L1_BYTES) - value_at(reads->latency_ns, IN_L1_BYTES, 0);
    return fmin(value_at(reads->latency_ns, bytes, 0) + addressing_ns,
                reads_light_ns(reads, bytes));
}

struct station reads_station(const struct reads *reads, double bytes, struct load light) {
    return station_through(light, full_load(reads, bytes),
                           value_at(reads->sharpness, bytes, USUAL_SHARPNESS));
}

bool reads_cover(const struct reads *reads, double bytes) {
    const struct by_size sizes = reads->full_ns;
    return bytes >= sizes.at[0].bytes && bytes <= sizes.at[sizes.count - 1].bytes;
}

double random_read_gops_per_s(const struct run *run, uint64_t bytes, uint64_t item_bytes) {
    const struct reads reads = reads_of(run, (double)item_bytes);
    return reads_full_gops_per_s(&reads, (double)bytes);
}
