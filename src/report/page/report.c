/* `memfathom report RUN`: from a run folder to its findings, figures, page and summary. */
#include "page.h"

static const char no_gnuplot[] =
    "No figure was drawn, as gnuplot is not installed. To draw them later, here or on another "
    "machine, install it and run: memfathom report RUN";

struct report {
    const struct run *run;
    struct figures figures;
    struct sections sections;
    const char *note; /* why there are no figures; or "" */
};

/* "The default profile, in 29 s. Rows: ..." */
static const char *run_in_brief(const struct run *run) {
    const char *const profile = run_text(run, "profile");
    const char *const time = sentence(", in %s s", as_whole(run_number(run, "seconds")));
    return pool_printf(
        "%s%s%s", *profile ? pool_printf("The %s profile%s. ", profile, time) : "", run_tally(run),
        run->is_host ? " These numbers are of the CPU's memory, and not of a GPU's." : "");
}

/* Each line of the text between `before` and `after`. */
static void write_lines(FILE *out, const char *text, const char *before, const char *after,
                        const char *(*escaped)(const char *)) {
    for (char *rest = pool_printf("%s", text), *line; (line = strtok_r(rest, "\n", &rest));) {
        fprintf(out, "%s%s%s", before, escaped(line), after);
    }
}

/* Without the backticks. */
static const char *as_plain(const char *text) { return as_text(replaced(text, "`", "")); }

static const char *summary_of(const struct report *report) {
    struct builder text;
    builder_open(&text);
    const char *lines = "";
    foreach (section, report->sections.sections, report->sections.count) {
        const char *const said = as_plain(section->wording.answer);
        if (section->at_top[TOP_ANSWER]) {
            fprintf(text.stream, "%s\n\n", said);
        } else if (*said) {
            lines = pool_printf("%s%s\t%s\n", lines, as_text(section->name), said);
        }
    }
    write_lines(text.stream, run_warnings(report->run), "Warning\t", "\n", as_plain);
    fprintf(text.stream, "%s%s%s. %s\nThe whole report is report/index.html in the run's folder.",
            lines, *lines ? "\n" : "", as_text(device_title(report->run)),
            as_plain(run_in_brief(report->run)));
    write_lines(text.stream, report->note, "\n", "", as_plain);
    return builder_close(&text);
}

static const char *top_html(const struct report *report, enum top_place place) {
    const char *html = "";
    foreach (figure, report->figures.figures, place == TOP_OVERVIEW ? report->figures.count : 0) {
        html = joined(html, "", *figure->place ? figure_html(figure) : "");
    }
    foreach (section, report->sections.sections, report->sections.count) {
        html = joined(html, "", section->at_top[place] ? section->at_top[place] : "");
    }
    return html;
}

static void write_part(FILE *out, const struct report *report, enum part part) {
    static const char *const headings[PARTS] = {
        "Store or compute",    "Latency and the caches",
        "Random access",       "Bandwidth, transfers and launches",
        "A thread's own data", "More questions",
        "About this run"};
    const char *html = "";
    foreach (section, report->sections.sections, report->sections.count) {
        if (section->part == part && (section->rows.count > 0 || section->wording.pieces > 0)) {
            html = joined(html, "", section_html(section, false));
        }
    }
    if (*html || part == PART_THE_RUN) {
        fprintf(out, "<h2>%s</h2>\n%s", headings[part], html);
    }
}

static const char *page_of(const struct report *report) {
    const struct run *const run = report->run;
    const char *const kind = run->is_host ? "CPU" : "GPU";
    struct builder body;
    fprintf(builder_open(&body),
            "<p class=\"lede\">%s Open a question for its figures, its reasons and what to do. A G "
            "is a billion.</p>\n",
            marked_up(run_in_brief(run)));
    write_lines(body.stream, run_warnings(run), "<p class=\"alert\">", "</p>\n", marked_up);
    fputs(top_html(report, TOP_ANSWER), body.stream);
    write_lines(body.stream, report->note, "<p class=\"note\">", "</p>\n", marked_up);
    const char *const overview = top_html(report, TOP_OVERVIEW);
    if (*overview) {
        fprintf(body.stream, "<h2>This %s's memories</h2>\n<div class=\"pair\">\n%s</div>\n", kind,
                overview);
    }
    fputs(top_html(report, TOP_TRIAL), body.stream);
    for (enum part part = 0; part < PARTS; part++) {
        write_part(body.stream, report, part);
    }
    fputs(about_html(run), body.stream);
    return page_html(pool_printf("%s memory report", kind), device_title(run),
                     builder_close(&body));
}

static void write_report(const struct run *run, unsigned formats) {
    /* So that a findings.csv which is copied elsewhere still says what it is of. */
    struct findings findings = {0};
    findings_add_text(&findings, "run.target", run->is_host ? "host" : "gpu");
    findings_add_text(&findings, "run.device", run_text(run, run->is_host ? "cpu" : "device"));
    findings_add_text(&findings, "run.state", run->is_partial ? "partial" : "whole");
    findings_add_text(&findings, "run.disturbed", run->condition.disturbed ? "yes" : "no");
    struct report report = {run, figures_load()};
    report.sections = sections_describe(run, report.figures, &findings);

    const char *const folder = pool_printf("%s/report", run->folder);
    folder_create(folder);
    report.note = figures_draw(report.figures, folder, formats) ? "" : no_gnuplot;
    const char *const summary = summary_of(&report);
    file_write(pool_printf("%s/findings.csv", folder), findings_csv(&findings));
    file_write(pool_printf("%s/summary.txt", folder), terminal_wrapped(summary, WIDEST_TERMINAL));
    file_write(pool_printf("%s/index.html", folder), page_of(&report));
    if (!*report.note) {
        figures_tidy(report.figures, folder);
    }
    fputs(terminal_wrapped(summary, terminal_columns()), stdout);
}

/* A set of 1 << format. */
static unsigned formats_in(const char *list) {
    unsigned formats = 0;
    for (char *rest = list ? pool_printf("%s", list) : NULL; rest;) {
        formats |= 1U << option_choice("figures", strsep(&rest, ","), format_names);
    }
    return formats;
}

static int report_main(int argc, char **argv) {
    static const char usage[] =
        "memfathom report RUN [OPTION]...\n\n"
        "Analyses a run folder, whole or partial, and prints a summary. It needs no GPU. It writes "
        "RUN/report/: index.html, one page that holds everything; summary.txt; findings.csv; and "
        "for each figure a gnuplot script with its data and, if gnuplot is installed, an SVG file.";
    static const struct option_kind options[] = {
        {"figures", "LIST", "also draw each figure in these formats: pdf,png"}, {0}};
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    const unsigned formats = formats_in(arguments.values[0]);
    REFUSE_IF(arguments.operand_count != 1, "report takes one run folder: memfathom report RUN");
    write_report(run_load(arguments.operands[0]), formats);
    return EXIT_DONE;
}

COMMAND(report, "make RUN/report/ again, and print the summary", .run = report_main)
