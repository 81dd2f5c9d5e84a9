/* Which sections a run has, and in what order. */
#include "page.h"

static struct sections all;

/* The linker decides who registers first, so ties go by name. */
static int by_order(const void *left, const void *right) {
    const struct section *a = left, *b = right;
    return a->order != b->order ? a->order - b->order : strcmp(a->name, b->name);
}

void section_register(struct section section) {
    section.wording = NO_WORDING;
    *POOL_APPEND(all.sections, all.count) = section;
    qsort(all.sections, all.count, sizeof section, by_order);
}

/* For a benchmark with no section of its own: the range of each result, variant by variant. */
static void describe_plainly(struct section *out) {
    static const char *const results[] = {"latency_ns", "latency_cycles", "gops_per_s", "gb_per_s"};
    const struct figure *const asking = FIND(one, out->figures.figures, out->figures.count,
                                             section_shows(out, one) && *one->question);
    out->question = asking ? asking->question : NULL;
    SHOW_HEAD(out, "Variant", "Result", "Rows", "Least", "Median", "Most");
    const struct groups variants = rows_grouped(out->rows, "variant");
    foreach (variant, variants.groups, smaller(variants.count, MOST_LISTED_ROWS)) {
        const struct rows rows = *variant;
        foreach (result, results, COUNT_OF(results)) {
            if (rows_max(rows, *result) >= 0) {
                SHOW_ROW(out, rows_text(rows, 0, "variant"), *result, as_whole((double)rows.count),
                         as_number(rows_min(rows, *result)), as_number(rows_median(rows, *result)),
                         as_number(rows_max(rows, *result)));
            }
        }
    }
    if (variants.count > MOST_LISTED_ROWS) {
        reason(out, "These are the first %d of %zu variants.", MOST_LISTED_ROWS, variants.count);
    }
}

struct sections sections_describe(const struct run *run, struct figures figures,
                                  struct findings *findings) {
    foreach (benchmark, run->benchmarks, run->benchmark_count) {
        const char *const name = benchmark->name;
        if (!FIND(one, all.sections, all.count, !strcmp(one->name, name))) {
            section_register((struct section){name, 999, name, NULL, describe_plainly, PART_OTHER});
        }
    }
    foreach (section, all.sections, all.count) {
        section->rows = run_rows(run, section->name);
        if (section->rows.count == 0 && !section->of_whole_run) {
            continue;
        }
        section->run = run;
        section->figures = figures;
        section->findings = findings;
        section->describe(section);
        foreach (figure, figures.figures, figures.count) {
            if (section_shows(section, figure)) {
                figure_add_run(figure, run, NULL, findings);
            }
        }
    }
    return all;
}
