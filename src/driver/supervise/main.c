/* What the driver needs and a shell cannot do: a child that dies with its parent, a limit on
 * silence, whole rows on a full disk, and a progress line. */
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "base.h"
#include "watch.h"

static const char usage[] =
    "memfathom-supervise: Runs one program for the driver.\n\n"
    "  memfathom-supervise [OPTION]... -- PROGRAM [ARGUMENT]...\n\n"
    "  --parent PID       stop the program when this process, the caller, has ended\n"
    "  --timeout SECONDS  stop it after so long with no row (status 124)\n"
    "  --rows FILE        write its output there, in whole lines (status 125 if that fails)\n"
    "  --log FILE         add its messages to that file\n"
    "  --name NAME        show progress under this name, from the next four\n"
    "  --position N --of N --points N --earlier-ms N\n"
    "  --weights A,B,C    the expected times of the earlier programs, this one and all\n";

static const struct option options[] = {
    {"parent", required_argument, NULL, 'P'},
    {"timeout", required_argument, NULL, 't'},
    {"rows", required_argument, NULL, 'r'},
    {"log", required_argument, NULL, 'l'},
    {"name", required_argument, NULL, 'n'},
    {"position", required_argument, NULL, 'i'},
    {"of", required_argument, NULL, 'o'},
    {"points", required_argument, NULL, 'p'},
    {"earlier-ms", required_argument, NULL, 'e'},
    {"help", no_argument, NULL, 'h'},
    {"weights", required_argument, NULL, 'w'},
    {"version", no_argument, NULL, 'v'},
    {0},
};

static uint64_t count_from(const char *text) {
    uint64_t count = 0;
    const char *fault = count_parse(text, &count);
    if (fault) {
        quit(EXIT_USAGE, "'%s' %s", text, fault);
    }
    return count;
}

static uint64_t next_count(char **list) { return count_from(*list ? strsep(list, ",") : ""); }

int main(int argc, char **argv) {
    struct job job = {.progress = {.position = 1, .benchmarks = 1}};
    for (int option; (option = getopt_long(argc, argv, "+", options, NULL)) != -1;) {
        switch (option) {
        case 'P':
            job.parent = count_from(optarg);
            break;
        case 't':
            job.timeout_seconds = count_from(optarg);
            break;
        case 'r':
            job.rows_path = optarg;
            break;
        case 'l':
            job.log_path = optarg;
            break;
        case 'n':
            job.progress.name = optarg;
            break;
        case 'i':
            job.progress.position = count_from(optarg);
            break;
        case 'o':
            job.progress.benchmarks = count_from(optarg);
            break;
        case 'p':
            job.progress.points = count_from(optarg);
            break;
        case 'e':
            job.progress.earlier_seconds = (double)count_from(optarg) / 1000;
            break;
        case 'w':
            job.progress.earlier_weight = next_count(&optarg);
            job.progress.weight = next_count(&optarg);
            job.progress.total_weight = next_count(&optarg);
            break;
        case 'h':
            return fputs(usage, stdout) < 0 || fflush(stdout) != 0;
        case 'v':
            return printf("memfathom-supervise %s (%s)\n", build_version, build_commit) < 0 ||
                   fflush(stdout) != 0;
        default:
            return EXIT_USAGE;
        }
    }
    if (optind == argc) {
        quit(EXIT_USAGE, "needs a program to run; see --help");
    }
    job.command = argv + optind;
    return watch(&job);
}
