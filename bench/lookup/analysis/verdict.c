#include "verdict.h"

/* Up to this ratio, two rates tie. */
static const double tie = 1.05;
/* A variant with this share of the rate of `none` is held back by what they have in common. */
static const double near_floor = 0.8;

static struct contest contest_at(struct rows rows, double entries, double stream) {
    struct contest contest = {entries, entries * rows_max(rows, "entry_bytes"), stream};
    if (!isnan(entries) && !isnan(stream)) {
        contest.rows = rows_where(rows, "entries=%.17g stream=%.17g", entries, stream);
    }
    for (uint32_t variant = 0; variant < VARIANTS; variant++) {
        const double rate = rows_median(
            rows_where(contest.rows, "variant=%s", variants[variant].name), "gops_per_s");
        contest.rates[variant] = rate;
        if (variant > COMPUTE &&
            rate > (contest.table == NONE ? 0 : contest.rates[contest.table])) {
            contest.table = variant;
        }
    }
    contest.gain =
        contest.table == NONE ? NAN : contest.rates[contest.table] / contest.rates[COMPUTE];
    return contest;
}

const char *contest_best(const struct contest *contest) {
    if (contest->table != NONE && !(contest->gain <= 1)) {
        return variants[contest->table].name;
    }
    return contest->rates[COMPUTE] > 0 ? variants[COMPUTE].name : NULL;
}

/* The largest of the groups, or the first of those. */
static struct rows commonest(struct rows rows, const char *column) {
    const struct groups groups = rows_grouped(rows, column);
    struct rows largest = {rows.table};
    for (size_t at = 0; at < groups.count; at++) {
        largest = groups.groups[at].count > largest.count ? groups.groups[at] : largest;
    }
    return largest;
}

static double usual_entries(struct rows rows) {
    const struct rows floors = rows_where(rows, "variant=none");
    const double own = rows_max(rows, "own_entries");
    return rows_number(
        rows_where(floors.count ? floors : rows, "entries~%.17g", own > 0 ? own : USUAL_ENTRIES), 0,
        "entries");
}

struct verdict verdict_of(struct rows rows, double entries, double stream) {
    struct verdict verdict = {rows_text(rows, 0, "function")};
    rows = verdict.rows =
        commonest(rows_where(rows, "gops_per_s>0 entries>0 stream>=0"), "pattern");
    entries = isnan(entries) ? usual_entries(rows) : entries;
    stream = isnan(stream) ? rows_number(commonest(rows, "stream"), 0, "stream") : stream;
    verdict.asked = contest_at(rows, entries, stream);
    const struct rows streaming = commonest(rows_where(rows, "stream>0"), "stream");
    verdict.other = contest_at(rows, entries, stream > 0 ? 0 : rows_number(streaming, 0, "stream"));
    verdict.last_win = contest_at(rows, NAN, stream);
    const struct groups sizes = rows_grouped(rows, "entries");
    for (size_t at = 0; at < sizes.count; at++) {
        const struct contest contest =
            contest_at(sizes.groups[at], rows_number(sizes.groups[at], 0, "entries"), stream);
        if (contest.gain > 0) {
            *POOL_APPEND(verdict.by_size, verdict.size_count) = contest;
            verdict.last_win = contest.gain > tie ? contest : verdict.last_win;
        }
    }
    return verdict;
}

/* Where a variant beats `none` by far, that row was disturbed, and shows no floor. */
static bool is_at_floor(const struct contest *contest, uint32_t variant) {
    return contest->rates[variant] >= near_floor * rows_max(contest->rows, "gops_per_s") &&
           contest->rates[NONE] >= near_floor * contest->rates[variant];
}

int contest_winner(const struct contest *contest) {
    return (contest->gain > tie) - (contest->gain < 1 / tie);
}

const char *place_words(uint32_t table, const struct run *run) {
    if (table == SHUFFLE) {
        return "registers (read by shuffle)";
    }
    return run->is_host ? "memory" : pool_printf("%s memory", variants[table].name);
}

const char *winner_words(const struct contest *contest, const struct run *run) {
    const char *const place = place_words(contest->table, run);
    const char *const stored = as_number(contest->rates[contest->table]);
    const char *const computed = as_number(contest->rates[COMPUTE]);
    if (contest->table == NONE) {
        return sentence("No table of this size was measured. Computing runs at %s G/s.", computed);
    }
    if (isnan(contest->gain)) {
        return sentence("Computing was not measured. A table in %s runs at %s G/s.", place, stored);
    }
    if (contest_winner(contest) > 0) {
        return sentence(
            "Store it: a table in %s is %s times as fast as computing (%s against %s G/s).", place,
            as_number(contest->gain), stored, computed);
    }
    if (contest_winner(contest) < 0) {
        return sentence(
            "Compute it: that is %s times as fast as the best table, in %s (%s against %s G/s).",
            as_number(1 / contest->gain), place, computed, stored);
    }
    return sentence("It is a tie: computing (%s G/s) and a table in %s (%s G/s) are within 5%%.",
                    computed, place, stored);
}

const char *range_words(const struct verdict *verdict) {
    if (verdict->size_count < 2) {
        return "";
    }
    const double largest = verdict->by_size[verdict->size_count - 1].entries;
    if (isnan(verdict->last_win.entries)) {
        return sentence("No table wins at any size from %s to %s entries.",
                        as_whole(verdict->by_size[0].entries), as_whole(largest));
    }
    return sentence("The largest table that wins has %s entries (%s), of up to %s measured.",
                    as_whole(verdict->last_win.entries), as_size(verdict->last_win.table_bytes),
                    as_whole(largest));
}

const char *table_limit_words(const struct verdict *verdict, const struct run *run) {
    static const char *const limits[] = {
        [SHUFFLE] = "the rate of shuffles, one for each word of an entry",
        [CONSTANT] = "the constant cache, which serves a warp one address at a time",
        [SHARED] = "the bandwidth of shared memory, less any bank conflicts"};
    const struct contest *const asked = &verdict->asked;
    if (asked->table == NONE) {
        return NOT_MEASURED;
    }
    if (is_at_floor(asked, asked->table)) {
        return asked->stream > 0 ? "the stream" : "making the indices";
    }
    const char *const level = rows_text(rows_where(asked->rows, "variant=global"), 0, "level");
    if (asked->table < GLOBAL) {
        return limits[asked->table];
    }
    const bool has_level = !run->is_host && *level && strcmp(level, "mixed");
    return pool_printf("the rate of reads from %s", has_level ? level : "memory and its caches");
}

const char *compute_limit_words(const struct verdict *verdict) {
    if (is_at_floor(&verdict->asked, COMPUTE)) {
        return verdict->asked.stream > 0 ? "the stream" : "making the indices";
    }
    return rows_max(verdict->rows, "input_bytes") > 0 ? "its arithmetic and its reads of inputs"
                                                      : "its arithmetic";
}

bool contest_is_noisy(const struct contest *contest) {
    const uint32_t table = contest->table == NONE ? COMPUTE : contest->table;
    return rows_where(contest->rows, "variant=compute|%s status=noisy", variants[table].name).count;
}
