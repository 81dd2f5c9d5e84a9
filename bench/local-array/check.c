/* The workloads once more, as plainly as they can be written, and apart from the kernels' loops. */
#include "step.h"

void input_fill(struct input *input, uint32_t seed, uint32_t distinct) {
    for (uint32_t i = 0; i < INPUT_FLOATS; i++) {
        input->floats[i] = 1 + (float)(random_word32(seed, i) >> 9) * 0x1p-23F;
    }
    for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
        input->starts[lane] = lane % distinct;
    }
}

static uint32_t sum_trail(const struct input *input, uint32_t thread) {
    const uint32_t start = input->starts[thread % WARP_LANES];
    uint32_t trail = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        const uint32_t first = (thread + step * WARP_LANES) % INPUT_PERIOD;
        float sum = 0;
        for (uint32_t e = start; e < start + SUM_TERMS; e++) {
            sum += input->floats[first + e * WARP_LANES];
        }
        trail = trail_add(trail, sum);
    }
    return trail;
}

static uint32_t window_trail(const struct input *input, uint32_t elements, uint32_t thread) {
    float array[MOST_ELEMENTS] = {0};
    for (uint32_t e = 0; e < elements; e++) {
        array[e] = input->floats[thread + e * WARP_LANES];
    }
    uint32_t index = input->starts[thread % WARP_LANES];
    uint32_t trail = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        index = index + WINDOW_TERMS < elements ? index + 1 : 0;
        array[index] = (array[index] + array[index + 1] + array[index + 2] + array[index + 3]) / 4;
        trail = trail_add(trail, array[index]);
    }
    return trail;
}

void expected_trails(const struct input *input, enum workload workload, uint32_t elements,
                     uint32_t expected[THREAD_PERIOD]) {
    for (uint32_t thread = 0; thread < THREAD_PERIOD; thread++) {
        expected[thread] =
            workload == SUM ? sum_trail(input, thread) : window_trail(input, elements, thread);
    }
}
