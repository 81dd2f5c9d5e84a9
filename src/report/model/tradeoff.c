#include "model.h"

struct rows partial_rows(struct rows rows) {
    return rows_where(
        rows, "variant=partial gops_per_s>0 dataset>0 cache>0 stored_pct>=0 stored_pct<=100");
}

static double stored_bytes(const struct tradeoff *tradeoff, double stored_pct) {
    return tradeoff->dataset_bytes * stored_pct / 100;
}

double tradeoff_ceiling(const struct tradeoff *tradeoff, double stored_pct) {
    const double read_ns = ns_at(tradeoff->read_times, stored_bytes(tradeoff, stored_pct));
    return rate_of_both(stored_pct, 1 / (read_ns * tradeoff->reads_per_operation),
                        tradeoff->none_stored_gops_per_s);
}

static void describe_share(struct facts *facts, const struct tradeoff *tradeoff, double stored_pct,
                           double gops_per_s) {
    const double ceiling = tradeoff_ceiling(tradeoff, stored_pct);
    const double held = held_bytes(stored_pct, tradeoff->dataset_bytes, tradeoff->source_bytes);
    facts_number(facts, "stored_pct", stored_pct);
    facts_number(facts, "held", held);
    facts_flag(facts, "saves", held < tradeoff->dataset_bytes);
    facts_number(facts, "rate", gops_per_s * tradeoff->units_per_gop);
    facts_number(facts, "ceiling", ceiling * tradeoff->units_per_gop);
    facts_number(facts, "reached_pct", 100 * gops_per_s / ceiling);
}

static void draw(struct figure *figure, const struct tradeoff *tradeoff, double stored_pct,
                 double gops_per_s) {
    figure_add_point(figure, "measured", 100 - stored_pct, gops_per_s * tradeoff->units_per_gop);
}

struct tradeoff_findings describe_tradeoff(struct facts *facts, struct figure *figure,
                                           const struct tradeoff *tradeoff) {
    struct tradeoff_findings found = {NAN, NAN};
    draw(figure, tradeoff, 100, tradeoff->all_stored_gops_per_s);
    draw(figure, tradeoff, 0, tradeoff->none_stored_gops_per_s);
    if (tradeoff->source_bytes < tradeoff->dataset_bytes) {
        figure_add_mark(figure, 100 * tradeoff->source_bytes / tradeoff->dataset_bytes,
                        "source table");
    }
    const struct groups shares = rows_grouped(tradeoff->rows, "stored_pct");
    if (shares.count == 0) {
        return found;
    }
    facts = facts_item(facts, "tradeoff");
    const size_t stride = divide_up(shares.count, MOST_LISTED_ROWS);
    const double half_gops_per_s = tradeoff->all_stored_gops_per_s / 2;
    for (size_t at = 0; at < shares.count; at++) {
        const double pct = rows_number(shares.groups[at], 0, "stored_pct");
        const double rate = rows_median(shares.groups[at], "gops_per_s");
        draw(figure, tradeoff, pct, rate);
        found.least_reached_pct =
            fmin(found.least_reached_pct, 100 * rate / tradeoff_ceiling(tradeoff, pct));
        if (at % stride == 0) {
            describe_share(facts_item(facts, "shares"), tradeoff, pct, rate);
        }
        if (pct < 100 && rate >= half_gops_per_s && isnan(found.half_rate_stored_pct)) {
            found.half_rate_stored_pct = pct;
            describe_share(facts_item(facts, "half"), tradeoff, pct, rate);
        }
    }
    facts_text(facts, "unit", tradeoff->unit);
    facts_number(facts, "dataset", tradeoff->dataset_bytes);
    facts_number(facts, "source", tradeoff->source_bytes);
    facts_number(facts, "all_stored", tradeoff->all_stored_gops_per_s * tradeoff->units_per_gop);
    facts_number(facts, "least_reached_pct", found.least_reached_pct);
    facts_flag(facts, "thinned", stride > 1);
    return found;
}
