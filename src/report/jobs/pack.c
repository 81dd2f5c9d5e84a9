/* memfathom pack */
#include "report/common/common.h"

static void pack_plan(int argc, char **argv) {
    const struct arguments arguments =
        arguments_parse(argc, argv, "memfathom pack RUN\n\nWrites RUN.tar.gz, and prints its path.",
                        (const struct option_kind[]){{0}});
    if (arguments.operand_count != 1 || !*arguments.operands[0]) {
        quit(EXIT_USAGE, "pack takes one run folder: memfathom pack RUN");
    }
    request("job", "pack");
    request("path", as_path(arguments.operands[0]));
}

COMMAND(pack, "write one RUN.tar.gz, to send or to keep", .plan = pack_plan)
