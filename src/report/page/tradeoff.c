#include "report/section.h"

double tradeoff_ceiling(const struct tradeoff *tradeoff, double stored_pct) {
    const double read_ns = ns_at(tradeoff->read_times, tradeoff->dataset_bytes * stored_pct / 100);
    return rate_of_both(stored_pct, 1 / (read_ns * tradeoff->reads_per_operation),
                        tradeoff->none_stored_gops_per_s);
}

static void draw(struct figure *figure, const struct tradeoff *tradeoff, double stored_pct,
                 double gops_per_s) {
    figure_add_point(figure, "measured", 100 - stored_pct, gops_per_s * tradeoff->units_per_gop);
}

void describe_tradeoff(struct section *out, struct figure *figure,
                       const struct tradeoff *tradeoff) {
    draw(figure, tradeoff, 100, tradeoff->all_stored_gops_per_s);
    draw(figure, tradeoff, 0, tradeoff->none_stored_gops_per_s);
    if (tradeoff->source_bytes < tradeoff->dataset_bytes) {
        figure_add_mark(figure, 100 * tradeoff->source_bytes / tradeoff->dataset_bytes,
                        "source table");
    }
    const struct groups shares = rows_grouped(tradeoff->rows, "stored_pct");
    if (shares.count == 0) {
        return;
    }
    const double scale = tradeoff->units_per_gop, all_stored = tradeoff->all_stored_gops_per_s;
    end_paragraph(out);
    reason(out,
           "`partial` stores the start of a %s dataset, and derives the rest from the %s source "
           "table.",
           as_size(tradeoff->dataset_bytes), as_size(tradeoff->source_bytes));
    reason(out, "Storing all of it gives %s %s.", as_number(all_stored * scale), tradeoff->unit);
    SHOW_HEAD(out, "Stored", "Memory, with the source table",
              joined("Measured", ", ", tradeoff->unit), "Ceiling", "Reached");
    double least_reached_pct = NAN;    /* of its ceiling, by any row */
    double half_rate_stored_pct = NAN; /* the least that keeps half the rate of storing all */
    const size_t stride = divide_up(shares.count, MOST_LISTED_ROWS);
    for (size_t at = 0; at < shares.count; at++) {
        const double pct = rows_number(shares.groups[at], 0, "stored_pct");
        const double rate = rows_median(shares.groups[at], "gops_per_s");
        const double ceiling = tradeoff_ceiling(tradeoff, pct);
        draw(figure, tradeoff, pct, rate);
        least_reached_pct = fmin(least_reached_pct, 100 * rate / ceiling);
        if (pct < 100 && rate >= all_stored / 2) {
            half_rate_stored_pct = fmin(half_rate_stored_pct, pct);
        }
        if (at % stride == 0) {
            SHOW_ROW(out, sentence("%s%%", as_number(pct)),
                     as_size(held_bytes(pct, tradeoff->dataset_bytes, tradeoff->source_bytes)),
                     as_number(rate * scale), as_number(ceiling * scale),
                     sentence("%s%%", as_whole(100 * rate / ceiling)));
        }
    }
    const double held =
        held_bytes(half_rate_stored_pct, tradeoff->dataset_bytes, tradeoff->source_bytes);
    reason(out,
           "To keep half of the rate you must store %s%%, of the shares measured. With the source "
           "table it takes %s%s.",
           as_number(half_rate_stored_pct), as_size(held),
           held < tradeoff->dataset_bytes ? "" : ", so it saves no memory");
    reason(out,
           "The ceiling assumes that reading the stored part and deriving the rest take turns, "
           "each at its measured rate.%s",
           stride > 1 ? " The table shows a sample of the rows." : "");
    end_paragraph(out);
    if (tradeoff->key) {
        finding_number(out, joined(tradeoff->key, ".", "least_reached_pct"), least_reached_pct,
                       "%");
        finding_number(out, joined(tradeoff->key, ".", "half_rate_stored_pct"),
                       half_rate_stored_pct, "%");
    }
}
