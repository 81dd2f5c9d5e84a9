/* Runs one program to its end: it cannot hang for ever, nor outlive the driver. */
#pragma once

#include "progress.h"

/* Besides these, the status is the program's own, or 128 plus the signal that ended it. */
enum { EXIT_HUNG = 124, EXIT_ROWS_LOST = 125, EXIT_NOT_STARTED = 127, EXIT_SIGNAL = 128 };

struct job {
    char **command;
    uint64_t parent;          /* the driver's process id; 0 for whoever started this program */
    uint64_t timeout_seconds; /* the longest wait for a row, or for the end; 0 for no limit */
    const char *rows_path;    /* takes standard output; NULL leaves it as it is */
    const char *log_path;     /* the same for standard error */
    struct progress progress; /* shown if it has a name */
};

int watch(const struct job *job);
