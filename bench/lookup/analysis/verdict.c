#include "decide.h"

/* Beside traffic, placements this close only differ by the luck of their timing in DRAM. */
static const double same_rate = 1.02;
/* Of those, the one that takes fewest instructions leaves most for the rest of a kernel. */
static const uint32_t by_rising_cost[] = {PAIRED, SHUFFLE, REPLICATED, PERMUTE,
                                          SHARED, GLOBAL,  TEXTURE,    CONSTANT};
/* A variant with this share of the rate of `none` is held back by what they have in common. */
static const double near_floor = 0.9, far_above_floor = 4;

/* Rows that vary by more than this cannot even show a tie. */
static const double loosest_tie = 1.25;

/* Rows that lack a column had none of it. */
static double amount_in(struct rows rows, const char *column) {
    return fmax(rows_number(rows, 0, column), 0);
}

static struct rows with_amount(struct rows rows, const char *column, double amount) {
    const char *const or_empty = amount == 0 ? "|" : "";
    return isnan(amount) ? rows : rows_where(rows, "%s=%.17g%s", column, amount, or_empty);
}

static struct rows rows_of_use(struct rows rows, struct use use) {
    rows = use.pattern ? rows_where(rows, "pattern=%s", use.pattern) : rows;
    rows = with_amount(with_amount(rows, "stream", use.stream), "written", use.written);
    return with_amount(with_amount(rows, "lookups", use.lookups), "entries", use.entries);
}

/* By what factor a variant's rate may be off; 1 unless its row is noisy. */
static double noise_of(struct rows rows, uint32_t variant) {
    rows = rows_where(rows, "variant=%s status=noisy", variants[variant].name);
    return rows.count ? fmax(1 + rows_max(rows, "spread_pct") / 100, TIE_RATIO) : 1;
}

struct contest contest_of(struct rows rows, struct use use) {
    struct contest contest = {use, rows_of_use(rows, use),
                              use.entries * rows_max(rows, "entry_bytes")};
    double fastest = 0;
    for (uint32_t variant = 0; variant < VARIANTS; variant++) {
        contest.rates[variant] = rows_rate(contest.rows, "variant=%s", variants[variant].name);
        fastest = variant > COMPUTE ? fmax(fastest, contest.rates[variant]) : 0;
    }
    const double margin =
        rows_where(contest.rows, "indices!=").count && !use.lookups ? same_rate : 1;
    for (size_t at = COUNT_OF(by_rising_cost); at-- > 0;) {
        if (contest.rates[by_rising_cost[at]] * margin >= fastest) {
            contest.table = by_rising_cost[at];
        }
    }
    contest.gain = contest.table ? contest.rates[contest.table] / contest.rates[COMPUTE] : NAN;
    const double noise = noise_of(contest.rows, COMPUTE) * noise_of(contest.rows, contest.table);
    contest.is_noisy = noise > 1;
    contest.is_unsure = contest.gain > 0 &&
                        noise > fmax(TIE_RATIO * fmax(contest.gain, 1 / contest.gain), loosest_tie);
    if (contest.is_unsure) {
        contest.gain = NAN;
        return contest;
    }
    contest.winner = (contest.gain > TIE_RATIO) - (contest.gain < 1 / TIE_RATIO);
    contest.best = contest.rates[COMPUTE] > 0 && !(contest.gain > 1) ? COMPUTE : contest.table;
    return contest;
}

bool is_too_fast(const struct contest *contest) {
    const double spread_pct = rows_max(rows_where(contest->rows, "variant=none"), "spread_pct");
    return contest->rates[COMPUTE] >
           far_above_floor * contest->rates[NONE] * (1 + fmax(spread_pct, 0) / 100);
}

/* The largest of the groups. One with a row of `none` goes first, and of those, one with random
 * indices. */
static struct rows usual(struct rows rows, const char *column) {
    const struct groups groups = rows_grouped(rows, column);
    struct rows chosen = rows;
    for (size_t at = 0, most = 0; at < groups.count; at++) {
        const struct rows group = groups.groups[at], floors = rows_where(group, "variant=none");
        const size_t rank =
            (size_t)(floors.count > 0) + (rows_where(floors, "pattern=random").count > 0);
        const size_t weight = group.count + rank * rows.count;
        chosen = weight > most ? group : chosen;
        most = larger(most, weight);
    }
    return chosen;
}

static struct use usual_use(struct rows rows, struct use given) {
    static const char *const choices[] = {"pattern", "stream", "written", "lookups"};
    const double entries = given.entries;
    given.entries = NAN;
    rows = rows_of_use(rows, given);
    for (size_t at = 0; at < COUNT_OF(choices); at++) {
        rows = usual(rows, choices[at]);
    }
    const struct rows floors = rows_where(rows, "variant=none");
    const double own = rows_max(rows, "own_entries");
    const struct rows nearest =
        rows_where(floors.count ? floors : rows, "entries~%.17g", own > 0 ? own : USUAL_ENTRIES);
    return (struct use){rows.count ? rows_text(rows, 0, "pattern") : "neither",
                        isnan(entries) ? rows_number(nearest, 0, "entries") : entries,
                        amount_in(rows, "stream"), amount_in(rows, "written"),
                        amount_in(rows, "lookups")};
}

/* A win that rests on a noisy row must hold against computing at its best at the sizes on either
 * side, and with a table no faster than the next smaller one. The verdict's own size stands as the
 * verdict does. */
static bool surely_wins(const struct verdict *verdict, size_t at) {
    const struct contest *const here = &verdict->by_size[at];
    const struct contest *const before = here - (at > 0);
    const struct contest *const after = here + (at + 1 < verdict->size_count);
    const double computed = fmax(before->rates[COMPUTE], after->rates[COMPUTE]);
    const double stored = fmin(here->rates[here->table], before->rates[before->table]);
    return here->winner > 0 &&
           (!here->is_noisy || here->use.entries == verdict->asked.use.entries ||
            stored > TIE_RATIO * fmax(computed, here->rates[COMPUTE]));
}

/* Where one side overtakes the other they tie too, so the next stream must not be a clear win. */
static double least_tying_stream(const struct verdict *verdict) {
    struct use use = verdict->asked.use;
    use.stream = NAN;
    const struct groups streams = rows_grouped(rows_of_use(verdict->rows, use), "stream");
    double least = NAN;
    bool next_ties = true;
    for (size_t at = streams.count; at-- > 0;) {
        use.stream = amount_in(streams.groups[at], "stream");
        const struct contest contest = contest_of(verdict->rows, use);
        const bool ties = contest.gain > 0 && contest.winner == 0;
        least = ties && next_ties ? use.stream : least;
        next_ties = ties || fabs(log(contest.gain)) <
                                log(TIE_RATIO + rows_max(contest.rows, "spread_pct") / 100);
    }
    return least;
}

/* Where no measured stream ties: even with no overlap, so long a one dwarfs the difference. */
static double latest_tying_stream(const struct verdict *verdict) {
    const double *const rates = verdict->asked.rates, stored = rates[verdict->asked.table];
    const double spare_ns =
        1 / fmin(stored, rates[COMPUTE]) - TIE_RATIO / fmax(stored, rates[COMPUTE]);
    return exp2(ceil(log2(spare_ns * rows_max(verdict->rows, "gb_per_s") / (TIE_RATIO - 1))));
}

struct verdict verdict_of(struct rows rows, struct use use) {
    struct verdict verdict = {rows_text(rows, 0, "function"), .winning_entries = NAN};
    verdict.rows = rows_where(rows, "gops_per_s>0 entries>0 stream>=0");
    use = usual_use(verdict.rows, use);
    verdict.asked = contest_of(isnan(use.entries) ? (struct rows){rows.table} : verdict.rows, use);
    const bool is_open = use.stream == 0 && verdict.asked.gain > 0;
    verdict.tie_stream = is_open ? least_tying_stream(&verdict) : NAN;
    verdict.is_tie_measured = !isnan(verdict.tie_stream);
    if (is_open && !verdict.is_tie_measured) {
        verdict.tie_stream = fmax(latest_tying_stream(&verdict), verdict.asked.winner ? NAN : 0);
    }
    const struct groups sizes = rows_grouped(verdict.rows, "entries");
    for (size_t at = 0; at < sizes.count; at++) {
        use.entries = amount_in(sizes.groups[at], "entries");
        const struct contest contest = contest_of(sizes.groups[at], use);
        if (contest.gain > 0) {
            *POOL_APPEND(verdict.by_size, verdict.size_count) = contest;
        }
    }
    for (size_t at = 0; at < verdict.size_count; at++) {
        verdict.winning_entries =
            surely_wins(&verdict, at) ? verdict.by_size[at].use.entries : verdict.winning_entries;
    }
    return verdict;
}

struct verdict verdict_of_sweep(struct verdict asked) {
    struct use commonest = usual_use(rows_where(asked.rows, "variant!=none"), ANY_USE);
    commonest.entries = NAN;
    const struct verdict most = verdict_of(asked.rows, commonest);
    return most.size_count > asked.size_count ? most : asked;
}

const char *use_words(const struct contest *contest) {
    const struct use use = contest->use;
    const char *const traffic =
        sentence("%g B read and %g B written for each", use.stream, use.written);
    return pool_printf("%s indices, %s%s", as_text(use.pattern),
                       use.stream + use.written > 0 ? traffic : "no other traffic",
                       use.lookups > 0 ? sentence(", %s in a launch", as_whole(use.lookups)) : "");
}

/* Where each variant has its table, and what limits it unless the rows show something else. */
static const struct {
    const char *place, *limit;
} ways[VARIANTS] = {
    [NONE] = {NULL, NOT_MEASURED},
    [COMPUTE] = {NULL, "its arithmetic"},
    [SHUFFLE] = {"registers (by shuffle)", "the rate of shuffles"},
    [CONSTANT] = {"constant memory", "the constant cache"},
    [SHARED] = {"shared memory", "shared memory and its bank conflicts"},
    [GLOBAL] = {"global memory", "its reads"},
    [TEXTURE] = {"a texture", "its reads"},
    [REPLICATED] = {"shared memory (replicated)", "the bandwidth of shared memory"},
    [PAIRED] = {"shared memory (paired)", "the bandwidth of shared memory"},
    [PERMUTE] = {"registers (by permute)", "the rate of prmt"},
};

const char *winner_words(const struct contest *contest, const struct run *run) {
    const char *const place = run->is_host ? "memory" : ways[contest->table].place;
    if (isnan(contest->gain)) {
        return contest->table ? "Computing was not measured."
                              : "No table of this size was measured.";
    }
    if (contest->winner > 0) {
        return sentence("Store it: a table in %s is %s times as fast as computing.", place,
                        as_number(contest->gain));
    }
    if (contest->winner < 0) {
        return sentence("Compute it: that is %s times as fast as the best table, in %s.",
                        as_number(1 / contest->gain), place);
    }
    return sentence("It is a tie: computing and a table in %s are within 5%%.", place);
}

static const char *limit_of(const struct contest *contest, uint32_t variant) {
    const double *const rates = contest->rates;
    const struct rows rows = rows_where(contest->rows, "variant=%s", variants[variant].name);
    /* Where a variant beats `none` by far, that row was disturbed, and shows no floor. */
    if (variant && rates[variant] >= near_floor * rates[NONE] &&
        rates[NONE] >= near_floor * rates[variant]) {
        return contest->use.lookups > 0                         ? "the launch and its traffic"
               : contest->use.stream + contest->use.written > 0 ? "the kernel's traffic"
                                                                : "making the indices";
    }
    if (contest->use.lookups > 0 && shared_bytes_for(variant, 1, 1)) {
        return "its copy into shared memory, and its reads";
    }
    if (variant == COMPUTE && rows_max(rows, "input_bytes") > 0) {
        return "its arithmetic and its reads of inputs";
    }
    return rows_where(rows, "level=L1|L2|DRAM").count
               ? pool_printf("its reads from %s", as_text(rows_text(rows, 0, "level")))
               : ways[variant].limit;
}

const char *limit_words(const struct contest *contest) {
    const bool hides_table = rows_where(contest->rows, "hides_table=yes").count;
    return sentence("The table is limited by %s, and computing by %s.%s",
                    limit_of(contest, contest->table),
                    limit_of(contest, contest->rates[COMPUTE] > 0 ? COMPUTE : NONE),
                    hides_table ? " The function reads a table of its own." : "");
}
