/* The price of each wait, and from their differences: when to use a graph, to fuse, or to stay in
 * one kernel. */
#include "report/section.h"
#include "schema.h"

/* A way to wait must be this much quicker than another to be worth changing code for. */
static const double worthwhile_gain = 1.2;

static void describe(struct section *out) {
    double us[COUNT_OF(variants)] = {0};
    SHOW_HEAD(out, "Variant", "Between two steps", "µs a step");
    for (size_t at = 0; variants[at].name; at++) {
        const char *const name = variants[at].name;
        const double ns = median_of(out->rows, name, "latency_ns");
        us[at] = finding_number(out, pool_printf("handoff.%s_us", name), ns / 1e3, "us");
        SHOW_ROW(out, name, variants[at].help, as_number(us[at]));
    }
    answer(out, "A kernel that waits for another costs %s µs in a CUDA graph, and %s in a stream.",
           as_number(us[GRAPH]), as_number(us[STREAM]));
    answer(out, "A barrier of the whole grid costs %s µs.", as_number(us[GRID]));
    if (us[STREAM] > worthwhile_gain * us[GRAPH]) {
        advise(out,
               "Use a CUDA graph where kernels are shorter than %s µs, which is as often as this "
               "host can launch one into a stream.",
               as_number(us[STREAM]));
    }
    const double fuse_bytes =
        finding_number(out, "handoff.fuse_below_bytes",
                       round(1e3 * us[GRAPH] * run_number(out->run, "pins_gb_per_s")), "bytes");
    advise(out,
           "Fuse two kernels if each block needs only its own data: that saves %s µs, and the "
           "traffic between them. A kernel that moves less than %s spends more time on its launch "
           "than on its bytes.",
           as_number(us[GRAPH] - us[BLOCK]), as_size(fuse_bytes));
    if (us[GRAPH] > worthwhile_gain * us[EARLY]) {
        advise(out, "Programmatic dependent launch saves %s µs for each kernel of a graph.",
               as_number(us[GRAPH] - us[EARLY]));
    }
    const double between_kernels = fmin(us[GRAPH], us[EARLY]);
    if (between_kernels > worthwhile_gain * us[GRID]) {
        finding_text(out, "handoff.whole_grid", "persistent");
        advise(out, "Where all blocks wait for all, one persistent kernel saves %s µs a step.",
               as_number(between_kernels - us[GRID]));
    } else if (!isnan(between_kernels + us[GRID])) {
        finding_text(out, "handoff.whole_grid", "graph");
        advise(out, "Where all blocks wait for all, stay with a graph: a persistent kernel gains "
                    "only if it keeps data in registers or shared memory.");
    }
}

SECTION("handoff", 49, "Waiting for other threads' data",
        "When does it pay to fuse two kernels, to use a graph, or to stay in one kernel?", describe,
        PART_STREAMING)
