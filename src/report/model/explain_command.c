/* memfathom explain */
#include "model.h"

enum { DATASET, CACHE, DEPTH, ROUNDS, IN_FLIGHT, STORED_PCT, CSV };

static const char usage[] =
    "memfathom explain RUN [OPTION]...\n\n"
    "Is it faster to store a dataset, or to recompute each word from a smaller source table? This "
    "predicts both rates from the run's latency, random-access and compute-only rows, and shows "
    "the arithmetic. To predict a gather by your own ids, see: memfathom explain --ids FILE --help";

static const struct option_kind options[] = {
    [DATASET] = {"dataset", "SIZE", "the dataset, which `stored` reads (default 1G)"},
    [CACHE] = {"cache", "SIZE", "the source table, which `recompute` reads (default 256M)"},
    [DEPTH] = {"depth", "N", "dependent 64-byte reads for each word (default 8)"},
    [ROUNDS] = {"rounds", "N", "rounds of arithmetic in each mix (default 1)"},
    [IN_FLIGHT] = {"in-flight", "N", "independent chains (default: full occupancy)"},
    [STORED_PCT] = {"stored-pct", "P",
                    "also predict `partial`, which stores P% and derives the rest"},
    [CSV] = {"csv", NULL, "print key,value,unit"},
    {0},
};

struct explanation {
    const struct run *run;
    const struct model *model;
    struct workload workload;
    struct prediction made;
    double stored_pct; /* NAN if no part is stored, and then so are the next one's rate and size */
    struct partial_prediction partial;
};

/* The measured rows change no prediction: they only say how far to trust one. */
static void print_doubts(const struct explanation *it, bool as_csv) {
    const struct workload at = it->workload, usual = HEADLINE_WORKLOAD;
    const struct model_errors full = model_check(it->model, it->run, POINT_FULL);
    const struct model_errors partial = model_check(it->model, it->run, POINT_PARTIAL);
    doubt(as_csv, true, extrapolation_text(it->made.extrapolated | it->partial.ways.extrapolated));
    doubt_size(as_csv, it->run,
               fmax((double)larger(at.dataset_bytes, at.cache_bytes), it->partial.held_bytes));
    doubt(as_csv, full.misses_aim,
          sentence("Take this as an estimate: on this run's own measured rows, the model is off by "
                   "a median of %s%% and at worst by %s%%.",
                   as_fixed(full.median_pct, 1), as_fixed(full.max_pct, 1)));
    doubt(as_csv, partial.misses_aim && it->stored_pct >= 0,
          sentence("Take the partial rate as an estimate: on this run's own partial rows, the "
                   "model is off by up to %s%%.",
                   as_fixed(partial.max_pct, 1)));
    /* The model leaves out how chains that derive together wait for each other. That matters little
     * only for many chains, whose derivations are short and bound by memory. */
    const bool has_few_chains = it->made.chains < model_predict(it->model, usual).chains;
    const bool is_heavy = it->made.bound == BOUND_COMPUTE || at.depth > usual.depth;
    doubt(as_csv, it->stored_pct > 0 && it->stored_pct < 100 && (has_few_chains || is_heavy),
          has_few_chains
              ? "Below full occupancy the partial rate is an upper limit, because chains "
                "that derive together wait for each other."
              : "The partial rate is rough for so much work in a word. To measure it, run "
                "memfathom recompute --variant partial.");
}

/* NAN where recompute keeps up at none, or at all. */
static double threshold(uint64_t break_even) {
    return break_even == 0 || break_even == UINT64_MAX ? NAN : (double)break_even;
}

static void print_csv(const struct explanation *it) {
    struct findings found = {0};
    findings_add(&found, "stored.gops_per_s", it->made.stored_gops_per_s, "G words/s");
    findings_add(&found, "recompute.gops_per_s", it->made.recompute_gops_per_s, "G words/s");
    findings_add(&found, "recompute.slowdown", it->made.slowdown, "times");
    findings_add_text(&found, "recompute.bound", bound_name(it->made.bound));
    findings_add(&found, "break_even.depth", threshold(break_even_depth(it->model, it->workload)),
                 "reads");
    findings_add(&found, "break_even.cache_bytes",
                 threshold(break_even_cache_bytes(it->model, it->workload)), "bytes");
    findings_add(&found, "partial.gops_per_s", it->partial.gops_per_s, "G words/s");
    findings_add(&found, "partial.memory_bytes", round(it->partial.held_bytes), "bytes");
    fputs(findings_csv(&found), stdout);
}

static void print_partial(const struct explanation *it) {
    const double saved = (double)it->workload.dataset_bytes - it->partial.held_bytes;
    say("Storing %s%% of the dataset gives %s G words/s, which is %s%% of the rate of storing it "
        "all.\n",
        as_number(it->stored_pct), as_number(it->partial.gops_per_s),
        as_number(100 * it->partial.gops_per_s / it->made.stored_gops_per_s));
    say("It needs %s in all, so it saves %s.\n", as_size(it->partial.held_bytes),
        saved > 0 ? as_size(saved) : "no memory");
    if (it->stored_pct > 0 && it->stored_pct < 100) {
        say("The stored %s and the source table share the caches, and each way takes its share of "
            "the time:\n"
            "  partial    1 / (%s%% / %s stored + %s%% / %s recomputed) = %s G words/s\n",
            as_size(it->partial.stored_bytes), as_number(it->stored_pct),
            as_number(it->partial.ways.stored_gops_per_s), as_number(100 - it->stored_pct),
            as_number(it->partial.ways.recompute_gops_per_s), as_number(it->partial.gops_per_s));
    }
    putchar('\n');
}

static void print_words(const struct explanation *it) {
    const struct prediction *const made = &it->made;
    const double dataset = (double)it->workload.dataset_bytes,
                 cache = (double)it->workload.cache_bytes;
    const char *const depth = as_whole((double)it->workload.depth);
    printf("%s: dataset %s, source table %s, depth %s, rounds %s, in flight %s\n\n",
           as_text(device_title(it->run)), as_size(dataset), as_size(cache), depth,
           as_whole((double)it->workload.rounds), as_number(made->chains));
    if (it->stored_pct >= 0) {
        print_partial(it);
    }
    say("%s\nIts bound is %s: %s.\n\n", verdict_text(made->slowdown), bound_name(made->bound),
        cause_text(made));
    say("  stored     one random 4-byte read over %s = %s G words/s\n", as_size(dataset),
        as_number(made->stored_gops_per_s));
    say("  recompute  the lowest of three limits%s = %s G words/s\n", queueing_text(made),
        as_number(made->recompute_gops_per_s));
    say("    memory   %s G random 64-byte reads/s over %s / %s a word = %s\n",
        as_number(made->reads_gops_per_s), as_size(cache), depth,
        as_number(made->memory_gops_per_s));
    say("    compute  arithmetic alone would allow %s G words/s\n",
        as_number(made->compute_gops_per_s));
    say("    latency  %s in flight / %s ns for a word that never queues = %s\n",
        as_number(made->chains), as_number(made->word_ns), as_number(made->latency_gops_per_s));
    say("\n%s\n", break_even_text(it->model, it->workload));
    if (dataset <= made->cached_bytes) {
        say("The dataset itself fits on the chip, so a stored word needs no access to DRAM.\n");
    }
    if (cache >= dataset) {
        say("The source table is no smaller than the dataset, so recomputing saves no memory.\n");
    }
}

static int explain_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    const char *const *const values = arguments.values, *const typed_pct = values[STORED_PCT];
    struct workload workload = HEADLINE_WORKLOAD;
    option_amount("dataset", values[DATASET], size_parse, &workload.dataset_bytes);
    option_amount("cache", values[CACHE], size_parse, &workload.cache_bytes);
    option_amount("depth", values[DEPTH], count_parse, &workload.depth);
    option_amount("rounds", values[ROUNDS], count_parse, &workload.rounds);
    option_amount("in-flight", values[IN_FLIGHT], count_parse, &workload.in_flight);
    REFUSE_IF(smaller(workload.dataset_bytes, workload.cache_bytes) < MODEL_LINE_BYTES,
              "--dataset and --cache must each hold one item, which is 64 bytes");
    const double stored_pct = typed_pct ? decimal_parse(typed_pct) : NAN;
    REFUSE_IF(typed_pct && !(stored_pct <= 100),
              "--stored-pct: '%.80s' is not a number from 0 to 100, such as 75 or 99.5", typed_pct);
    REFUSE_IF(arguments.operand_count != 1,
              "explain takes one run folder: memfathom explain RUN [OPTION]...");
    const struct run *run = run_load_undisturbed(arguments.operands[0]);
    const char *missing = NULL;
    const struct model *model = model_of_run(run, &missing);
    REFUSE_IF(!model, "%s lacks rows that the model needs; run the benchmark%s: %s", run->folder,
              strchr(missing, ' ') ? "s" : "", missing);
    struct explanation it = {run, model, workload, model_predict(model, workload), stored_pct};
    it.partial = stored_pct >= 0 ? model_predict_partial(model, workload, stored_pct)
                                 : (struct partial_prediction){NAN, .held_bytes = NAN};
    (values[CSV] ? print_csv : print_words)(&it);
    print_doubts(&it, values[CSV]);
    return EXIT_DONE;
}

COMMAND(explain, "store or recompute, at your sizes", .run = explain_main)
