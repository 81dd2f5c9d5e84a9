/* One thread chases pointers through lines that are so few that they always hit L2. Only the
 * number of pages that they lie on grows, so any rise in latency is the cost of translating
 * addresses. include/chain.h has the order of the links, and include/chase.cuh the timed loop. */
#include "benchmark.h"
#include "schema.h"

static void settle(struct point *point) {
    uint64_t *span = &point->values[SPAN].number;
    const uint64_t packed_bytes = value_of(point, LINES) * LINE_BYTES;
    *span = *span < packed_bytes ? *span : round_down(*span, packed_bytes);
}

static void measure(const struct point *point) {
    const uint64_t span = value_of(point, SPAN), lines = value_of(point, LINES);
    ROW_SKIP_IF(span < lines * LINE_BYTES, "the lines need a span of %s",
                size_text(lines * LINE_BYTES));
    if (lines * LINE_BYTES > point->device->l2_bytes / 2) {
        row_note("the lines fill over half of L2, so cache misses add to the latency");
    }
    struct chase job = {chain_make(lines, span / lines, point->seed), gpu_alloc(span),
                        .warm_links = lines};
    job.chain.scattered = true; /* at one large stride, they could all fall in a few cache sets */
    chase_build(&job.chain, job.d_memory, (uintptr_t)job.d_memory, 1);
    chase_measure(job, (struct launch){span_kernel(), 1, CHASE_THREADS}, 0);
}

BENCHMARK("What does it cost to spread the same cached data over more pages?", .settle = settle,
          .measure_gpu = measure)
