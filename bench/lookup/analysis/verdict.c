#include "verdict.h"

#include "report/common/common.h"

/* Up to this ratio, two rates tie. */
static const double tie = 1.05;
/* A variant with this share of the rate of `none` is held back by what they have in common. */
static const double near_floor = 0.8;
/* An SM issues to four warps in a cycle. */
enum { ISSUED_LANES = 4 * WARP_LANES };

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

/* Into a list of one item, so that the two contests of a verdict share their wording. */
static struct facts *describe_contest(const struct contest *contest, struct facts *facts,
                                      const char *list) {
    struct facts *item = facts_item(facts, list);
    const bool has_table = contest->table != NONE, has_compute = contest->rates[COMPUTE] > 0;
    facts_number(item, "stream", contest->stream > 0 ? contest->stream : NAN);
    facts_text(item, "place", has_table ? variants[contest->table].name : NULL);
    facts_flag(item, "in_registers", contest->table == SHUFFLE);
    facts_number(item, "table_rate", has_table ? contest->rates[contest->table] : NAN);
    facts_number(item, "compute_rate", contest->rates[COMPUTE]);
    facts_number(item, "floor_rate", contest->rates[NONE]);
    facts_number(item, "times", fmax(contest->gain, 1 / contest->gain));
    facts_flag(item, "table_wins", contest_winner(contest) > 0);
    facts_flag(item, "compute_wins", contest_winner(contest) < 0);
    facts_flag(item, "ties", has_table && has_compute && contest_winner(contest) == 0);
    facts_flag(item, "only_compute", has_compute && !has_table);
    facts_flag(item, "only_table", has_table && !has_compute);
    facts_flag(item, "table_at_floor", has_table && is_at_floor(contest, contest->table));
    facts_flag(item, "compute_at_floor", is_at_floor(contest, COMPUTE));
    for (uint32_t variant = SHUFFLE; has_table && variant < VARIANTS; variant++) {
        if (variant != contest->table &&
            contest->rates[variant] * tie >= contest->rates[contest->table]) {
            facts_text(facts_item(item, "equals"), "equal", variants[variant].name);
        }
    }
    return item;
}

static void describe_range(const struct verdict *verdict, struct facts *facts) {
    if (verdict->size_count < 2) {
        return;
    }
    const struct contest *const largest = &verdict->by_size[verdict->size_count - 1];
    facts_number(facts, "least_entries", verdict->by_size[0].entries);
    facts_number(facts, "most_entries", largest->entries);
    facts_number(facts, "win_entries", verdict->last_win.entries);
    facts_number(facts, "win_bytes", verdict->last_win.table_bytes);
    for (const struct contest *contest = largest + 1; contest-- > verdict->by_size;) {
        if (contest->entries > verdict->last_win.entries) {
            facts_number(facts, "loss_entries", contest->entries);
        } else if (contest->entries < verdict->last_win.entries && contest_winner(contest) <= 0) {
            facts_flag(facts, "has_gaps", true);
        }
    }
}

static void describe_table_limit(const struct verdict *verdict, const struct run *run,
                                 struct facts *facts) {
    static const char *const residences[] = {"in_inner", "past_inner", "in_outer", "past_outer",
                                             "in_dram"};
    const struct contest *const asked = &verdict->asked;
    const char *const pattern = rows_text(verdict->rows, 0, "pattern");
    const bool is_zipf = !strcmp(pattern, "zipf"), scatters = is_zipf || !strcmp(pattern, "random");
    facts_flag(facts, "by_shuffles", asked->table == SHUFFLE);
    facts_flag(facts, "by_constant", asked->table == CONSTANT);
    facts_flag(facts, "by_shared", asked->table == SHARED);
    facts_flag(facts, "by_caches", asked->table >= GLOBAL);
    /* Within one row of the 32 banks, no two words conflict. */
    facts_flag(facts, "conflicts", scatters && asked->table_bytes > WARP_LANES * sizeof(uint32_t));
    facts_flag(facts, "is_zipf", is_zipf);
    const double inner = run_number(run, run->is_host ? "l2_bytes" : "shared_bytes_per_processor");
    const double outer = run_number(run, run->is_host ? "l3_bytes" : "l2_bytes");
    if (asked->table_bytes > 0 && inner > 0 && outer > 0) {
        facts_flag(facts, residences[residence_of(asked->table_bytes, inner, outer)], true);
        facts_flag(facts, "knows_caches", true);
    }
}

static void describe_compute_limit(const struct verdict *verdict, const struct run *run,
                                   struct facts *facts) {
    const struct contest *alone = verdict->asked.stream > 0 ? &verdict->other : &verdict->asked;
    const struct rows computed = rows_where(alone->rows, "variant=compute");
    const double cycles = run_number(run, "processors") * rows_median(computed, "clock_mhz") / 1e3 /
                          alone->rates[COMPUTE];
    facts_number(facts, "call_cost", run->is_host ? cycles : cycles * ISSUED_LANES);
    facts_flag(facts, "hides_table", rows_where(verdict->rows, "hides_table=yes").count > 0);
    const double input_bytes = rows_max(verdict->rows, "input_bytes");
    facts_number(facts, "input_bytes", input_bytes);
    for (size_t at = 0; at < verdict->size_count && alone == &verdict->asked; at++) {
        if (verdict->by_size[at].table_bytes == input_bytes) {
            facts_number(facts, "input_reads", verdict->by_size[at].gain);
        }
    }
}

void verdict_describe(const struct verdict *verdict, const struct run *run, struct facts *facts) {
    const struct contest *const asked = &verdict->asked, *const other = &verdict->other;
    facts_text(facts, "function", verdict->function);
    facts_text(facts, "pattern", rows_text(verdict->rows, 0, "pattern"));
    facts_number(facts, "entries", asked->entries);
    facts_number(facts, "table_bytes", asked->table_bytes);
    describe_contest(asked, facts, "asked");
    if (asked->gain > 0 && other->gain > 0) {
        facts_flag(describe_contest(other, facts, "other"), "changes",
                   contest_winner(asked) != contest_winner(other));
    }
    const uint32_t table = asked->table == NONE ? COMPUTE : asked->table;
    const struct rows deciding =
        rows_where(asked->rows, "variant=compute|%s", variants[table].name);
    facts_flag(facts, "is_noisy", rows_where(deciding, "status=noisy").count > 0);
    describe_range(verdict, facts);
    describe_table_limit(verdict, run, facts);
    describe_compute_limit(verdict, run, facts);
}
