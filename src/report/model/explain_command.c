/* memfathom explain */
#include "model.h"

#include "base.h"

enum { DATASET, CACHE, DEPTH, ROUNDS, IN_FLIGHT, STORED_PCT, CSV };

static const struct option_kind options[] = {{"dataset", "VALUE"},
                                             {"cache", "VALUE"},
                                             {"depth", "VALUE"},
                                             {"rounds", "VALUE"},
                                             {"in-flight", "VALUE"},
                                             {"stored-pct", "VALUE"},
                                             {"csv"},
                                             {0}};

enum { ITEM_BYTES = 64 };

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

/* NAN if it is not given. */
static double stored_pct_of(const struct arguments *arguments) {
    const char *const text = arguments->values[STORED_PCT];
    if (!text) {
        return NAN;
    }
    char *end = NULL;
    const double pct = strtod(text, &end);
    if (end == text || *end || text[strspn(text, "0123456789.")] || pct > 100) {
        quit(EXIT_USAGE, "--stored-pct: '%.80s' is not a number from 0 to 100, such as 75 or 99.5",
             text);
    }
    return pct;
}

static void describe_question(struct facts *facts, const struct run *run,
                              struct workload workload) {
    facts_text(facts, "device", run_text(run, "device"));
    facts_flag(facts, "host", run->is_host);
    describe_workload(facts, workload);
    facts_flag(facts, "saves_nothing", workload.cache_bytes >= workload.dataset_bytes);
    const double memory_bytes = run_number(run, "memory_bytes");
    facts_number(facts, "memory", memory_bytes);
    facts_flag(facts, "dataset_too_large", (double)workload.dataset_bytes > memory_bytes);
    facts_flag(facts, "cache_too_large", (double)workload.cache_bytes > memory_bytes);
}

/* Returns what it extrapolates. */
static unsigned describe_partial(struct facts *facts, const struct model *model,
                                 struct workload workload, double stored_pct) {
    const struct partial_prediction made = model_predict_partial(model, workload, stored_pct);
    const struct prediction whole = model_predict(model, workload);
    const double dataset_bytes = (double)workload.dataset_bytes;
    const double held = held_bytes(stored_pct, dataset_bytes, (double)workload.cache_bytes);
    facts_number(facts, "partial", made.gops_per_s);
    facts_number(facts, "partial_of_stored_pct", 100 * made.gops_per_s / whole.stored_gops_per_s);
    facts_number(facts, "stored_pct", stored_pct);
    facts_number(facts, "derived_pct", 100 - stored_pct);
    facts_flag(facts, "derives", stored_pct < 100);
    facts_flag(facts, "mixes_ways", stored_pct > 0 && stored_pct < 100);
    facts_number(facts, "part", made.stored_bytes);
    facts_number(facts, "part_rate", made.stored_gops_per_s);
    facts_number(facts, "rest_rate", made.recompute_gops_per_s);
    /* The model leaves out how chains that derive together wait for each other. That matters little
     * only for many chains, whose derivations are short and bound by memory. */
    const struct workload usual = HEADLINE_WORKLOAD;
    const bool has_few_chains = whole.chains < model_predict(model, usual).chains;
    facts_flag(facts, "few_chains", has_few_chains);
    facts_flag(facts, "rough",
               has_few_chains || whole.bound == BOUND_COMPUTE || workload.depth > usual.depth);
    facts_number(facts, "held", held);
    facts_number(facts, "saved", held < dataset_bytes ? dataset_bytes - held : NAN);
    facts_flag(facts, "held_too_large", held > facts_get_number(facts, "memory"));
    return made.extrapolated;
}

/* The measured rows change no prediction. They only say how far to trust one. */
static void describe_doubt(struct facts *facts, const struct model *model, const struct run *run) {
    const struct model_check check = model_check(model, run);
    if (model_misses_aim(&check)) {
        facts_number(facts, "missed_median_pct", check.errors[POINT_FULL].median_pct);
        facts_number(facts, "missed_max_pct", check.errors[POINT_FULL].max_pct);
    }
    if (model_misses_partial(&check) && facts_get_number(facts, "partial") > 0) {
        facts_number(facts, "missed_partial_pct", check.errors[POINT_PARTIAL].max_pct);
    }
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
    print_number("partial.gops_per_s", facts_get_number(facts, "partial"), "G words/s");
    print_number("partial.memory_bytes", round(facts_get_number(facts, "held")), "bytes");
    static const char *const notices[] = {"extrapolation", "doubt", "partial_doubt",
                                          "partial_limit"};
    for (size_t at = 0; at < COUNT_OF(notices); at++) {
        const char *const notice = template_render("explain.txt", notices[at], facts, AS_TEXT);
        if (*notice) {
            message("%s", notice);
        }
    }
}

static int explain_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, NULL, options);
    const struct workload workload = workload_of(&arguments);
    const double stored_pct = stored_pct_of(&arguments);
    if (arguments.operand_count != 1) {
        quit(EXIT_USAGE, "explain takes one run folder: memfathom explain RUN [OPTION]...");
    }
    const struct run *run = run_load_undisturbed(arguments.operands[0]);
    const char *missing = NULL;
    const struct model *model = model_of_run(run, &missing);
    if (!model) {
        quit(EXIT_USAGE, "%s lacks rows that the model needs; run the benchmark%s: %s", run->folder,
             strchr(missing, ' ') ? "s" : "", missing);
    }
    struct facts *facts = facts_new(NULL);
    describe_question(facts, run, workload);
    const struct prediction made = describe_prediction(facts, model, workload);
    describe_extrapolation(
        facts, made.extrapolated |
                   (isnan(stored_pct) ? 0 : describe_partial(facts, model, workload, stored_pct)));
    facts_flag(facts, "dataset_cached", (double)workload.dataset_bytes <= made.cached_bytes);
    describe_doubt(facts, model, run);
    if (arguments.values[CSV]) {
        print_csv(&made, facts);
    } else {
        puts(template_render("explain.txt", "answer", facts, AS_TEXT));
    }
    finish_output();
    return EXIT_DONE;
}

COMMAND(explain, "store or recompute, at your sizes", .run = explain_main)
