/* memfathom decide: plans the measurement of one function, and then says which way wins. */
#include "decide.h"
#include "../c_text.h"

#include <sys/wait.h>
#include <time.h>

/* The first are at their parameters' places. */
enum { DEVICE = LOOKUPS + 1, OUT, CUDA, CSV };

static const char usage[] =
    "memfathom decide FUNCTION|RUN [OPTION]...\n\n"
    "Store it or compute it? Measures a function against a table of its values in each kind of "
    "memory, in a kernel like yours. FUNCTION is a C file, which is compiled and run with your "
    "rights:\n\n"
    "    typedef float entry;\n"
    "    entry compute(uint32_t index) { return sinf(index * 0.001f); }\n\n"
    "The file may define ENTRIES, PATTERN, STREAM, WRITTEN and LOOKUPS, which the options "
    "override. These ship:" SHIPPED_NAMES ". RUN is the folder of an earlier run.";

static const struct option_kind options[] = {
    [FUNCTION] = {"function", "NAME", "which one, of a run that has several"},
    [ENTRIES] = {"entries", "N", "size of the table (default 65536)"},
    [PATTERN] = {"pattern", "random|same|linear|zipf|dependent",
                 "the indices (default: random and linear)"},
    [STREAM] = {"stream", "BYTES", "read from DRAM for each look-up, such as 0.5 (default 0)"},
    [WRITTEN] = {"written", "BYTES", "written to DRAM for each look-up (default 0)"},
    [LOOKUPS] = {"lookups", "N", "look-ups in one launch (default 0: a long launch)"},
    [DEVICE] = {"device", "auto|host|INDEX|UUID", "what to measure (default auto)"},
    [OUT] = {"out", "FOLDER", "where the run goes (default: a new folder under runs/)"},
    [CUDA] = {"cuda", "FILE", "where the winner's code goes (default: into a new run)"},
    [CSV] = {"csv", NULL, "print key,value,unit"},
    {0},
};

struct question {
    const char *subject; /* a function or a run */
    bool is_run;
    struct use use;
    struct arguments given;
};

static double number_of(const char *const *values, uint32_t at) {
    const struct parameter *const parameter = &parameters[at];
    const char *const text = values[at];
    if (!text || parameter->type == PARAMETER_COUNT) {
        return option_count(parameter->name, text, parameter->least, parameter->most);
    }
    uint64_t whole = 0;
    const double bytes =
        size_parse(text, &whole) ? decimal_parse(replaced(text, "B", "")) : (double)whole;
    REFUSE_IF(!(bytes <= MOST_TRAFFIC_BYTES), "--%s: '%.80s' is not from 0 to %d bytes",
              parameter->name, text, MOST_TRAFFIC_BYTES);
    return bytes;
}

static struct question question_of(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    const char *const *values = arguments.values;
    const char *const subject = arguments.operand_count ? arguments.operands[0] : values[FUNCTION];
    REFUSE_IF(arguments.operand_count > 1 || !subject || !*subject,
              "decide takes one function: a C file, or one of%s", SHIPPED_NAMES);
    const bool is_run = !is_shipped(subject) && file_exists(pool_printf("%s/meta.csv", subject));
    REFUSE_IF(is_run && (values[DEVICE] || values[OUT]),
              "%s is measured already, so it takes no --device or --out", subject);
    REFUSE_IF(!is_run && values[FUNCTION] && arguments.operand_count,
              "--function picks one from a run, and %s is no run", subject);
    const struct use use = {values[PATTERN], number_of(values, ENTRIES), number_of(values, STREAM),
                            number_of(values, WRITTEN), number_of(values, LOOKUPS)};
    return (struct question){subject, is_run, use, arguments};
}

/* What the options leave open, the function's file may say. Only a compiler can read that, so the
 * benchmark is asked. The digest is of the compiled code. */
static struct use completed(const struct question *question, const char **digest) {
    const char *const device = question->given.values[DEVICE];
    const char *const command = pool_printf(
        "exec %s --facts %s %s", as_shell_word(shared_path("../../bin/memfathom-lookup")),
        as_shell_word(question->subject), as_shell_word(device ? device : "auto"));
    FILE *const told = or_quit(popen(command, "r")); /* NOLINT(cert-env33-c): all is quoted */
    char *line = file_read(pool_printf("/dev/fd/%d", fileno(told)), NULL);
    const int status = WEXITSTATUS(pclose(told));
    if (status || !*line) {
        exit(status == EXIT_USAGE || status == EXIT_NO_DEVICE ? status : EXIT_FAILED);
    }
    struct use use = question->use;
    double *const numbers[] = {&use.entries, &use.stream, &use.written, &use.lookups};
    *digest = strsep(&line, " ");
    for (size_t at = 0; at < COUNT_OF(numbers); at++) {
        const double own = strtod(line, &line);
        *numbers[at] = isnan(*numbers[at]) && own >= 0 ? own : *numbers[at];
    }
    line[strcspn(line, "\n")] = '\0';
    use.pattern = use.pattern || !line[1] ? use.pattern : line + 1;
    return use;
}

/* Beside a named stream, no traffic is measured too. Otherwise ever longer streams are, for as long
 * as a launch of the user's size has no more than 1 GiB. */
static const char *other_traffic(struct use use, bool on_host) {
    const double most = fmin(MOST_TRAFFIC_BYTES, fmax(GIB / fmax(use.lookups, 1), 1));
    return isnan(use.stream)
               ? pool_printf("--written %.15g --stream %s", use.written,
                             on_host ? "1,4,16,64,256" : pool_printf("0.25,0.5,1..%.0f", most))
               : "--written 0 --stream 0";
}

/* The verdict's use has every variant, and only it has `none`. The digest makes the plan of an
 * edited function or header another plan, so no old run can answer for it. */
static const char *plan_for(const struct question *question) {
    const char *digest = NULL;
    struct use use = completed(question, &digest);
    use.written = fmax(use.written, 0);
    use.lookups = fmax(use.lookups, 0);
    const char *const start = pool_printf("lookup --function %s --lookups %.0f --pattern %s",
                                          as_shell_word(question->subject), use.lookups,
                                          use.pattern ? use.pattern : "random");
    const char *const traffic =
        pool_printf("--stream %.15g --written %.15g --entries", fmax(use.stream, 0), use.written);
    const char *const largest =
        isnan(question->use.entries) ? "max --fill-ms 1000" : pool_printf("%.0f", use.entries);
    const char *const sweep =
        pool_printf("%s %s 1..%s --variant compute,global", start, traffic, largest);
    const char *const others =
        pool_printf("%s --entries %.0f --variant compute,", start, use.entries);
    return pool_printf(
        "# Written by decide, for code with the digest %s\n%s%s %s %.0f\n[host]\n%s\n%sglobal %s\n"
        "[gpu]\n%s,shuffle,shared,replicated --reps 3\n%sglobal,shared,replicated %s --reps 3\n",
        digest, start, use.pattern ? "" : ",linear", traffic, use.entries, sweep, others,
        other_traffic(use, true), sweep, others, other_traffic(use, false));
}

static void decide_plan(int argc, char **argv) {
    const struct question question = question_of(argc, argv);
    const char *const *values = question.given.values;
    struct stat file;
    if (question.is_run) {
        return;
    }
    REFUSE_IF(!is_shipped(question.subject) && !stat(question.subject, &file) &&
                  !S_ISREG(file.st_mode),
              "%s is not a plain file", question.subject);
    REFUSE_IF(strcmp(question.subject, as_text(question.subject)),
              "the name %s has a control character; rename the file", question.subject);
    char date[sizeof "20000101T000000Z"];
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%Y%m%dT%H%M%SZ", gmtime(&now));
    request_rows((struct wanted_rows){
        "lookup", plan_for(&question), values[DEVICE],
        values[OUT] ? values[OUT] : pool_printf("runs/%s-decide-%d", date, getpid()), true});
}

static struct rows rows_of_function(const struct run *run, const char *name) {
    const struct run_benchmark *const lookup = run_benchmark(run, "lookup");
    const struct groups functions =
        rows_grouped(rows_all(lookup ? lookup->table : NULL), "function");
    const char *names = "";
    for (size_t at = 0; at < functions.count; at++) {
        const char *const own = rows_text(functions.groups[at], 0, "function");
        if (name ? !strcmp(name, own) : functions.count == 1) {
            return functions.groups[at];
        }
        names = joined(names, ", ", own);
    }
    quit(EXIT_USAGE, "%s is not a run of one function%s; --function picks one of: %s", run->folder,
         name ? " of that name" : "", *names ? names : "none, as lookup did not run");
}

/* It ends the program, with the cause, unless there is a verdict to trust. */
static struct verdict verdict_in(const struct run *run, const struct question *question) {
    const struct rows all =
        rows_of_function(run, question->is_run ? question->given.values[FUNCTION] : NULL);
    const struct rows skipped = rows_where(all, "variant=compute status=skipped");
    const char *const note = rows_text(skipped, 0, "note");
    const struct verdict verdict = verdict_of(rows_where(all, "status!=failed"), question->use);
    const char *const name = rows_text(all, 0, "function");
    REFUSE_IF(!strncmp(note, IS_CONSTANT_NOTE, strlen(IS_CONSTANT_NOTE)),
              "there is no verdict on %s: %s", name, note);
    if (verdict.asked.is_unsure) {
        quit(EXIT_FAILED,
             "there is no verdict on %s: its rates are so noisy that either way might win; measure "
             "again on an idle machine",
             name);
    }
    if (!verdict.asked.best && *note) {
        quit(EXIT_NO_DEVICE, "nothing could be measured: %s", note);
    }
    REFUSE_IF(!verdict.asked.best, "%s has no rate for that size, pattern, traffic and launch",
              run->folder);
    REFUSE_IF(is_too_fast(&verdict.asked),
              "there is no verdict on %s: it is %s times as fast as making its indices; either the "
              "compiler has dropped its work, or the machine was busy",
              name, as_number(verdict.asked.rates[COMPUTE] / verdict.asked.rates[NONE]));
    return verdict;
}

static struct contest with_pattern(const struct verdict *verdict, const char *pattern) {
    struct use use = verdict->asked.use;
    use.pattern = pattern;
    return contest_of(verdict->rows, use);
}

static void print_csv(const struct verdict *verdict) {
    const struct contest *const asked = &verdict->asked;
    const double lookups = asked->use.lookups > 0 ? asked->use.lookups : NAN;
    struct findings keys = {0};
    findings_add_text(&keys, "best", variants[asked->best].name);
    for (uint32_t variant = 0; variant < VARIANTS; variant++) {
        const char *const name = variants[variant].name;
        const double rate = asked->rates[variant];
        findings_add(&keys, pool_printf("%s.gops_per_s", name), rate, "G look-ups/s");
        findings_add(&keys, pool_printf("%s.us", name), lookups / rate / 1e3, "us");
    }
    findings_add(&keys, "table_wins_up_to.entries", verdict->winning_entries, "entries");
    findings_add(&keys, "entries", asked->use.entries, "entries");
    findings_add(&keys, "stream", asked->use.stream, "bytes");
    findings_add(&keys, "written", asked->use.written, "bytes");
    findings_add(&keys, "lookups", lookups, "look-ups");
    findings_add_text(&keys, "pattern", asked->use.pattern);
    for (const char *const *pattern = pattern_names; *pattern; pattern++) {
        const uint32_t best = with_pattern(verdict, *pattern).best;
        findings_add_text(&keys, pool_printf("best.%s", *pattern), best ? variants[best].name : "");
    }
    findings_add(&keys, "tie_from.stream_bytes", verdict->tie_stream, "bytes");
    fputs(findings_csv(&keys), stdout);
}

static const char *in_brief(const struct contest *contest) {
    if (contest->winner > 0) {
        return sentence("store it, %s (%sx)", variants[contest->table].name,
                        as_number(contest->gain));
    }
    return contest->winner ? sentence("compute it (%sx)", as_number(1 / contest->gain)) : "a tie";
}

static void list_rates(const struct contest *asked, const struct contest *linear) {
    const double lookups = asked->use.lookups > 0 ? asked->use.lookups : NAN;
    const char *missing = "";
    for (uint32_t variant = 0; variant < VARIANTS; variant++) {
        const char *const name = variants[variant].name;
        const double rate = asked->rates[variant];
        missing = joined(missing, ", ", isnan(rate) && variant > COMPUTE ? name : "");
        say("%s\t%s G/s%s%s%s\n", name, as_number(rate),
            sentence(", %s µs", as_number(lookups / rate / 1e3)),
            sentence("; with linear indices, %s G/s", as_number(linear->rates[variant])),
            variant == NONE ? " (the same kernel with no look-up)" : "");
    }
    if (*missing && rows_max(asked->rows, "registers") > 0) {
        say("Not tried\t%s\n", missing);
    }
}

/* What was not known about the kernel, and what would change the answer. */
static void print_conditions(const struct verdict *verdict, const struct question *question,
                             bool has_linear) {
    const struct use use = verdict->asked.use;
    const struct contest bare =
        contest_of(verdict->rows, (struct use){use.pattern, use.entries, 0, 0, use.lookups});
    const bool has_size = question->use.entries > 0 || rows_max(verdict->rows, "own_entries") > 0;
    const char *assumed = has_linear ? "random indices" : "";
    assumed = joined(assumed, ", ", has_size ? "" : "that size");
    assumed = joined(assumed, ", ", use.stream > 0 ? "" : "no stream");
    assumed = joined(assumed, ", ", use.lookups > 0 ? "" : "a long launch");
    say("Assumed\t%s; see --help.\n", *assumed ? assumed : NOT_MEASURED);
    if (verdict->tie_stream > 0) {
        say("Traffic\tIt is a tie from a stream of %g B for each look-up on%s.\n",
            verdict->tie_stream, verdict->is_tie_measured ? "" : ", by estimate");
    } else if (use.stream > 0 && bare.gain > 0) {
        say("Traffic\tWith none, and indices from a generator: %s.\n", in_brief(&bare));
    }
}

static void print_answer(const struct verdict *verdict, const struct question *question,
                         const struct run *run) {
    const struct contest *const asked = &verdict->asked;
    const bool is_open = !question->use.pattern && !strcasecmp(asked->use.pattern, "random");
    const struct contest linear = with_pattern(verdict, is_open ? "linear" : "neither");
    if (linear.gain > 0 && asked->gain > 0 &&
        (linear.winner != asked->winner ||
         linear.rates[linear.best] > TIE_RATIO * linear.rates[asked->best])) {
        say("It depends. Random indices: %s. Linear: %s.\n", in_brief(asked), in_brief(&linear));
    } else {
        say("%s%s\n", winner_words(asked, run),
            linear.gain > 0 ? " So it is with linear indices too." : "");
    }
    say("\n%s on %s: %s entries (%s), %s.\n", as_text(verdict->function),
        as_text(device_title(run)), as_whole(asked->use.entries),
        asked->table_bytes > 0 ? as_size(asked->table_bytes) : "of unknown size", use_words(asked));
    list_rates(asked, &linear);
    const char *const limits = limit_words(asked);
    say("Limits\t%s\n", *limits ? limits : NOT_MEASURED);
    if (verdict->size_count > 1) {
        say("Size\tOf the sizes up to %s entries, %s.\n",
            as_whole(verdict->by_size[verdict->size_count - 1].use.entries),
            verdict->winning_entries > 0 ? sentence("the largest at which a table wins is %s",
                                                    as_whole(verdict->winning_entries))
                                         : "there is none at which a table clearly wins");
    }
    print_conditions(verdict, question, linear.gain > 0);
    say("Run\t%s\n", as_text(run->folder));
}

static void hand_over(const struct verdict *verdict, const struct run *run, const char *path) {
    const char *const function = is_shipped(verdict->function)
                                     ? shared_path(pool_printf("lookup/%s.c", verdict->function))
                                     : pool_printf("%s/function.c", run->folder);
    REFUSE_IF(file_exists(path) && !strstr(file_read(path, NULL), "nvcc winner.cu"),
              "%s exists, and decide did not write it", path);
    file_write(path, winner_source(verdict, file_read(function, NULL), run));
}

static int decide_main(int argc, char **argv) {
    const struct question question = question_of(argc, argv);
    const struct run *const run = run_load(question.is_run ? question.subject : command_measured());
    if (!question.is_run && run_number(run, "exit.lookup") != EXIT_DONE) {
        quit(EXIT_FAILED, "there is no verdict on %s, as its run failed", question.subject);
    }
    const struct verdict verdict = verdict_in(run, &question);
    /* A run that is only read again is left as it is. */
    const char *const own = question.is_run ? NULL : pool_printf("%s/winner.cu", run->folder);
    const char *const handed = question.given.values[CUDA] ? question.given.values[CUDA] : own;
    if (!question.is_run && !is_shipped(question.subject)) {
        file_write(pool_printf("%s/function.c", run->folder),
                   with_own_headers(question.subject, file_read(question.subject, NULL)));
    }
    if (handed) {
        hand_over(&verdict, run, handed);
    }
    if (question.given.values[CSV]) {
        print_csv(&verdict);
    } else {
        print_answer(&verdict, &question, run);
        say("CUDA\t%s\n", handed ? as_text(handed) : NOT_MEASURED);
    }
    fflush(stdout);
    if (verdict.asked.is_noisy) {
        message("these rates varied by more than 5%% between repeats; measure on an idle machine");
    }
    if (run->condition.disturbed) {
        message("the rates may be too low, as %s", run->condition.disturbed);
    }
    return EXIT_DONE;
}

COMMAND(decide, "store it or compute it? Measure your C function against a table",
        .plan = decide_plan, .run = decide_main)
