/* memfathom-report: the subcommands that read results, and open no device. Each is a COMMAND. */
#include "report/common/common.h"

#include <signal.h>

int main(int argc, char **argv) {
    /* A closed pipe or a file-size limit then fails the write, which says so. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    command_main *const run = command_for(argc - 1, argv + 1);
    if (!run) {
        quit(EXIT_USAGE, "name a subcommand, such as report or compare; see memfathom --help");
    }
    return run(argc - 1, argv + 1);
}
