/* memfathom decide: measures one function, and says which way wins. */

#include "base.h"
#include "measure.h"
#include "verdict.h"

enum { ENTRIES_OPTION, PATTERN_OPTION, STREAM_OPTION, DEVICE_OPTION, OUT_OPTION, CSV_OPTION };

static const char usage[] =
    "memfathom decide FUNCTION [OPTION]...\n\n"
    "Store it or compute it? Measures a function against a table of its values in each kind of "
    "memory. FUNCTION is a C file, which is compiled and run with your rights:\n\n"
    "    typedef float entry;\n"
    "    entry compute(uint32_t index) { return sinf(index * 0.001f); }\n\n"
    "It may also be the folder of an earlier run, or one of" SHIPPED_FUNCTIONS(AFTER_A_SPACE) ".";

static const struct option_kind options[] = {
    [ENTRIES_OPTION] = {"entries", "N", "size of the table (default: its ENTRIES, or 65536)"},
    [PATTERN_OPTION] = {"pattern", "P", "the indices: random (default), same, linear or zipf"},
    [STREAM_OPTION] = {"stream", "BYTES", "what the kernel reads from DRAM for each look-up"},
    [DEVICE_OPTION] = {"device", "D", "auto (default), host, an index or a UUID"},
    [OUT_OPTION] = {"out", "FOLDER", "where the run goes (default: a new folder under runs/)"},
    [CSV_OPTION] = {"csv", NULL, "print key,value,unit"},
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
static void list_ways(const struct contest *asked) {
    const struct rows all = rows_where(rows_all(asked->rows.table), "entries=%.17g stream=%.17g",
                                       asked->entries, asked->stream);
    for (uint32_t variant = 0; variant < VARIANTS; variant++) {
        const char *const name = variants[variant].name;
        const struct rows rows = rows_where(all, "variant=%s", name);
        if (asked->rates[variant] > 0) {
            say("%s\t%s G/s%s\n", name, as_number(asked->rates[variant]),
                variant == NONE ? " (no look-up at all: the floor)" : "");
        } else if (rows.count > 0) {
            say("%s\tno rate: %s\n", name, as_text(rows_text(rows, 0, "note")));
        }
    }
}

static void print_answer(const struct verdict *verdict, const struct run *run) {
    const struct contest *const asked = &verdict->asked, *const other = &verdict->other;
    say("%s\n", as_text(run_text(run, run->is_host ? "cpu" : "device")));
    say("%s: %s entries (%s), %s indices, beside a stream of %s B\n", as_text(verdict->function),
        as_whole(asked->entries), as_size(asked->table_bytes),
        as_text(rows_text(verdict->rows, 0, "pattern")), as_number(asked->stream));
    say("\n%s\n\n", winner_words(asked, run));
    list_ways(asked);
    putchar('\n');
    if (*range_words(verdict)) {
        say("Size\t%s\n", range_words(verdict));
    }
    say("Table\tThe table is limited by %s.\n", table_limit_words(verdict, run));
    say("Compute\tComputing is limited by %s.", compute_limit_words(verdict));
    say("%s\n", rows_where(verdict->rows, "hides_table=yes").count
                    ? "The compiled function reads a table of its own."
                    : "");
    if (other->gain > 0) {
        say("Stream\tBeside %s B, the answer %s. %s\n", as_number(other->stream),
            contest_winner(asked) == contest_winner(other) ? "stays" : "changes",
            winner_words(other, run));
    }
    say("Run\t%s\n", as_text(run->folder));
}

static void print_doubts(const struct verdict *verdict, const struct run *run) {
    if (contest_is_noisy(&verdict->asked)) {
        message("these rates varied by more than 5%% between repeats; measure on an idle machine");
    }
    if (condition_of(run).disturbed) {
        message("the rates may be too low, as %s", condition_of(run).disturbed);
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

static void decide_plan(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    const struct question question = question_of(&arguments);
    if (!is_run_folder(&arguments)) {
        question_request(&question);
    }
}

static int decide_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    const struct question question = question_of(&arguments);
    const bool is_measured = !command_measured();
    const struct run *run =
        is_measured ? run_load(question.function) : question_answered(&question);
    const double stream = is_measured || question.stream > 0 ? question.stream : 0;
    const struct verdict verdict = verdict_of(rows_of_one_function(run), question.entries, stream);
    if (!contest_best(&verdict.asked)) {
        quit(EXIT_USAGE, "%s has no rate for that size and stream", run->folder);
    }
    if (arguments.values[CSV_OPTION]) {
        print_csv(&verdict);
    } else {
        print_answer(&verdict, run);
    }
    finish_output();
    print_doubts(&verdict, run);
    return EXIT_DONE;
}

COMMAND(decide, "store it or compute it? Measure your C function against a table",
        .plan = decide_plan, .run = decide_main)
