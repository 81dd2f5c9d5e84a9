/* memfathom-report: the subcommands that read results and measure nothing. */
#include "compare.h"
#include "levels.h"
#include "message.h"
#include "meta.h"
#include "model.h"
#include "report.h"

#include <signal.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} subcommands[] = {
    {"report", report_main},   {"levels", levels_main}, {"explain", explain_main},
    {"compare", compare_main}, {"meta", meta_main},
};

int main(int argc, char **argv) {
    /* A closed pipe or a file-size limit then fails the write, which says so. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t at = 0; argc > 1 && at < COUNT_OF(subcommands); at++) {
        if (strcmp(argv[1], subcommands[at].name) == 0) {
            return subcommands[at].run(argc - 1, argv + 1);
        }
    }
    quit(EXIT_USAGE, "name one of report, levels, explain and compare; see memfathom --help");
}
