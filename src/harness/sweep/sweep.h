/* From sweeps as they were typed to the list of points to measure. */
#pragma once

#include "../row/outcome.h"
#include "options.h"

enum { MAX_VARIANTS = 32, MAX_POINTS = 100000 };

/* Zero it, then set the first four. */
struct sweep {
    const struct benchmark *benchmark;
    const struct device *device;
    enum profile profile;
    const char *only_variants; /* drops the points of any other; NULL keeps all */

    struct point *points; /* in the order given, each once */
    size_t count;

    size_t capacity, offered;
    void *seen; /* a search tree of the points */
};

bool sweep_add(struct sweep *sweep, const struct sweep_text *text, struct complaint *complaint);
/* Finds what sweep_add would refuse in the values, and adds nothing. */
bool sweep_text_is_valid(const struct sweep *sweep, const struct sweep_text *text,
                         struct complaint *complaint);
void sweep_free(struct sweep *sweep);
