/* What `explain` and the report both say of a prediction. */
#include "model.h"

enum winner winner_at(double slowdown) {
    return slowdown > TIE_RATIO       ? STORING_WINS
           : slowdown < 1 / TIE_RATIO ? RECOMPUTE_WINS
                                      : BOTH_TIE;
}

const char *verdict_text(double slowdown) {
    switch (winner_at(slowdown)) {
    case STORING_WINS:
        return pool_printf("Storing wins: recompute is %s times slower.", as_number(slowdown));
    case RECOMPUTE_WINS:
        return pool_printf("Recompute wins: it is %s times faster than reading the stored word.",
                           as_number(1 / slowdown));
    default:
        return pool_printf("It is a tie: recompute runs at %s times the stored rate.",
                           as_fixed(1 / slowdown, 2));
    }
}

static const struct {
    const char *name, *limit, *cause;
} bounds[] = {
    [BOUND_DRAM] = {"dram", "DRAM", "each of a word's reads may go to DRAM"},
    [BOUND_CACHE] = {"cache", "the on-chip cache",
                     "the reads stay on the chip, but its caches can serve no more of them"},
    [BOUND_COMPUTE] = {"compute", "arithmetic",
                       "the arithmetic for a word takes longer than its reads"},
    [BOUND_LATENCY] = {"latency", "latency",
                       "too few chains are in flight to cover the wait for each step"}};

const char *bound_name(enum bound bound) { return bounds[bound].name; }

const char *cause_text(const struct prediction *made) {
    const char *const too_large =
        pool_printf("the source table is larger than the effective cache capacity%s",
                    sentence(" (about %s)", as_size(made->cached_bytes)));
    return joined(made->bound == BOUND_DRAM ? too_large : "", ", so ", bounds[made->bound].cause);
}

const char *queueing_text(const struct prediction *made) {
    const double lowest =
        fmin(fmin(made->memory_gops_per_s, made->compute_gops_per_s), made->latency_gops_per_s);
    const double pct = 100 * (1 - made->recompute_gops_per_s / lowest);
    return pct > 0.05 ? pool_printf(", less %s%% for queueing", as_fixed(pct, 1)) : "";
}

const char *extrapolation_text(unsigned extrapolated) {
    static const char *const beyond[] = {"dataset", "source table", "depth", "rounds",
                                         "chains in flight"};
    const char *list = "";
    for (size_t bit = 0; extrapolated; bit++, extrapolated >>= 1) {
        list = joined(list, extrapolated > 1 ? ", " : " and ", extrapolated & 1 ? beyond[bit] : "");
    }
    return *list ? pool_printf("This extrapolates beyond what the run measured, in %s.", list) : "";
}

const char *reach_text(const struct run *run) {
    const struct reach reach = reach_of(run);
    if (reach.bytes < reach.largest_bytes) {
        return sentence("Random reads slow down beyond %s, to %s G a second over %s.",
                        as_size(reach.bytes), as_number(reach.largest_gops_per_s),
                        as_size(reach.largest_bytes));
    }
    if (reach.covers_card || run->is_host) {
        return sentence("Random reads from DRAM keep their rate up to %s.", as_size(reach.bytes));
    }
    return pool_printf("This run did not measure random reads over %s, where TLB misses can cut "
                       "their rate sharply. `memfathom run --bench random-access` does.",
                       reach.bytes > 0 ? joined("more than", " ", as_size(reach.bytes))
                                       : "the whole card");
}

const char *break_even_text(const struct model *model, struct workload workload) {
    const uint64_t depth = break_even_depth(model, workload);
    const uint64_t cache = break_even_cache_bytes(model, workload);
    return pool_printf(
        "Break-even depth: %s.\nBreak-even source table: %s.",
        depth == 0 ? "none. With this source table, storing wins even at depth 1"
        : depth == UINT64_MAX
            ? "none. With this source table, recompute wins or ties at any greater depth"
            : pool_printf("%s. With this source table, recompute wins or ties up to that depth",
                          as_whole((double)depth)),
        cache == 0 ? "none. At this depth, storing wins however small the table is"
        : cache == UINT64_MAX
            ? "none. At this depth, recompute wins or ties with any larger table"
            : pool_printf("%s. At this depth, recompute wins or ties up to that size",
                          as_size((double)cache)));
}

const char *rates_text(struct workload at, double stored_gops_per_s, double recompute_gops_per_s) {
    return sentence("Reading random words from a stored dataset of %s gives %s G words/s. Deriving "
                    "each word from a %s source table, at depth %s%s, gives %s.",
                    as_size((double)at.dataset_bytes), as_number(stored_gops_per_s),
                    as_size((double)at.cache_bytes), as_whole((double)at.depth),
                    at.rounds > 1 ? sentence(" with %s rounds", as_whole((double)at.rounds)) : "",
                    as_number(recompute_gops_per_s));
}

bool model_explains(const struct prediction *made, struct headline pair) {
    const double most_misfit = 1.25;
    return !(fabs(log(made->slowdown * pair.recompute_gops_per_s / pair.stored_gops_per_s)) >
             log(most_misfit));
}

const char *bound_text(const struct prediction *made, struct headline pair) {
    if (!model_explains(made, pair)) {
        return sentence(
            "The model does not explain this. It expects %s G words/s stored and %s recomputed.",
            as_number(made->stored_gops_per_s), as_number(made->recompute_gops_per_s));
    }
    return joined(pool_printf("What limits recompute is %s: %s.", bounds[made->bound].limit,
                              cause_text(made)),
                  " ", extrapolation_text(made->extrapolated));
}

void doubt(bool as_csv, bool applies, const char *text) {
    if (applies && *text) {
        as_csv ? message("%s", text) : say("%s\n", text);
    }
}

void doubt_size(bool as_csv, const struct run *run, double bytes) {
    const double memory_bytes = run_number(run, "memory_bytes");
    doubt(as_csv, bytes > fmax(reach_of(run).bytes, GIB), reach_text(run));
    doubt(as_csv, bytes > memory_bytes,
          sentence("%s does not fit in this device's %s: the rates assume that it did.",
                   as_size(bytes), as_size(memory_bytes)));
}
