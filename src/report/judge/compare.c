/* memfathom compare: judges each run, and chooses the few that a person can read about. */
#include "judge.h"

#include <malloc.h>

enum { OUT, AGAINST, TOLERANCE };
enum { MOST_COMPLAINTS = 3, LEAST_FOR_MEDIAN = 2 };

static const char usage[] =
    "memfathom compare RUN RUN... [OPTION]...\n\n"
    "Matches runs point by point. Prints a table, and writes it with overlaid figures as a page. A "
    "folder of runs, as --device all leaves, counts as its runs.";

static const struct option_kind options[] = {
    {"out", "FOLDER", "for the page and its CSV files; by default runs/<UTC time>-compare"},
    {"against", "first|median", "the baseline: the first run (the default), or the runs' median"},
    {"tolerance", "PERCENT", "exit 1 if a run is slower by more than this, or is not sound"},
    {0}};

static double tolerance_of(const char *text) {
    const size_t length = text ? strcspn(text, " %") : 0;
    const double percent = text ? decimal_parse(pool_copy(text, length)) : NAN;
    if (text && (!(percent <= 100) || text[length + strspn(text + length, " %")])) {
        quit(EXIT_USAGE, "--tolerance: '%.80s' is not a percentage from 0 to 100, such as 5 or 2.5",
             text);
    }
    return percent;
}

/* Against the median, a run with no result is listed, and does not stop the comparison. */
static struct records gather(const struct arguments *arguments, bool against_median) {
    struct records all = {0};
    foreach (operand, arguments->operands, arguments->operand_count) {
        /* A wildcard over runs/ also finds the results of earlier comparisons. */
        if (file_exists(pool_printf("%s/comparison.csv", *operand)) &&
            !file_exists(pool_printf("%s/meta.csv", *operand))) {
            message("%s is a comparison, not a run: left out", *operand);
            continue;
        }
        const struct names folders = runs_in(*operand);
        for (size_t at = 0; at < folders.count; at++) {
            const struct record *const record = record_read(folders.names[at]);
            if (!against_median && !record->is_readable) {
                quit(EXIT_USAGE, "%s", record->problem);
            }
            records_add(&all, record);
        }
    }
    if (all.count < 2) {
        quit(EXIT_USAGE,
             "compare takes two or more runs, and has %zu: memfathom compare RUN RUN...",
             all.count);
    }
    if (catalogue.point_count == 0 || (!against_median && all.records[0]->problem)) {
        quit(EXIT_USAGE, "%s has a row to compare: %s",
             against_median ? "none of the runs" : "no baseline", all.records[0]->problem);
    }
    return all;
}

/* The length of the parent folder that all share. */
static size_t shared_parent(struct records all) {
    const char *const first = all.records[0]->folder;
    size_t length = strlen(first);
    for (size_t at = 0; at < all.count; at++) {
        while (length > 0 &&
               (first[length - 1] != '/' || strncmp(first, all.records[at]->folder, length) != 0)) {
            length--;
        }
    }
    return length;
}

static int worst_check_first(const void *a, const void *b) {
    return ORDER_OF(badness_of(b), badness_of(a));
}

/* What is wrong with its state, and then its worst few variants. */
static void set_complaints(struct standing *run, struct checks checks) {
    const char *text = "";
    foreach (one, checks.checks, checks.count) {
        if (!one->group && one->verdict > PASS) {
            text = joined(text, "; ", check_text(one));
            run->has_bad_state = true;
        }
    }
    struct check *const variants = POOL_NEW(struct check, catalogue.variant_count);
    worst_by_variant(checks, variants);
    qsort(variants, catalogue.variant_count, sizeof *variants, worst_check_first);
    size_t count = 0;
    for (; count < catalogue.variant_count &&
           variants[count].verdict > (run->record->shared ? UNKNOWN : PASS);
         count++) {
        const struct check *const one = &variants[count];
        if (count < MOST_COMPLAINTS) {
            text = joined(joined(text, "; ", complaint_text(one)), ", ",
                          one->by_reference && one->outcome.speed > 0
                              ? "beside the card's reference run"
                              : "");
        }
    }
    run->complaints = kept(count > MOST_COMPLAINTS
                               ? pool_printf("%s; and %zu more", text, count - MOST_COMPLAINTS)
                               : text);
    run->badness = 1000 * run->verdict + badness_of(variants);
}

/* The first run is judged against itself, as any would pass beside a baseline that is not sound. */
static void judge_run(struct standing *run, const struct standard *standard) {
    const bool is_compared = standard->peer != run->record && !run->record->problem;
    run->by_variant = is_compared ? POOL_NEW(struct check, catalogue.variant_count) : NULL;
    const size_t mark = pool_mark();
    struct checks checks = judge(run->record, standard);
    bool has_ok_point = !is_compared;
    foreach (one, checks.checks, checks.count) {
        has_ok_point |= one->outcome.ok_points > 0 || (one->by_reference && one->verdict == PASS);
    }
    if (!has_ok_point) {
        *POOL_APPEND(checks.checks, checks.count) =
            bare_check("baseline", UNKNOWN, "no point in common that is ok in both");
    }
    if (is_compared) {
        worst_by_variant(checks, run->by_variant);
    }
    run->verdict = worst_verdict(checks);
    set_complaints(run, checks);
    pool_release(mark);
}

static int worst_run_first(const void *left, const void *right) {
    const struct standing *a = *(const struct standing *const *)left;
    const struct standing *b = *(const struct standing *const *)right;
    return a->badness != b->badness ? ORDER_OF(b->badness, a->badness) : ORDER_OF(a, b);
}

static void choose_shown(struct comparison *comparison) {
    const struct standing *const runs = comparison->standings, *first = runs;
    const size_t count = comparison->count;
    comparison->outliers = POOL_NEW(const struct standing *, count);
    comparison->is_fleet = comparison->against_median || count > MOST_SHOWN;
    foreach (run, runs, count) {
        comparison->outliers[comparison->outlier_count] = run;
        comparison->outlier_count += run->verdict > PASS;
        comparison->is_unlike |=
            !comparison->is_fleet && strcmp(run->record->model, runs->record->model) != 0;
        const bool is_sounder =
            run->by_variant && (!first->by_variant || run->verdict < first->verdict);
        first = comparison->against_median && is_sounder ? run : first;
    }
    qsort(comparison->outliers, comparison->outlier_count, sizeof(const struct standing *),
          worst_run_first);
    comparison->shown[comparison->shown_count++] = first;
    for (size_t at = 0; at < (count > MOST_SHOWN ? comparison->outlier_count : count); at++) {
        const struct standing *const run =
            count > MOST_SHOWN ? comparison->outliers[at] : &runs[at];
        if (comparison->shown_count < MOST_SHOWN && run->by_variant && run != first) {
            comparison->shown[comparison->shown_count++] = run;
        }
    }
}

static void judge_all(struct comparison *comparison, struct records all) {
    for (size_t at = 0; at < all.count; at++) { /* first, as they add to the catalogue */
        references_for(all.records[at], NULL);
    }
    const struct record **const medians =
        comparison->against_median ? medians_of(all, LEAST_FOR_MEDIAN) : NULL;
    const size_t parent = shared_parent(all);
    for (size_t at = 0; at < all.count; at++) {
        const struct record *const record = all.records[at], *const peer = medians ? medians[at]
                                                                                   : all.records[0];
        struct standing *const run = POOL_APPEND(comparison->standings, comparison->count);
        *run = (struct standing){record, peer, record->folder + parent};
        judge_run(run, &(struct standard){peer, comparison->tolerance_pct,
                                          references_for(record, NULL), .is_peer_alone = !medians});
    }
}

static int compare_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    const char *const against = arguments.values[AGAINST];
    struct comparison comparison = {.tolerance_pct = tolerance_of(arguments.values[TOLERANCE]),
                                    .against_median = against && !strcmp(against, "median")};
    const char *const folder = comparison_folder(arguments.values[OUT]);
    /* Each run is loaded and freed. Handing its pages back each time would cost a quarter more. */
    mallopt(M_TOP_PAD, 16 * MIB);
    catalogue.keeps_models_apart = comparison.against_median;
    judge_all(&comparison, gather(&arguments, comparison.against_median));
    choose_shown(&comparison);

    /* The answer comes first, so that a folder that cannot be written does not cost it. */
    struct section *const summary = comparison_describe(&comparison);
    finish_output();
    folder_create(folder);
    comparison_write_tables(&comparison, folder);
    comparison_draw(&comparison, summary, folder);
    finish_output();
    if (isnan(comparison.tolerance_pct) || comparison.outlier_count == 0) {
        return EXIT_DONE;
    }
    quit(EXIT_FAILED, "the tolerance of %g%% is exceeded by %s (%s)%s", comparison.tolerance_pct,
         comparison.outliers[0]->label, comparison.outliers[0]->complaints,
         comparison.outlier_count > 1 ? " and others" : "");
}

COMMAND(compare, "compare two runs or a thousand, level by level", .run = compare_main)
