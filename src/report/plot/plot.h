/* `memfathom plot`: sources.c reads each operand, layout.c chooses the axes and series from what
 * varies in the rows, and command.c draws them as one figure. A fault ends the program. */
#pragma once

#include "report/model/model.h"

struct plotted {
    const char *path, *name; /* a benchmark's file in a run folder has that folder's name */
    const char *label;       /* what tells it from the other sources */
    const char *benchmark, *device;
    struct rows rows, *series; /* layout_choose sets the series: the rows that will be drawn */
    size_t series_count;
    struct levels levels; /* none unless the rows hold a latency curve */
};

/* `columns` and `filter` are the values of --columns and --rows, or NULL. */
struct plotted *sources_read(char *const *paths, size_t count, const char *columns,
                             const char *filter);

/* Sets the figure's axes; `x` and `y` name columns, or are NULL. Returns the series' label, with a
 * slot for each column that tells them apart. */
const char *layout_choose(struct figure *figure, struct plotted *sources, size_t count,
                          const char *x, const char *y, enum format format);
