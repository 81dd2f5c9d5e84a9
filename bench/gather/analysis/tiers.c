/* What the model takes from a run: the size of each cache, and what a random read costs there. */
#include "model.h"

/* A GPU's L2 holds far less than its stated size of what all SMs read, since each half keeps its
 * own copy. Well past L2, random reads take their time in DRAM times (1 - capacity / bytes), so two
 * sizes give the capacity. */
static double capacity_by_rates(struct by_size reads, double stated_bytes) {
    const struct sized far = reads.at[reads.count - 1];
    const double near_bytes = 4 * stated_bytes;
    const double slope = (far.ns - ns_at(reads, near_bytes)) / (1 / near_bytes - 1 / far.bytes);
    const double bytes = slope / (far.ns + slope / far.bytes);
    const bool is_sound = far.bytes >= 2 * near_bytes && bytes > 0 && bytes < stated_bytes;
    return is_sound ? bytes : NAN;
}

/* What the last cache really holds. A CPU's may be shared with other cores or other machines. */
static double last_cache_bytes(const struct run *run, struct by_size reads, double stated_bytes,
                               double below_bytes) {
    const double by_rates = run->is_host ? NAN : capacity_by_rates(reads, stated_bytes);
    if (by_rates > below_bytes) {
        return by_rates;
    }
    const struct levels levels = levels_of_run(run);
    const struct level *last = last_cache_of(&levels);
    const bool is_seen = last && (double)last->last_bytes > 2 * below_bytes;
    return is_seen ? fmin((double)last->last_bytes, stated_bytes) : stated_bytes;
}

/* Returns what the run lacks, or NULL. */
static const char *size_caches(struct gather_model *model, const struct run *run,
                               struct by_size reads) {
    const char *const keys[] = {run->is_host ? "l1_bytes" : "shared_bytes_per_processor",
                                "l2_bytes", "l3_bytes"};
    const enum tier last = run->is_host && run_stated(run, keys[TIER_L3]) > 0 ? TIER_L3 : TIER_L2;
    for (enum tier tier = 0; tier <= last; tier++) {
        model->tiers[tier].exists = true;
        model->tiers[tier].is_private = tier < last;
        model->tiers[tier].bytes = run_stated(run, keys[tier]);
        if (model->tiers[tier].bytes == 0) {
            return pool_printf("the key %s in meta.csv", keys[tier]);
        }
    }
    const double bytes =
        last_cache_bytes(run, reads, model->tiers[last].bytes, model->tiers[last - 1].bytes);
    model->tiers[last].bytes = bytes;
    const double largest_bytes = reads.at[reads.count - 1].bytes;
    /* A quick run ends at 256 MiB, and must get an answer on a CPU with that much L3. */
    const double needed_bytes = fmin(2 * bytes, 256 * MIB);
    if (reads.at[0].bytes > model->tiers[TIER_L1].bytes || largest_bytes < needed_bytes) {
        return pool_printf("random-access rows that read 64 bytes over tables from %s to %s",
                           size_text((uint64_t)model->tiers[TIER_L1].bytes),
                           size_text((uint64_t)needed_bytes));
    }
    model->may_lack_dram = largest_bytes < 2 * bytes;
    return NULL;
}

/* Reads of 128 bytes are measured at fewer sizes, so their cost is taken as a multiple of that of
 * 64: at the tier's own size, or else at their largest, if that is well beyond the cache before. */
static void time_tiers(struct gather_model *model, struct by_size halves, struct by_size lines) {
    const double largest_line_bytes = lines.count ? lines.at[lines.count - 1].bytes : 0;
    double below_bytes = 0;
    foreach (tier, model->tiers, TIER_DRAM + 1) {
        const bool is_dram = tier == &model->tiers[TIER_DRAM];
        const double bytes = is_dram ? halves.at[halves.count - 1].bytes : tier->bytes / 2;
        const double both_bytes = fmin(bytes, largest_line_bytes);
        const bool has_lines =
            is_covered(lines, both_bytes) && both_bytes >= fmin(bytes, 4 * below_bytes);
        const double ratio = has_lines ? ns_at(lines, both_bytes) / ns_at(halves, both_bytes) : 2;
        tier->half_ns = ns_at(halves, bytes);
        /* A line costs no less than one half, and no more than two. */
        tier->line_ns = tier->half_ns * fmin(fmax(ratio, 1), 2);
        model->assumes_line_ns |= is_dram && !has_lines;
        below_bytes = fmax(below_bytes, tier->bytes);
    }
}

/* The rows that miss an SM's L1 need an address. Its TLB spans 256 MiB, and beyond that an SM gets
 * one every few cycles: so it is on the H100 and the H200 alike. Random reads from DRAM need one
 * each too, so on a faster card they show the rate to be higher. */
static void time_tlb(struct gather_model *model, const struct run *run) {
    const double miss_cycles = 5.7;
    const double ns = miss_cycles * 1e3 / run_number(run, "peak_clock_mhz") / model->processors;
    model->tiers[TIER_TLB].exists = !run->is_host && ns > 0;
    model->tiers[TIER_TLB].bytes = 256 * MIB;
    model->tiers[TIER_TLB].half_ns = fmin(ns, model->tiers[TIER_DRAM].half_ns);
}

const struct gather_model *gather_model_of(const struct run *run, const char **missing) {
    const struct by_size reads = full_read_times(run, 64);
    struct by_size halves = reads, lines = full_read_times(run, 128);
    /* Tables near a fall, and beyond it, show the cost of the TLB and not that of DRAM. */
    const struct reach reach = reach_of(run);
    while (reach.bytes < reach.largest_bytes && halves.count > 1 &&
           halves.at[halves.count - 1].bytes > reach.bytes / 2) {
        halves.count--;
    }
    struct gather_model *model = POOL_NEW(struct gather_model, 1);
    *model = (struct gather_model){
        .tiers = {{"l1", "L1"},
                  {"l2", "L2"},
                  {"l3", "L3"},
                  {"dram", "DRAM", .exists = true},
                  {"tlb", "TLB"}},
        .reads = reads,
        .reach_bytes = reach.bytes < reach.largest_bytes ? reach.bytes : INFINITY,
        .on_gpu = !run->is_host,
        .processors = run_stated(run, "processors"),
    };
    *missing = halves.count == 0    ? "random-access rows that read 64 bytes; run that benchmark"
               : !model->processors ? "the key processors in meta.csv"
                                    : size_caches(model, run, halves);
    if (*missing) {
        return NULL;
    }
    time_tiers(model, halves, lines);
    time_tlb(model, run);
    return model;
}
