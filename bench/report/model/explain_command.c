/* memfathom explain */
#include "../model.h"

#include "../arguments.h"
#include "../files.h"
#include "../run.h"
#include "../template.h"
#include "csv_write.h"
#include "message.h"
#include "size.h"

#include <math.h>
#include <string.h>

enum { DATASET, CACHE, DEPTH, ROUNDS, IN_FLIGHT, CSV };

static const struct option_kind options[] = {{"dataset", true},
                                             {"cache", true},
                                             {"depth", true},
                                             {"rounds", true},
                                             {"in-flight", true},
                                             {"csv", false},
                                             {0}};

enum { ITEM_BYTES = 64 };
/* Rates closer than the model's usual error are a tie. */
static const double TIE = 1.05;

static uint64_t option_number(const struct arguments *arguments, int option, uint64_t otherwise) {
    const char *const text = arguments->values[option];
    if (!text) {
        return otherwise;
    }
    const bool is_size = option == DATASET || option == CACHE;
    uint64_t number = 0;
    const char *const fault = is_size ? size_parse(text, &number) : count_parse(text, &number);
    if (fault) {
        quit(EXIT_USAGE, "--%s: '%.80s' %s", options[option].name, text, fault);
    }
    if (number < (is_size ? ITEM_BYTES : 1)) {
        quit(EXIT_USAGE, "--%s: '%.80s' is less than %s", options[option].name, text,
             is_size ? "one item, which is 64 bytes" : "1");
    }
    return number;
}

static struct workload workload_of(const struct arguments *arguments) {
    const struct workload usual = HEADLINE_WORKLOAD;
    return (struct workload){.dataset_bytes =
                                 option_number(arguments, DATASET, usual.dataset_bytes),
                             .cache_bytes = option_number(arguments, CACHE, usual.cache_bytes),
                             .depth = option_number(arguments, DEPTH, usual.depth),
                             .rounds = option_number(arguments, ROUNDS, usual.rounds),
                             .in_flight = option_number(arguments, IN_FLIGHT, usual.in_flight)};
}

static void describe_question(struct facts *facts, const struct run *run,
                              struct workload workload) {
    facts_text(facts, "device", run_text(run, "device"));
    facts_flag(facts, "host", run->is_host);
    facts_number(facts, "dataset", (double)workload.dataset_bytes);
    facts_number(facts, "cache", (double)workload.cache_bytes);
    facts_number(facts, "depth", (double)workload.depth);
    facts_flag(facts, "one_read", workload.depth == 1);
    facts_number(facts, "mixes", (double)workload.depth + 1);
    facts_number(facts, "rounds", (double)workload.rounds);
    facts_flag(facts, "saves_nothing", workload.cache_bytes >= workload.dataset_bytes);
    const double memory_bytes = run_number(run, "memory_bytes");
    facts_number(facts, "memory", memory_bytes);
    facts_flag(facts, "dataset_too_large", (double)workload.dataset_bytes > memory_bytes);
    facts_flag(facts, "cache_too_large", (double)workload.cache_bytes > memory_bytes);
}

static void describe_prediction(struct facts *facts, const struct prediction *made) {
    facts_number(facts, "stored", made->stored_gops_per_s);
    facts_number(facts, "recompute", made->recompute_gops_per_s);
    facts_number(facts, "slowdown", made->slowdown);
    facts_number(facts, "speedup", 1 / made->slowdown);
    facts_flag(facts,
               made->slowdown > TIE       ? "loses"
               : made->slowdown * TIE < 1 ? "wins"
                                          : "ties",
               true);
    facts_text(facts, "bound", bound_name(made->bound));
    facts_flag(facts, "by_dram", made->bound == BOUND_DRAM);
    facts_flag(facts, "by_cache", made->bound == BOUND_CACHE);
    facts_flag(facts, "by_compute", made->bound == BOUND_COMPUTE);
    facts_flag(facts, "by_latency", made->bound == BOUND_LATENCY);
    facts_number(facts, "reads", made->reads_gops_per_s);
    facts_number(facts, "memory_limit", made->memory_gops_per_s);
    facts_number(facts, "compute_limit", made->compute_gops_per_s);
    facts_number(facts, "latency_limit", made->latency_gops_per_s);
    facts_number(facts, "chains", made->chains);
    facts_number(facts, "word_ns", made->word_ns);
    const double lowest =
        fmin(fmin(made->memory_gops_per_s, made->compute_gops_per_s), made->latency_gops_per_s);
    const double queueing_pct = 100 * (1 - made->recompute_gops_per_s / lowest);
    facts_number(facts, "queueing_pct", queueing_pct >= 0.5 ? queueing_pct : NAN);

    static const char *const beyond[] = {"dataset", "cache", "depth", "rounds", "chains in flight"};
    for (size_t bit = 0; bit < COUNT_OF(beyond); bit++) {
        if (made->extrapolated >> bit & 1) {
            facts_text(facts_item(facts, "beyond"), "what", beyond[bit]);
        }
    }
    facts_flag(facts, "extrapolates", made->extrapolated != 0);
}

/* NAN where recompute wins at none, or at all. */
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

static void print_number(const char *key, double value, const char *unit) {
    if (isfinite(value)) {
        printf("%s,", key);
        csv_write_number(stdout, value);
        printf(",%s\n", unit);
    }
}

static void print_csv(const struct prediction *made, const struct facts *facts) {
    puts("key,value,unit");
    print_number("stored.gops_per_s", made->stored_gops_per_s, "G words/s");
    print_number("recompute.gops_per_s", made->recompute_gops_per_s, "G words/s");
    print_number("recompute.slowdown", made->slowdown, "times");
    printf("recompute.bound,%s,\n", bound_name(made->bound));
    print_number("break_even.depth", facts_get_number(facts, "even_depth"), "reads");
    print_number("break_even.cache_bytes", facts_get_number(facts, "even_cache"), "bytes");
    if (made->extrapolated) {
        message("%s", template_render("explain.txt", "extrapolation", facts, AS_TEXT));
    }
}

int explain_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, options);
    const struct workload workload = workload_of(&arguments);
    if (arguments.operand_count != 1) {
        quit(EXIT_USAGE, "explain takes one run folder: memfathom explain RUN [OPTION]...");
    }
    const struct run *run = run_load(arguments.operands[0]);
    const char *missing = NULL;
    const struct model *model = model_of_run(run, &missing);
    if (!model) {
        quit(EXIT_USAGE, "%s lacks rows that the model needs; run the benchmark%s: %s", run->folder,
             strchr(missing, ' ') ? "s" : "", missing);
    }
    const struct prediction made = model_predict(model, workload);
    struct facts *facts = facts_new(NULL);
    describe_question(facts, run, workload);
    describe_prediction(facts, &made);
    describe_break_even(facts, model, workload);
    if (arguments.values[CSV]) {
        print_csv(&made, facts);
    } else {
        puts(template_render("explain.txt", "answer", facts, AS_TEXT));
    }
    finish_output();
    return EXIT_DONE;
}
