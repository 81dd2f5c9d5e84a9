/* The answer: is it faster to store a word or to derive it again, and why? The verdict is the
 * measured one wherever there is one; the model supplies the reason. */
#include "report/section.h"
#include "analysis/opening.h"

#include <inttypes.h>

/* Further than this from the measured ratio, the model's reason is not given as the cause. */
static const double explained_within = 1.25;

enum { SMALLEST_MAPPED_CACHE = 64 * KIB, DEEPEST_MAPPED = 32 };

/* Where recompute did best, among all that was measured. */
static void describe_best(struct facts *facts, struct rows rows, double stored_gops_per_s) {
    const struct rows recomputed = rows_where(rows, "variant=recompute");
    if (recomputed.count < 2) {
        return;
    }
    const struct rows best = rows_where(recomputed, "gops_per_s=max");
    struct facts *item = facts_item(facts, "best");
    describe_workload(item, workload_of_row(best, 0));
    describe_verdict(item, stored_gops_per_s, rows_number(best, 0, "gops_per_s"));
    facts_number(item, "points", (double)recomputed.count);
    facts_number(
        item, "winning_points",
        (double)rows_where(recomputed, "gops_per_s>%.17g", TIE_RATIO * stored_gops_per_s).count);
}

static void describe_energy(struct section *section, struct facts *measured,
                            struct headline answer) {
    facts_number(measured, "stored_nj", answer.stored_energy_nj);
    facts_number(measured, "recompute_nj", answer.recompute_energy_nj);
    facts_number(measured, "energy_ratio", answer.recompute_energy_nj / answer.stored_energy_nj);
    if (is_headline(answer.workload)) {
        finding_number(section, "stored.energy_nj", answer.stored_energy_nj, "nJ");
        finding_number(section, "recompute.energy_nj", answer.recompute_energy_nj, "nJ");
    }
}

static void describe_measured(struct section *section, struct headline answer) {
    struct facts *measured = facts_item(section->facts, "measured");
    describe_verdict(measured, answer.stored_gops_per_s, answer.recompute_gops_per_s);
    const double naive_slowdown = answer.recompute_gops_per_s / answer.naive_gops_per_s;
    facts_number(measured, "naive", answer.naive_gops_per_s);
    facts_number(measured, "naive_slowdown", naive_slowdown > TIE_RATIO ? naive_slowdown : NAN);
    describe_energy(section, measured, answer);
    describe_best(section->facts, answer.rows, answer.stored_gops_per_s);
    if (is_headline(answer.workload)) {
        finding_number(section, "stored.gops_per_s", answer.stored_gops_per_s, "G words/s");
        finding_number(section, "recompute.gops_per_s", answer.recompute_gops_per_s, "G words/s");
        finding_number(section, "recompute.slowdown",
                       answer.stored_gops_per_s / answer.recompute_gops_per_s, "times");
    }
}

static void draw_map(struct figure *map, const struct model *model, struct workload at) {
    const uint64_t largest = smaller(at.dataset_bytes, HEADLINE_WORKLOAD.dataset_bytes);
    for (at.cache_bytes = SMALLEST_MAPPED_CACHE; at.cache_bytes <= largest; at.cache_bytes *= 2) {
        for (at.depth = 1; at.depth <= DEEPEST_MAPPED; at.depth *= 2) {
            figure_add_cell(map, (double)at.cache_bytes, (double)at.depth,
                            model_predict(model, at).slowdown);
        }
    }
}

static void describe_model(struct section *section, const struct model *model,
                           struct headline answer) {
    struct facts *predicted = facts_item(section->facts, "predicted");
    const struct prediction made = describe_prediction(predicted, model, answer.workload);
    const double slowdown = answer.stored_gops_per_s / answer.recompute_gops_per_s;
    const double misfit = made.slowdown / slowdown;
    facts_flag(section->facts, "unexplained", fabs(log(misfit)) > log(explained_within));
    /* Near break-even, a small error puts the point on its other side. */
    facts_flag(predicted, "disputed",
               slowdown > 0 && (slowdown > TIE_RATIO) != (made.slowdown > TIE_RATIO));
    describe_extrapolation(predicted, made.extrapolated);
    if (is_headline(answer.workload)) {
        finding_text(section, "recompute.bound", bound_name(made.bound));
    }
    draw_map(figures_find(section->figures, "recompute-map"), model, answer.workload);
}

/* At the point nearest to the headline that has `partial` rows. With none, only the prediction is
 * drawn, and at the point of the answer. */
static void describe_partial(struct section *section, const struct model *model,
                             struct workload at) {
    const struct rows full =
        rows_at_full_load(rows_where(run_rows(section->run, "recompute"), "gops_per_s>0"));
    const struct rows rows =
        rows_where(partial_rows(full),
                   "dataset~%" PRIu64 " depth~%" PRIu64 " rounds~%" PRIu64 " cache~%" PRIu64,
                   at.dataset_bytes, at.depth, at.rounds, at.cache_bytes);
    at = rows.count > 0 ? workload_of_row(rows, 0) : at;
    const struct tradeoff tradeoff = {
        .rows = rows,
        .dataset_bytes = (double)at.dataset_bytes,
        .source_bytes = (double)at.cache_bytes,
        .all_stored_gops_per_s = rows_median(
            rows_where(full, "variant=stored dataset=%" PRIu64, at.dataset_bytes), "gops_per_s"),
        .none_stored_gops_per_s =
            rows_median(rows_at_workload(full, "recompute", at), "gops_per_s"),
        .read_times = full_read_times(section->run, WORD_BYTES),
        .reads_per_operation = 1,
        .unit = "G words/s",
        .units_per_gop = 1,
    };
    struct figure *figure = figures_find(section->figures, "recompute-tradeoff");
    const struct tradeoff_findings found = describe_tradeoff(section->facts, figure, &tradeoff);
    describe_workload(facts_item(section->facts, "partial_point"), at);
    if (is_headline(at)) {
        finding_number(section, "partial.least_reached_pct", found.least_reached_pct, "%");
        finding_number(section, "partial.half_rate_stored_pct", found.half_rate_stored_pct, "%");
    }
    for (int stored_pct = 0; model && stored_pct <= 100; stored_pct++) {
        figure_add_point(figure, "predicted", 100 - stored_pct,
                         model_predict_partial(model, at, stored_pct).gops_per_s);
    }
}

static void describe_opening(struct section *section, const struct model *model,
                             struct headline answer) {
    const struct run *const run = section->run;
    const struct prediction made =
        model ? model_predict(model, answer.workload) : (struct prediction){.cached_bytes = NAN};
    const bool is_measured = answer.recompute_gops_per_s > 0;
    if (is_measured || model) {
        describe_picture(facts_item(section->facts, "picture"), answer.workload,
                         is_measured ? answer.stored_gops_per_s : made.stored_gops_per_s,
                         is_measured ? answer.recompute_gops_per_s : made.recompute_gops_per_s,
                         model ? made.cached_bytes
                               : fmax(run_number(run, "l2_bytes"), run_number(run, "l3_bytes")));
    }
    if (model) {
        describe_trial(facts_item(section->facts, "sliders"), model,
                       run_number(run, "memory_bytes"));
    }
}

static void describe(struct section *section) {
    if (condition_of(section->run).disturbed) {
        return;
    }
    const struct headline answer = headline_of(section->run);
    describe_workload(section->facts, answer.workload);
    facts_flag(section->facts, "off_headline", !is_headline(answer.workload));
    if (answer.recompute_gops_per_s > 0) {
        describe_measured(section, answer);
    }
    const char *missing = NULL;
    const struct model *model = model_of_run(section->run, &missing);
    if (model) {
        describe_model(section, model, answer);
    } else {
        facts_text(section->facts, "missing", missing);
    }
    describe_partial(section, model, answer.workload);
    describe_opening(section, model, answer);
    facts_flag(section->facts, "has_answer", model || answer.recompute_gops_per_s > 0);
}

RUN_SECTION("recompute", 15, describe)
