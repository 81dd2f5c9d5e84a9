/* What the driver script needs and a shell cannot do: a child that dies with its parent, a limit on
 * silence, whole rows on a full disk, a progress line, and a run folder that can be resumed. */
#pragma once

#include "host.h"
#include "report/tables/tables.h"

/* How far a run has come. */
struct progress {
    const char *name;            /* the benchmark that runs now */
    double position, benchmarks; /* its place, from 1, among those that this run measures */
    double rows, points;         /* written so far, and expected; the latter may be 0 or a guess */
    double seconds, earlier_seconds; /* spent on this benchmark, and on those before it */
    double from_share, to_share;     /* of the run's usual time, where this one begins and ends */
};

/* One line with no end: while the benchmark runs, or once it has `ended`. */
void progress_print(FILE *out, struct progress progress, bool ended);

/* A file that only ever holds whole lines, however its bytes arrive and whenever they stop. Set
 * `path`, and leave the rest zero. The file is made, or replaced, by the first whole line. */
struct relay {
    const char *path;
    int file;
    uint64_t lines;
    size_t held_bytes;
    char held[LONGEST_RECORD_BYTES]; /* the start of a line whose end has not come yet */
};

/* Reads once from `source`, and answers as read() does. */
ssize_t relay_take(struct relay *relay, int source);

struct job {
    const char *const *command;
    const char *rows_path;    /* takes standard output; NULL leaves it as it is */
    const char *log_path;     /* the same for standard error */
    uint64_t timeout_seconds; /* the longest wait for a row, or for the end; 0 for no limit */
    struct progress progress; /* shown if it has a name */
};

/* From now on, SIGINT, SIGTERM or the parent's death stops the job, and then this program. */
void watch_begin(pid_t parent);
/* Besides these, the status is the job's own, or 128 plus the signal that ended it. */
enum { EXIT_HUNG = 124, EXIT_ROWS_LOST = 125, EXIT_NOT_STARTED = 127, EXIT_SIGNAL = 128 };
int watch(struct job job);

/* This program's options, which main.c describes. */
enum { PARENT, TIMEOUT, ROWS, LOG, FOLDER, DEVICE, META, PROFILE, PLAN, SPENT, NO_REPORT };

static inline uint64_t number_in(const char *text) { return text ? strtoull(text, NULL, 10) : 0; }

/* Makes and locks the folder, and gives the meta.csv of the run that is there, or NULL. If `now`
 * cannot begin or go on there, it ends the program and leaves the folder untouched. */
const struct table *place_take(const char *folder, const char *plan, const struct run *now);
/* Measures what the folder lacks of the `work`, BENCHMARK:POINTS..., and reports. */
void run_fill(const char *const *options, char **work);
