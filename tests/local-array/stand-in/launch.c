/* The workload `window`, on 35 elements. */
#include "faults/spoil.h"
#include "local-array/step.h"

INSTEAD_OF(void, launch_with, struct launch launch, const void **arguments) {
    real_launch(launch, arguments);
    if (!stand_in_computes()) {
        return;
    }
    const struct input *input = *(struct input *const *)arguments[0];
    uint32_t *trails = *(uint32_t *const *)arguments[1];
    const uint32_t threads = launch.blocks * launch.block_threads;
    for (uint32_t thread = 0; thread < threads; thread++) {
        float array[35];
        array_load(array, 1, COUNT_OF(array), input, thread, 0);
        trails[thread] =
            window_by_index(array, 1, COUNT_OF(array), input->starts[thread % WARP_LANES]);
    }
    spoil(trails, threads);
}
