/* memfathom compare: judges each run, and chooses the few that a person can read about. */
#include "judge.h"

#include <malloc.h>

enum { OUT, AGAINST, TOLERANCE };
enum { MOST_COMPLAINTS = 3, LEAST_FOR_MEDIAN = 2, SHORT_UUID_BYTES = sizeof "GPU-12345678" - 1 };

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
    char *end = NULL;
    const double percent = text ? strtod(text, &end) : NAN;
    if (text && (end == text || strspn(text, " 0123456789.") < (size_t)(end - text) ||
                 end[strspn(end, " %")] != '\0' || percent > 100)) {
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

enum naming { BY_MODEL, BY_HOSTNAME, BY_UUID, BY_FOLDER, BY_PLACE };

/* `parent` is the length of the path that all the folders share. */
static const char *label_of(const struct record *record, enum naming naming, size_t parent,
                            size_t at) {
    if (naming == BY_PLACE) {
        return pool_printf("%s (%zu)", record->folder + parent, at + 1);
    }
    if (naming == BY_FOLDER || !record->is_readable) {
        return record->folder + parent;
    }
    return naming == BY_UUID
               ? joined(record->hostname, " ", pool_printf("%.*s", SHORT_UUID_BYTES, record->uuid))
           : naming == BY_MODEL ? record->model
                                : record->hostname;
}

/* By the least that tells the runs apart. */
static void label_runs(struct standing *runs, size_t count) {
    const char *const first = runs->record->folder;
    size_t parent = strlen(first);
    for (size_t at = 0; at < count; at++) {
        while (parent > 0 &&
               (first[parent - 1] != '/' || strncmp(first, runs[at].record->folder, parent) != 0)) {
            parent--;
        }
    }
    bool are_apart = false;
    for (enum naming naming = BY_MODEL; !are_apart; naming++) {
        are_apart = true;
        for (size_t at = 0; at < count && are_apart; at++) {
            runs[at].label = label_of(runs[at].record, naming, parent, at);
            are_apart = *runs[at].label;
            for (size_t before = 0; before < at && naming != BY_PLACE; before++) {
                are_apart &= strcmp(runs[before].label, runs[at].label) != 0;
            }
        }
    }
}

static int worst_check_first(const void *a, const void *b) {
    return is_worse(b, a) - is_worse(a, b);
}

/* What is wrong with its state, and then its worst few variants. */
static const char *complaints_of(const struct standing *run, struct checks checks) {
    const char *text = "";
    foreach (one, checks.checks, checks.count) {
        text = joined(text, "; ", !one->group && one->verdict > PASS ? complaint_text(one) : "");
    }
    struct checks slow = {0};
    for (size_t at = 0; run->by_variant && at < catalogue.variant_count; at++) {
        if (run->by_variant[at].verdict > (run->record->shared ? UNKNOWN : PASS)) {
            *POOL_APPEND(slow.checks, slow.count) = run->by_variant[at];
        }
    }
    if (slow.count > 1) {
        qsort(slow.checks, slow.count, sizeof *slow.checks, worst_check_first);
    }
    for (size_t at = 0; at < smaller(slow.count, MOST_COMPLAINTS); at++) {
        const struct check *const one = &slow.checks[at];
        const bool says_so = one->by_reference && one->outcome.speed > 0;
        text = joined(
            text, "; ",
            joined(complaint_text(one), ", ", says_so ? "beside the card's reference run" : ""));
    }
    return slow.count > MOST_COMPLAINTS
               ? pool_printf("%s; and %zu more", text, slow.count - MOST_COMPLAINTS)
               : text;
}

/* The first run is judged against itself, as any run would pass beside a baseline that is not
 * sound. */
static void judge_run(struct standing *run, const struct standard *standard) {
    const bool is_baseline = standard->peer == run->record;
    if (!is_baseline && !run->record->problem) {
        run->by_variant = POOL_NEW(struct check, catalogue.variant_count);
    }
    const size_t mark = pool_mark();
    struct checks checks = judge(run->record, standard);
    bool has_ok_point = !run->by_variant;
    foreach (one, checks.checks, checks.count) {
        has_ok_point |=
            one->outcome.ok_points > 0 || (one->group && one->by_reference && one->verdict == PASS);
        run->state_verdict =
            !one->group && one->verdict > run->state_verdict ? one->verdict : run->state_verdict;
    }
    if (!has_ok_point) {
        *POOL_APPEND(checks.checks, checks.count) = (struct check){
            "baseline", "", UNKNOWN, .reason = "no point in common that is ok in both"};
    }
    if (run->by_variant) {
        worst_by_variant(checks, run->by_variant);
    }
    for (size_t at = 0; run->by_variant && at < catalogue.variant_count; at++) {
        const struct check *const one = &run->by_variant[at];
        run->worst = !run->worst || is_worse(one, run->worst) ? one : run->worst;
    }
    run->peer = standard->peer;
    run->verdict = worst_verdict(checks);
    run->complaints = kept(!run->record->is_readable ? run->record->problem
                                                     : joined(is_baseline ? "as the baseline" : "",
                                                              ", ", complaints_of(run, checks)));
    pool_release(mark);
}

static int worst_run_first(const void *left, const void *right) {
    const struct standing *a = *(const struct standing *const *)left;
    const struct standing *b = *(const struct standing *const *)right;
    int order = (int)b->verdict - (int)a->verdict;
    order = order                  ? order
            : a->worst && b->worst ? worst_check_first(a->worst, b->worst)
                                   : !a->worst - !b->worst;
    return order ? order : ORDER_OF(a, b);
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
    const struct record **const references = POOL_NEW(const struct record *, all.count);
    for (size_t at = 0; at < all.count; at++) { /* first, as they add to the catalogue */
        references[at] = references_for(all.records[at], NULL);
    }
    const struct record **const medians =
        comparison->against_median ? medians_of(all, LEAST_FOR_MEDIAN) : NULL;
    comparison->standings = POOL_NEW(struct standing, all.count);
    comparison->count = all.count;
    for (size_t at = 0; at < all.count; at++) {
        comparison->standings[at].record = all.records[at];
        judge_run(&comparison->standings[at],
                  &(struct standard){medians ? medians[at] : all.records[0],
                                     comparison->tolerance_pct, references[at],
                                     .is_peer_alone = !medians});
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
    label_runs(comparison.standings, comparison.count);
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
