/* Is it faster to store a word or to derive it again, and why? The verdict is the measured one
 * wherever there is one; the model supplies the reason. The page's opening is in analysis/. */
#include "report/section.h"

enum { SMALLEST_MAPPED_CACHE = 64 * KIB, DEEPEST_MAPPED = 32 };

/* Where recompute did best, among all that was measured. */
static void describe_best(struct section *out, struct headline pair) {
    const struct rows all = rows_where(pair.rows, "variant=recompute");
    const struct rows best = rows_where(all, "gops_per_s=max");
    const struct rows wins =
        rows_where(all, "gops_per_s>%.17g", TIE_RATIO * pair.stored_gops_per_s);
    answer(out, "Recomputing won at %s of the %zu points measured.",
           wins.count > 0 ? as_whole((double)wins.count) : "none", all.count);
    answer(out, "Its best, with a %s source table at depth %s, is %s times the stored rate.",
           as_size(rows_number(best, 0, "cache")), as_whole(rows_number(best, 0, "depth")),
           as_number(rows_number(best, 0, "gops_per_s") / pair.stored_gops_per_s));
}

static void describe_measured(struct section *out, struct headline pair) {
    const double slowdown = pair.stored_gops_per_s / pair.recompute_gops_per_s;
    const double stored_nj = rows_median(rows_where(pair.stored, "energy_nj>0"), "energy_nj");
    const double derived_nj = rows_median(rows_where(pair.recomputed, "energy_nj>0"), "energy_nj");
    const struct rows naive = rows_at_workload(pair.rows, "naive", pair.workload);
    if (is_headline(pair.workload)) {
        finding_number(out, "stored.energy_nj", stored_nj, "nJ");
        finding_number(out, "recompute.energy_nj", derived_nj, "nJ");
        finding_number(out, "stored.gops_per_s", pair.stored_gops_per_s, "G words/s");
        finding_number(out, "recompute.gops_per_s", pair.recompute_gops_per_s, "G words/s");
        finding_number(out, "recompute.slowdown", slowdown, "times");
    }
    describe_best(out, pair);
    reason(out, "`recompute` reads 64 bytes of the source table, stirs them into a running value, "
                "and lets that value pick the next place, as in any chain of look-ups.");
    reason(out, "%s", rates_text(pair.workload, pair.stored_gops_per_s, pair.recompute_gops_per_s));
    reason(out, "A simple kernel, `naive`, gives %s.", as_number(rows_median(naive, "gops_per_s")));
    reason(out, "The whole board uses %s nJ for a stored word, and %s nJ for a recomputed one.",
           as_number(stored_nj), as_number(derived_nj));
    advise(out, winner_at(slowdown) == STORING_WINS
                    ? "At this point, store the dataset if it fits."
                    : "At this point, recompute: storing the dataset buys no speed.");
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

static void show_limits(struct section *out, const struct prediction *made, struct headline pair) {
    SHOW_HEAD(out, "Limit", "How it is worked out", "G words/s");
    SHOW_ROW(out, "Memory",
             sentence("%s G random reads/s in a table of %s ÷ %s reads a word",
                      as_number(made->reads_gops_per_s), as_size((double)pair.workload.cache_bytes),
                      as_whole((double)pair.workload.depth)),
             as_number(made->memory_gops_per_s));
    SHOW_ROW(out, "Arithmetic",
             sentence("Alone it would allow %s, but it pauses for the reads",
                      as_number(made->ceiling_gops_per_s)),
             as_number(made->compute_gops_per_s));
    SHOW_ROW(out, "Latency",
             sentence("%s words in flight ÷ %s ns for one word, with no queue",
                      as_number(made->chains), as_number(made->word_ns)),
             as_number(made->latency_gops_per_s));
    SHOW_ROW(out, "Predicted", joined("The lowest limit", "", queueing_text(made)),
             as_number(made->recompute_gops_per_s));
    SHOW_ROW(out, "Measured", "", as_number(pair.recompute_gops_per_s));
}

static void describe_model(struct section *out, const struct model *model, struct headline pair) {
    static const char *const remedies[] = {
        [BOUND_DRAM] = "make fewer reads for each word, or shrink the source table until it fits "
                       "on the chip. Faster arithmetic would not help",
        [BOUND_CACHE] = "make fewer reads for each word",
        [BOUND_COMPUTE] = "do less arithmetic for each word",
        [BOUND_LATENCY] = "work on more words at once"};
    const struct prediction made = model_predict(model, pair.workload);
    if (is_headline(pair.workload)) {
        finding_text(out, "recompute.bound", bound_name(made.bound));
    }
    end_paragraph(out);
    reason(out,
           "With %s words in work at a time, what counts is how many reads memory can finish in a "
           "second. A stored word needs 4 bytes and a step of recomputing 64, yet each is one "
           "trip. So recomputing has not traded memory for arithmetic: it has traded one read for "
           "%s, and added the arithmetic.",
           as_number(made.chains), as_whole((double)pair.workload.depth));
    end_paragraph(out);
    reason(out, "Recompute runs at about the lowest of three limits. %s", bound_text(&made, pair));
    show_limits(out, &made, pair);
    /* Near break-even, a small error puts the point on its other side. */
    const double slowdown = pair.stored_gops_per_s / pair.recompute_gops_per_s;
    if (slowdown > 0 && (slowdown > TIE_RATIO) != (made.slowdown > TIE_RATIO)) {
        reason(out, "The model and the measurement disagree on whether storing wins here, so no "
                    "break-even point is given.");
    } else if (model_explains(&made, pair)) {
        reason(out, "%s", break_even_text(model, pair.workload));
    }
    if (model_explains(&made, pair)) {
        advise(out, "To speed recompute up, %s.", remedies[made.bound]);
    }
    struct figure *const map = figures_find(out->figures, "recompute-map");
    map->caption = pool_printf("The dataset has %s. %s",
                               as_size((double)pair.workload.dataset_bytes), map->caption);
    draw_map(map, model, pair.workload);
}

/* At the point nearest to the headline that has `partial` rows. With none, only the prediction is
 * drawn, and at the point of the answer. */
static void describe_partial(struct section *out, const struct model *model, struct workload at) {
    const struct rows full =
        rows_at_full_load(rows_where(run_rows(out->run, "recompute"), "gops_per_s>0"));
    const struct rows rows =
        rows_where(partial_rows(full),
                   "dataset~%" PRIu64 " depth~%" PRIu64 " rounds~%" PRIu64 " cache~%" PRIu64,
                   at.dataset_bytes, at.depth, at.rounds, at.cache_bytes);
    at = rows.count > 0 ? workload_of_row(rows, 0) : at;
    const struct tradeoff tradeoff = {
        .rows = rows,
        .dataset_bytes = (double)at.dataset_bytes,
        .source_bytes = (double)at.cache_bytes,
        .all_stored_gops_per_s =
            rows_rate(full, "variant=stored dataset=%" PRIu64, at.dataset_bytes),
        .none_stored_gops_per_s =
            rows_median(rows_at_workload(full, "recompute", at), "gops_per_s"),
        .read_times = full_read_times(out->run, WORD_BYTES),
        .reads_per_operation = 1,
        .unit = "G words/s",
        .units_per_gop = 1,
        .key = is_headline(at) ? "partial" : NULL,
    };
    struct figure *figure = figures_find(out->figures, "recompute-tradeoff");
    describe_tradeoff(out, figure, &tradeoff);
    figure->caption =
        pool_printf("The dataset has %s, the source table %s, and the depth is %s. %s",
                    as_size((double)at.dataset_bytes), as_size((double)at.cache_bytes),
                    as_whole((double)at.depth), figure->caption);
    for (int stored_pct = 0; model && stored_pct <= 100; stored_pct++) {
        figure_add_point(figure, "predicted", 100 - stored_pct,
                         model_predict_partial(model, at, stored_pct).gops_per_s);
    }
}

static void describe(struct section *out) {
    if (out->run->condition.disturbed) {
        return;
    }
    const struct headline pair = headline_of(out->run);
    const char *missing = NULL;
    const struct model *model = model_of_run(out->run, &missing);
    if (pair.recompute_gops_per_s > 0) {
        describe_measured(out, pair);
    }
    if (model) {
        describe_model(out, model, pair);
    }
    describe_partial(out, model, pair.workload);
}

SECTION("recompute", 15, "Store or recompute?",
        "Store or recompute: what decides it, and when does recomputing win?", describe,
        PART_STORE_OR_COMPUTE, .of_whole_run = true)
