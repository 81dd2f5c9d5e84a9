#include "model.h"

struct rows rows_at_workload(struct rows rows, const char *variant, struct workload at) {
    return rows_where(rows, "variant=%s cache=%" PRIu64 " depth=%" PRIu64 " rounds=%" PRIu64,
                      variant, at.cache_bytes, at.depth, at.rounds);
}

/* The rows at full occupancy, over the stored dataset that is nearest to the headline's. A row
 * that derives its words need not name one, since it never reads it. */
static struct rows comparable_rows(const struct run *run) {
    const struct rows rows =
        rows_at_full_load(rows_where(run_rows(run, "recompute"), "gops_per_s>0"));
    const struct rows stored = rows_where(rows, "variant=stored dataset>0 dataset~%" PRIu64,
                                          HEADLINE_WORKLOAD.dataset_bytes);
    return stored.count > 0 ? rows_where(rows, "dataset=%.17g|", rows_number(stored, 0, "dataset"))
                            : stored;
}

struct headline headline_of(const struct run *run) {
    const struct rows rows = run->condition.disturbed ? rows_all(NULL) : comparable_rows(run);
    const struct workload headline = HEADLINE_WORKLOAD;
    const struct rows nearest =
        rows_where(rows, "variant=recompute depth~%" PRIu64 " rounds~%" PRIu64 " cache~%" PRIu64,
                   headline.depth, headline.rounds, headline.cache_bytes);
    if (nearest.count == 0) {
        return (struct headline){rows, headline, NAN, NAN};
    }
    struct workload at = workload_of_row(nearest, 0);
    at.dataset_bytes = (uint64_t)rows_max(rows, "dataset");
    at.in_flight = 0;
    /* How the dataset was derived does not change how fast it is read. */
    const struct rows alike = rows_at_workload(rows, "stored", at);
    const struct rows stored = alike.count > 0 ? alike : rows_where(rows, "variant=stored");
    const struct rows recomputed = rows_at_workload(rows, "recompute", at);
    const double stored_rate = rows_median(stored, "gops_per_s");
    const double recomputed_rate = rows_median(recomputed, "gops_per_s");
    return (struct headline){rows, at, stored_rate, recomputed_rate, stored, recomputed};
}

bool is_headline(struct workload at) {
    const struct workload headline = HEADLINE_WORKLOAD;
    return at.dataset_bytes == headline.dataset_bytes && at.cache_bytes == headline.cache_bytes &&
           at.depth == headline.depth && at.rounds == headline.rounds;
}
