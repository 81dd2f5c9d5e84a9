/* memfathom-report: each subcommand's options, plan and answer. It opens no device. */
#include "report/common/common.h"

int main(int argc, char **argv) {
    /* A closed pipe or a file-size limit then fails the write, which says so. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    program_invocation_short_name = "memfathom";
    return command_dispatch(argc, argv);
}
