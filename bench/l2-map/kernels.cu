/* One thread on one chosen SM follows pointers inside a line, while the rest of the GPU is idle. */
#include "kernel.cuh"
#include "step.h"

/* A launch cannot choose its SM. So it fills the card, and every block holds its place until one on
 * the right SM has come forward: the scheduler then cannot put them all elsewhere. */
static __device__ __forceinline__ bool is_chosen(order asked, uint32_t *claim) {
    if (this_sm() == asked.sm) {
        return atomicCAS(claim, asked.unclaimed, ~asked.unclaimed) == asked.unclaimed;
    }
    const uint32_t most_polls = 1000, pause_ns = 1000;
    for (uint32_t poll = 0; poll < most_polls && *(volatile uint32_t *)claim == asked.unclaimed;
         poll++) {
        __nanosleep(pause_ns);
    }
    return false;
}

/* A load that bypasses L1 is answered by the nearest copy in L2. An atomic must go to the line's
 * home. It adds a zero that the compiler cannot see, or that could turn it into a load. */
template <enum request REQUEST>
static __device__ __forceinline__ uint64_t follow(uint64_t link, uint64_t zero) {
    uint64_t next;
    if (REQUEST == LOAD) {
        asm volatile("ld.global.cg.u64 %0, [%1];" : "=l"(next) : "l"(link) : "memory");
    } else {
        asm volatile("atom.global.add.u64 %0, [%1], %2;"
                     : "=l"(next)
                     : "l"(link), "l"(zero)
                     : "memory");
    }
    return next;
}

template <enum request REQUEST>
static __device__ __forceinline__ void take_survey(order asked, uint64_t lines, uint64_t zero,
                                                   survey *found) {
    /* Results wait in shared memory, so that no store of ours is in a timed access's way. */
    __shared__ volatile uint32_t cycles[SURVEY_SLICES], traces[SURVEY_SLICES];
    if (!is_chosen(asked, &found->claim)) {
        return;
    }
    const elapsed start = stopwatch_start();
#pragma unroll 1
    for (uint32_t at = 0; at < SURVEY_SLICES; at++) {
        uint64_t link = lines + link_offset(asked.first_slice + at, 0);
        /* The warm lap runs the same instructions as the timed ones, so it fetches them too. */
#pragma unroll 1
        for (uint32_t steps = WARM_STEPS; steps <= TIMED_STEPS; steps += TIMED_STEPS - WARM_STEPS) {
            uint32_t trace = 0;
            const uint64_t before = cycles_now();
#pragma unroll 8
            for (uint32_t step = 0; step < steps; step++) {
                link = follow<REQUEST>(link, zero);
                trace = trace_add(trace, (uint32_t)(link - lines));
            }
            /* The store needs the last answer, so the clock is read after that has arrived. */
            traces[at] = trace;
            cycles[at] = (uint32_t)(cycles_now() - before);
        }
    }
    found->whole = stopwatch_stop(start);
    found->sm = this_sm();
    for (uint32_t at = 0; at < SURVEY_SLICES; at++) {
        found->cycles[at] = cycles[at];
        found->traces[at] = traces[at];
    }
}

__global__ void l2_map_load(order asked, uint64_t lines, survey *found) {
    take_survey<LOAD>(asked, lines, 0, found);
}

__global__ void l2_map_atomic(order asked, uint64_t lines, uint64_t zero, survey *found) {
    take_survey<ATOMIC>(asked, lines, zero, found);
}

void l2_map_launch(order asked, void *d_lines, survey *d_survey) {
    if (asked.request == LOAD) {
        const uint32_t blocks = launch_filling((const void *)l2_map_load, 1, 0).blocks;
        l2_map_load<<<blocks, 1>>>(asked, (uint64_t)d_lines, d_survey);
    } else {
        const uint32_t blocks = launch_filling((const void *)l2_map_atomic, 1, 0).blocks;
        l2_map_atomic<<<blocks, 1>>>(asked, (uint64_t)d_lines, 0, d_survey);
    }
}
