/* The variant `variable`, with a raw pointer. */
#include "faults/spoil.h"
#include "masked-store/step.h"

__typeof__(launch_fill) real_fill THE_REAL(launch_fill);
__typeof__(launch_scatter) real_scatter THE_REAL(launch_scatter);
__typeof__(launch_tally) real_tally THE_REAL(launch_tally);

INSTEAD_OF(void, launch_fill, uint32_t *buffer, struct scatter scatter) {
    real_fill(buffer, scatter);
    for (uint64_t at = 0; stand_in_computes() && at < guarded_words(scatter.words); at++) {
        buffer[at] = pattern_at(scatter.before, at);
    }
}

INSTEAD_OF(void, launch_scatter, const void *kernel, uint32_t *buffer, struct scatter scatter,
           uint32_t passes) {
    real_scatter(kernel, buffer, scatter, passes);
    if (!stand_in_computes()) {
        return;
    }
    for (uint32_t tile = 0; tile < divide_up(scatter.words, TILE_WORDS); tile++) {
        for (uint32_t thread = 0; thread < ROW_WORDS; thread++) {
            scatter_by_pointer(buffer, scatter, tile, thread, false);
        }
    }
    spoil(buffer, guarded_words(scatter.words));
}

INSTEAD_OF(void, launch_tally, const uint32_t *buffer, struct scatter scatter,
           struct lane_tally *tallies) {
    real_tally(buffer, scatter, tallies);
    for (uint64_t at = 0; stand_in_computes() && at < guarded_words(scatter.words); at++) {
        tally_word(&tallies[at % WARP_LANES], scatter, at, buffer[at]);
    }
}
