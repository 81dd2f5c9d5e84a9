/* Each function against its tables: who wins in its own use, and up to what size a table can. */
#include "analysis/decide.h"

static void draw_rates(struct section *out, const struct verdict *sweep) {
    struct figure *const figure = figures_find(out->figures, "lookup");
    for (uint32_t variant = COMPUTE; variant < VARIANTS; variant++) {
        foreach (size, sweep->by_size, sweep->size_count) {
            figure_add_point(figure, variants[variant].name, size->table_bytes,
                             size->rates[variant]);
        }
    }
    figure_add_rule(figure, sweep->asked.rates[NONE], "no look-up");
    figure_add_mark(figure, sweep->asked.table_bytes,
                    pool_printf("size of %s", as_text(basename(sweep->function))));
    reason(out, "The figures are of a sweep of sizes, with %s.", use_words(&sweep->asked));
}

static void describe(struct section *out) {
    static const char *const outcomes[] = {"Computing wins", "It is a tie", "A table wins"};
    const char *winners[] = {"", "", ""};
    const struct groups functions = rows_grouped(out->rows, "function");
    struct figure *const map = figures_find(out->figures, "lookup-map");
    struct verdict richest = {0};
    SHOW_HEAD(out, "function", "its use", "its table", "computed, G/s", "best table", "G/s", "");
    for (size_t at = 0; at < functions.count; at++) {
        const struct verdict verdict = verdict_of(functions.groups[at], ANY_USE);
        const struct verdict sweep = verdict_of_sweep(verdict);
        const struct contest *const asked = &verdict.asked;
        if (asked->is_unsure) {
            answer(out, "The rates of %s are too noisy for a verdict.", verdict.function);
        }
        if (!asked->best || is_too_fast(asked)) {
            continue;
        }
        /* A path cannot be part of a key, so a user's function has findings only if it is alone. */
        if (is_shipped(verdict.function) || functions.count == 1) {
            const char *const key =
                joined("lookup", ".", is_shipped(verdict.function) ? verdict.function : "");
            finding_text(out, pool_printf("%s.best", key), variants[asked->best].name);
            finding_number(out, pool_printf("%s.table_wins_up_to_entries", key),
                           sweep.winning_entries, "entries");
        }
        SHOW_ROW(out, verdict.function, use_words(asked), as_size(asked->table_bytes),
                 as_number(asked->rates[COMPUTE]), asked->table ? variants[asked->table].name : "",
                 as_number(asked->table ? asked->rates[asked->table] : NAN),
                 asked->is_noisy ? "noisy" : "");
        if (functions.count == 1) {
            answer(out, "%s, with %s. %s", verdict.function, use_words(asked),
                   winner_words(asked, out->run));
            reason(out, "%s", limit_words(asked));
        } else if (asked->gain > 0) {
            winners[asked->winner + 1] = joined(winners[asked->winner + 1], ", ", verdict.function);
        }
        foreach (size, sweep.by_size, sweep.size_count) {
            figure_add_cell(map, figure_place(map, sweep.function), size->table_bytes, size->gain);
        }
        richest = sweep.size_count >= richest.size_count ? sweep : richest;
    }
    for (size_t at = COUNT_OF(outcomes); at-- > 0;) {
        answer(out, "%s for %s.", outcomes[at], *winners[at] ? winners[at] : NOT_MEASURED);
    }
    if (richest.function) {
        draw_rates(out, &richest);
    }
    if (functions.count > 1) {
        advise(out, "For a function of your own, run `memfathom decide FILE.c`.");
    }
}

SECTION("lookup", 28, "A table, or the function itself",
        "Is it faster to compute a function, or to look it up in a table, and where should the "
        "table lie?",
        describe, PART_STORE_OR_COMPUTE)
