/* A figure's files: its own script, which needs nothing but gnuplot, and the pictures from that. */
#include "figures.h"

#include "random.h"

static const char seal_start[] = "# As memfathom wrote it: ";

static const char *first_line_for(const char *name) {
    return pool_printf("# A figure of memfathom's. `gnuplot %s.gp` draws it again.\n", name);
}

/* The last line of a script, by which an edit shows. */
static const char *seal_of(const char *text, size_t length) {
    return pool_printf("%s%016" PRIx64 "\n", seal_start, checksum_add_bytes(0, text, length));
}

static const char *label_command(const char *name, struct axis axis) {
    return axis.label ? pool_printf("set %slabel '%s'\n", name, replaced(axis.label, "'", "''"))
                      : "";
}

/* NULL, with `why_not`, if the figure cannot be drawn. */
static const char *script_of(struct figure *figure) {
    if (figure->why_not) {
        message("plots/%s.gp: %s", figure->name, figure->why_not);
        return NULL;
    }
    if (!figure_has_points(figure)) {
        figure->why_not = "this run has no measured rows of the kind that it shows";
        return NULL;
    }
    struct builder script;
    fprintf(
        builder_open(&script),
        "%s# For another format: gnuplot -e 'format = \"pdf\"' %s.gp\n"
        "# The data comes first, then the style of all figures, and last what is this one's own.\n"
        "name = \"%s\"\n",
        first_line_for(figure->name), figure->name, figure->name);
    figure->why_not = drawing_write(script.stream, figure);
    const char *const usual = figure->z.column                ? "eval heat\n"
                              : figure->x.scale == SCALE_TEXT ? "eval bars\n"
                                                              : "eval lines\n";
    fprintf(script.stream, "\n%s\n%s%s%s%s", file_read(shared_path("plots/style.gp"), NULL),
            label_command("x", figure->x), label_command("y", figure->y),
            label_command("cb", figure->z), *figure->commands ? figure->commands : usual);
    const char *const text = builder_close(&script);
    return figure->why_not ? NULL : pool_printf("%s%s", text, seal_of(text, script.length));
}

struct picture figure_picture(struct figure *figure, enum format format) {
    struct gnuplot_job job = {figure, script_of(figure), format};
    gnuplot_run(&job, job.script ? 1 : 0);
    return job.picture;
}

static const char *path_in(const char *folder, const char *name, const char *ending) {
    return pool_printf("%s/%s.%s", folder, name, ending);
}

/* The script that stands there is about to go. One that is not as we wrote it is kept, under
 * another name. */
static void save_if_edited(const char *path) {
    const char *const text = file_or_empty(path), *const seal = strstr(text, seal_start);
    if (file_exists(path) && (!seal || strcmp(seal, seal_of(text, (size_t)(seal - text))) != 0)) {
        const char *kept = pool_printf("%s.saved", path);
        for (int again = 2; file_exists(kept); again++) {
            kept = pool_printf("%s.saved-%d", path, again);
        }
        if (rename(path, kept) != 0) {
            quit(EXIT_FAILED, "cannot keep %s as %s: %s", path, kept, strerror(errno));
        }
        message("%s was edited, and is kept as %s", path, kept);
    }
}

void figures_tidy(struct figures figures, const char *folder) {
    foreach (figure, figures.figures, figures.count) {
        const char *const name = figure->name, *const path = path_in(folder, name, "gp");
        if (!figure_has_points(figure) && strstr(file_or_empty(path), first_line_for(name))) {
            save_if_edited(path);
            for (enum format format = 0; format < FORMAT_TEXT; format++) {
                unlink(path_in(folder, name, format_names[format]));
            }
            unlink(path);
        }
    }
}

static void keep(const struct gnuplot_job *job, const char *folder) {
    struct figure *const figure = job->figure;
    const char *const path = path_in(folder, figure->name, format_names[job->format]);
    if (job->picture.bytes && !job->in_page) {
        file_write_bytes(path, job->picture.bytes, job->picture.length);
    } else if (job->picture.bytes &&
               !(figure->svg = svg_for_page(figure, job->picture.bytes, job->frame))) {
        figure->why_not = "gnuplot drew nothing";
        message("plots/%s.gp: %s", figure->name, figure->why_not);
    } else if (!job->picture.bytes && job->in_page && file_exists(path)) {
        figure->svg = pool_printf("<img src=\"%s.svg\" alt=\"\"><p class=\"note\">An earlier "
                                  "report drew this. Now %s.</p>",
                                  as_html(figure->name), as_html(figure->why_not));
    }
}

bool figures_draw(struct figures figures, const char *folder, unsigned more_formats) {
    struct gnuplot_job *jobs = NULL;
    size_t count = 0;
    foreach (figure, figures.figures, figures.count) {
        const char *const script = script_of(figure);
        if (!script) {
            continue;
        }
        save_if_edited(path_in(folder, figure->name, "gp"));
        file_write(path_in(folder, figure->name, "gp"), script);
        *POOL_APPEND(jobs, count) =
            (struct gnuplot_job){figure, script, FORMAT_SVG, .in_page = true};
        for (enum format format = 0; format < FORMAT_TEXT; format++) {
            if (format == FORMAT_SVG || more_formats >> format & 1 ||
                file_exists(path_in(folder, figure->name, format_names[format]))) {
                *POOL_APPEND(jobs, count) = (struct gnuplot_job){figure, script, format};
            }
        }
    }
    const bool has_gnuplot = gnuplot_run(jobs, count);
    foreach (job, jobs, count) {
        keep(job, folder);
    }
    return has_gnuplot;
}
