/* From the scripts in plots/ and a run's rows to pictures. */
#pragma once

#include "report/tables/tables.h"

/* A figure is one script in plots/, whose header comments say what to draw. docs/extending.md
 * describes them, under "Plot scripts". */

enum scale { SCALE_LINEAR, SCALE_LOG, SCALE_SIZE, SCALE_TEXT };

static inline bool is_logarithmic(enum scale scale) {
    return scale == SCALE_LOG || scale == SCALE_SIZE;
}

struct axis {
    const char *column; /* NULL if the script has no such axis */
    double factor;
    enum scale scale;
    const char *label; /* NULL leaves it to the script's commands */
};

/* A line `key: what => label`, whose key is rows, rule or mark. */
struct request {
    const char *key, *what, *label;
};

struct figure {
    const char *name; /* the script's, less .gp */
    const char *benchmark, *section, *question, *title, *caption;
    const char *only;  /* "gpu", "host" or "" */
    const char *place; /* "top" for one that stands under the answer, and not in its section */
    double order;
    struct axis x, y, z;
    struct request *filters, *lines; /* its `rows`; its rules and marks */
    size_t filter_count, line_count;
    const char *commands; /* what follows the header; "" draws what suits the axes */
    bool keeps_repeats;   /* as a scatter plot does */
    struct drawing *drawing;
    const char *subject; /* under the title, in its file: the device */
    const char *svg;     /* once drawn: an element to put in a page */
    const char *why_not; /* otherwise: "no measured row matches ..." */
};

struct figures {
    struct figure *figures;
    size_t count;
};

/* It has no points yet. If the script's header is at fault, `why_not` says how. */
struct figure figure_of_script(const char *name, const char *text);
/* Every script, in order. */
struct figures figures_load(void);
/* Ends the program if there is no such script. */
struct figure *figures_find(struct figures figures, const char *name);

/* Adds the rows that the script asks for. Alone (`label` NULL), a run also brings its rules and
 * marks, and fills the slots of the title and the caption: from the rows, from `findings` (may be
 * NULL) and from meta.csv. To overlay runs, add each with a label. */
void figure_add_run(struct figure *figure, const struct run *run, const char *label,
                    const struct findings *findings);
/* The series from here on are of another run: they share a colour, and differ in dashes. */
void figure_begin_overlay(struct figure *figure);
/* `label` names each row's series, and may have slots for columns. `run_label` may be "". */
void figure_add_rows(struct figure *figure, struct rows rows, const char *label,
                     const char *run_label);
/* However a spreadsheet spelled a number, this is the same. */
const char *cell_spelling(const struct cell *cell);
/* "NVIDIA H100 80GB HBM3", "CPU: ..." */
const char *device_title(const struct run *run);

/* The x of a category on a text axis, which is added if it is new. */
double figure_place(struct figure *figure, const char *category);
/* What is not finite, or does not fit a logarithmic axis, is left out. */
void figure_add_point(struct figure *figure, const char *series, double x, double y);
void figure_add_cell(struct figure *figure, double x, double y, double z);
void figure_add_mark(struct figure *figure, double x, const char *label);
void figure_add_rule(struct figure *figure, double y, const char *label);
/* A few words, centred just above a point. */
void figure_add_note(struct figure *figure, double x, double y, const char *label);
bool figure_has_points(const struct figure *figure);

enum format { FORMAT_SVG, FORMAT_PDF, FORMAT_PNG, FORMAT_TEXT };
/* As a file's ending names them. Text goes to no file, so its place holds NULL. */
extern const char *const format_names[];

struct picture {
    const char *bytes; /* NULL if it was not drawn: the figure's `why_not` says why */
    size_t length;
};
/* One figure, with its heading. Text is as wide as the terminal. */
struct picture figure_picture(struct figure *figure, enum format format);

/* For each figure that has points, writes FOLDER/<name>.gp, <name>.svg, and a file in each format
 * that is in `more_formats`, a set of 1 << format, or that an earlier report left. Sets `svg` or
 * `why_not` in all. It removes nothing. Returns false if gnuplot is not installed. */
bool figures_draw(struct figures figures, const char *folder, unsigned more_formats);
/* Once all else is written: removes an earlier report's figures that now have no points. */
void figures_tidy(struct figures figures, const char *folder);

/* What a figure shows, between points.c, which gathers it, and those that hand it to gnuplot. */

/* More than these could not be told apart. */
enum { MOST_SERIES = 48, MOST_CATEGORIES = 64, MOST_HEAT_CELLS = 1 << 20 };

struct dot {
    double x, y, z;
    double spread_pct;
};

struct series {
    const char *label;
    size_t variant; /* of all its rows, by its place in the schema, from 1; 0 if there is none */
    size_t colour, dash;
    struct dot *dots;
    size_t count;
};

struct remark {
    double x, y;
    const char *label;
};

struct remarks {
    struct remark *remarks;
    size_t count;
};

struct drawing {
    struct series series[MOST_SERIES];
    size_t series_count;
    const char *categories[MOST_CATEGORIES]; /* on a text axis, x is a place in this */
    size_t category_count;
    size_t overlaid_runs, first_series_of_run;
    struct remarks marks, rules, notes;
};

/* Writes the figure's data and settings for style.gp. Returns NULL, or why it cannot be drawn. */
const char *drawing_write(FILE *out, const struct figure *figure);
/* Gives each series of a single run its colour and its dashes. */
void drawing_colour(const struct figure *figure);
/* "32 KiB" on an axis of sizes, and else the number. */
const char *scale_text(double value, enum scale scale);

/* Runs gnuplot. It is slow to start, so one process draws many pictures, and it is given no user's
 * path: the scripts come on its standard input, and each picture goes to a file in memory. */

struct gnuplot_job {
    struct figure *figure;
    const char *script;
    enum format format;
    bool in_page; /* without its heading */

    struct picture picture;
    const char *frame; /* what style.gp's `frame` printed: where the axes lie in the picture */
};

/* Sets each job's picture, or its figure's `why_not`. False if gnuplot is not installed. */
bool gnuplot_run(struct gnuplot_job *jobs, size_t count);

/* From gnuplot's SVG to an element that can share a page with others. */

/* It carries `frame` and its points' values, which the page shows under the pointer. NULL if the
 * picture has no plot. */
const char *svg_for_page(const struct figure *figure, const char *picture, const char *frame);
