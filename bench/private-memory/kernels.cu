/* A stack frame's size is fixed at compile time, so the kernels come in capacities that double. A
 * thread touches only the elements that its job names. */
#include "step.h"

enum { LEAST_CAPACITY = 100 };

/* The arrays that a stage does not use take no room in its frame. */
template <stage STAGE, uint32_t CAPACITY>
static __global__ void private_arrays(job work, uint32_t threads, uint32_t *results) {
    uint32_t a[CAPACITY], b[CAPACITY], *p[CAPACITY], *q[CAPACITY], **r[CAPACITY];
    /* Named, since CUDA 12.0 takes what stands only in a braced argument for unused. */
    const arrays own = {a, b, p, q, r};
    const uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread >= threads) {
        return;
    }
    uint32_t out[OUT_WORDS];
    results[OUT_WORDS + thread] = run_job(STAGE, own, work, out);
    if (thread == 0) {
        UNROLL
        for (uint32_t word = 0; word < OUT_WORDS; word++) {
            results[word] = out[word];
        }
    }
}

template <uint32_t CAPACITY> static const void *smallest_kernel(stage last, uint32_t elements) {
    if constexpr (CAPACITY < MOST_ELEMENTS) {
        if (elements > CAPACITY) {
            return smallest_kernel<2 * CAPACITY>(last, elements);
        }
    }
    return pick_kernel(last, private_arrays<VALUES, CAPACITY>, private_arrays<POINTERS, CAPACITY>,
                       private_arrays<DOUBLE_POINTERS, CAPACITY>);
}

const void *private_kernel(enum stage stage, uint32_t elements) {
    return smallest_kernel<LEAST_CAPACITY>(stage, elements);
}
