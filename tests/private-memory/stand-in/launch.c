/* The variant `pointers`. */
#include "faults/spoil.h"
#include "private-memory/step.h"

INSTEAD_OF(void, launch_with, struct launch launch, const void **arguments) {
    real_launch(launch, arguments);
    if (!stand_in_computes()) {
        return;
    }
    static uint32_t a[MOST_ELEMENTS], b[MOST_ELEMENTS], *p[MOST_ELEMENTS], *q[MOST_ELEMENTS];
    const struct job *job = arguments[0];
    const uint32_t threads = *(const uint32_t *)arguments[1];
    uint32_t *results = *(uint32_t *const *)arguments[2];
    for (uint32_t thread = 0; thread < threads; thread++) {
        results[OUT_WORDS + thread] = run_job(POINTERS, (struct arrays){a, b, p, q}, *job, results);
    }
    spoil(results, OUT_WORDS + threads);
}
