/* Which folder a run may go into, and its meta.csv. */
#pragma once

#include "report/tables/tables.h"

struct wanted_run {
    struct run run;   /* its `meta` has the device's rows, the profile and the time */
    const char *plan; /* a user's file, or "" */
};

/* A new runs/<UTC time>-<name>. */
const char *place_make_dated(const char *name);

/* Each ends the program, and leaves the folder untouched, if such a run cannot begin or go on
 * there. The first gives the meta.csv of the run that it would go on with, or NULL. */
const struct table *place_inspect(const char *folder, const struct wanted_run *wanted);
void place_inspect_for_all_gpus(const char *folder);
