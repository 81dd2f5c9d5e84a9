#include "step.h"

#include "chase.cuh"

__global__ __launch_bounds__(CHASE_THREADS) void chase_span(chase job) {
    warm_and_chase(job, global_memory<PAST_L1>{(uint64_t)job.d_memory});
}

const void *span_kernel(void) { return (const void *)chase_span; }
