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
        cells[0] = NULL;
        for (size_t shown = 1; shown < comparison->shown_count; shown++) {
            const struct check *const check = &comparison->shown[shown].by_variant[variant];
            cells[0] = check->outcome.change > UNMATCHED ? variant_title(check->group) : cells[0];
            cells[shown] = outcome_text(check);
        }
        if (cells[0]) {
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
        const struct group *group = NULL;
        size_t count = 0;
        foreach (run, comparison->standings, comparison->count) {
            if (run->by_variant && run->by_variant[variant].outcome.speed > 0) {
                group = run->by_variant[variant].group;
                speeds[count++] = run->by_variant[variant].outcome.speed;
            }
        }
        if (group) {
            PUT_ROW(out, false, NUMBER_COLUMNS, variant_title(group), as_whole((double)count),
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
        const struct run *const run = run_load(comparison->shown[shown].record->folder);
        const struct levels levels = levels_of_run(run);
        const struct headline rates = headline_of(run);
        const char *latencies = "";
        foreach (level, levels.level, levels.count) {
            const char *const text = sentence("%s %s", level->name, as_number(level->latency_ns));
            latencies = joined(latencies, ", ", level->key ? text : "");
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
    const char *margin = comparison->against_median ? "sound cards differ" : "the runs' own spread";
    if (!isnan(comparison->tolerance_pct)) {
        margin = pool_printf("the tolerance of %g%%", comparison->tolerance_pct);
    }
    const char *const behind = pool_printf("behind the %s by more than %s",
                                           comparison->against_median ? "median" : "first", margin);
    return comparison->outlier_count == 0
               ? pool_printf("Every run is sound, and none is %s.", behind)
               : pool_printf("Outliers, in doubt or %s: %zu of %zu runs.", behind,
                             comparison->outlier_count, comparison->count);
}

static void show_verdict(FILE *page, const struct comparison *comparison) {
    /* That a CPU is behind a GPU is no news, unless a gate was asked for. */
    const bool is_news = !comparison->is_unlike || !isnan(comparison->tolerance_pct);
    const char *const verdict = is_news ? conclusion_of(comparison) : "These are unlike devices.";
    printf("\n%s\n", verdict);
    fprintf(page, "<section class=\"answer\">\n<p class=\"verdict\">%s</p>\n<ul>\n",
            as_html(verdict));
    size_t count = 0;
    foreach (run, comparison->outliers, comparison->outlier_count) {
        const char *const text =
            joined(comparison->is_fleet ? whereabouts(run) : run->label, ": ", run->complaints);
        if (is_news || run->has_bad_state) {
            printf("  %s\n", as_text(text));
            fputs(count++ < MOST_LISTED_ROWS ? pool_printf("<li>%s</li>\n", as_html(text)) : "",
                  page);
        }
    }
    fprintf(page, "</ul>\n%s</section>\n",
            count > MOST_LISTED_ROWS ? "<p>The rest are in comparison.csv.</p>\n" : "");
}

static struct section *show_variants(const struct comparison *comparison) {
    struct section *const out = section_new("variants", "The runs, variant by variant");
    for (size_t shown = 0; shown < comparison->shown_count; shown++) {
        SHOW_ROW(out, letter_of(shown), whereabouts(&comparison->shown[shown]));
        if (!comparison->is_fleet) {
            printf("%s  %s\n", letter_of(shown), as_text(whereabouts(&comparison->shown[shown])));
        }
    }
    if (comparison->is_fleet) {
        show_ranges(out, comparison);
    } else {
        show_side_by_side(out, comparison);
        show_headlines(out, comparison);
    }
    reason(out, "A variant is as fast as its worst level of memory. A level's speed is the median, "
                "over its points, of the ratio of the rates, or of the latencies the other way up. "
                "`points.csv` has each point of the runs with a letter.");
    return out;
}

/* Of its variants that are judged by the card's own margin, or that complain. */
static double slowest_pct(const struct standing *run) {
    double slowest = NAN;
    foreach (check, run->by_variant, run->by_variant ? catalogue.variant_count : 0) {
        if (check->verdict > PASS ||
            (check->verdict == PASS && is_on_card(check->group->place.level))) {
            slowest = fmin(slowest, 100 * check->outcome.speed);
        }
    }
    return slowest;
}

static void draw_fleet(struct figure *figure, const struct comparison *comparison) {
    foreach (run, comparison->standings, comparison->count) {
        figure_add_point(figure, run->verdict > PASS ? "outliers" : "runs", (double)run->position,
                         slowest_pct(run));
    }
    for (size_t shown = 1; shown < comparison->shown_count; shown++) {
        const struct standing *const run = &comparison->shown[shown];
        figure_add_note(figure, (double)run->position, slowest_pct(run), letter_of(shown));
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
        const char *label = comparison->shown[shown].label;
        runs[shown] = run_load(comparison->shown[shown].record->folder);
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
        const bool is_overlaid = count > 1 && !figure->z.column;
        for (size_t shown = 0; is_overlaid && shown < comparison->shown_count; shown++) {
            const bool has_rows = has_rows_for(figure, runs[shown]);
            figure_add_run(figure, has_rows ? runs[shown] : &(struct run){0}, keys[shown], NULL);
        }
    }
}

/* A section of those that were drawn, each once. Their captions are about a single run. */
static const char *take_curves(struct figures all, const char *benchmark, bool is_open) {
    struct section *const out = section_new(benchmark, joined(benchmark, ", ", "overlaid"));
    foreach (figure, all.figures, all.count) {
        if (figure->svg && !strcmp(figure->benchmark, benchmark)) {
            figure->section = benchmark;
            figure->caption = figure->place = "";
            *POOL_APPEND(out->figures.figures, out->figures.count) = *figure;
            figure->svg = NULL;
        }
    }
    return out->figures.count > 0 ? section_html(out, is_open) : "";
}

void comparison_show(const struct comparison *comparison, const char *folder) {
    struct builder page;
    struct section *const variants = show_variants(comparison);
    show_verdict(builder_open(&page), comparison);
    /* The answer comes first, so that a folder that cannot be written does not cost it. */
    finish_output();
    folder_create(folder);
    comparison_write_tables(comparison, folder);

    const struct figures figures = figures_load();
    struct figure *const fleet = figures_find(figures, "compare-fleet");
    overlay(figures, comparison);
    if (comparison->is_fleet) {
        draw_fleet(fleet, comparison);
    }
    if (!figures_draw(figures, folder, 0)) {
        reason(variants, "There are no figures, as gnuplot is not installed.");
        puts("The page has no figures, as gnuplot is not installed.");
    }
    fprintf(page.stream, "%s%s%s", figure_html(fleet), section_html(variants, true),
            figure_html(figures_find(figures, "compare-penalty")));
    foreach (group, catalogue.groups, catalogue.group_count) {
        fputs(take_curves(figures, group->benchmark, !comparison->is_fleet), page.stream);
    }
    file_write(pool_printf("%s/index.html", folder),
               page_html("comparison", pool_printf("%zu runs compared", comparison->count),
                         builder_close(&page)));
    figures_tidy(figures, folder);
    printf("Page: %s/index.html\n", as_text(folder));
}
