#include "model.h"

void describe_workload(struct facts *facts, struct workload workload) {
    facts_number(facts, "dataset", (double)workload.dataset_bytes);
    facts_number(facts, "cache", (double)workload.cache_bytes);
    facts_number(facts, "depth", (double)workload.depth);
    facts_flag(facts, "one_read", workload.depth == 1);
    facts_number(facts, "mixes", (double)workload.depth + 1);
    facts_number(facts, "rounds", (double)workload.rounds);
    facts_flag(facts, "one_round", workload.rounds == 1);
}

void describe_verdict(struct facts *facts, double stored_gops_per_s, double recompute_gops_per_s) {
    const double slowdown = stored_gops_per_s / recompute_gops_per_s;
    facts_number(facts, "stored", stored_gops_per_s);
    facts_number(facts, "recomputed", recompute_gops_per_s);
    facts_number(facts, "slowdown", slowdown);
    facts_number(facts, "speedup", 1 / slowdown);
    facts_flag(facts, "loses", slowdown > TIE_RATIO);
    facts_flag(facts, "wins", slowdown < 1 / TIE_RATIO);
    facts_flag(facts, "ties", slowdown <= TIE_RATIO && slowdown >= 1 / TIE_RATIO);
}

/* NAN for one that would print as 0.0%. */
static double loss_pct(double before, double after) {
    const double pct = 100 * (1 - after / before);
    return pct > 0.05 ? pct : NAN;
}

static void describe_limits(struct facts *facts, const struct prediction *made) {
    facts_text(facts, "bound", bound_name(made->bound));
    facts_flag(facts, "by_dram", made->bound == BOUND_DRAM);
    facts_flag(facts, "by_cache", made->bound == BOUND_CACHE);
    facts_flag(facts, "by_compute", made->bound == BOUND_COMPUTE);
    facts_flag(facts, "by_latency", made->bound == BOUND_LATENCY);
    facts_number(facts, "reads", made->reads_gops_per_s);
    facts_number(facts, "memory_limit", made->memory_gops_per_s);
    facts_number(facts, "cached", made->cached_bytes);
    facts_number(facts, "ceiling", made->ceiling_gops_per_s);
    facts_number(facts, "idle_pct", loss_pct(made->ceiling_gops_per_s, made->compute_gops_per_s));
    facts_number(facts, "compute_limit", made->compute_gops_per_s);
    facts_number(facts, "latency_limit", made->latency_gops_per_s);
    facts_number(facts, "chains", made->chains);
    facts_number(facts, "word_ns", made->word_ns);
    const double lowest =
        fmin(fmin(made->memory_gops_per_s, made->compute_gops_per_s), made->latency_gops_per_s);
    facts_number(facts, "queueing_pct", loss_pct(lowest, made->recompute_gops_per_s));
}

void describe_extrapolation(struct facts *facts, unsigned extrapolated) {
    static const char *const beyond[] = {"dataset", "source table", "depth", "rounds",
                                         "chains in flight"};
    for (size_t bit = 0; bit < COUNT_OF(beyond); bit++) {
        if (extrapolated >> bit & 1) {
            facts_text(facts_item(facts, "beyond"), "what", beyond[bit]);
        }
    }
    facts_flag(facts, "extrapolates", extrapolated != 0);
}

/* NAN where recompute keeps up at none, or at all. */
static double threshold(uint64_t break_even) {
    return break_even == 0 || break_even == UINT64_MAX ? NAN : (double)break_even;
}

static void describe_break_even(struct facts *facts, const struct model *model,
                                struct workload workload) {
    const uint64_t depth = break_even_depth(model, workload);
    const uint64_t cache = break_even_cache_bytes(model, workload);
    facts_number(facts, "even_depth", threshold(depth));
    facts_flag(facts, "no_depth", depth == 0);
    facts_flag(facts, "any_depth", depth == UINT64_MAX);
    facts_number(facts, "even_cache", threshold(cache));
    facts_flag(facts, "no_cache", cache == 0);
    facts_flag(facts, "any_cache", cache == UINT64_MAX);
}

struct prediction describe_prediction(struct facts *facts, const struct model *model,
                                      struct workload workload) {
    const struct prediction made = model_predict(model, workload);
    describe_verdict(facts, made.stored_gops_per_s, made.recompute_gops_per_s);
    describe_limits(facts, &made);
    describe_break_even(facts, model, workload);
    return made;
}
