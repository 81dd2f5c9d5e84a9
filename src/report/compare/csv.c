#include "view.h"

#include "base.h"
#include "report/common/common.h"

static void write_row(FILE *out, const char *const *texts, size_t text_count, const double *numbers,
                      size_t number_count, const char *last_text) {
    for (size_t i = 0; i < text_count; i++) {
        csv_write_text(out, texts[i]);
        fputc(',', out);
    }
    for (size_t i = 0; i < number_count; i++) {
        csv_write_number(out, numbers[i]);
        fputs(i + 1 < number_count ? "," : "", out);
    }
    fprintf(out, ",%s\n", last_text);
}

static void write_outcome(FILE *out, const struct view *view, size_t index,
                          const struct matched_variant *variant, const struct outcome *outcome) {
    const struct member *member = &view->comparison->members[index];
    const char *const texts[] = {
        view->labels[index],
        member->folder,
        member->device,
        member->hostname,
        member->uuid,
        variant->benchmark,
        variant->name,
        member->problem ? "no-result" : verdict_name(outcome->verdict),
        outcome->exceeds || (view->standings[index].exceeds && *member->disturbed) ? "yes" : "no"};
    const double numbers[] = {outcome->speed,
                              outcome->spread_pct,
                              (double)outcome->points,
                              (double)outcome->slower_points,
                              (double)outcome->faster_points,
                              (double)outcome->failed_points,
                              (double)outcome->missing_points};
    write_row(out, texts, COUNT_OF(texts), numbers, COUNT_OF(numbers), level_name(outcome->level));
}

const char *comparison_csv(const struct view *view) {
    const struct comparison *comparison = view->comparison;
    struct builder text;
    FILE *out = builder_open(&text);
    fputs("run,folder,device,hostname,uuid,bench,variant,verdict,beyond_tolerance,speed,spread_pct,"
          "points,slower_points,faster_points,failed_points,missing_points,level\n",
          out);
    for (size_t i = 0; i < comparison->member_count; i++) {
        const struct standing *standing = &view->standings[i];
        if (comparison->members[i].problem) {
            write_outcome(
                out, view, i, &(struct matched_variant){"", ""},
                &(struct outcome){.speed = NAN, .spread_pct = NAN, .exceeds = standing->exceeds});
        }
        for (size_t variant = 0; standing->outcomes && variant < comparison->variant_count;
             variant++) {
            if (standing->outcomes[variant].verdict != VERDICT_NONE) {
                write_outcome(out, view, i, &comparison->variants[variant],
                              &standing->outcomes[variant]);
            }
        }
    }
    return builder_close(&text);
}

static enum verdict point_verdict(struct difference at, struct rules rules) {
    if (at.reading.state == STATE_FAILED) {
        return VERDICT_FAILED;
    }
    if (!is_measured(at.baseline.state)) {
        return is_measured(at.reading.state) ? VERDICT_UNMATCHED : VERDICT_NONE;
    }
    if (!is_measured(at.reading.state)) {
        return VERDICT_MISSING;
    }
    if (!is_change(at.speed, at.spread_pct, rules)) {
        return at.is_noisy ? VERDICT_NOISY : VERDICT_SAME;
    }
    return at.speed < 1 ? VERDICT_SLOWER : VERDICT_FASTER;
}

static void write_points(FILE *out, const struct view *view, size_t index,
                         const struct matched_variant *variant) {
    for (size_t i = 0; i < variant->point_count; i++) {
        const struct matched_point *point = view->comparison->points[variant->points[i]];
        const struct difference at =
            difference_at(view->comparison, view->standings[index].baseline,
                          &view->comparison->members[index], point->index);
        const enum verdict verdict = point_verdict(at, view->rules);
        if (verdict != VERDICT_NONE) {
            const char *const texts[] = {
                view->labels[index],
                variant->benchmark,
                variant->name,
                point->parameters,
                verdict_name(verdict),
                point->metric < METRICS ? metric_columns[point->metric] : ""};
            const double numbers[] = {is_measured(at.baseline.state) ? at.baseline.value : NAN,
                                      is_measured(at.reading.state) ? at.reading.value : NAN,
                                      at.speed, at.spread_pct};
            write_row(out, texts, COUNT_OF(texts), numbers, COUNT_OF(numbers),
                      level_name(point->level));
        }
    }
}

const char *points_csv(const struct view *view) {
    struct builder text;
    FILE *out = builder_open(&text);
    fputs("run,bench,variant,parameters,verdict,column,baseline,value,speed,spread_pct,level\n",
          out);
    for (size_t i = 0; i < view->shown_count; i++) {
        const bool is_judged = view->standings[view->shown[i]].outcomes;
        for (size_t variant = 0; is_judged && variant < view->comparison->variant_count;
             variant++) {
            write_points(out, view, view->shown[i], &view->comparison->variants[variant]);
        }
    }
    return builder_close(&text);
}
