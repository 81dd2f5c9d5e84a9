#include "model.h"

/* Below this share of its own size, what a part adds to the others is rounding. */
static const double NEGLIGIBLE = 1e-9;

double word_ns(struct word_cost cost, double depth, double rounds) {
    return cost.ns[PER_ROUND] * ((depth + 1) * rounds) + cost.ns[PER_READ] * depth +
           cost.ns[PER_WORD];
}

/* The normal equations, each with its right-hand side last. A row is divided by its own time, so
 * that errors are relative and the slow rows do not drown the quick ones. */
struct equations {
    double sums[WORD_PARTS][WORD_PARTS + 1];
};

static struct equations equations_of(struct rows rows, double scale) {
    struct equations equations = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const double depth = rows_number(rows, i, "depth"), rounds = rows_number(rows, i, "rounds");
        const double rate = rows_number(rows, i, "gops_per_s") / scale;
        const double terms[] = {[PER_ROUND] = (depth + 1) * rounds * rate,
                                [PER_READ] = depth * rate,
                                [PER_WORD] = rate,
                                [WORD_PARTS] = 1};
        for (int part = 0; part < WORD_PARTS; part++) {
            for (int term = 0; term <= WORD_PARTS; term++) {
                equations.sums[part][term] += terms[part] * terms[term];
            }
        }
    }
    return equations;
}

/* Least squares over the parts in the set `used`. Returns how much of the rows it explains, or 0
 * if the rows cannot tell those parts apart, or a cost comes out negative. */
static double solve(const struct equations *given, unsigned used, struct word_cost *cost) {
    struct equations work = *given;
    for (int part = 0; part < WORD_PARTS; part++) {
        if (!(used >> part & 1)) {
            continue;
        }
        const double *pivot = work.sums[part];
        if (!(pivot[part] > NEGLIGIBLE * given->sums[part][part])) {
            return 0;
        }
        for (int other = 0; other < WORD_PARTS; other++) {
            const double factor = other == part ? 0 : work.sums[other][part] / pivot[part];
            for (int term = 0; term <= WORD_PARTS; term++) {
                work.sums[other][term] -= factor * pivot[term];
            }
        }
    }
    double explained = 0;
    for (int part = 0; part < WORD_PARTS; part++) {
        cost->ns[part] = used >> part & 1 ? work.sums[part][WORD_PARTS] / work.sums[part][part] : 0;
        if (cost->ns[part] < 0) {
            return 0;
        }
        explained += cost->ns[part] * given->sums[part][WORD_PARTS];
    }
    return explained;
}

/* No cost is negative. Where the rows leave a choice, it charges the rounds, which are nearly all
 * of the arithmetic. */
struct word_cost word_cost_of(struct rows rows, double scale) {
    const struct equations equations = equations_of(rows, scale);
    struct word_cost best = {0};
    double most_explained = 0;
    for (unsigned used = 1; used < 1U << WORD_PARTS; used++) {
        struct word_cost cost = {0};
        const double explained = solve(&equations, used, &cost);
        if (explained > most_explained * (1 + NEGLIGIBLE)) {
            best = cost;
            most_explained = explained;
        }
    }
    return best;
}
