/* "Is it normal?": the run beside the reference runs that ship for the same card. */
#include "judge.h"

/* What the two were set up with differently is the first place to look for a cause. */
static void describe_reference(struct section *out, const struct record *references) {
    static const char *const keys[] = {
        "processors", "peak_clock_mhz",  "memory_clock_mhz", "power_limit_w", "ecc",
        "mig",        "pcie_generation", "pcie_lanes",       "throttling",    "other_processes",
        "driver",     "toolkit",         "version"};
    const struct run *const reference = run_load(references->typical->folder);
    const char *settings = "";
    foreach (key, keys, COUNT_OF(keys)) {
        const char *const here = run_text(out->run, *key), *const there = run_text(reference, *key);
        if (*here && *there && strcmp(here, there) != 0) {
            settings =
                joined(settings, ", ", pool_printf("`%s` (%s, against %s)", *key, here, there));
        }
    }
    reason(
        out,
        "Each level of memory, and each size from 4 GiB on, may be %d%% slower than in the "
        "reference `%s`. One-way pinned transfers, which depend on the host, may be %d%% slower.",
        CARD_MARGIN_PCT, references->folder, HOST_MARGIN_PCT);
    if (*settings) {
        reason(out, "This run differs from the reference in %s.", settings);
    }
    const char *const started = run_text(reference, "started");
    if (*started && !strcmp(started, run_text(out->run, "started")) &&
        !strcmp(references->typical->uuid, run_text(out->run, "uuid"))) {
        answer(out, "This is that run.");
    }
}

static void describe(struct section *out) {
    static struct record record;
    catalogue.keeps_models_apart = true;
    record = record_of(out->run);
    find_baselines((struct records){&record, 1}, NULL, SIZE_MAX);
    const struct record *const references = record.baselines.references;
    const struct checks checks = judge(&record, &(struct standard){.tolerance_pct = NAN});
    const struct check *const complaint = main_complaint(checks);
    enum verdict verdict = worst_verdict(checks);
    if (!references && (verdict != FAIL || record.is_host)) {
        if (!record.is_host) {
            reason(out, "No reference run ships for this card. `memfathom compare` sets it beside "
                        "another run of your own.");
        }
        return;
    }
    const struct checks variants = worst_variants(checks);
    size_t compared = 0, slower = 0, shown = 0;
    SHOW_HEAD(out, "Variant", "Against the reference", "Verdict");
    foreach (one, variants.checks, variants.count) {
        compared += one->outcome.change > UNMATCHED || one->verdict == FAIL;
        slower += one->verdict == FAIL;
        if ((one->verdict > PASS || one->outcome.change > SAME) && shown++ < MOST_LISTED_ROWS) {
            SHOW_ROW(out, variant_title(one->group), outcome_text(one),
                     verdict_names[one->verdict]);
        }
    }
    verdict = verdict == PASS && compared == 0 ? UNKNOWN : verdict;
    finding_text(out, "reference.verdict", verdict_names[verdict]);
    finding_number(out, "reference.variants", (double)compared, "variants");
    finding_number(out, "reference.slower_variants", (double)slower, "variants");
    if (verdict == PASS) {
        answer(out, "Yes: none of %zu variants falls behind the reference run for this card.",
               compared);
    } else {
        answer(out, "%s: %s.", verdict == FAIL ? "No" : "Unknown",
               complaint ? complaint_text(complaint->group ? variants.checks : complaint)
                         : "the run has no measured point in common with the reference run");
    }
    if (slower > 1) {
        answer(out, "%zu of %zu variants fall behind.", slower, compared);
    }
    if (references) {
        describe_reference(out, references);
    }
    if (verdict == FAIL) {
        advise(out, "`memfathom health` on this run lists each check with its limit. Before you "
                    "blame the card, see that its clocks and its power limit are the usual ones.");
    }
}

SECTION("normal", 25, "Is it normal?", "Is this card as sound and as fast as others of its model?",
        describe, PART_THE_RUN, true)
