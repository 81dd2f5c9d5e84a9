/* memfathom compare */
#include "gather.h"
#include "report/figures/figures.h"
#include "view.h"

#include <malloc.h>
#include <time.h>

enum { OUT, AGAINST, TOLERANCE };

static const struct option_kind options[] = {
    {"out", "VALUE"}, {"against", "VALUE"}, {"tolerance", "VALUE"}, {0}};

/* Two runs of one card differ by up to this much, however steady each one's repeats are. */
static const double LEAST_CHANGE_PCT = 2;

static double tolerance_of(const char *text) {
    if (!text) {
        return NAN;
    }
    char *end = NULL;
    const double percent = strtod(text, &end);
    const bool is_plain = end > text && strspn(text, " 0123456789.") >= (size_t)(end - text);
    if (!is_plain || end[strspn(end, " %")] != '\0' || percent > 100) {
        quit(EXIT_USAGE, "--tolerance: '%.80s' is not a percentage from 0 to 100, such as 5 or 2.5",
             text);
    }
    return percent;
}

static struct rules rules_of(const struct arguments *arguments) {
    const char *const against = arguments->values[AGAINST] ? arguments->values[AGAINST] : "first";
    const bool against_median = strcasecmp(against, "median") == 0;
    if (!against_median && strcasecmp(against, "first") != 0) {
        quit(EXIT_USAGE, "--against: '%.80s' is not one of first, median", against);
    }
    return (struct rules){.against = against_median ? AGAINST_MEDIAN : AGAINST_FIRST,
                          .tolerance_pct = tolerance_of(arguments->values[TOLERANCE]),
                          .least_change_pct = LEAST_CHANGE_PCT};
}

static const char *folder_of(const char *asked) {
    if (asked && !*asked) {
        quit(EXIT_USAGE, "--out: the folder's name is empty");
    }
    if (asked && file_exists(asked) && !file_exists(pool_printf("%s/.", asked))) {
        quit(EXIT_USAGE, "--out: %s is not a folder", asked);
    }
    if (asked) {
        return asked;
    }
    const time_t now = time(NULL);
    char stamp[sizeof "runs/20260101T000000Z-compare"];
    strftime(stamp, sizeof stamp, "runs/%Y%m%dT%H%M%SZ-compare", gmtime(&now));
    const char *folder = pool_printf("%s", stamp);
    for (int again = 2; file_exists(folder); again++) {
        folder = pool_printf("%s-%d", stamp, again);
    }
    return folder;
}

static void gather(struct comparison *comparison, const struct arguments *arguments,
                   struct rules rules) {
    for (size_t i = 0; i < arguments->operand_count; i++) {
        comparison_gather(comparison, arguments->operands[i], rules.against == AGAINST_MEDIAN);
    }
    if (comparison->member_count < 2) {
        quit(EXIT_USAGE,
             "compare takes two or more runs, and has %zu: memfathom compare RUN RUN...",
             comparison->member_count);
    }
    if (rules.against == AGAINST_FIRST && comparison->members->problem) {
        quit(EXIT_USAGE, "the baseline, %s, has no result: %s", comparison->members->folder,
             comparison->members->problem);
    }
    if (comparison->point_count == 0) {
        const char *const problem = comparison->members->problem;
        quit(EXIT_USAGE, "none of the runs has a row to compare%s",
             problem ? pool_printf("; the first: %s", problem) : "");
    }
}

/* Those of each kind of device, once. */
static void add_references(struct comparison *comparison) {
    const char *seen = "\n";
    for (size_t i = 0; i < comparison->member_count; i++) {
        const char *const kind = comparison->members[i].device;
        if (strstr(seen, pool_printf("\n%s\n", kind))) {
            continue;
        }
        seen = pool_printf("%s%s\n", seen, kind);
        const size_t mark = pool_mark();
        const struct references references = references_in(NULL, kind);
        for (size_t at = 0; at < references.count; at++) {
            comparison_add_reference(comparison, references.runs[at]);
        }
        pool_release(mark);
    }
}

/* Nothing is written over, but what an earlier comparison wrote. */
static void refuse_taken_names(const char *folder) {
    static const char *const own[][2] = {{"index.html", " runs compared</title>"},
                                         {"comparison.csv", "beyond_tolerance"},
                                         {"points.csv", "verdict"}};
    const char *taken = NULL, *error = NULL;
    for (size_t at = 0; at < COUNT_OF(own); at++) {
        const char *const text =
            file_try_read(pool_printf("%s/%s", folder, own[at][0]), NULL, &error);
        taken = text && !strstr(text, own[at][1]) ? own[at][0] : taken;
    }
    const struct figures figures = figures_load();
    for (size_t at = 0;
         !file_exists(pool_printf("%s/comparison.csv", folder)) && at < 2 * figures.count; at++) {
        const char *const name =
            pool_printf("%s.%s", figures.figures[at / 2].name, at % 2 ? "gp" : "svg");
        taken = !taken && file_exists(pool_printf("%s/%s", folder, name)) ? name : taken;
    }
    if (taken) {
        quit(EXIT_USAGE,
             "--out: %s/%s is not of an earlier comparison, and would be lost; choose another "
             "folder",
             folder, taken);
    }
}

static void write_into(const char *folder, const char *name, const char *text) {
    file_write(pool_printf("%s/%s", folder, name), text);
}

static int compare_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, NULL, options);
    const struct rules rules = rules_of(&arguments);
    const char *const folder = folder_of(arguments.values[OUT]);
    /* Static, so that what it holds is still reachable when bad input ends the program. */
    static struct comparison comparison;
    /* Each run is loaded and freed. Handing its pages back each time would cost a quarter more. */
    mallopt(M_TOP_PAD, 64 * MIB);
    refuse_taken_names(folder);
    gather(&comparison, &arguments, rules);
    if (rules.against == AGAINST_MEDIAN) {
        add_references(&comparison);
    }
    const struct view view = view_of(&comparison, rules);
    size_t exceeding = 0;
    for (size_t i = 0; i < comparison.member_count; i++) {
        exceeding += view.standings[i].exceeds;
    }

    struct facts *facts = facts_new(NULL);
    facts_number(facts, "exceeding", exceeding > 0 ? (double)exceeding : NAN);
    facts_text(facts, "out", folder);
    describe_comparison(&view, facts);
    /* The answer comes first, so that a folder that cannot be written does not cost it. */
    const char *const summary = template_render("compare.txt", "summary", facts, AS_TEXT);
    puts(summary);
    finish_output();

    folder_create(folder);
    write_into(folder, "comparison.csv", comparison_csv(&view));
    write_into(folder, "points.csv", points_csv(&view));
    draw_comparison(&view, folder, facts);
    write_into(folder, "index.html", template_render("compare.html", "page", facts, AS_HTML));
    puts(template_render("compare.txt", "written", facts, AS_TEXT));
    finish_output();
    if (exceeding > 0) {
        message("%s", template_render("compare.txt", "exceeded", facts, AS_TEXT));
    }
    return exceeding > 0 ? EXIT_FAILED : EXIT_DONE;
}

COMMAND(compare, "compare two runs or a thousand, level by level", .run = compare_main)
