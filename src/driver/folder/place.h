/* Which folder a run may go into, and keeping a second run out of it. */
#pragma once

#include "meta.h"

struct wanted_run {
    struct meta meta; /* the device's rows, and the profile */
    const char *plan; /* a user's file, or "" */
};

/* A new runs/<UTC time>-<name>. */
const char *place_make_dated(const char *name);

/* Each ends the program, and leaves the folder untouched, if such a run cannot begin or go on
 * there. The first gives the meta.csv of the run that it would go on with, or one with no rows. */
struct meta place_inspect(const char *folder, const struct wanted_run *wanted);
void place_inspect_for_all_gpus(const char *folder);

/* Locks the file that the driver has open as `descriptor`. The kernel drops the lock when the
 * driver ends, however it ends. */
void place_lock(const char *folder, int descriptor);
