/* The measuring that `decide` needs. */
#pragma once

#include "report/section.h"

struct question {
    const char *function, *pattern, *device;
    const char *folder;     /* NULL for a new one under runs/ */
    double entries, stream; /* NAN where they were not given */
};

bool is_shipped_function(const char *name);
void question_request(const struct question *question);
/* The run that was requested. If it failed, this ends the program. */
const struct run *question_answered(const struct question *question);
