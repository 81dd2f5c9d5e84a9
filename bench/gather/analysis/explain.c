/* memfathom explain RUN --ids FILE --item SIZE */
#include "model.h"

#include "../ids/ids.h"
#include "../step.h"
#include "report/page/page.h"
#include "size.h"

enum { IDS, ITEM, BYTES, CSV };

static const struct option_kind options[] = {
    {"ids", "VALUE"}, {"item", "VALUE"}, {"bytes", "VALUE"}, {"csv"}, {0}};

/* 0 if it is not given. */
static uint64_t option_size(const struct arguments *arguments, int option) {
    const char *const text = arguments->values[option];
    uint64_t bytes = 0;
    const char *const fault = text ? size_parse(text, &bytes) : NULL;
    if (fault || (text && bytes == 0)) {
        quit(EXIT_USAGE, "--%s: '%.80s' %s", options[option].name, text, fault ? fault : "is zero");
    }
    return bytes;
}

static uint64_t row_bytes_of(const struct arguments *arguments) {
    const uint64_t bytes = option_size(arguments, ITEM);
    if (bytes == 0) {
        quit(EXIT_USAGE, "--ids needs --item, the bytes of one row, such as --item 256");
    }
    if (bytes % sizeof(float) || bytes > LARGEST_ROW_BYTES) {
        quit(EXIT_USAGE, "--item: '%.80s' is not a multiple of 4 up to %s", arguments->values[ITEM],
             size_text(LARGEST_ROW_BYTES).text);
    }
    return bytes;
}

static void describe_tiers(struct section *answer, const struct gather_model *model,
                           const struct gather_prediction *made) {
    finding_number(answer, "gather.gops_per_s", made->gops_per_s, "G rows/s");
    finding_text(answer, "gather.bound", model->tiers[made->bound].key);
    facts_text(answer->facts, "bound", model->tiers[made->bound].name);
    for (enum tier tier = 0; tier < TIERS; tier++) {
        const struct tier_costs *costs = &model->tiers[tier];
        if (!costs->exists) {
            continue;
        }
        finding_number(answer, pool_printf("%s.share_pct", costs->key), 100 * made->share[tier],
                       "%");
        facts_text(facts_item(answer->facts, "tiers"), "cells",
                   pool_printf("%-5s %9s %11.1f%% %14s", costs->name,
                               costs->bytes > 0 ? size_text((uint64_t)costs->bytes).text : "",
                               100 * made->share[tier], number_text(made->limit_gops_per_s[tier])));
    }
}

/* Returns the facts of one way to change the list or the rows. */
static struct facts *describe_change(struct section *answer, const char *name, double gops_per_s,
                                     double changed_gops_per_s) {
    const double gain = changed_gops_per_s / gops_per_s;
    finding_number(answer, pool_printf("%s.gain", name), gain, "times");
    struct facts *change = facts_item(answer->facts, name);
    facts_number(change, "rate", changed_gops_per_s);
    facts_number(change, "gain", gain);
    facts_flag(change, "gains", gain > TIE_RATIO);
    facts_flag(change, "loses", gain < 1 / TIE_RATIO);
    return change;
}

static uint64_t distinct_among(const uint32_t *sorted, uint64_t count) {
    uint64_t distinct = 1;
    for (uint64_t at = 1; at < count; at++) {
        distinct += sorted[at] != sorted[at - 1];
    }
    return distinct;
}

/* Lines that L2 holds come more slowly when they lie all over a large table, probably because their
 * addresses miss an SM's TLB. A run shows only that they come at least as fast as from DRAM. An
 * H100 reaches 1.5 times that, and does not slow down over 256 MiB. */
static void describe_spread(struct section *answer, const struct gather_model *model,
                            const struct gather_prediction *made, uint64_t table_bytes) {
    const double proven_gops_per_s = 1 / (made->lines_past_l1 * model->tiers[TIER_DRAM].half_ns);
    if (!answer->run->is_host && table_bytes > 256 * MIB &&
        made->gops_per_s > 1.5 * proven_gops_per_s) {
        facts_number(answer->facts, "proven_rate", proven_gops_per_s);
    }
}

/* It leaves the ids sorted. */
static void describe_predictions(struct section *answer, const struct gather_model *model,
                                 const struct ids *ids, uint64_t row_bytes) {
    const struct id_list list = {ids->ids, ids->count};
    const struct gather_prediction made = gather_predict(model, list, row_bytes);
    describe_tiers(answer, model, &made);
    describe_spread(answer, model, &made, ids->largest * row_bytes);
    const double list_us = (double)ids->count / made.gops_per_s / 1e3;
    facts_number(answer->facts, "list_us", list_us);
    facts_number(answer->facts, "gb_per_s", made.gops_per_s * (double)row_bytes);

    const uint64_t half_bytes = round_down(row_bytes / 2, sizeof(float));
    if (half_bytes) {
        const double rate = gather_predict(model, list, half_bytes).gops_per_s;
        facts_number(describe_change(answer, "half_row", made.gops_per_s, rate), "half",
                     (double)half_bytes);
    }
    ids_sort(ids->ids, ids->count);
    const double rate = gather_predict(model, list, row_bytes).gops_per_s;
    facts_number(describe_change(answer, "sorted", made.gops_per_s, rate), "saved_us",
                 list_us * (1 - made.gops_per_s / rate));
    finding_number(answer, "ids.count", (double)ids->count, "ids");
    finding_number(answer, "ids.distinct", (double)distinct_among(ids->ids, ids->count), "ids");
}

/* The run's own gather rows change no prediction. They only say how far to trust one. */
static void describe_doubts(struct section *answer, const struct gather_model *model,
                            uint64_t id_count, uint64_t row_bytes, uint64_t table_bytes) {
    struct facts *facts = answer->facts;
    const struct gather_check check = gather_check(model, answer->run);
    finding_number(answer, "gather.model.median_error_pct", check.median_pct, "%");
    finding_number(answer, "gather.model.max_error_pct", check.max_pct, "%");
    facts_number(facts, "points", check.rows.count ? (double)check.rows.count : NAN);
    facts_flag(facts, "misses_aim", check.misses_aim);
    facts_flag(facts, "assumes_lines", model->assumes_line_ns && row_bytes > LINE_BYTES / 2);
    facts_flag(facts, "may_lack_dram", model->may_lack_dram);
    const uint64_t enough = ids_to_fill(&model->device, row_bytes);
    facts_number(facts, "enough_ids", id_count < enough ? (double)enough : NAN);
    const double memory_bytes = run_number(answer->run, "memory_bytes");
    facts_number(facts, "too_little_memory",
                 (double)table_bytes > memory_bytes ? memory_bytes : NAN);
}

static void print_answer(const struct section *answer, bool as_csv) {
    if (!as_csv) {
        puts(terminal_wrapped(template_render("explain-ids.txt", "answer", answer->facts, AS_TEXT),
                              terminal_columns()));
        return;
    }
    fputs(findings_csv(answer->findings), stdout);
    char *doubts =
        pool_printf("%s", template_render("explain-ids.txt", "doubts", answer->facts, AS_TEXT));
    for (const char *line = strtok(doubts, "\n"); line; line = strtok(NULL, "\n")) {
        message("%s", line);
    }
}

static int explain_ids_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, NULL, options);
    const uint64_t row_bytes = row_bytes_of(&arguments), bytes = option_size(&arguments, BYTES);
    if (arguments.operand_count != 1 || !arguments.values[IDS]) {
        quit(EXIT_USAGE,
             "explain takes one run folder: memfathom explain RUN --ids FILE --item SIZE");
    }
    const struct run *run = run_load_undisturbed(arguments.operands[0]);
    const char *const path = arguments.values[IDS], *missing = NULL;
    const struct gather_model *model = gather_model_of(run, &missing);
    if (!model) {
        quit(EXIT_USAGE, "%s lacks %s", run->folder, missing);
    }
    static struct ids ids; /* so that it is no leak if a refusal ends the program */
    ids = ids_read(path);
    const uint64_t table_bytes = ids_table_bytes(&ids, path, bytes, row_bytes);

    struct findings findings = {0};
    struct section answer = {.run = run, .facts = facts_new(NULL), .findings = &findings};
    facts_text(answer.facts, "device", run->is_host ? "Host CPU" : run_text(run, "device"));
    facts_flag(answer.facts, "host", run->is_host);
    facts_number(answer.facts, "item", (double)row_bytes);
    facts_number(answer.facts, "table", (double)table_bytes);
    describe_predictions(&answer, model, &ids, row_bytes);
    describe_doubts(&answer, model, ids.count, row_bytes, table_bytes);
    free(ids.ids);
    print_answer(&answer, arguments.values[CSV]);
    finish_output();
    return EXIT_DONE;
}

COMMAND(explain, "predict the rate of a gather, from your ids", .option = "--ids",
        .run = explain_ids_main)
