/* The options of run, check and list, whose work is all the driver script's. */
#include "report/common/common.h"

enum { DEVICE, BENCH, PROFILE, PLAN, OUT, TIMEOUT, NO_REPORT, UNDER = PROFILE };
enum { MOST_SECONDS = 999999 };

#define DEVICE_AND_BENCH                                                                           \
    [DEVICE] = {"device", "auto|host|all|INDEX|UUID",                                              \
                "auto is GPU 0, or the CPU if there is no GPU", REPEAT_REPLACES},                  \
    [BENCH] = {"bench", "BENCHMARK", "only this one; may be repeated", REPEAT_ADDS}

static const struct option_kind run_options[] = {
    DEVICE_AND_BENCH,
    [PROFILE] = {"profile", "quick|default|full", "how much to measure", REPEAT_REPLACES},
    [PLAN] = {"plan", "FILE", "your own sweeps, one a line: latency --bytes 1K..max/4",
              REPEAT_REPLACES},
    [OUT] = {"out", "FOLDER", "where the run goes; an unfinished run there is resumed",
             REPEAT_REPLACES},
    [TIMEOUT] = {"timeout", "SECONDS", "stop a benchmark that gives no row for so long",
                 REPEAT_REPLACES},
    [NO_REPORT] = {"no-report", NULL, "only measure", REPEAT_REPLACES},
    {0},
};

static const struct option_kind check_options[] = {
    DEVICE_AND_BENCH,
    [UNDER] = {"under", "COMMAND", "start each benchmark under this, such as compute-sanitizer",
               REPEAT_REPLACES},
    {0},
};

static struct arguments request_job(int argc, char **argv, const char *usage,
                                    const struct option_kind *options) {
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    REFUSE_IF(arguments.operand_count > 0, "'%.80s' is not an option of %s; see --help",
              arguments.operands[0], argv[0]);
    request("job", argv[0]);
    request("device", arguments.values[DEVICE] ? arguments.values[DEVICE] : "auto");
    request("asked", arguments.values[BENCH]);
    return arguments;
}

/* Not a pipe: every benchmark reads it. */
static const char *checked_plan(const char *path) {
    struct stat facts;
    REFUSE_IF(stat(path, &facts) != 0, "--plan '%s' does not exist", path);
    REFUSE_IF(!S_ISREG(facts.st_mode) || access(path, R_OK) != 0,
              "--plan '%s' is not a readable, plain file", path);
    return as_path(path);
}

static void run_plan(int argc, char **argv) {
    const struct arguments arguments = request_job(
        argc, argv,
        "memfathom run [OPTION]...\n\n"
        "Measures a device into a run folder, by default runs/TIME-DEVICE, and reports on it. A "
        "finished benchmark is never measured again.",
        run_options);
    const char *const *const values = arguments.values;
    request("profile", values[PROFILE] ? values[PROFILE] : "default");
    request("plan", values[PLAN] ? checked_plan(values[PLAN]) : NULL);
    request("out", values[OUT] ? as_path(values[OUT]) : NULL);
    request("out_as_word", values[OUT] ? as_shell_word(as_path(values[OUT])) : NULL);
    request("timeout", as_cell(option_count("timeout", values[TIMEOUT], 1, MOST_SECONDS)));
    request("no_report", values[NO_REPORT] ? "--no-report" : NULL);
}

static void check_plan(int argc, char **argv) {
    const char *const usage = "memfathom check [OPTION]...\n\n"
                              "Runs every correctness case on a GPU, with no timing.";
    request("under", request_job(argc, argv, usage, check_options).values[UNDER]);
}

static void list_plan(int argc, char **argv) {
    request_job(argc, argv,
                "memfathom list\n\nPrints the benchmarks, and the question that each answers.",
                (const struct option_kind[]){{0}});
}

COMMAND(run, "measure, analyse and plot, into a run folder", .plan = run_plan)
COMMAND(check, "run every correctness case on a GPU, with no timing", .plan = check_plan)
COMMAND(list, "list the benchmarks, and the question that each answers", .plan = list_plan)
