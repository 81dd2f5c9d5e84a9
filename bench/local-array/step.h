/* One thread's work on a small private array. A kernel passes `elements` and `pitch` as constants,
 * so after inlining the compiler knows them. */
#pragma once

#include "launch.h"
#include "random.h"

enum {
    BLOCKS = 4096,
    BLOCK_THREADS = 64,
    THREADS = BLOCKS * BLOCK_THREADS,
    STEPS = 400,
    SUM_TERMS = 5,
    WINDOW_TERMS = 4,
    MOST_ELEMENTS = 67,
    /* Threads this far apart get the same input, so the CPU can afford to check every one. */
    THREAD_PERIOD = 512,
    /* The input is small enough for L1: fetching it must not hide the cost of the array. */
    INPUT_PERIOD = 4096,
    INPUT_FLOATS = INPUT_PERIOD + MOST_ELEMENTS * WARP_LANES,
};

struct input {
    float floats[INPUT_FLOATS];
    uint32_t starts[WARP_LANES]; /* each lane's first index */
};

/* How many places a window has in the array. */
STEP_FUNCTION uint32_t window_places(uint32_t elements) { return elements - (WINDOW_TERMS - 1); }

/* A thread's output folds in every step's sum. The final array would prove less: averaging makes it
 * converge, to values that depend neither on the start nor on the number of steps. */
STEP_FUNCTION uint32_t trail_add(uint32_t trail, float sum) {
    const union {
        float value;
        uint32_t bits;
    } cast = {sum};
    return trail * 33 + cast.bits;
}

/* Element e lies at array[e * pitch]. A warp's lanes read one line of the input together. */
STEP_FUNCTION void array_load(float *array, uint32_t pitch, uint32_t elements,
                              const struct input *input, uint32_t thread, uint32_t step) {
    const float *floats =
        &input->floats[(thread % THREAD_PERIOD + step * WARP_LANES) % INPUT_PERIOD];
    UNROLL
    for (size_t e = 0; e < elements; e++) {
        array[e * pitch] = floats[e * WARP_LANES];
    }
}

/* `sum`: load the array and add five neighbours, afresh in each step. */
STEP_FUNCTION uint32_t sum_steps(float *array, uint32_t elements, uint32_t start,
                                 const struct input *input, uint32_t thread) {
    uint32_t trail = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        array_load(array, 1, elements, input, thread, step);
        const float *terms = &array[start];
        trail = trail_add(trail, terms[0] + terms[1] + terms[2] + terms[3] + terms[4]);
    }
    return trail;
}

/* Unscaled, the sums would reach infinity. A quarter is exact, so the result is the same to the bit
 * whether or not a compiler fuses the multiply with a later add. */
STEP_FUNCTION float window_mean(float a, float b, float c, float d) {
    return (a + b + c + d) * 0.25F;
}

STEP_FUNCTION float window_step(float *array, size_t pitch, uint32_t index) {
    float *at = &array[index * pitch];
    at[0] = window_mean(at[0], at[pitch], at[2 * pitch], at[3 * pitch]);
    return at[0];
}

/* `window` by a run-time index. Registers have no addresses, so the array must be in memory. */
STEP_FUNCTION uint32_t window_by_index(float *array, uint32_t pitch, uint32_t elements,
                                       uint32_t index) {
    uint32_t trail = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        index = (index + 1) % window_places(elements);
        trail = trail_add(trail, window_step(array, pitch, index));
    }
    return trail;
}

/* The same by comparing the index with every place, which costs in proportion to the elements. */
STEP_FUNCTION uint32_t window_by_comparison(float *array, uint32_t elements, uint32_t index) {
    const uint32_t places = window_places(elements);
    uint32_t trail = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        index = (index + 1) % places;
        float terms[WINDOW_TERMS] = {0};
        UNROLL
        for (uint32_t place = 0; place < places; place++) {
            UNROLL
            for (uint32_t term = 0; term < WINDOW_TERMS; term++) {
                const float element = array[place + term];
                terms[term] = place == index ? element : terms[term];
            }
        }
        const float mean = window_mean(terms[0], terms[1], terms[2], terms[3]);
        UNROLL
        for (uint32_t place = 0; place < places; place++) {
            array[place] = place == index ? mean : array[place];
        }
        trail = trail_add(trail, mean);
    }
    return trail;
}

STEP_FUNCTION uint32_t window_lap(float *array, uint32_t places, uint32_t steps, uint32_t trail) {
    UNROLL
    for (uint32_t step = 0; step < steps; step++) {
        trail = trail_add(trail, window_step(array, 1, (step + 1) % places));
    }
    return trail;
}

/* The same from index 0, an unrolled lap at a time, so that every index is a constant. */
STEP_FUNCTION uint32_t window_by_constants(float *array, uint32_t elements) {
    const uint32_t places = window_places(elements);
    uint32_t trail = 0;
    for (uint32_t lap = 0; lap < STEPS / places; lap++) {
        trail = window_lap(array, places, places, trail);
    }
    return window_lap(array, places, STEPS % places, trail);
}

/* kernels.cu */

enum workload { SUM, WINDOW };
enum placement { REGISTERS, SELECT, LOCAL, SHARED, SHARED_CONFLICT };

/* It writes one trail for each thread. NULL for a combination that does not exist. The length is
 * given by its place among those of schema.h. */
GPU_FUNCTION const void *array_kernel(enum workload workload, enum placement placement,
                                      uint64_t length_choice);

/* check.c: the input, and what every thread must make of it. */

/* Random floats in [1, 2), and `distinct` different starts in a warp. */
void input_fill(struct input *input, uint32_t seed, uint32_t distinct);

void expected_trails(const struct input *input, enum workload workload, uint32_t elements,
                     uint32_t expected[THREAD_PERIOD]);
