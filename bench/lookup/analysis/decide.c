/* memfathom decide: measures one function, and says which way wins. */

#include "csv_write.h"
#include "measure.h"
#include "report/page/page.h"
#include "size.h"
#include "verdict.h"

enum { ENTRIES_OPTION, PATTERN_OPTION, STREAM_OPTION, DEVICE_OPTION, OUT_OPTION, CSV_OPTION };

static const struct option_kind options[] = {
    [ENTRIES_OPTION] = {"entries", "VALUE"},
    [PATTERN_OPTION] = {"pattern", "VALUE"},
    [STREAM_OPTION] = {"stream", "VALUE"},
    [DEVICE_OPTION] = {"device", "VALUE"},
    [OUT_OPTION] = {"out", "VALUE"},
    [CSV_OPTION] = {"csv"},
    {0},
};

static double number_of(const struct parameter *parameter, const char *text) {
    if (!text) {
        return NAN;
    }
    uint64_t number = 0;
    const char *fault =
        (parameter->type == PARAMETER_SIZE ? size_parse : count_parse)(text, &number);
    if (!fault && (number < parameter->least || number > parameter->most)) {
        fault = pool_printf("is not from %.0f to %.0f", (double)parameter->least,
                            (double)parameter->most);
    }
    if (fault) {
        quit(EXIT_USAGE, "--%s: '%.80s' %s", parameter->name, text, fault);
    }
    return (double)number;
}

static const char *pattern_of(const char *text) {
    for (const char *const *name = pattern_names; *name; name++) {
        if (!text || !strcasecmp(text, *name)) {
            return *name;
        }
    }
    quit(EXIT_USAGE, "--pattern: '%.80s' is not random, same, linear or zipf", text);
}

static struct question question_of(const struct arguments *arguments) {
    const char *const *values = arguments->values;
    if (arguments->operand_count != 1 || !*arguments->operands[0]) {
        quit(EXIT_USAGE, "decide takes one function: a C file, or one of%s",
             SHIPPED_FUNCTIONS(AFTER_A_SPACE));
    }
    if (values[DEVICE_OPTION] && !strcmp(values[DEVICE_OPTION], "all")) {
        quit(EXIT_USAGE, "decide measures one device, and not all");
    }
    return (struct question){
        .function = arguments->operands[0],
        .pattern = pattern_of(values[PATTERN_OPTION]),
        .device = values[DEVICE_OPTION] ? values[DEVICE_OPTION] : "auto",
        .folder = values[OUT_OPTION],
        .entries = number_of(&parameters[ENTRIES], values[ENTRIES_OPTION]),
        .stream = number_of(&parameters[STREAM], values[STREAM_OPTION]),
    };
}

static void print_number(const char *key, double value, const char *unit) {
    if (isfinite(value)) {
        printf("%s,", key);
        csv_write_number(stdout, value);
        printf(",%s\n", unit);
    }
}

static void print_csv(const struct verdict *verdict) {
    printf("key,value,unit\nbest,%s,\n", contest_best(&verdict->asked));
    for (uint32_t variant = 0; variant < VARIANTS; variant++) {
        print_number(pool_printf("%s.gops_per_s", variants[variant].name),
                     verdict->asked.rates[variant], "G look-ups/s");
    }
    print_number("table_wins_up_to.entries", verdict->last_win.entries, "entries");
    print_number("entries", verdict->asked.entries, "entries");
    print_number("stream", verdict->asked.stream, "bytes");
}

/* One line for each variant: its rate, or why it has none. */
static void list_ways(const struct contest *asked, struct facts *facts) {
    const struct rows all = rows_where(rows_all(asked->rows.table), "entries=%.17g stream=%.17g",
                                       asked->entries, asked->stream);
    for (uint32_t variant = 0; variant < VARIANTS; variant++) {
        const struct rows rows = rows_where(all, "variant=%s", variants[variant].name);
        if (rows.count > 0) {
            struct facts *const way = facts_item(facts, "ways");
            facts_text(way, "way", variants[variant].name);
            facts_number(way, "rate", asked->rates[variant]);
            facts_text(way, "note", rows_text(rows, 0, "note"));
            facts_flag(way, "is_floor", variant == NONE);
        }
    }
}

/* NVRTC or the C compiler may be missing, and then the rows say so. */
static struct rows rows_of_one_function(const struct run *run) {
    const struct run_benchmark *const lookup = run_benchmark(run, "lookup");
    const struct rows rows = run_rows(run, "lookup"), all = rows_all(lookup ? lookup->table : NULL);
    if (all.count > 0 && rows.count == 0) {
        quit(EXIT_NO_DEVICE, "nothing could be measured: %s", rows_text(all, 0, "note"));
    }
    if (rows_grouped(all, "function").count != 1) {
        quit(EXIT_USAGE, "%s is not a run of one function; see: memfathom report", run->folder);
    }
    return rows;
}

static bool is_run_folder(const struct arguments *arguments) {
    const char *const operand = arguments->operands[0], *const *values = arguments->values;
    const bool is_run =
        !is_shipped_function(operand) && file_exists(pool_printf("%s/meta.csv", operand));
    if (is_run && (values[PATTERN_OPTION] || values[DEVICE_OPTION] || values[OUT_OPTION])) {
        quit(EXIT_USAGE, "%s is measured already, so it takes no --pattern, --device or --out",
             operand);
    }
    return is_run;
}

static int decide_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, NULL, options);
    const struct question question = question_of(&arguments);
    const bool is_measured = is_run_folder(&arguments);
    const struct run *run = run_load(is_measured ? question.function : question_measure(&question));
    const double stream = is_measured || question.stream > 0 ? question.stream : 0;
    const struct verdict verdict = verdict_of(rows_of_one_function(run), question.entries, stream);
    if (!contest_best(&verdict.asked)) {
        quit(EXIT_USAGE, "%s has no rate for that size and stream", run->folder);
    }
    struct facts *const facts = facts_new(NULL);
    conditions_describe(run, facts);
    problems_describe(run, facts);
    verdict_describe(&verdict, run, facts);
    list_ways(&verdict.asked, facts);
    const char *const figure = pool_printf("%s/report/lookup.svg", run->folder);
    facts_text(facts, "figure", file_exists(figure) ? figure : NULL);
    facts_text(facts, "folder", run->folder);
    const bool is_csv = arguments.values[CSV_OPTION];
    if (is_csv) {
        print_csv(&verdict);
    }
    const char *const words =
        template_render("decide.txt", is_csv ? "doubts" : "answer", facts, AS_TEXT);
    if (*words) {
        fputs(terminal_wrapped(words, terminal_columns()), is_csv ? stderr : stdout);
    }
    finish_output();
    return EXIT_DONE;
}

COMMAND("decide", NULL, decide_main)
