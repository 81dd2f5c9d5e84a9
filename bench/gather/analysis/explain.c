/* memfathom explain RUN --ids FILE --item SIZE */
#include "model.h"

#include "../ids/ids.h"
#include "../step.h"

enum { IDS, ITEM, BYTES, COLUMN, HASH, CSV };

static const char usage[] =
    "memfathom explain RUN --ids FILE --item SIZE [OPTION]...\n\n"
    "Predicts how fast the run's device gathers the rows that your ids name, and adds them up in "
    "bags of 64. It needs no GPU.";

static const struct option_kind options[] = {
    [IDS] = {"ids", "FILE", "your ids, as .npy or text; - is standard input"},
    [ITEM] = {"item", "SIZE", "bytes of one row, a multiple of 4"},
    [BYTES] = {"bytes", "SIZE", "size of the table (default: up to the largest id)"},
    [COLUMN] = {"column", "NAME|NUMBER|all", COLUMN_HELP},
    [HASH] = {"hash", NULL, HASH_HELP},
    [CSV] = {"csv", NULL, "print key,value,unit"},
    {0},
};

/* All that is said of one list. */
struct outlook {
    const struct run *run;
    const struct gather_model *model;
    uint64_t row_bytes, half_bytes, table_bytes, distinct;
    struct ids ids;
    struct gather_prediction cold, warm, sorted, half_cold, half_warm;
    struct model_errors check; /* the run's own gather rows only say how far to trust the rest */
};

/* It leaves the ids sorted. */
static void predict(struct outlook *outlook) {
    const struct ids *const ids = &outlook->ids;
    const struct gather_model *const model = outlook->model;
    const uint64_t row_bytes = outlook->row_bytes;
    const struct id_list list = {ids->ids, ids->count, outlook->table_bytes / row_bytes};
    struct id_list warm = list;
    warm.is_warm = true;
    ids_place(ids, list.table_rows, ids->ids);
    outlook->cold = gather_predict(model, list, row_bytes);
    outlook->warm = gather_predict(model, warm, row_bytes);
    outlook->half_bytes = round_down(row_bytes / 2, sizeof(float));
    outlook->half_cold = gather_predict(model, list, outlook->half_bytes);
    outlook->half_warm = gather_predict(model, warm, outlook->half_bytes);
    ids_sort(ids->ids, ids->count);
    outlook->sorted = gather_predict(model, list, row_bytes);
    for (uint64_t at = 0; at < ids->count; at++) {
        outlook->distinct += at == 0 || ids->ids[at] != ids->ids[at - 1];
    }
    outlook->check = gather_check(model, outlook->run);
}

static void print_csv(const struct outlook *outlook) {
    const struct tier_costs *const tiers = outlook->model->tiers;
    const double rate = outlook->cold.gops_per_s;
    struct findings found = {0};
    findings_add(&found, "gather.gops_per_s", rate, "G rows/s");
    findings_add(&found, "batch.us", outlook->cold.launch_us, "us");
    findings_add(&found, "steady.gops_per_s", outlook->warm.gops_per_s, "G rows/s");
    findings_add_text(&found, "gather.bound", tiers[outlook->cold.bound].key);
    for (enum tier tier = 0; tier <= TIER_DRAM; tier++) {
        findings_add(&found, pool_printf("%s.share_pct", tiers[tier].key),
                     tiers[tier].exists ? 100 * outlook->cold.share[tier] : NAN, "%");
    }
    findings_add(&found, "half_row.gain", outlook->half_cold.gops_per_s / rate, "times");
    findings_add(&found, "sorted.gain", outlook->sorted.gops_per_s / rate, "times");
    findings_add(&found, "ids.count", (double)outlook->ids.count, "ids");
    findings_add(&found, "ids.distinct", (double)outlook->distinct, "ids");
    findings_add(&found, "ids.padding", (double)outlook->ids.padding, "ids");
    findings_add(&found, "gather.model.median_error_pct", outlook->check.median_pct, "%");
    findings_add(&found, "gather.model.max_error_pct", outlook->check.max_pct, "%");
    fputs(findings_csv(&found), stdout);
}

static const char *as_limit(double rate) { return isfinite(rate) ? as_number(rate) : "any"; }

static void print_tiers(const struct outlook *outlook) {
    puts("                          empty caches              warm caches\n"
         "  level     holds   serves  allows G rows/s   serves  allows G rows/s");
    for (enum tier tier = 0; tier < TIERS; tier++) {
        const struct tier_costs *const costs = &outlook->model->tiers[tier];
        if (costs->exists) {
            printf("  %-5s %9s %7.1f%% %16s %7.1f%% %16s\n", costs->name,
                   costs->bytes > 0 ? as_size(costs->bytes) : "", 100 * outlook->cold.share[tier],
                   as_limit(outlook->cold.limit_gops_per_s[tier]), 100 * outlook->warm.share[tier],
                   as_limit(outlook->warm.limit_gops_per_s[tier]));
        }
    }
}

static void print_text(const struct outlook *outlook) {
    const struct gather_prediction *const cold = &outlook->cold, *const warm = &outlook->warm;
    say("%s: %s ids, %s of them distinct, into %s of rows of %s.",
        as_text(device_title(outlook->run)), as_whole((double)outlook->ids.count),
        as_whole((double)outlook->distinct), as_size((double)outlook->table_bytes),
        as_size((double)outlook->row_bytes));
    if (outlook->ids.padding) {
        say("Another %s are -1, and are left out as padding.",
            as_whole((double)outlook->ids.padding));
    }
    say("\n\nOne batch: from empty caches, `sum` takes about %s us for this list, with its "
        "launch.\n",
        as_number(cold->launch_us));
    say("Steady rate: with warm caches and no launches, ids like these run at about %s G rows/s, "
        "which is %s GB/s. The limit is %s.\n\n",
        as_number(warm->gops_per_s), as_number(warm->gops_per_s * (double)outlook->row_bytes),
        outlook->model->tiers[warm->bound].name);
    print_tiers(outlook);
    say("\nWith its ids sorted, the batch would take %s us, and the sort comes on top.",
        as_number(outlook->sorted.launch_us));
    say("With rows of %s, it would take %s us, and the steady rate would be %s G rows/s.",
        as_size((double)outlook->half_bytes), as_number(outlook->half_cold.launch_us),
        as_number(outlook->half_warm.gops_per_s));
    say("\n\n");
}

static void print_doubts(const struct outlook *outlook, bool as_csv) {
    const struct model_errors *const check = &outlook->check;
    doubt(as_csv, check->rows.count == 0,
          "Take this as an estimate: the run has no gather rows to check it against.");
    doubt(as_csv, check->rows.count && (check->misses_aim || !as_csv),
          sentence("%sOn the run's %zu gather points, the model misses by a median of %s%% and "
                   "by %s%% at worst.",
                   check->misses_aim ? "Take this as a rough estimate. " : "", check->rows.count,
                   as_fixed(check->median_pct, 1), as_fixed(check->max_pct, 1)));
    doubt(as_csv, outlook->model->may_lack_dram,
          "The last cache may hold most of the run's largest table, so the model may "
          "overestimate DRAM. A longer profile has larger tables.");
    doubt(as_csv, outlook->model->assumes_line_ns && outlook->row_bytes > LINE_BYTES / 2,
          "The run has no random reads of 128 bytes from DRAM. Each is taken as two of "
          "64, which underestimates the rate.");
    doubt_size(as_csv, outlook->run, (double)outlook->table_bytes);
}

static int explain_ids_main(int argc, char **argv) {
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    const char *const *const values = arguments.values;
    if (values[IDS] && !strcmp(values[IDS], "--help")) {
        arguments_parse(2, (char *[]){argv[0], "--help", NULL}, usage, options);
    }
    uint64_t row_bytes = 0, bytes = 0;
    option_amount("item", values[ITEM], size_parse, &row_bytes);
    option_amount("bytes", values[BYTES], size_parse, &bytes);
    REFUSE_IF(row_bytes == 0 || row_bytes % sizeof(float) || row_bytes > LARGEST_ROW_BYTES,
              "--ids needs --item, the bytes of one row: a multiple of 4 up to %s",
              as_size(LARGEST_ROW_BYTES));
    REFUSE_IF(arguments.operand_count != 1 || !values[IDS],
              "explain takes one run folder: memfathom explain RUN --ids FILE --item SIZE");
    const struct run *run = run_load_undisturbed(arguments.operands[0]);
    const char *missing = NULL;
    struct outlook outlook = {run, gather_model_of(run, &missing), row_bytes};
    REFUSE_IF(!outlook.model, "%s lacks %s", run->folder, missing);
    outlook.ids = ids_read(values[IDS], (struct ids_options){values[COLUMN], values[HASH]});
    outlook.table_bytes = ids_table_bytes(&outlook.ids, bytes, row_bytes);
    predict(&outlook);
    free(outlook.ids.ids);
    (values[CSV] ? print_csv : print_text)(&outlook);
    print_doubts(&outlook, values[CSV]);
    return EXIT_DONE;
}

COMMAND(explain, "predict the rate of a gather, from your ids", .option = "--ids",
        .run = explain_ids_main)
