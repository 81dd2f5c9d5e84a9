/* The sector, the line and the banks, each from the stride at which a curve changes its course. */
#include "report/section.h"

/* While a cost follows the stride it nearly doubles with it; a fixed cost takes a little off. */
static const double rising = 1.4;
/* A cost that has stopped following it stays within this. */
static const double level = 1.2;

/* The time of a load, in any one unit, from a latency or a rate. */
static double cost_at(struct rows rows, double stride, const char *result) {
    const double value = rows_median(rows_where(rows, "stride=%.17g", stride), result);
    return strstr(result, "_per_s") ? 1 / value : value;
}

/* The first power of two up to which the cost rises, and after which it is level. */
static double levelling_stride(struct rows rows, const char *result) {
    for (uint64_t bytes = 2; bytes <= MIB; bytes *= 2) {
        const double stride = (double)bytes, cost = cost_at(rows, stride, result);
        const double next = cost_at(rows, 2 * stride, result);
        if (cost > rising * cost_at(rows, stride / 2, result) && next < level * cost &&
            cost < level * next) {
            return stride;
        }
    }
    return NAN;
}

/* The narrowest padding of a whole row of banks that ends all conflicts, if half of it does not. */
static double bank_bytes(struct rows narrow, double row_bytes) {
    const double unhindered = rising / rows_max(narrow, "gops_per_s");
    for (uint64_t bytes = 2; (double)bytes < row_bytes; bytes *= 2) {
        const double padding = (double)bytes;
        if (cost_at(narrow, row_bytes + padding, "gops_per_s") < unhindered &&
            cost_at(narrow, row_bytes + padding / 2, "gops_per_s") >= unhindered) {
            return padding;
        }
    }
    return NAN;
}

static void describe_banks(struct section *out) {
    const struct rows narrow = rows_where(out->rows, "variant=shared gops_per_s>0 width<=4");
    const double row_bytes = levelling_stride(narrow, "gops_per_s");
    const double bank = bank_bytes(narrow, row_bytes);
    const double slowdown =
        cost_at(narrow, row_bytes, "gops_per_s") * rows_max(narrow, "gops_per_s");
    finding_number(out, "shared.banks", row_bytes / bank, "banks");
    finding_number(out, "shared.bank_bytes", bank, "bytes");
    finding_number(out, "shared.conflict_slowdown", slowdown, "times");
    reason(out, "Bank conflicts grow up to a stride of %s, where a load takes %s times as long.",
           as_size(row_bytes), as_number(slowdown));
    reason(out, "Padding by %s ends them, so shared memory has %s banks of that width.",
           as_size(bank), as_whole(row_bytes / bank));
    advise(out,
           "In shared memory, pad rows of a multiple of %s by %s if a warp reads down a column.",
           as_size(row_bytes), as_size(bank));
}

/* The longest buffer whose steps all hit L1; NAN if no longer one was tried, unless `may_fit`. */
static double bytes_held(struct rows walks, double stride, bool may_fit) {
    const struct rows curve = rows_where(walks, "stride=%.17g", stride);
    const double hit_cycles = level * rows_min(walks, "latency_cycles");
    const double held = rows_max(rows_where(curve, "latency_cycles<=%.17g", hit_cycles), "bytes");
    return may_fit || rows_max(curve, "bytes") > held ? held : NAN;
}

/* Any step into a line takes up the whole line, so L1 holds no more until steps skip lines. */
static double line_bytes(struct rows walks) {
    const double grown = 1.3; /* less than one step of a sweep with two sizes to a doubling */
    for (uint64_t bytes = 2; bytes <= MIB; bytes *= 2) {
        const double stride = (double)bytes, held = bytes_held(walks, stride, false);
        if (held < grown * bytes_held(walks, stride / 2, false) &&
            bytes_held(walks, 2 * stride, true) > grown * held) {
            return stride;
        }
    }
    return NAN;
}

static void describe_coalescing(struct section *out) {
    const struct rows dram =
        rows_where(out->rows, "variant=global level=DRAM gb_per_s>0 width~4 bytes=commonest");
    const double width = rows_number(dram, 0, "width");
    const struct rows slowest = rows_where(dram, "stride>%.17g gb_per_s=min", width);
    const double slowdown = 1 / rows_max(slowest, "gb_per_s") / cost_at(dram, width, "gb_per_s");
    finding_number(out, "stride.dram_slowdown", slowdown, "times");
    answer(out, "From DRAM, loads that are %s apart take %s times as long as coalesced ones.",
           as_size(rows_number(slowest, 0, "stride")), as_number(slowdown));
    if (slowdown > level) {
        const double fetch = levelling_stride(dram, "gb_per_s");
        advise(out, "Coalesce loads: give neighbouring lanes neighbouring addresses. Use a "
                    "structure of arrays, not an array of structures.");
        advise(out,
               "DRAM is read in aligned pieces of %s, so let a scattered read use a whole one.",
               as_size(finding_number(out, "dram.fetch_bytes", fetch, "bytes")));
    }
}

static void describe(struct section *out) {
    const struct rows walks = rows_where(out->rows, "between=steps latency_cycles>0");
    /* A miss brings in one sector, so misses grow with the stride until every step has its own. */
    const double sector = levelling_stride(rows_where(walks, "bytes=max"), "latency_cycles");
    reason(out, "A sector is %s: from that stride on, every step through a large buffer misses L1.",
           as_size(finding_number(out, "sector.bytes", sector, "bytes")));
    reason(out, "A cache line is %s: L1 holds a longer buffer only beyond that stride.",
           as_size(finding_number(out, "line.bytes", line_bytes(walks), "bytes")));
    describe_banks(out);
    describe_coalescing(out);
}

SECTION("stride", 55, "Strides, sectors, lines and banks",
        "What does a load cost when its neighbours lie a fixed distance away?", describe,
        PART_STREAMING)
