/* Streaming: what each level delivers, and how near DRAM comes to its peak bandwidth. */
#include "report/section.h"

/* Refresh and opening rows cost a healthy card about a tenth of its peak bandwidth, and ECC that is
 * kept in the data itself another eighth. */
static const double low_pins_pct = 70;

static double pins_pct_of(const struct section *out, double gb_per_s) {
    return 100 * gb_per_s / run_number(out->run, "pins_gb_per_s");
}

static void tabulate(struct section *out) {
    static const char *const variants[] = {"read", "write", "copy", "triad", "memcpy"};
    SHOW_HEAD(out, "From DRAM", "All arrays", "GB/s", "% of peak memory bandwidth");
    for (size_t at = 0; at < COUNT_OF(variants); at++) {
        /* The largest footprint is the one that L2 helps least. */
        const struct rows rows =
            rows_where(out->rows, "variant=%s level=DRAM gb_per_s>0 bytes=max", variants[at]);
        const double rate = finding_number(out, pool_printf("bandwidth.%s_gb_per_s", variants[at]),
                                           rows_median(rows, "gb_per_s"), "GB/s");
        if (rows.count > 0) {
            SHOW_ROW(out, variants[at], as_size(rows_max(rows, "bytes")), as_number(rate),
                     as_fixed(pins_pct_of(out, rate), 1));
        }
    }
}

static void describe(struct section *out) {
    tabulate(out);
    const double dram = found_number(out, "bandwidth.read_gb_per_s");
    const double pins_pct =
        finding_number(out, "bandwidth.read_pins_pct", pins_pct_of(out, dram), "%");
    answer(out, "DRAM is read at %s GB/s.", as_number(dram));
    answer(out, "That is %s%% of peak memory bandwidth.", as_whole(pins_pct));
    if (isnan(dram)) {
        answer(out, "No measured read is large enough to be sure that it streams from DRAM.");
    } else if (pins_pct > 100 && isfinite(pins_pct)) {
        answer(out, "Either a cache served part of it, or the driver states a wrong peak.");
    } else if (pins_pct < low_pins_pct) {
        advise(out, "Reads are far below peak memory bandwidth. Look for another process on the "
                    "card, a MIG partition, or a limit on the memory clock.");
    }
    const double l1 = rows_max(rows_where(out->rows, "variant=read level=L1"), "gb_per_s");
    /* In a small array, SMs ask for the same lines at once, and one answer serves several. */
    const struct rows in_l2 = rows_where(out->rows, "variant=read level=L2 bytes=max");
    finding_number(out, "bandwidth.l1_read_gb_per_s", l1, "GB/s");
    const double l2 =
        finding_number(out, "bandwidth.l2_read_gb_per_s", rows_median(in_l2, "gb_per_s"), "GB/s");
    reason(out, "The L1 caches of all SMs together deliver %s GB/s.", as_number(l1));
    reason(out, "L2 delivers %s GB/s from %s.", as_number(l2), as_size(rows_max(in_l2, "bytes")));
    if (l2 > TIE_RATIO * dram) {
        advise(out, "Reuse data while it is in L2, which is %s times as fast.",
               as_number(l2 / dram));
    }
}

SECTION("bandwidth", 50, "Streaming", "How fast can the whole GPU stream through memory?", describe,
        PART_STREAMING)
