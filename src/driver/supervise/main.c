/* What the driver needs and a shell cannot do: a child that dies with its parent, a limit on
 * silence, whole rows on a full disk, and a progress line.
 *
 *   memfathom-supervise [--OPTION VALUE]... -- PROGRAM [ARGUMENT]...
 *
 * The options are the fields of struct job. That of --progress is NAME:POINTS,POSITION,BENCHMARKS,
 * FROM_SHARE,TO_SHARE,EARLIER_MS. */
#include "supervise.h"

static struct progress progress_from(char *text) {
    struct progress progress = {.name = strsep(&text, ":")};
    double *const fields[] = {&progress.points,     &progress.position, &progress.benchmarks,
                              &progress.from_share, &progress.to_share, &progress.earlier_seconds};
    for (size_t at = 0; text && at < COUNT_OF(fields); at++) {
        *fields[at] = strtod(strsep(&text, ","), NULL);
    }
    progress.earlier_seconds /= 1000;
    return progress;
}

int main(int argc, char **argv) {
    if (argc == 2 && (!strcmp(argv[1], "--help") || !strcmp(argv[1], "--version"))) {
        return printf("memfathom-supervise %s (%s): the driver's helper\n", build_version,
                      build_commit) < 0;
    }
    struct job job = {0};
    for (argv++; argv[0] && argv[1]; argv += 2) {
        if (!strcmp(*argv, "--parent")) {
            job.parent = strtoull(argv[1], NULL, 10);
        } else if (!strcmp(*argv, "--timeout")) {
            job.timeout_seconds = strtoull(argv[1], NULL, 10);
        } else if (!strcmp(*argv, "--rows")) {
            job.rows_path = argv[1];
        } else if (!strcmp(*argv, "--log")) {
            job.log_path = argv[1];
        } else if (!strcmp(*argv, "--progress")) {
            job.progress = progress_from(argv[1]);
        } else if (!strcmp(*argv, "--")) {
            job.command = argv + 1;
            return watch(&job);
        }
    }
    quit(EXIT_USAGE, "is the driver's helper; see memfathom --help");
}
