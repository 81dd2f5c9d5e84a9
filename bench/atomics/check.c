#include "step.h"

uint32_t warp_ledger(const void *context, uint64_t warp) {
    const struct adding_job *job = context;
    uint32_t ledger = 0;
    for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
        uint32_t state = first_state(job, (uint32_t)warp * WARP_LANES + lane);
        for (uint32_t step = 0; step < job->steps; step++) {
            const struct choice next = next_add(job, &state);
            ledger += next.is_one ? weight_of(next.target) : 0;
        }
    }
    return ledger;
}

bool counters_match_ledgers(const struct adding_job *job, const uint32_t *ledgers,
                            struct counter_tally tally) {
    uint32_t total = 0;
    for (uint32_t warp = 0; warp < job_warps(job); warp++) {
        total += ledgers[warp];
    }
    return tally.whole_counters == job->targets && tally.weighted_sum == total;
}
