/* Runs one program to its end: it cannot hang for ever, nor outlive the driver. */
#pragma once

#include <sys/types.h>

#include "base.h"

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

enum { ROWS_BUFFER_BYTES = 1 << 16 };

/* A file that only ever holds whole lines, however its bytes arrive and whenever they stop. Set
 * `path`, and leave the rest zero. The file is made, or replaced, by the first whole line. */
struct rows {
    const char *path;
    bool opened;
    int file;
    off_t file_bytes;
    uint64_t lines;
    size_t held_bytes;
    char held[ROWS_BUFFER_BYTES]; /* the start of a line whose end has not come yet */
};

/* Reads once from `source`. After ROWS_FAILED, errno says why. */
enum rows_outcome { ROWS_MORE, ROWS_ENDED, ROWS_FAILED } rows_relay(struct rows *rows, int source);
/* Drops an unfinished line. False if the file system reports an error only now, as NFS does. */
bool rows_close(struct rows *rows);

struct job {
    char **command;
    uint64_t parent;          /* the driver's process id; 0 for whoever started this program */
    uint64_t timeout_seconds; /* the longest wait for a row, or for the end; 0 for no limit */
    const char *rows_path;    /* takes standard output; NULL leaves it as it is */
    const char *log_path;     /* the same for standard error */
    struct progress progress; /* shown if it has a name */
};

/* Besides these, the status is the program's own, or 128 plus the signal that ended it. */
enum { EXIT_HUNG = 124, EXIT_ROWS_LOST = 125, EXIT_NOT_STARTED = 127, EXIT_SIGNAL = 128 };
int watch(const struct job *job);
