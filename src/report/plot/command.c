#include "plot.h"

enum { COLUMNS, OUT, ROWS, X, Y };

static enum format format_of(const char *path) {
    const char *const dot = path ? strrchr(path, '.') : NULL;
    const enum format format = (enum format)place_among(format_names, dot ? dot + 1 : "");
    REFUSE_IF(path && format == FORMAT_TEXT, "--out '%.200s' must end in .svg, .png or .pdf", path);
    return format;
}

/* NAN unless the figure shows latency against size. */
static double height_of(const struct level *level, const struct figure *figure) {
    return strcmp(figure->x.column, "bytes") != 0            ? NAN
           : strcmp(figure->y.column, "latency_ns") == 0     ? level->latency_ns
           : strcmp(figure->y.column, "latency_cycles") == 0 ? level->latency_cycles
                                                             : NAN;
}

static const char *unit_of(const struct figure *figure) {
    return strcmp(figure->y.column, "latency_ns") == 0 ? "ns" : "cycles";
}

/* "L1: 16.2", or without the colon */
static const char *level_text(const struct level *level, const char *between,
                              const struct figure *figure) {
    return joined(level->name ? level->name : "", between, as_number(height_of(level, figure)));
}

/* "h100 (L1 16.2, L2 140 ns)" */
static const char *key_of(const struct plotted *source, const struct figure *figure) {
    const char *list = "";
    foreach (level, source->levels.level, source->levels.count) {
        list = joined(list, ", ", sentence("%s", level_text(level, " ", figure)));
    }
    return *list ? pool_printf("%s (%s %s)", source->label, list, unit_of(figure)) : source->label;
}

/* In an overlay the labels would collide, so each end has only a line in its curve's colour. A
 * terminal has no room for the ends, and lists them below the plot. */
static void mark_levels(struct figure *figure, const struct levels *levels, bool is_alone,
                        enum format format) {
    foreach (level, levels->level, levels->count) {
        const double height = height_of(level, figure), last = (double)level->last_bytes;
        const bool shows_end = !isnan(height) && level->has_end && format != FORMAT_TEXT;
        if (is_alone) {
            figure_add_note(figure, sqrt((double)level->first_bytes * last), height,
                            level_text(level, ": ", figure));
            figure_add_mark(figure, shows_end ? last : NAN, as_size(last));
        } else if (shows_end) {
            figure->commands = pool_printf(
                "set arrow from first %.0f, graph 0 to first %.0f, first %g nohead dashtype 3 "
                "linecolor rgb colour(%zu)\n%s",
                last, last, height, figure->drawing->series_count,
                *figure->commands ? figure->commands : "eval lines\n");
        }
    }
}

static void add_sources(struct figure *figure, const struct plotted *sources, size_t count,
                        const char *series_label, enum format format) {
    figure->benchmark = sources->benchmark;
    foreach (source, sources, count) {
        if (count > 1) {
            figure_begin_overlay(figure);
        }
        foreach (series, source->series, source->series_count) {
            figure_add_rows(figure, *series, series_label, count > 1 ? key_of(source, figure) : "");
        }
        mark_levels(figure, &source->levels, count == 1, format);
    }
    figure->title = sources->levels.count > 0 && height_of(sources->levels.level, figure) > 0
                        ? "Latency of one load, against the size of the data"
                        : sources->benchmark;
    figure->subject = count > 1 ? "" : *sources->device ? sources->device : sources->label;
}

/* gnuplot pads its text with blanks and empty lines. */
static void print_plot(const char *text, const struct plotted *sources, size_t count,
                       const struct figure *figure) {
    for (char *rest = pool_printf("%s", text), *line; (line = strsep(&rest, "\n"));) {
        if (*text_trimmed(line)) {
            puts(line);
        }
    }
    foreach (source, sources, count) {
        const struct level *const first = source->levels.level;
        for (const struct level *level = first;
             level < first + source->levels.count && height_of(level, figure) > 0; level++) {
            printf("%s  %s %s%s\n",
                   level == first ? pool_printf("Levels of %s:\n", as_text(source->label)) : "",
                   level_text(level, ": ", figure), unit_of(figure),
                   sentence(", up to %s", as_size(level_bytes(level))));
        }
    }
}

static const char usage[] =
    "memfathom plot CURVE... [OPTION]...\n\n"
    "Draws one curve, or several overlaid. A latency curve has its levels marked. CURVE is any "
    "benchmark's CSV, a file that `levels` reads, `-` for standard input, or a run folder, which "
    "gives its latency curve. For example: memfathom latency | memfathom plot -";

static const struct option_kind options[] = {
    [COLUMNS] = COLUMNS_OPTION,
    [OUT] = {"out", "FILE", "writes a .svg, .png or .pdf (default: the terminal)"},
    [ROWS] = {"rows", "FILTER", "draws these rows, such as 'variant=read|write bytes>=1M'",
              .may_be_empty = true},
    [X] = {"x", "COLUMN", "across (default: the parameter with the most values)"},
    [Y] = {"y", "COLUMN", "up (default: the result that the report draws)"},
    {0},
};

static int plot_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    const char *const *const values = arguments.values;
    const size_t count = arguments.operand_count;
    const enum format format = format_of(values[OUT]);
    REFUSE_IF(count < 1 || count > MOST_SERIES,
              "plot takes 1 to %d files or run folders, or - for standard input", MOST_SERIES);
    struct plotted *const sources =
        sources_read(arguments.operands, count, values[COLUMNS], values[ROWS]);
    struct figure figure = figure_of_script("plot", "");
    const char *const label = layout_choose(&figure, sources, count, values[X], values[Y], format);
    add_sources(&figure, sources, count, label, format);
    const struct picture picture = figure_picture(&figure, format);
    if (!picture.bytes) {
        quit(EXIT_FAILED, "cannot draw the plot: %s", figure.why_not);
    }
    if (values[OUT]) {
        file_write_bytes(values[OUT], picture.bytes, picture.length);
    } else {
        print_plot(picture.bytes, sources, count, &figure);
    }
    return EXIT_DONE;
}

COMMAND(plot, "draw any benchmark's CSV, to a file or in the terminal", .run = plot_main)
