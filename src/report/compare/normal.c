/* "Is it normal?": the run beside the reference run that ships for the same card. */
#include "../compare/view.h"
#include "report/section.h"

static bool share(const struct run *a, const struct run *b, const char *key) {
    return strcmp(run_text(a, key), run_text(b, key)) == 0;
}

/* What the two were set up with differently is the first place to look for a cause. */
static void describe_settings(const struct run *run, const struct run *reference,
                              struct facts *facts) {
    static const char *const keys[] = {
        "processors", "peak_clock_mhz",  "memory_clock_mhz", "power_limit_w", "ecc",
        "mig",        "pcie_generation", "pcie_lanes",       "throttling",    "other_processes",
        "driver",     "toolkit",         "version"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (*run_text(run, keys[i]) && *run_text(reference, keys[i]) &&
            !share(run, reference, keys[i])) {
            struct facts *item = facts_item(facts, "settings");
            facts_text(item, "key", keys[i]);
            facts_text(item, "here", run_text(run, keys[i]));
            facts_text(item, "there", run_text(reference, keys[i]));
        }
    }
}

struct tally {
    size_t compared, behind, missing, failed, ahead, worst;
};

static struct tally describe_outcomes(struct section *section, const struct comparison *pair) {
    const struct rules rules = {.against = AGAINST_REFERENCE, .tolerance_pct = NAN};
    const struct outcome *outcomes = judge(pair, rules)->outcomes;
    struct tally tally = {0};
    for (size_t i = 0; i < pair->variant_count; i++) {
        const struct outcome *outcome = &outcomes[i];
        /* A shorter profile leaves variants out, which says nothing of the card. */
        if (outcome->verdict < VERDICT_NOISY) {
            continue;
        }
        tally.worst =
            tally.compared++ == 0 || is_worse(outcome, &outcomes[tally.worst]) ? i : tally.worst;
        tally.behind += outcome->verdict == VERDICT_SLOWER;
        const bool is_gap =
            outcome->verdict == VERDICT_MISSING ||
            (outcome->verdict < VERDICT_SLOWER && outcome->halved_points > 0) ||
            (outcome->verdict == VERDICT_NOISY &&
             outcome->speed < 1 - margin_pct_of(&pair->variants[i], outcome->level) / 100);
        if (is_gap && tally.missing++ == 0) {
            describe_outcome(&pair->variants[i], outcome, facts_item(section->facts, "gap"));
        }
        tally.failed += outcome->failed_points > 0;
        tally.ahead += outcome->verdict == VERDICT_FASTER;
        describe_outcome(&pair->variants[i], outcome,
                         facts_item(section->facts, outcome->verdict == VERDICT_SAME && !is_gap
                                                        ? "usual"
                                                        : "unusual"));
    }
    if (tally.compared > 0) {
        describe_outcome(&pair->variants[tally.worst], &outcomes[tally.worst],
                         facts_item(section->facts, "worst"));
    }
    return tally;
}

/* Beside another process, being slow is no fault of the card's. Being slow from heat is. */
static void conclude(struct section *section, struct tally tally) {
    const struct condition condition = condition_of(section->run);
    const bool fails = tally.failed > 0 || (tally.behind > 0 && !condition.shared);
    const char *const doubt = condition.disturbed ? condition.disturbed : condition.ended;
    const bool passes = !fails && !doubt && tally.compared > 0 && tally.missing == 0;
    finding_text(section, "reference.verdict", fails ? "fail" : passes ? "pass" : "unknown");
    finding_number(section, "reference.variants", (double)tally.compared, "variants");
    finding_number(section, "reference.slower_variants", (double)(tally.behind + tally.failed),
                   "variants");
    facts_flag(section->facts, fails ? "fails" : passes ? "passes" : "unknown", true);
    facts_text(section->facts, "doubt", doubt);
    facts_number(section->facts, "ahead", tally.ahead > 0 ? (double)tally.ahead : NAN);
}

static void describe(struct section *section) {
    const struct run *run = section->run;
    const struct references references = references_for(run, NULL);
    if (references.count == 0) {
        facts_flag(section->facts, "no_reference", !run->is_host);
        return;
    }
    struct comparison pair = {0};
    comparison_add(&pair, run);
    for (size_t at = 0; at < references.count; at++) {
        const struct run *const reference = references.runs[at];
        struct facts *const item = facts_item(section->facts, "references");
        facts_text(item, "reference", basename(reference->folder));
        facts_text(item, "reference_started", run_text(reference, "started"));
        if (*run_text(run, "started") && share(run, reference, "started") &&
            share(run, reference, "uuid")) {
            facts_flag(section->facts, "is_reference", true);
        }
        comparison_add_reference(&pair, reference);
    }
    facts_number(section->facts, "margin", CARD_MARGIN_PCT);
    facts_number(section->facts, "host_margin", HOST_MARGIN_PCT);
    conclude(section, describe_outcomes(section, &pair));
    comparison_free(&pair);
    describe_settings(run, references.runs[0], section->facts);
}

RUN_SECTION("normal", 25, describe)
