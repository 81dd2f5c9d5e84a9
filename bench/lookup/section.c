/* Each function against its tables: who wins at its own size, and up to what size. */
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
    figure_add_mark(figure, verdict->asked.table_bytes,
                    pool_printf("size of %s", as_text(basename(verdict->function))));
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

static void explain(struct section *out, const struct verdict *verdict) {
    const struct contest *const asked = &verdict->asked;
    SHOW_ROW(out, verdict->function, as_size(asked->table_bytes), as_number(asked->rates[COMPUTE]),
             asked->table == NONE ? "" : variants[asked->table].name,
             as_number(asked->gain * asked->rates[COMPUTE]), as_size(verdict->last_win.table_bytes),
             contest_is_noisy(asked) ? "noisy" : "");
}

static void describe(struct section *out) {
    const struct groups functions = rows_grouped(out->rows, "function");
    const char *winners[] = {"", "", ""}; /* computing, neither, a table */
    struct verdict richest = {0};
    SHOW_HEAD(out, "function", "its table", "computed, G/s", "best table", "G/s",
              "a table wins up to", "");
    for (size_t at = 0; at < functions.count; at++) {
        const struct verdict verdict = verdict_of(functions.groups[at], NAN, NAN);
        if (!contest_best(&verdict.asked)) {
            continue;
        }
        if (verdict.asked.gain > 0) {
            const char **const list = &winners[contest_winner(&verdict.asked) + 1];
            *list = joined(*list, ", ", verdict.function);
        }
        explain(out, &verdict);
        record(out, &verdict, functions.count == 1);
        draw_column(out, &verdict);
        richest = verdict.size_count >= richest.size_count ? verdict : richest;
    }
    if (!richest.function) {
        return;
    }
    draw_rates(out, &richest);
    if (functions.count == 1) {
        answer(out, "%s. %s", richest.function, winner_words(&richest.asked, out->run));
        reason(out, "The table is limited by %s, and computing by %s.",
               table_limit_words(&richest, out->run), compute_limit_words(&richest));
        return;
    }
    static const char *const outcomes[] = {"Computing wins", "It is a tie", "A table wins"};
    for (size_t at = COUNT_OF(outcomes); at-- > 0;) {
        answer(out, "%s for %s.", outcomes[at], *winners[at] ? winners[at] : NOT_MEASURED);
    }
    advise(out, "For a function of your own, run `memfathom decide FILE.c`.");
}

SECTION("lookup", 28, "A table, or the function itself",
        "Is it faster to compute a function, or to look it up in a table, and where should the "
        "table lie?",
        describe)
