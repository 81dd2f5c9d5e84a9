#include "walk.h"

#include "row.h"

double walk_load_pct(const struct device *device, uint64_t chains, uint32_t lanes) {
    const uint64_t most = walk_most_chains(device, lanes);
    ROW_SKIP_IF(chains > most, "needs %" PRIu64 " chains in flight, and the device holds %" PRIu64,
                chains, most);
    return 100 * (double)chains / (double)most;
}

bool walk_sums_are_right(const struct walk *walk, const uint32_t *sums, chain_replay *replay,
                         const void *job) {
    for (uint32_t sample = 0; sample < smaller(WALK_SAMPLES, walk->chains); sample++) {
        const uint64_t chain = sampled_thread(walk->seed + walk->first_step, sample, walk->chains);
        if (sums[chain] != replay(job, chain)) {
            return false;
        }
    }
    return true;
}

uint64_t walk_checksum(const struct walk *walk, const uint32_t *sums) {
    uint64_t weighted = 0;
    for (uint64_t chain = 0; chain < walk->chains; chain++) {
        weighted += (2 * chain + 1) * sums[chain];
    }
    return scramble(weighted);
}
