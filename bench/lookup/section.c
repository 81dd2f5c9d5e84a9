/* Each function against its tables: who wins at its own size, and up to what size. */
#include "report/section.h"

#include "analysis/measure.h"
#include "analysis/verdict.h"

static void draw_rates(struct section *section, const struct verdict *verdict) {
    struct figure *const figure = figures_find(section->figures, "lookup");
    const struct rows rows = rows_where(verdict->rows, "stream=%.17g", verdict->asked.stream);
    for (uint32_t variant = COMPUTE; variant < VARIANTS; variant++) {
        const struct rows line = rows_where(rows, "variant=%s", variants[variant].name);
        for (size_t at = 0; at < line.count; at++) {
            figure_add_point(figure, variants[variant].name,
                             rows_number(line, at, "entries") *
                                 rows_number(line, at, "entry_bytes"),
                             rows_number(line, at, "gops_per_s"));
        }
    }
    figure_add_rule(figure, verdict->asked.rates[NONE], "no look-up");
    figure_add_mark(figure, verdict->asked.table_bytes, "this size");
    facts_text(section->facts, "drawn", basename(verdict->function));
}

static void draw_column(struct section *section, const struct verdict *verdict) {
    struct figure *const map = figures_find(section->figures, "lookup-map");
    for (size_t at = 0; at < verdict->size_count; at++) {
        figure_add_cell(map, figure_place(map, verdict->function), verdict->by_size[at].table_bytes,
                        verdict->by_size[at].gain);
    }
}

/* A path cannot be part of a key, so a user's function has findings only if it is the only one. */
static void record(struct section *section, const struct verdict *verdict, bool is_alone) {
    const bool is_shipped = is_shipped_function(verdict->function);
    if (!is_shipped && !is_alone) {
        return;
    }
    const char *const start = is_shipped ? pool_printf("lookup.%s", verdict->function) : "lookup";
    finding_text(section, pool_printf("%s.best", start), contest_best(&verdict->asked));
    finding_number(section, pool_printf("%s.table_wins_up_to_entries", start),
                   verdict->last_win.entries, "entries");
}

static void describe(struct section *section) {
    const struct groups functions = rows_grouped(section->rows, "function");
    struct verdict richest = {0};
    for (size_t at = 0; at < functions.count; at++) {
        const struct verdict verdict = verdict_of(functions.groups[at], NAN, NAN);
        if (!contest_best(&verdict.asked)) {
            continue;
        }
        verdict_describe(&verdict, section->run, facts_item(section->facts, "functions"));
        if (verdict.asked.gain > 0) {
            static const char *const lists[] = {"computed", "tied", "stored"};
            struct facts *const item =
                facts_item(section->facts, lists[contest_winner(&verdict.asked) + 1]);
            facts_text(item, "listed", verdict.function);
            facts_number(item, "listed_bytes", verdict.asked.table_bytes);
        }
        record(section, &verdict, functions.count == 1);
        draw_column(section, &verdict);
        richest = verdict.size_count >= richest.size_count ? verdict : richest;
    }
    facts_flag(section->facts, "is_alone", functions.count == 1);
    facts_flag(section->facts, "is_the_question",
               functions.count == 1 && section->run->benchmark_count == 1);
    if (richest.function) {
        draw_rates(section, &richest);
    }
}

BENCHMARK_SECTION("lookup", 28, describe)
