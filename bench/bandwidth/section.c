/* Streaming: what each level delivers, and how near DRAM comes to its peak bandwidth. */
#include "report/section.h"

/* Refresh and opening rows cost a healthy card about a tenth of its peak bandwidth, and ECC that is
 * kept in the data itself another eighth. */
static const double low_pins_pct = 70;
/* Two rates are called unequal only beyond this ratio. */
static const double real_difference = 1.05;

/* The largest footprint is the one that L2 helps least. */
static struct rows from_dram(struct rows rows, const char *variant) {
    return rows_where(rows, "variant=%s level=DRAM bytes=max", variant);
}

static double pins_pct_of(const struct section *section, struct rows rows) {
    return 100 * rows_median(rows, "gb_per_s") / run_number(section->run, "pins_gb_per_s");
}

static void describe_dram(struct section *section) {
    static const char *const variants[] = {"read", "write", "copy", "triad", "memcpy"};
    for (size_t at = 0; at < COUNT_OF(variants); at++) {
        const struct rows rows = from_dram(section->rows, variants[at]);
        const double gb_per_s = rows_median(rows, "gb_per_s");
        if (gb_per_s > 0) {
            finding_number(section, pool_printf("bandwidth.%s_gb_per_s", variants[at]), gb_per_s,
                           "GB/s");
            struct facts *item = facts_item(section->facts, "streams");
            facts_text(item, "variant", variants[at]);
            facts_number(item, "bytes", rows_max(rows, "bytes"));
            facts_number(item, "gb_per_s", gb_per_s);
            facts_number(item, "pins_pct", pins_pct_of(section, rows));
            facts_flag(section->facts, "from_dram", true);
        }
    }
    const double pins_pct = pins_pct_of(section, from_dram(section->rows, "read"));
    finding_number(section, "bandwidth.read_pins_pct", pins_pct, "%");
    facts_flag(section->facts, "far_below_pins", pins_pct < low_pins_pct);
    facts_flag(section->facts, "beyond_pins", pins_pct > 100 && isfinite(pins_pct));
}

static void describe(struct section *section) {
    describe_dram(section);
    const double l1 = rows_max(rows_where(section->rows, "variant=read level=L1"), "gb_per_s");
    /* In a small array, SMs ask for the same lines at once, and one answer serves several. */
    const struct rows in_l2 = rows_where(section->rows, "variant=read level=L2");
    const double l2 = rows_median(rows_where(in_l2, "bytes=max"), "gb_per_s");
    facts_number(section->facts, "l2_array_bytes", rows_max(in_l2, "bytes"));
    facts_flag(section->facts, "small_arrays_gain",
               rows_max(in_l2, "gb_per_s") > real_difference * l2);
    const double dram = rows_median(from_dram(section->rows, "read"), "gb_per_s");
    finding_number(section, "bandwidth.l1_read_gb_per_s", l1, "GB/s");
    finding_number(section, "bandwidth.l2_read_gb_per_s", l2, "GB/s");
    facts_flag(section->facts, "lacks_l2_size",
               isnan(l2) && isnan(run_number(section->run, "l2_bytes")));
    facts_number(section->facts, "l1_gain", l1 / dram);
    facts_number(section->facts, "l2_gain", l2 / dram);

    const struct rows copy = from_dram(section->rows, "copy");
    const struct rows library =
        rows_where(section->rows, "variant=memcpy bytes=%.0f", fmax(rows_max(copy, "bytes"), 0));
    const double ratio = rows_median(copy, "gb_per_s") / rows_median(library, "gb_per_s");
    facts_number(section->facts, "copy_pct", 100 * ratio);
    facts_flag(section->facts, "kernel_copies_faster", ratio > real_difference);
}

BENCHMARK_SECTION("bandwidth", 50, describe)
