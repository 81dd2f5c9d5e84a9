#include "host.h"
#include "supervise.h"

enum { PARENT, TIMEOUT, ROWS, LOG, FOLDER, DEVICE, META, PROFILE, PLAN, SPENT, NO_REPORT };

static const struct option_kind options[] = {
    [PARENT] = {"parent", "PID", "stop when this process ends"},
    [TIMEOUT] = {"timeout", "SECONDS", "stop a program that gives no row for so long"},
    [ROWS] = {"rows", "FILE", "takes the program's standard output, in whole lines"},
    [LOG] = {"log", "FILE", "takes its standard error"},
    [FOLDER] = {"folder", "RUN", "fill this; in place of a program come BENCHMARK:POINTS..."},
    [DEVICE] = {"device", "DEVICE", "with --folder, for each benchmark"},
    [META] = {"meta", "TEXT", "the start of a new meta.csv"},
    [PROFILE] = {"profile", "NAME", "as for memfathom run"},
    [PLAN] = {"plan", "FILE", "as for memfathom run"},
    [SPENT] = {"spent", "MS", "the time that the run has taken so far"},
    [NO_REPORT] = {"no-report", NULL, "only measure"},
    {0},
};

static uint64_t number_in(const char *text) { return text ? strtoull(text, NULL, 10) : 0; }

int main(int argc, char **argv) {
    program_invocation_short_name = "memfathom"; /* it speaks for the driver */
    if (argc == 2 && matches_any_case("--@(help|version)", argv[1])) {
        printf("memfathom-supervise %s (%s): the driver's helper\n", build_version, build_commit);
        arguments_print_help(options);
        return EXIT_DONE;
    }
    const struct arguments arguments = arguments_read(argc, argv, options, FROM_SUBCOMMAND);
    const char *const *const values = arguments.values;
    if (arguments.operand_count == 0 ||
        (values[FOLDER] && !(values[DEVICE] && values[META] && values[PROFILE]))) {
        quit(EXIT_USAGE, "memfathom-supervise is the driver's helper; see memfathom --help");
    }
    watch_begin(values[PARENT] ? (pid_t)number_in(values[PARENT]) : getppid());
    if (!values[FOLDER]) {
        return watch((struct job){(const char *const *)arguments.operands, values[ROWS],
                                  values[LOG], number_in(values[TIMEOUT])});
    }
    return run_fill((struct wanted_run){
        values[FOLDER], values[DEVICE], values[PROFILE], values[PLAN], values[META],
        pool_printf("%.*smemfathom-", (int)(basename(*argv) - *argv), *argv), arguments.operands,
        number_in(values[TIMEOUT]), host_now_seconds() - (double)number_in(values[SPENT]) / 1000,
        !values[NO_REPORT]});
}
