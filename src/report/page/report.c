#include "page.h"

/* A benchmark's own template if it has one, else the plain one. */
static const char *part(const struct section *section, const char *name, enum markup markup) {
    if (section->title) {
        const struct wording *const said = section->wording;
        return !strcmp(name, "title")                               ? as_html(section->title)
               : !strcmp(name, "question")                          ? as_html(section->question)
               : !strcmp(name, "summary") || !strcmp(name, "brief") ? said->answer
               : !strcmp(name, "page")   ? joined(said->reason, "", said->closing)
               : !strcmp(name, "advice") ? said->advice
                                         : "";
    }
    const char *const own = pool_printf("%s.html", section->name);
    const bool has_own =
        strcmp(own, "page.html") != 0 && file_exists(shared_path(pool_printf("templates/%s", own)));
    return template_render(has_own ? own : "plain.html", name, section->facts, markup);
}

/* The lines of a short summary make one paragraph. */
static const char *as_paragraph(const char *text) {
    char *const paragraph = pool_printf("%s", text);
    for (char *at = paragraph; (at = strchr(at, '\n')); at++) {
        *at = ' ';
    }
    return paragraph;
}

static const char *first_sentence(const char *paragraph) {
    const char *const stop = strstr(paragraph, ". ");
    return stop ? pool_copy(paragraph, (size_t)(stop + 1 - paragraph)) : paragraph;
}

static void list_figures(const struct section *section, struct facts *page, struct facts *item) {
    for (size_t at = 0; at < section->figures.count; at++) {
        const struct figure *const figure = &section->figures.figures[at];
        if (!section_shows(section, figure)) {
            continue;
        }
        struct facts *const shown = figure->svg && *figure->place
                                        ? facts_item(page, "top_figures")
                                        : facts_item(item, figure->svg ? "figures" : "left_out");
        facts_text(shown, "figure_title", template_fill(figure->title, section->facts, AS_HTML));
        facts_text(shown, "caption", template_fill(figure->caption, section->facts, AS_HTML));
        facts_text(shown, "svg", figure->svg);
        facts_text(shown, "why_not", figure->why_not);
        if (*figure->question) {
            facts_text(section->facts, "question", figure->question);
        }
    }
}

static void list_section(const struct section *section, struct facts *page,
                         struct summary *summary) {
    facts_text(section->facts, "section_name", section->name);
    static const char *const placed[][2] = {
        {"answer", "answers"}, {"overview", "overviews"}, {"trial", "trials"}};
    for (size_t at = 0; at < COUNT_OF(placed); at++) {
        const char *const markup = part(section, placed[at][0], AS_HTML);
        if (*markup) {
            facts_text(facts_item(page, placed[at][1]), "markup", markup);
        }
    }
    /* What is first on the page is first in the summary. */
    const bool is_answer = *part(section, "answer", AS_HTML);
    const char *const said = as_paragraph(part(section, "summary", AS_TEXT));
    if (is_answer) {
        facts_text(facts_item(page, "first_summaries"), "summary", said);
    } else if (*said) {
        *POOL_APPEND(summary->entries, summary->count) =
            (struct summary_entry){section->name, said, first_sentence(said)};
    }
    if (section->rows.count > 0 || *part(section, "page", AS_HTML)) {
        struct facts *const item = facts_item(page, is_answer ? "first_sections" : "sections");
        list_figures(section, page, item);
        facts_text(item, "name", section->name);
        const char *const brief = part(section, "brief", AS_TEXT);
        facts_text(item, "brief", *brief ? brief : first_sentence(said));
        static const char *const parts[] = {"title", "question", "page", "advice"};
        for (size_t at = 0; at < COUNT_OF(parts); at++) {
            facts_text(item, parts[at], part(section, parts[at], AS_HTML));
        }
    }
}

/* So that a findings.csv which is copied elsewhere still says what it is of. */
static void identify(const struct run *run, struct findings *findings) {
    struct section whole = {.findings = findings};
    finding_text(&whole, "run.target", run->is_host ? "host" : "gpu");
    finding_text(&whole, "run.device", run_text(run, run->is_host ? "cpu" : "device"));
    finding_text(&whole, "run.state", run->is_partial ? "partial" : "whole");
    finding_text(&whole, "run.disturbed", condition_of(run).disturbed ? "yes" : "no");
}

/* The page and the summary share these: each line of the part is one. */
static void list_warnings(struct facts *page) {
    char *lines = pool_printf("%s", template_render("summary.txt", "warnings", page, AS_TEXT)),
         *rest = NULL;
    for (const char *line; (line = strtok_r(lines, "\n", &rest)); lines = NULL) {
        facts_text(facts_item(page, "warnings"), "warning", line);
    }
}

static void report(const struct run *run, unsigned formats) {
    struct findings findings = {.facts = facts_new(NULL)};
    conditions_describe(run, findings.facts);
    identify(run, &findings);
    const struct figures figures = figures_load();
    const struct sections sections = sections_describe(run, figures, &findings);
    struct facts *const page = facts_new(findings.facts);
    problems_describe(run, page);
    list_warnings(page);

    const char *const folder = pool_printf("%s/report", run->folder);
    folder_create(folder);
    facts_flag(page, "no_gnuplot", !figures_draw(figures, folder, formats));
    facts_text(page, "report_version", build_version);
    struct summary entries = {0};
    for (size_t at = 0; at < sections.count; at++) {
        list_section(&sections.sections[at], page, &entries);
    }
    const char *const summary = summary_text(&entries, page);
    file_write(pool_printf("%s/findings.csv", folder), findings_csv(&findings));
    file_write(pool_printf("%s/summary.txt", folder), terminal_wrapped(summary, WIDEST_TERMINAL));
    file_write(pool_printf("%s/index.html", folder),
               pool_printf("%s\n", template_render("page.html", "page", page, AS_HTML)));
    fputs(terminal_wrapped(summary, terminal_columns()), stdout);
    finish_output();
}

/* A set of 1 << format. */
static unsigned formats_in(const char *list) {
    unsigned formats = 0;
    for (char *rest = list ? pool_printf("%s", list) : NULL; rest;) {
        const char *const word = strsep(&rest, ",");
        enum format format = 0;
        while (format < FORMAT_TEXT && strcasecmp(word, format_names[format]) != 0) {
            format++;
        }
        if (format == FORMAT_TEXT) {
            quit(EXIT_USAGE, "--figures: '%.80s' is not one of svg, pdf, png", word);
        }
        formats |= 1U << format;
    }
    return formats;
}

static int report_main(int argc, char **argv) {
    static const struct option_kind options[] = {{"figures", "VALUE"}, {0}};
    const struct arguments arguments = arguments_parse(argc, argv, NULL, options);
    const unsigned formats = formats_in(arguments.values[0]);
    if (arguments.operand_count != 1) {
        quit(EXIT_USAGE, "report takes one run folder: memfathom report RUN");
    }
    report(run_load(arguments.operands[0]), formats);
    return EXIT_DONE;
}

COMMAND(report, "make RUN/report/ again, and print the summary", .run = report_main)
