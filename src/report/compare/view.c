/* Chooses what to show: of a thousand runs, a person can read about the few that stand out. */
#include "view.h"

#include "report/common/common.h"

bool is_complaint(const struct outcome *outcome, struct rules rules) {
    return isnan(rules.tolerance_pct) ? outcome->verdict >= VERDICT_SLOWER : outcome->exceeds;
}

static const struct outcome *worst_of(const struct standing *standing) {
    return &standing->outcomes[standing->worst];
}

bool is_outlier(const struct standing *standing, struct rules rules) {
    return standing->outcomes && (standing->exceeds || is_complaint(worst_of(standing), rules));
}

const char *shown_letter(size_t shown) { return pool_printf("%c", (char)('A' + shown)); }

static int worst_first(const void *left, const void *right, void *context) {
    const struct standing *standings = ((const struct view *)context)->standings;
    const size_t a = *(const size_t *)left, b = *(const size_t *)right;
    const int order = is_worse(worst_of(&standings[b]), worst_of(&standings[a])) -
                      is_worse(worst_of(&standings[a]), worst_of(&standings[b]));
    return order ? order : (a > b) - (a < b);
}

/* The run with most points, and of those the one whose furthest variant is nearest the median. */
static size_t most_typical(const struct view *view) {
    size_t best = 0;
    double best_score = -INFINITY;
    for (size_t i = 0; i < view->comparison->member_count; i++) {
        const struct standing *standing = &view->standings[i];
        if (!standing->outcomes) {
            continue;
        }
        double furthest = 0;
        for (size_t variant = 0; variant < view->comparison->variant_count; variant++) {
            furthest = fmax(furthest, fabs(log(standing->outcomes[variant].speed)));
        }
        const double score = -(double)standing->missing_points - furthest;
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static void show(struct view *view, size_t index) {
    const struct member *member = &view->comparison->members[index];
    const bool is_shown = view->shown_count > 0 && view->shown[0] == index;
    if (view->shown_count < MOST_SHOWN && !member->problem && !is_shown) {
        view->shown_runs[view->shown_count] = run_load(member->folder);
        view->shown[view->shown_count++] = index;
    }
}

struct view view_of(const struct comparison *comparison, struct rules rules) {
    const size_t members = comparison->member_count;
    struct view view = {.comparison = comparison,
                        .rules = rules,
                        .standings = judge(comparison, rules),
                        .labels = comparison_labels(comparison),
                        .is_fleet = rules.against == AGAINST_MEDIAN || members > MOST_SHOWN,
                        .outliers = POOL_NEW(size_t, members)};
    for (size_t i = 0; i < members; i++) {
        if (is_outlier(&view.standings[i], rules)) {
            view.outliers[view.outlier_count++] = i;
        }
        view.is_unlike |= !view.is_fleet &&
                          strcmp(comparison->members[i].device, comparison->members->device) != 0;
    }
    qsort_r(view.outliers, view.outlier_count, sizeof *view.outliers, worst_first, &view);

    show(&view, rules.against == AGAINST_MEDIAN ? most_typical(&view) : 0);
    for (size_t i = 0; i < (members > MOST_SHOWN ? view.outlier_count : members); i++) {
        show(&view, members > MOST_SHOWN ? view.outliers[i] : i);
    }
    return view;
}
