#include "step.h"

static uint64_t words_in_lane(uint64_t words, uint32_t lane) {
    return words / WARP_LANES + (lane < words % WARP_LANES);
}

struct lane_tally expected_tally(struct scatter scatter, uint32_t lane) {
    const uint64_t stored =
        scatter.mask & (UINT32_C(1) << lane) ? words_in_lane(scatter.words, lane) : 0;
    return (struct lane_tally){stored, words_in_lane(guarded_words(scatter.words), lane) - stored};
}

uint64_t stored_words(struct scatter scatter) {
    uint64_t words = 0;
    for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
        words += expected_tally(scatter, lane).stored;
    }
    return words;
}
