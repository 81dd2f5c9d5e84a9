/* A plan: one sweep a line, as it would be typed, under headings such as [gpu default full]. */
#pragma once

#include "sweep.h"

enum { MAX_PLAN_BYTES = 1 << 20, MAX_PLAN_LINE_BYTES = 8192 };

struct plan {
    const char *name; /* for messages */
    const char *text;
    size_t bytes;
};

/* The benchmark's own `plan` file, from the build. */
extern const char built_in_plan[];

/* Returns the memory behind plan->text, for the caller to free; NULL if it cannot be read. */
char *plan_read(const char *path, struct plan *plan, struct complaint *complaint);

/* Adds the points of the lines that suit the sweep's benchmark, target and profile. Whatever
 * `overrides` holds, variants aside, takes the place of the line's own. The benchmark's other lines
 * are checked too, so that a slip shows before the plan travels to the machine it is meant for. */
bool plan_add_points(const struct plan *plan, const struct sweep_text *overrides,
                     struct sweep *sweep, struct complaint *complaint);
