/* A closed queueing network. Every chain is either waiting for a read or mixing, so the rate is the
 * one at which the chains in the memory and those in the arithmetic add up to all that there are.
 */
#include "../model.h"

#include "../pool.h"
#include "../run.h"
#include "arithmetic.h"
#include "reads.h"
#include "size.h"

#include <math.h>

enum { WORD_BYTES = 4, LINE_BYTES = 64, LINES_PER_WARP = 8, BISECTIONS = 50 };
#define DEEPEST (UINT64_C(1) << 20)

struct model {
    struct reads words, lines;
    struct arithmetic arithmetic;
    /* A read that hits L1, with its addressing. Both stations' rows include it; a word pays once.
     */
    double shared_ns;
    double cached_bytes; /* the largest region that the caches hold */
    bool has_warps;
};

/* A GPU's L2 is what CUDA states. A CPU's last cache may be shared with other tenants, so its
 * measured end comes first. With neither: where reads fall to twice their slowest rate. */
static double cached_bytes_of(const struct run *run, const struct reads *lines) {
    const double stated = fmax(run_number(run, "l2_bytes"), run_number(run, "l3_bytes"));
    const struct levels levels = levels_of_run(run);
    const struct level *dram = level_by_key(&levels, "dram");
    if ((run->is_host || isnan(stated)) && dram && dram > levels.level) {
        return sqrt((double)dram[-1].last_bytes * (double)dram->first_bytes);
    }
    if (stated > 0) {
        return stated;
    }
    const struct sized *slowest = &lines->full_ns.at[lines->full_ns.count - 1], *size = slowest;
    while (size > lines->full_ns.at && 2 * size->value > slowest->value) {
        size--;
    }
    return size->bytes;
}

struct model *model_of_run(const struct run *run, const char **missing) {
    struct model *model = POOL_NEW(struct model, 1);
    model->words = reads_of(run, WORD_BYTES);
    model->lines = reads_of(run, LINE_BYTES);
    model->arithmetic =
        arithmetic_of(rows_where(run_rows(run, "recompute"), "variant=compute-only"));

    const bool lacks_latency = latency_curve_of(run_rows(run, "latency").table).count == 0;
    const bool lacks_reads = model->lines.full_ns.count == 0;
    const bool lacks_arithmetic = model->arithmetic.full_chains == 0;
    if (lacks_latency || lacks_reads || lacks_arithmetic) {
        *missing = 1 + pool_printf("%s%s%s", lacks_latency ? " latency" : "",
                                   lacks_reads ? " random-access" : "",
                                   lacks_arithmetic ? " recompute" : "");
        return NULL;
    }
    /* DRAM is read a line at a time, so a word costs much what its line does. */
    if (model->words.full_ns.count == 0) {
        model->words = model->lines;
    }
    model->has_warps = !run->is_host;
    model->shared_ns = reads_light_ns(&model->lines, IN_L1_BYTES);
    model->cached_bytes = cached_bytes_of(run, &model->lines);
    return model;
}

struct network {
    struct station memory, arithmetic;
    double depth, shared_ns;
};

static double chains_needed(const struct network *network, double gops_per_s) {
    const double reads = gops_per_s * network->depth;
    return station_chains(network->memory, reads) - reads * network->shared_ns +
           station_chains(network->arithmetic, gops_per_s);
}

static double rate_with(const struct network *network, double chains, double most_gops_per_s) {
    double low = 0, high = most_gops_per_s;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        *(chains_needed(network, middle) > chains ? &high : &low) = middle;
    }
    return high;
}

static bool is_outside(struct span span, uint64_t value) {
    return (double)value < span.least || (double)value > span.most;
}

static unsigned extrapolations(const struct model *model, struct workload workload) {
    const struct arithmetic *arithmetic = &model->arithmetic;
    const bool is_partial =
        workload.in_flight > 0 && (double)workload.in_flight < arithmetic->full_chains;
    const bool knows_loads = arithmetic->light_chains > 0 && model->lines.light_chains > 0;
    return (reads_cover(&model->words, (double)workload.dataset_bytes) ? 0U : BEYOND_DATASET) |
           (reads_cover(&model->lines, (double)workload.cache_bytes) ? 0U : BEYOND_CACHE) |
           (is_outside(arithmetic->depth, workload.depth) ? BEYOND_DEPTH : 0U) |
           (is_outside(arithmetic->rounds, workload.rounds) ? BEYOND_ROUNDS : 0U) |
           (is_partial && !knows_loads ? BEYOND_IN_FLIGHT : 0U);
}

/* A warp waits for the slowest of its reads, and that wait grows as the logarithm of their number.
 * The latency curve gives it for one read, and the 64-byte rows for a warp of lines. */
static struct load light_load(const struct model *model, double bytes, double reads_in_warp) {
    const double warp_ns = reads_light_ns(&model->lines, bytes);
    const double lone_ns = reads_lone_ns(&model->lines, bytes);
    const double share = model->has_warps ? log(reads_in_warp) / log(LINES_PER_WARP) : 1;
    return (struct load){model->lines.light_chains, lone_ns + share * (warp_ns - lone_ns)};
}

static double stored_rate(const struct model *model, double bytes, double chains) {
    const struct load light = light_load(model, bytes, fmin(chains, WARP_LANES));
    chains = fmin(chains, model->words.full_chains);
    return chains / station_ns(reads_station(&model->words, bytes, light), chains);
}

static enum bound bound_of(const struct prediction *limits, bool is_cached) {
    if (limits->latency_gops_per_s < fmin(limits->memory_gops_per_s, limits->compute_gops_per_s)) {
        return BOUND_LATENCY;
    }
    if (limits->compute_gops_per_s <= limits->memory_gops_per_s) {
        return BOUND_COMPUTE;
    }
    return is_cached ? BOUND_CACHE : BOUND_DRAM;
}

static struct network network_of(const struct model *model, struct workload workload,
                                 double chains) {
    const double cache = (double)workload.cache_bytes, depth = (double)workload.depth;
    const struct load light = light_load(model, cache, fmin(chains, LINES_PER_WARP));
    struct network network = {
        .memory = reads_station(&model->lines, cache, light),
        .arithmetic = arithmetic_station(&model->arithmetic, depth, (double)workload.rounds),
        .depth = depth};
    network.shared_ns =
        fmin(fmin(model->shared_ns, network.memory.light_ns), network.arithmetic.light_ns / depth);
    return network;
}

struct prediction model_predict(const struct model *model, struct workload workload) {
    const double cache = (double)workload.cache_bytes, depth = (double)workload.depth;
    const struct arithmetic *arithmetic = &model->arithmetic;
    const double asked =
        workload.in_flight > 0 ? (double)workload.in_flight : arithmetic->full_chains;
    const double chains = fmin(asked, arithmetic->full_chains); /* any more wait for a place */
    const struct network network = network_of(model, workload, chains);
    const double waiting_ns = depth * (network.memory.light_ns - network.shared_ns);

    struct prediction made = {
        .stored_gops_per_s = stored_rate(model, (double)workload.dataset_bytes, asked),
        .extrapolated = extrapolations(model, workload),
        .reads_gops_per_s = reads_full_gops_per_s(&model->lines, cache),
        .compute_gops_per_s = 1 / word_ns(arithmetic->full, depth, (double)workload.rounds),
        .chains = chains,
        .read_ns = network.memory.light_ns,
        .word_ns = network.arithmetic.light_ns + waiting_ns,
    };
    made.memory_gops_per_s = made.reads_gops_per_s / depth;
    made.latency_gops_per_s = chains / made.word_ns;
    const double with_tail =
        chains / (station_ns(network.arithmetic, chains) + arithmetic->tail * waiting_ns);
    made.recompute_gops_per_s =
        rate_with(&network, chains, fmin(made.memory_gops_per_s, with_tail));
    made.slowdown = made.stored_gops_per_s / made.recompute_gops_per_s;
    made.bound = bound_of(&made, cache <= model->cached_bytes);
    return made;
}

const char *bound_name(enum bound bound) {
    static const char *const names[] = {"dram", "cache", "compute", "latency"};
    return names[bound];
}

/* The greatest multiple of `unit` that `*varied`, a member of `*workload`, can be. */
static uint64_t break_even(const struct model *model, struct workload *workload, uint64_t *varied,
                           uint64_t unit, uint64_t most) {
    uint64_t wins = 0, loses = most / unit + 1;
    while (wins + 1 < loses) {
        /* Climbing by doubling finds the first loss, even where noise makes a later win. */
        const uint64_t tried = smaller(2 * wins + 1, (wins + loses) / 2);
        *varied = tried * unit;
        *(model_predict(model, *workload).slowdown <= 1 ? &wins : &loses) = tried;
    }
    return wins == most / unit ? UINT64_MAX : wins * unit;
}

uint64_t break_even_depth(const struct model *model, struct workload workload) {
    return break_even(model, &workload, &workload.depth, 1, DEEPEST);
}

uint64_t break_even_cache_bytes(const struct model *model, struct workload workload) {
    return break_even(model, &workload, &workload.cache_bytes, KIB, LARGEST_SIZE);
}
