/* A comparison for people. The terminal and the page say the same; the page adds the figures. */
#include "judge.h"

#include "report/page/page.h"

enum { NAME_COLUMNS = 30, OUTCOME_COLUMNS = 40, NUMBER_COLUMNS = 7, LONGEST_KEY = 16 };

/* The shown runs are A, B, C... */
static const char *letter_of(size_t shown) { return pool_printf("%c", (char)('A' + shown)); }

/* A row of a table, whose cells end with NULL. In the terminal, the first has NAME_COLUMNS, and the
 * rest `width`; a negative one aligns them left. */
static void put_row(struct section *out, bool is_head, int width, const char *const *cells) {
    show_cells(out, is_head, cells);
    printf("%s%-*s", is_head ? "\n" : "", NAME_COLUMNS, as_text(*cells));
    while (*++cells) {
        printf("  %*s", cells[1] || width > 0 ? width : 0, as_text(*cells));
    }
    putchar('\n');
}
#define PUT_ROW(out, is_head, width, ...)                                                          \
    put_row(out, is_head, width, (const char *const[]){__VA_ARGS__, NULL})

static const char *variant_title(size_t variant) {
    return joined(catalogue.variants[variant].benchmark, " ", catalogue.variants[variant].name);
}

static const char *whereabouts(const struct standing *run) {
    const char *const text = joined(run->record->model, ", on ", run->record->hostname);
    return *text ? pool_printf("%s (%s)", run->label, text) : run->label;
}

static void show_side_by_side(struct section *out, const struct comparison *comparison) {
    const char *cells[MOST_SHOWN + 1] = {"Speed against A"};
    for (size_t shown = 1; shown < comparison->shown_count; shown++) {
        cells[shown] = letter_of(shown);
    }
    put_row(out, true, -OUTCOME_COLUMNS, cells);
    for (size_t variant = 0; variant < catalogue.variant_count; variant++) {
        bool has_outcome = false;
        cells[0] = variant_title(variant);
        for (size_t shown = 1; shown < comparison->shown_count; shown++) {
            const struct check *const check = &comparison->shown[shown]->by_variant[variant];
            has_outcome |= check->outcome.change > UNMATCHED;
            cells[shown] = outcome_text(check);
        }
        if (has_outcome) {
            put_row(out, false, -OUTCOME_COLUMNS, cells);
        }
    }
}

static const char *signed_pct(double *speeds, size_t count, double fraction) {
    return pool_printf("%+.1f%%", round(1000 * (quantile(speeds, count, fraction) - 1)) / 10 + 0.0);
}

static void show_ranges(struct section *out, const struct comparison *comparison) {
    PUT_ROW(out, true, NUMBER_COLUMNS,
            comparison->against_median ? "Speed against the median" : "Speed against the first",
            "runs", "lowest", "5%", "median", "95%", "highest");
    double *const speeds = POOL_NEW(double, comparison->count);
    for (size_t variant = 0; variant < catalogue.variant_count; variant++) {
        size_t count = 0;
        for (size_t at = 0; at < comparison->count; at++) {
            const struct check *const checks = comparison->standings[at].by_variant;
            speeds[count] = checks ? checks[variant].outcome.speed : NAN;
            count += speeds[count] > 0;
        }
        if (count > 0) {
            PUT_ROW(out, false, NUMBER_COLUMNS, variant_title(variant), as_whole((double)count),
                    signed_pct(speeds, count, 0), signed_pct(speeds, count, 0.05),
                    signed_pct(speeds, count, 0.5), signed_pct(speeds, count, 0.95),
                    signed_pct(speeds, count, 1));
        }
    }
}

/* Unlike devices share few points, so these are taken from each run whole. */
static void show_headlines(struct section *out, const struct comparison *comparison) {
    PUT_ROW(out, true, -OUTCOME_COLUMNS, "Run", "Latency of each level, in ns",
            "Recompute against stored");
    for (size_t shown = 0; shown < comparison->shown_count; shown++) {
        const struct run *const run = run_load(comparison->shown[shown]->record->folder);
        const struct levels levels = levels_of_run(run);
        const struct headline rates = headline_of(run);
        const char *latencies = "";
        foreach (level, levels.level, levels.count) {
            latencies = joined(
                latencies, ", ",
                level->key ? sentence("%s %s", level->name, as_number(level->latency_ns)) : "");
        }
        PUT_ROW(out, false, -OUTCOME_COLUMNS, letter_of(shown), latencies,
                sentence("a slowdown of %s, from %s G words/s (source table %s, depth %s)",
                         as_number(rates.stored_gops_per_s / rates.recompute_gops_per_s),
                         as_number(rates.stored_gops_per_s),
                         as_size((double)rates.workload.cache_bytes),
                         as_whole((double)rates.workload.depth)));
    }
}

static const char *conclusion_of(const struct comparison *comparison) {
    const bool is_gate = !isnan(comparison->tolerance_pct);
    if (comparison->outlier_count > 0) {
        return pool_printf(
            "%s: %zu of %zu runs.",
            is_gate ? pool_printf("Beyond the tolerance of %g%%", comparison->tolerance_pct)
            : comparison->is_fleet ? "Outliers, or in doubt"
                                   : "Behind the first, or in doubt",
            comparison->outlier_count, comparison->count);
    }
    return is_gate ? pool_printf("Every run is sound, and within the tolerance of %g%%.",
                                 comparison->tolerance_pct)
           : comparison->against_median
               ? "No run is behind the median by more than sound cards differ."
               : "No run is behind the first by more than the runs' own spread.";
}

struct section *comparison_describe(const struct comparison *comparison) {
    struct section *const out = section_new("variants", "The runs, variant by variant", NULL);
    for (size_t shown = 0; shown < comparison->shown_count; shown++) {
        const char *const text = whereabouts(comparison->shown[shown]);
        SHOW_ROW(out, letter_of(shown), text);
        if (!comparison->is_fleet) {
            printf("%s  %s\n", letter_of(shown), as_text(text));
        }
    }
    (comparison->is_fleet ? show_ranges : show_side_by_side)(out, comparison);
    if (!comparison->is_fleet) {
        show_headlines(out, comparison);
    }
    reason(out, "A variant is as fast as its worst level of memory. A level's speed is the median, "
                "over its points, of the ratio of the rates, or of the latencies the other way up. "
                "`points.csv` has each point of the runs with a letter.");
    /* That a CPU is behind a GPU is no news, unless a gate was asked for. */
    const bool is_news = !comparison->is_unlike || !isnan(comparison->tolerance_pct);
    const char *const verdict = is_news ? conclusion_of(comparison) : "These are unlike devices.";
    printf("\n%s\n", verdict);
    const char *items = "";
    for (size_t at = 0; at < comparison->outlier_count; at++) {
        const struct standing *const run = comparison->outliers[at];
        if (is_news || run->has_bad_state) {
            const char *const text =
                joined(comparison->is_fleet ? whereabouts(run) : run->label, ": ", run->complaints);
            printf("  %s\n", as_text(text));
            items = at < MOST_LISTED_ROWS ? pool_printf("%s<li>%s</li>\n", items, as_html(text))
                                          : items;
        }
    }
    show_at_top(out, TOP_ANSWER,
                pool_printf("<section class=\"answer\">\n<p "
                            "class=\"verdict\">%s</p>\n<ul>\n%s</ul>\n%s</section>\n",
                            as_html(verdict), items,
                            comparison->outlier_count > MOST_LISTED_ROWS
                                ? "<p>The rest are in comparison.csv.</p>\n"
                                : ""));
    return out;
}

/* Of its variants that are judged by the card's own margin, or that complain. */
static double slowest_pct(const struct standing *run) {
    double slowest = NAN;
    for (size_t at = 0; run->by_variant && at < catalogue.variant_count; at++) {
        const struct check *const check = &run->by_variant[at];
        if (check->verdict > PASS ||
            (check->verdict == PASS && is_on_card(check->group->place.level))) {
            slowest = fmin(slowest, 100 * check->outcome.speed);
        }
    }
    return slowest;
}

static void draw_fleet(struct figure *figure, const struct comparison *comparison) {
    const struct standing *const runs = comparison->standings;
    for (size_t at = 0; at < comparison->count; at++) {
        figure_add_point(figure, runs[at].verdict > PASS ? "outliers" : "runs", (double)at + 1,
                         slowest_pct(&runs[at]));
    }
    for (size_t shown = 1; shown < comparison->shown_count; shown++) {
        const struct standing *const run = comparison->shown[shown];
        figure_add_note(figure, (double)(run - runs) + 1, slowest_pct(run), letter_of(shown));
    }
    figure_add_rule(figure, 100 - comparison->tolerance_pct, "tolerance");
}

static void draw_penalty(struct figure *figure, const struct run *run, const char *key) {
    const struct headline headline = headline_of(run);
    const struct rows curve =
        rows_where(headline.rows, "variant=recompute depth=%.17g rounds=%.17g",
                   (double)headline.workload.depth, (double)headline.workload.rounds);
    for (size_t at = 0; at < curve.count; at++) {
        figure_add_point(figure, key, rows_number(curve, at, "cache"),
                         headline.stored_gops_per_s / rows_number(curve, at, "gops_per_s"));
    }
}

static bool has_rows_for(const struct figure *figure, const struct run *run) {
    return strcmp(figure->only, run->is_host ? "gpu" : "host") != 0 &&
           run_rows(run, figure->benchmark).count > 0;
}

static void overlay(struct figures figures, const struct comparison *comparison) {
    const struct run *runs[MOST_SHOWN];
    const char *keys[MOST_SHOWN];
    for (size_t shown = 0; shown < comparison->shown_count; shown++) {
        const char *label = comparison->shown[shown]->label;
        runs[shown] = run_load(comparison->shown[shown]->record->folder);
        /* A key has room for a short name; a long one is looked up by its letter. */
        if (strlen(label) > LONGEST_KEY) {
            label = !comparison->is_unlike ? NULL : runs[shown]->is_host ? "CPU" : "GPU";
        }
        keys[shown] = label ? pool_printf("%s (%s)", letter_of(shown), label) : letter_of(shown);
        draw_penalty(figures_find(figures, "compare-penalty"), runs[shown], keys[shown]);
    }
    foreach (figure, figures.figures, figures.count) {
        size_t count = 0;
        for (size_t shown = 0; shown < comparison->shown_count; shown++) {
            count += has_rows_for(figure, runs[shown]);
        }
        /* One heat map would cover another. A run with no rows is added too, to keep its colour. */
        for (size_t shown = 0;
             count > 1 && !figure->script->z.column && shown < comparison->shown_count; shown++) {
            figure_add_run(figure,
                           has_rows_for(figure, runs[shown]) ? runs[shown] : &(struct run){0},
                           keys[shown], NULL);
        }
    }
}

/* Those that were drawn, each once. Their captions and places are about a single run. */
static struct figures take_figures(struct figures all, const char *benchmark) {
    struct figures taken = {0};
    foreach (figure, all.figures, all.count) {
        if (figure->svg && !strcmp(figure->benchmark, benchmark)) {
            figure->section = benchmark;
            figure->caption = figure->place = "";
            *POOL_APPEND(taken.figures, taken.count) = *figure;
            figure->svg = NULL;
        }
    }
    return taken;
}

void comparison_draw(const struct comparison *comparison, struct section *summary,
                     const char *folder) {
    const struct figures figures = figures_load();
    overlay(figures, comparison);
    if (comparison->is_fleet) {
        draw_fleet(figures_find(figures, "compare-fleet"), comparison);
    }
    if (!figures_draw(figures, folder, 0)) {
        reason(summary, "There are no figures, as gnuplot is not installed.");
        puts("The page has no figures, as gnuplot is not installed.");
    }
    struct builder body;
    fprintf(builder_open(&body), "%s%s%s%s", summary->wording->at_top[TOP_ANSWER],
            figure_html(figures_find(figures, "compare-fleet")), section_html(summary, true),
            figure_html(figures_find(figures, "compare-penalty")));
    for (size_t at = 0; at < catalogue.variant_count; at++) {
        const char *const name = catalogue.variants[at].benchmark;
        struct section *const curves = section_new(name, pool_printf("%s, overlaid", name), NULL);
        curves->figures = take_figures(figures, name);
        fputs(curves->figures.count > 0 ? section_html(curves, !comparison->is_fleet) : "",
              body.stream);
    }
    file_write(pool_printf("%s/index.html", folder),
               page_html("comparison", pool_printf("%zu runs compared", comparison->count),
                         builder_close(&body)));
    figures_tidy(figures, folder);
    printf("Page: %s/index.html\n", as_text(folder));
}
