/* A rate stays under three limits: the memory's, the arithmetic's, and the one that latency sets
 * for so many chains. */
#include "model.h"

/* Each SM since Volta has four schedulers, and each runs one warp at a time. */
enum { SCHEDULERS_PER_SM = 4 };
#define DEEPEST (UINT64_C(1) << 20)

/* A scheduler favours its oldest warps, so warps finish in waves of just enough to cover each
 * other's waits. On average the last wave is half empty, which leaves half of a wait bare. */
static const double BARE_SHARE = 0.5;
/* How abruptly a flat latency gives way to a flat rate, as the load curves of random-access show
 * it: where the two limits meet, the rate is 2^(-1/3), or 79%, of either. */
static const double KNEE_POWER = 3;

struct model {
    struct by_size words, lines; /* the time for a random read, at full occupancy */
    struct by_size lone, warp;   /* the wait for one; `warp` may be empty */
    bool has_warps;
    struct word_cost full;  /* the time for one word at full occupancy: 1 / its rate */
    struct word_cost light; /* a chain's time for one word when it never queues; 0 if unknown */
    struct span {
        double least, most;
    } depths, rounds; /* that were measured */
    double full_chains;
    double chains_per_turn; /* how many the device computes at one moment; 1 if unknown */
    double cached_bytes;    /* beyond this, random reads are bound by DRAM */
};

/* Half way up the step that ends the last cache's plateau, or else the size that is stated. */
static double cached_bytes_of(const struct run *run) {
    const struct levels levels = levels_of_run(run);
    const struct level *cache = last_cache_of(&levels);
    return cache ? sqrt((double)cache->last_bytes * (double)cache[1].first_bytes)
                 : fmax(run_number(run, "l2_bytes"), run_number(run, "l3_bytes"));
}

struct model *model_of_run(const struct run *run, const char **missing) {
    const struct rows rows =
        rows_where(run_rows(run, "recompute"),
                   "variant=compute-only gops_per_s>0 in_flight>=1 depth>=0 rounds>=0");
    const struct rows full = rows_at_full_load(rows), light = rows_at_light_load(rows);
    const struct by_size words = full_read_times(run, WORD_BYTES);
    const struct by_size lines = full_read_times(run, MODEL_LINE_BYTES);
    const double lanes = run->is_host ? 1 : SCHEDULERS_PER_SM * WARP_LANES;
    struct model *model = POOL_NEW(struct model, 1);
    *model = (struct model){
        /* DRAM is read a line at a time, so a word costs much what its line does. */
        .words = words.count > 0 ? words : lines,
        .lines = lines,
        .lone = lone_read_times(run),
        .warp = warp_step_times(run),
        .has_warps = !run->is_host,
        .full = word_cost_of(full, 1),
        .light = word_cost_of(light, rows_number(light, 0, "in_flight")),
        .depths = {rows_min(full, "depth"), rows_max(full, "depth")},
        .rounds = {rows_min(full, "rounds"), rows_max(full, "rounds")},
        .full_chains = rows_min(full, "in_flight"),
        .chains_per_turn = fmax(run_number(run, "processors") * lanes, 1),
        .cached_bytes = cached_bytes_of(run),
    };
    *missing = joined(model->lone.count ? "" : "latency", " ", lines.count ? "" : "random-access");
    *missing = joined(*missing, " ", full.count ? "" : "recompute");
    return **missing ? NULL : model;
}

static bool is_outside(struct span span, uint64_t value) {
    return (double)value < span.least || (double)value > span.most;
}

static unsigned extrapolations(const struct model *model, struct workload workload) {
    const bool has_few_chains =
        workload.in_flight > 0 && (double)workload.in_flight < model->full_chains;
    const bool knows_loads = word_ns(model->light, 1, 1) > 0 && model->warp.count > 0;
    return (is_covered(model->words, (double)workload.dataset_bytes) ? 0U : BEYOND_DATASET) |
           (is_covered(model->lines, (double)workload.cache_bytes) ? 0U : BEYOND_CACHE) |
           (is_outside(model->depths, workload.depth) ? BEYOND_DEPTH : 0U) |
           (is_outside(model->rounds, workload.rounds) ? BEYOND_ROUNDS : 0U) |
           (has_few_chains && !knows_loads ? BEYOND_IN_FLIGHT : 0U);
}

static double beyond_l1_ns(struct by_size curve, double bytes) {
    return fmax(ns_at(curve, bytes) - ns_at(curve, IN_L1_BYTES), 0);
}

/* How much longer a step takes over `bytes` than in L1. A warp waits for the slowest of its reads,
 * and that grows as the logarithm of their number. */
static double wait_ns(const struct model *model, double bytes, double chains) {
    const double lone_ns = beyond_l1_ns(model->lone, bytes);
    const double warp_ns = fmax(beyond_l1_ns(model->warp, bytes), lone_ns);
    const double share = model->has_warps ? fmin(log(chains) / log(WARP_LANES), 1) : 1;
    return lone_ns + share * (warp_ns - lone_ns);
}

/* The lower of the two rates, less the queueing that sets in where they are close. */
static double under_both(double busy_gops_per_s, double latency_gops_per_s) {
    return pow(pow(busy_gops_per_s, -KNEE_POWER) + pow(latency_gops_per_s, -KNEE_POWER),
               -1 / KNEE_POWER);
}

static double stored_rate(const struct model *model, double bytes, double chains) {
    const double in_l1_ns = ns_at(model->warp.count > 0 ? model->warp : model->lone, IN_L1_BYTES);
    return under_both(1 / ns_at(model->words, bytes),
                      chains / (in_l1_ns + wait_ns(model, bytes, chains)));
}

/* A launch ends with its busiest scheduler, so a last turn that is half full takes a whole one. */
static double filled_share(const struct model *model, double chains) {
    const double turns = chains / model->chains_per_turn;
    return turns > 1 && chains < model->full_chains ? turns / ceil(turns) : 1;
}

/* One chain's time for a word whose reads all hit L1. Without rows at light load, it is taken as a
 * turn at full occupancy, in which each of so many chains gets one word. */
static double work_ns(const struct model *model, double depth, double rounds) {
    const double light_ns = word_ns(model->light, depth, rounds);
    const double turn_ns =
        word_ns(model->full, depth, rounds) * fmin(model->chains_per_turn, model->full_chains);
    return fmax(light_ns > 0 ? light_ns : turn_ns, depth * ns_at(model->lone, 1));
}

static enum bound bound_of(const struct prediction *limits, double cache_bytes) {
    if (limits->latency_gops_per_s < fmin(limits->memory_gops_per_s, limits->compute_gops_per_s)) {
        return BOUND_LATENCY;
    }
    if (limits->compute_gops_per_s <= limits->memory_gops_per_s) {
        return BOUND_COMPUTE;
    }
    return cache_bytes <= limits->cached_bytes ? BOUND_CACHE : BOUND_DRAM;
}

struct prediction model_predict(const struct model *model, struct workload workload) {
    const double cache = (double)workload.cache_bytes, depth = (double)workload.depth;
    const double rounds = (double)workload.rounds, full_chains = model->full_chains;
    /* Any more than fill the device wait for a place. */
    const double chains =
        workload.in_flight > 0 ? fmin((double)workload.in_flight, full_chains) : full_chains;
    const double waiting_ns = depth * wait_ns(model, cache, chains);
    const double working_ns = work_ns(model, depth, rounds);
    const double ceiling_ns = word_ns(model->full, depth, rounds);

    struct prediction made = {
        .stored_gops_per_s = stored_rate(model, (double)workload.dataset_bytes, chains),
        .extrapolated = extrapolations(model, workload),
        .reads_gops_per_s = 1 / ns_at(model->lines, cache),
        .ceiling_gops_per_s = 1 / ceiling_ns,
        .compute_gops_per_s =
            filled_share(model, chains) / (ceiling_ns + BARE_SHARE * waiting_ns / full_chains),
        .chains = chains,
        .word_ns = working_ns + waiting_ns,
        .cached_bytes = model->cached_bytes,
    };
    made.memory_gops_per_s = made.reads_gops_per_s / depth;
    made.latency_gops_per_s = chains / made.word_ns;
    made.recompute_gops_per_s =
        under_both(fmin(made.memory_gops_per_s, made.compute_gops_per_s), made.latency_gops_per_s);
    made.slowdown = made.stored_gops_per_s / made.recompute_gops_per_s;
    made.bound = bound_of(&made, cache);
    return made;
}

double rate_of_both(double stored_pct, double stored_rate, double derived_rate) {
    return 100 / (stored_pct / stored_rate + (100 - stored_pct) / derived_rate);
}

double held_bytes(double stored_pct, double dataset_bytes, double source_bytes) {
    return dataset_bytes * stored_pct / 100 + (stored_pct < 100 ? source_bytes : 0);
}

/* Two tables share the caches in proportion to their reads. One with a quarter of the reads is
 * served like a table of four times its size, but no worse than both tables as one. */
static uint64_t size_when_sharing(double bytes, double share_of_reads, double both_bytes) {
    return (uint64_t)fmax(fmin(bytes / share_of_reads, both_bytes), MODEL_LINE_BYTES);
}

struct partial_prediction model_predict_partial(const struct model *model, struct workload workload,
                                                double stored_pct) {
    const double stored_bytes = (double)workload.dataset_bytes * stored_pct / 100;
    const double both_bytes = stored_bytes + (double)workload.cache_bytes;
    const double stored_reads =
        stored_pct / (stored_pct + (100 - stored_pct) * (double)workload.depth);
    struct workload sharing = workload, unshared = workload;
    if (stored_pct > 0) {
        sharing.dataset_bytes = size_when_sharing(stored_bytes, stored_reads, both_bytes);
        unshared.dataset_bytes = (uint64_t)stored_bytes;
    }
    if (stored_pct < 100) {
        sharing.cache_bytes =
            size_when_sharing((double)workload.cache_bytes, 1 - stored_reads, both_bytes);
    }
    struct prediction ways = model_predict(model, sharing);
    ways.extrapolated = extrapolations(model, unshared);
    return (struct partial_prediction){
        rate_of_both(stored_pct, ways.stored_gops_per_s, ways.recompute_gops_per_s), stored_bytes,
        held_bytes(stored_pct, (double)workload.dataset_bytes, (double)workload.cache_bytes), ways};
}

/* Varies one member of `*workload`. Noise can make recompute lose at one value and keep up at a
 * greater one, so the search spreads from the workload's own value, and agrees with its verdict. */
static uint64_t break_even(const struct model *model, struct workload *workload, uint64_t *varied,
                           uint64_t most) {
    most = larger(most, *varied);
    uint64_t keeps_up = 0, loses = most + 1;
    while (keeps_up + 1 < loses) {
        if (model_predict(model, *workload).slowdown <= TIE_RATIO) {
            keeps_up = *varied;
        } else {
            loses = *varied;
        }
        *varied = keeps_up > 0 ? smaller(2 * keeps_up, (keeps_up + loses) / 2) : loses / 2;
    }
    return keeps_up == most ? UINT64_MAX : keeps_up;
}

uint64_t break_even_depth(const struct model *model, struct workload workload) {
    return break_even(model, &workload, &workload.depth, DEEPEST);
}

uint64_t break_even_cache_bytes(const struct model *model, struct workload workload) {
    return break_even(model, &workload, &workload.cache_bytes, LARGEST_SIZE);
}
