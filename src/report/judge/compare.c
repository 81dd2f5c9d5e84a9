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
    REFUSE_IF(text && (!(percent <= 100) || text[length + strspn(text + length, " %")]),
              "--tolerance: '%.80s' is not a percentage from 0 to 100, such as 5 or 2.5", text);
    return percent;
}

/* Against the median, a run with no result is listed, and does not stop the comparison. */
static struct records gather(const struct arguments *arguments, bool against_median) {
    struct records all = {0};
    foreach (operand, arguments->operands, arguments->operand_count) {
        /* A wildcard over runs/ also finds the results of earlier comparisons. */
        if (folder_has(*operand, "comparison.csv") && !folder_has(*operand, "meta.csv")) {
            message("%s is a comparison, not a run: left out", *operand);
        } else {
            records_read(&all, *operand, NULL);
        }
    }
    foreach (record, all.records, against_median ? 0 : all.count) {
        REFUSE_IF(!record->is_readable, "%s", record->problem);
    }
    REFUSE_IF(all.count < 2,
              "compare takes two or more runs, and has %zu: memfathom compare RUN RUN...",
              all.count);
    REFUSE_IF(catalogue.point_count == 0 || (!against_median && all.records->problem),
              "%s has a row to compare: %s", against_median ? "none of the runs" : "no baseline",
              all.records->problem);
    return all;
}

/* The length of the parent folder that all share. */
static size_t shared_parent(struct records all) {
    const char *const first = all.records->folder;
    size_t length = strlen(first);
    foreach (run, all.records, all.count) {
        while (length > 0 &&
               (first[length - 1] != '/' || strncmp(first, run->folder, length) != 0)) {
            length--;
        }
    }
    return length;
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
    const struct checks variants = worst_variants(checks);
    size_t count = 0;
    foreach (one, variants.checks, variants.count) {
        if (one->verdict > (run->record->shared ? UNKNOWN : PASS) && count++ < MOST_COMPLAINTS) {
            const bool names_reference = one->by_reference && one->outcome.speed > 0;
            text = joined(joined(text, "; ", complaint_text(one)), ", ",
                          names_reference ? "beside the card's reference run" : "");
        }
    }
    run->complaints = kept(count > MOST_COMPLAINTS
                               ? pool_printf("%s; and %zu more", text, count - MOST_COMPLAINTS)
                               : text);
    run->badness = 1000 * run->verdict + badness_of(variants.checks);
}

/* The first run is judged against itself, as any would pass beside a baseline that is not sound. */
static void judge_run(struct standing *run, const struct standard *standard) {
    const bool is_compared = standard->peer != run->record && !run->record->problem;
    run->by_variant = is_compared ? POOL_NEW(struct check, catalogue.variant_count) : NULL;
    const size_t mark = pool_mark();
    struct checks checks = judge(run->record, standard);
    if (is_compared &&
        !FIND(one, checks.checks, checks.count,
              one->outcome.ok_points > 0 || (one->by_reference && one->verdict == PASS))) {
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

static int worst_first(const void *left, const void *right) {
    const struct standing *a = left, *b = right;
    return a->badness != b->badness ? ORDER_OF(b->badness, a->badness)
                                    : ORDER_OF(a->position, b->position);
}

static void judge_all(struct comparison *comparison, struct records all) {
    const bool against_median = comparison->against_median;
    find_baselines(all, NULL, against_median ? LEAST_FOR_MEDIAN : SIZE_MAX);
    comparison->is_fleet = against_median || all.count > MOST_SHOWN;
    comparison->standings = POOL_NEW(struct standing, all.count);
    comparison->outliers = POOL_NEW(struct standing, all.count);
    const size_t parent = shared_parent(all);
    foreach (record, all.records, all.count) {
        const struct record *const peer = against_median ? record->baselines.median : all.records;
        struct standing run = {record, peer, record->folder + parent, comparison->count + 1};
        judge_run(&run, &(struct standard){peer, comparison->tolerance_pct, !against_median});
        comparison->standings[comparison->count++] = run;
        comparison->outliers[comparison->outlier_count] = run;
        comparison->outlier_count += run.verdict > PASS;
        comparison->is_unlike |=
            !comparison->is_fleet && strcmp(record->model, all.records->model) != 0;
    }
    qsort(comparison->outliers, comparison->outlier_count, sizeof(struct standing), worst_first);
}

static void choose_shown(struct comparison *comparison) {
    const struct standing *first = comparison->standings;
    foreach (run, comparison->standings, comparison->against_median ? comparison->count : 0) {
        first =
            run->by_variant && (!first->by_variant || run->verdict < first->verdict) ? run : first;
    }
    comparison->shown[comparison->shown_count++] = *first;
    const bool all_fit = comparison->count <= MOST_SHOWN;
    const struct standing *const others = all_fit ? comparison->standings : comparison->outliers;
    foreach (run, others, all_fit ? comparison->count : comparison->outlier_count) {
        if (comparison->shown_count < MOST_SHOWN && run->by_variant &&
            run->position != first->position) {
            comparison->shown[comparison->shown_count++] = *run;
        }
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
    comparison_show(&comparison, folder);
    finish_output();
    if (isnan(comparison.tolerance_pct) || comparison.outlier_count == 0) {
        return EXIT_DONE;
    }
    quit(EXIT_FAILED, "the tolerance of %g%% is exceeded by %s (%s)%s", comparison.tolerance_pct,
         comparison.outliers->label, comparison.outliers->complaints,
         comparison.outlier_count > 1 ? " and others" : "");
}

COMMAND(compare, "compare two runs or a thousand, level by level", .run = compare_main)
