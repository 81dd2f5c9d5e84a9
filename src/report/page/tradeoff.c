#include "report/section.h"

double tradeoff_ceiling(const struct tradeoff *tradeoff, double stored_pct) {
    const double read_ns = ns_at(tradeoff->read_times, tradeoff->dataset_bytes * stored_pct / 100);
    return rate_of_both(stored_pct, 1 / (read_ns * tradeoff->reads_per_operation),
                        tradeoff->none_stored_gops_per_s);
}

void describe_tradeoff(struct section *out, struct figure *figure,
                       const struct tradeoff *tradeoff) {
    const double scale = tradeoff->units_per_gop, all_stored = tradeoff->all_stored_gops_per_s;
    const double dataset = tradeoff->dataset_bytes, source = tradeoff->source_bytes;
    figure_add_point(figure, "measured", 0, all_stored * scale);
    figure_add_point(figure, "measured", 100, tradeoff->none_stored_gops_per_s * scale);
    figure_add_mark(figure, source < dataset ? 100 * source / dataset : NAN, "source table");
    const struct rows shares = median_curve(tradeoff->rows, "stored_pct", "gops_per_s");
    if (shares.count == 0) {
        return;
    }
    end_paragraph(out);
    reason(out,
           "`partial` stores the start of a %s dataset, and derives the rest from the %s source "
           "table.",
           as_size(dataset), as_size(source));
    reason(out, "Storing all of it gives %s %s.", as_number(all_stored * scale), tradeoff->unit);
    SHOW_HEAD(out, "Stored", "Memory, with the source table",
              joined("Measured", ", ", tradeoff->unit), "Ceiling", "Reached");
    double least_reached_pct = NAN; /* of its ceiling, by any row */
    const size_t stride = divide_up(shares.count, MOST_LISTED_ROWS);
    for (size_t at = 0; at < shares.count; at++) {
        const double pct = rows_number(shares, at, "x"), rate = rows_number(shares, at, "y");
        const double ceiling = tradeoff_ceiling(tradeoff, pct);
        figure_add_point(figure, "measured", 100 - pct, rate * scale);
        least_reached_pct = fmin(least_reached_pct, 100 * rate / ceiling);
        if (at % stride == 0) {
            SHOW_ROW(out, sentence("%s%%", as_number(pct)),
                     as_size(held_bytes(pct, dataset, source)), as_number(rate * scale),
                     as_number(ceiling * scale), sentence("%s%%", as_whole(100 * rate / ceiling)));
        }
    }
    const double half_pct = rows_min(rows_where(shares, "x<100 y>=%.17g", all_stored / 2), "x");
    const double held = held_bytes(half_pct, dataset, source);
    reason(out,
           "To keep half of the rate you must store %s%%, of the shares measured. With the source "
           "table it takes %s%s.",
           as_number(half_pct), as_size(held), held < dataset ? "" : ", so it saves no memory");
    reason(out,
           "The ceiling assumes that reading the stored part and deriving the rest take turns, "
           "each at its measured rate.%s",
           stride > 1 ? " The table shows a sample of the rows." : "");
    end_paragraph(out);
    if (tradeoff->key) {
        finding_number(out, joined(tradeoff->key, ".", "least_reached_pct"), least_reached_pct,
                       "%");
        finding_number(out, joined(tradeoff->key, ".", "half_rate_stored_pct"), half_pct, "%");
    }
}
