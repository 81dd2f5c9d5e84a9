#include "supervise.h"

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

int main(int argc, char **argv) {
    program_invocation_short_name = "memfathom"; /* it speaks for the driver */
    if (argc == 2 && matches_any_case("--@(help|version)", argv[1])) {
        printf("memfathom-supervise %s (%s): the driver's helper\n", build_version, build_commit);
        arguments_print_help(options);
        return EXIT_DONE;
    }
    const struct arguments arguments = arguments_read(argc, argv, options, FROM_SUBCOMMAND);
    const char *const *const values = arguments.values;
    const bool lacks_options =
        values[FOLDER] && !(values[DEVICE] && values[META] && values[PROFILE]);
    REFUSE_IF(arguments.operand_count == 0 || lacks_options,
              "memfathom-supervise is the driver's helper; see memfathom --help");
    watch_begin(values[PARENT] ? (pid_t)number_in(values[PARENT]) : getppid());
    if (!values[FOLDER]) {
        return watch((struct job){(const char *const *)arguments.operands, values[ROWS],
                                  values[LOG], number_in(values[TIMEOUT])});
    }
    run_fill(values, arguments.operands);
    return EXIT_DONE;
}
