#include "model.h"

/* Caches serve a few percent of the reads of so large a table. */
static const double IN_DRAM_BYTES = GIB;
/* Reads of a larger table keep this share of the rate, unless something else slows them. */
static const double KEPT_SHARE = 0.9;

/* A cache of fixed size serves a share of random reads that falls as 1 / bytes, so a time is a
 * straight line in 1 / bytes. */
double ns_at(struct by_size curve, double bytes) {
    if (curve.count == 0) {
        return NAN;
    }
    const struct sized *above = curve.at, *last = curve.at + curve.count - 1;
    while (above < last) {
        const struct sized *middle = above + (last - above) / 2;
        if (middle->bytes < bytes) {
            above = middle + 1;
        } else {
            last = middle;
        }
    }
    if (above == curve.at || above->bytes <= bytes) {
        return above->ns;
    }
    const struct sized *below = above - 1;
    const double share = (1 / below->bytes - 1 / bytes) / (1 / below->bytes - 1 / above->bytes);
    return below->ns + share * (above->ns - below->ns);
}

bool is_covered(struct by_size curve, double bytes) {
    return curve.count > 0 && bytes >= curve.at[0].bytes &&
           bytes <= curve.at[curve.count - 1].bytes;
}

struct rows rows_at_light_load(struct rows rows) {
    return rows_where(rows, "in_flight<=%.17g in_flight=commonest",
                      rows_min(rows_at_full_load(rows), "in_flight") / 8);
}

/* `scale` over the rate, at each size. */
static struct by_size times_by_size(struct rows rows, double scale) {
    const struct groups sizes = rows_grouped(rows, "bytes");
    struct by_size curve = {0};
    foreach (size, sizes.groups, sizes.count) {
        *POOL_APPEND(curve.at, curve.count) = (struct sized){
            rows_number(*size, 0, "bytes"), scale / rows_median(*size, "gops_per_s")};
    }
    return curve;
}

static struct rows read_rows(const struct run *run, double item_bytes) {
    return rows_where(run_rows(run, "random-access"),
                      "variant=read operations=0| gops_per_s>0 in_flight>=1 bytes>0 item=%.17g",
                      item_bytes);
}

static struct by_size measured_times(const struct run *run, double item_bytes) {
    return times_by_size(rows_at_full_load(read_rows(run, item_bytes)), 1);
}

/* Only lines are read over the whole card. Any item needs one translation too, so it takes as long
 * as a line does there, unless its own transfer takes longer. That grows as the caches help less.
 */
struct by_size full_read_times(const struct run *run, double item_bytes) {
    const struct by_size lines = measured_times(run, MODEL_LINE_BYTES);
    struct by_size times = measured_times(run, item_bytes);
    const struct sized own = times.count > 0 ? times.at[times.count - 1] : (struct sized){0};
    for (size_t at = 0; at < lines.count && own.bytes >= IN_DRAM_BYTES; at++) {
        const struct sized line = lines.at[at];
        const double growth =
            ns_at(lines, fmin(line.bytes, 8 * GIB)) / ns_at(lines, fmin(own.bytes, 8 * GIB));
        if (line.bytes > own.bytes) {
            *POOL_APPEND(times.at, times.count) =
                (struct sized){line.bytes, fmax(line.ns, growth * own.ns)};
        }
    }
    return times;
}

/* A fall counts once it lasts to the largest table, so one odd size is none. */
struct reach reach_of(const struct run *run) {
    const struct rows lines = rows_at_full_load(read_rows(run, MODEL_LINE_BYTES));
    const double usual =
        rows_median(rows_where(lines, "bytes>=1G bytes<=8G bytes~2G"), "gops_per_s");
    const struct rows flat = rows_where(lines, "gops_per_s>=%.17g bytes=max", KEPT_SHARE * usual);
    const struct rows last = rows_where(lines, "bytes=max");
    const double largest_bytes = rows_max(last, "bytes"), rate = rows_median(last, "gops_per_s");
    /* The driver keeps a part of the memory. */
    const double memory_bytes = run->is_host ? NAN : run_number(run, "memory_bytes");
    const bool is_whole = largest_bytes >= memory_bytes - fmax(memory_bytes / 20, 2 * (double)GIB);
    return (struct reach){rows_max(flat, "bytes"), largest_bytes, rate, is_whole};
}

struct by_size lone_read_times(const struct run *run) {
    const struct latency_curve curve = latency_curve_of(run_rows(run, "latency").table);
    struct by_size times = {0};
    foreach (at, curve.points, curve.count) {
        if (at->latency_ns > 0) {
            *POOL_APPEND(times.at, times.count) = (struct sized){(double)at->bytes, at->latency_ns};
        }
    }
    return times;
}

/* With words, each lane has a chain of its own, as it has in recompute. */
struct by_size warp_step_times(const struct run *run) {
    const struct rows light = rows_at_light_load(read_rows(run, WORD_BYTES));
    return rows_min(light, "bytes") <= IN_L1_BYTES
               ? times_by_size(light, rows_number(light, 0, "in_flight"))
               : (struct by_size){0};
}
