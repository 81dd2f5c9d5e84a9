/* The sector, the line and the banks, each from the stride at which a curve changes its course. */

#include "report/section.h"

/* While a cost follows the stride it nearly doubles with it; a fixed cost takes a little off. */
static const double rising = 1.4;
/* A cost that has stopped following it stays within this. */
static const double level = 1.2;

/* The time of a load, in any one unit. */
typedef double cost_of(struct rows rows);

static double step_cost(struct rows rows) { return rows_median(rows, "latency_cycles"); }
static double load_cost(struct rows rows) { return 1 / rows_median(rows, "gops_per_s"); }
static double byte_cost(struct rows rows) { return 1 / rows_median(rows, "gb_per_s"); }

static double cost_at(struct rows rows, double stride, cost_of *measure) {
    return measure(rows_where(rows, "stride=%.17g", stride));
}

/* The first power of two up to which the cost rises, and after which it is level. */
static double levelling_stride(struct rows rows, cost_of *measure) {
    for (uint64_t bytes = 2; bytes <= MIB; bytes *= 2) {
        const double stride = (double)bytes, cost = cost_at(rows, stride, measure);
        const double next = cost_at(rows, 2 * stride, measure);
        if (cost > rising * cost_at(rows, stride / 2, measure) && next < level * cost &&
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
        if (cost_at(narrow, row_bytes + padding, load_cost) < unhindered &&
            cost_at(narrow, row_bytes + padding / 2, load_cost) >= unhindered) {
            return padding;
        }
    }
    return NAN;
}

static void describe_banks(struct section *section) {
    const struct rows narrow = rows_where(section->rows, "variant=shared gops_per_s>0 width<=4");
    const double row_bytes = levelling_stride(narrow, load_cost);
    const double bank = bank_bytes(narrow, row_bytes);
    facts_number(section->facts, "row_bytes", row_bytes);
    finding_number(section, "shared.banks", row_bytes / bank, "banks");
    finding_number(section, "shared.bank_bytes", bank, "bytes");
    finding_number(section, "shared.conflict_slowdown",
                   cost_at(narrow, row_bytes, load_cost) * rows_max(narrow, "gops_per_s"), "times");
}

/* The longest buffer whose steps all hit L1. `overflowed` says whether a longer one was tried. */
static double bytes_held(struct rows walks, double stride, bool *overflowed) {
    const struct rows curve = rows_where(walks, "stride=%.17g", stride);
    const double hit_cycles = level * rows_min(walks, "latency_cycles");
    const double held = rows_max(rows_where(curve, "latency_cycles<=%.17g", hit_cycles), "bytes");
    *overflowed = rows_max(curve, "bytes") > held;
    return held;
}

/* Any step into a line takes up the whole line, so L1 holds no more until steps skip lines. */
static void describe_line(struct section *section, struct rows walks) {
    const double grown = 1.3; /* less than one step of a sweep with two sizes to a doubling */
    for (uint64_t bytes = 2; bytes <= MIB; bytes *= 2) {
        const double stride = (double)bytes;
        bool known_before, known, known_after;
        const double before = bytes_held(walks, stride / 2, &known_before);
        const double held = bytes_held(walks, stride, &known);
        const double after = bytes_held(walks, 2 * stride, &known_after);
        if (known_before && known && held < grown * before && after > grown * held) {
            finding_number(section, "line.bytes", stride, "bytes");
            facts_number(section->facts, "held_bytes", held);
            facts_number(section->facts, "held_skipping_bytes", after);
            return;
        }
    }
}

static void describe_coalescing(struct section *section) {
    const struct rows dram =
        rows_where(section->rows, "variant=global level=DRAM gb_per_s>0 width~4 bytes=commonest");
    const struct rows slowest = rows_where(dram, "gb_per_s=min");
    const double width = rows_number(dram, 0, "width");
    const double dense = 1 / cost_at(dram, width, byte_cost);
    if (isnan(dense) || rows_where(dram, "stride>%.17g", width).count == 0) {
        return;
    }
    const double slowdown = dense / rows_number(slowest, 0, "gb_per_s");
    finding_number(section, "stride.dram_slowdown", slowdown, "times");
    finding_number(section, "dram.fetch_bytes",
                   slowdown > level ? levelling_stride(dram, byte_cost) : NAN, "bytes");
    facts_flag(section->facts, "coalescing_matters", slowdown > level);
    facts_number(section->facts, "width", width);
    facts_number(section->facts, "dense_gb_per_s", dense);
    facts_number(section->facts, "slowest_gb_per_s", rows_number(slowest, 0, "gb_per_s"));
    facts_number(section->facts, "slowest_stride", rows_number(slowest, 0, "stride"));
}

static void describe(struct section *section) {
    const struct rows walks = rows_where(section->rows, "between=steps latency_cycles>0");
    /* A miss brings in one sector, so misses grow with the stride until every step has its own. */
    const double sector = levelling_stride(rows_where(walks, "bytes=max"), step_cost);
    finding_number(section, "sector.bytes", sector, "bytes");
    describe_line(section, walks);
    describe_banks(section);
    describe_coalescing(section);
    static const char *const sizes[][2] = {
        {"sector.bytes", "is_sector"}, {"line.bytes", "is_line"}, {"shared.banks", "is_banks"}};
    for (size_t at = 0; at < COUNT_OF(sizes); at++) {
        if (facts_get_number(section->facts, sizes[at][0]) > 0) {
            facts_flag(facts_item(section->facts, "sizes"), sizes[at][1], true);
        }
    }
}

BENCHMARK_SECTION("stride", 55, describe)
