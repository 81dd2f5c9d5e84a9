/* Below compute capability 9.0 the kernels of EARLY and CLUSTER lack their waits, and main.c skips
 * their rows. */
#include "step.h"

/* CUDA 12.0's own header narrows a size. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#include <cooperative_groups.h>
#pragma GCC diagnostic pop

#include "kernel.cuh"
#include "launch.h"

static __device__ __forceinline__ void take_step(relay relay, uint32_t party, uint32_t neighbour,
                                                 uint32_t step) {
    const uint32_t word = __ldcg(&relay.boxes[neighbour].words[step % 2]);
    __stcg(&relay.boxes[party].words[(step + 1) % 2], passed_on(word, party));
}

/* With programmatic dependent launch, the next kernel's blocks start while this one runs, and wait
 * on the SMs for its end. */
template <bool STARTS_EARLY> __global__ void handoff_step(relay relay, uint32_t step) {
    const uint32_t neighbour = neighbour_of(relay, blockIdx.x);
#if __CUDA_ARCH__ >= 900
    if (STARTS_EARLY) {
        asm volatile("griddepcontrol.launch_dependents; griddepcontrol.wait;" ::: "memory");
    }
#endif
    if (threadIdx.x == 0) {
        take_step(relay, blockIdx.x, neighbour, step);
    }
}

template <handoff SCOPE> __global__ void handoff_barrier(relay relay) {
    constexpr uint32_t party_threads = SCOPE == BLOCK ? (uint32_t)WARP_LANES : BLOCK_THREADS;
    const uint32_t party = (uint32_t)grid_thread() / party_threads;
    const uint32_t neighbour = neighbour_of(relay, party);
    for (uint32_t step = 0; step < relay.steps; step++) {
        if (threadIdx.x % party_threads == 0) {
            take_step(relay, party, neighbour, step);
        }
        if constexpr (SCOPE == GRID) {
            cooperative_groups::this_grid().sync();
        } else if constexpr (SCOPE == BLOCK) {
            __syncthreads();
        } else {
#if __CUDA_ARCH__ >= 900
            asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
#endif
        }
    }
}

/* Two blocks wait for each other, so neither gets more than a step ahead. A flag that never comes
 * must not hang the GPU. */
template <handoff ORDER> __global__ void handoff_pair(relay relay) {
    const uint32_t neighbour = neighbour_of(relay, blockIdx.x);
    volatile uint32_t *const mine = &relay.boxes[blockIdx.x].steps_done;
    volatile uint32_t *const other = &relay.boxes[neighbour].steps_done;
    for (uint32_t step = 0; threadIdx.x == 0 && step < relay.steps; step++) {
        for (uint32_t poll = 0, seen = 0; seen < step; poll++) {
            if (poll == MOST_POLLS) {
                __trap();
            } else if (ORDER == FLAG) {
                asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(other) : "memory");
            } else {
                seen = *other;
            }
        }
        if (ORDER == FLAG) {
            take_step(relay, blockIdx.x, neighbour, step);
            asm volatile("st.release.gpu.u32 [%0], %1;" ::"l"(mine), "r"(step + 1) : "memory");
        } else {
            __threadfence();
            take_step(relay, blockIdx.x, neighbour, step);
            __threadfence();
            *mine = step + 1;
        }
    }
}

const void *handoff_kernel(handoff handoff) {
    return pick_kernel(handoff, handoff_step<false>, handoff_step<false>, handoff_step<false>,
                       handoff_step<true>, handoff_barrier<GRID>, handoff_barrier<CLUSTER>,
                       handoff_barrier<BLOCK>, handoff_pair<FLAG>, handoff_pair<FENCE>);
}

void handoff_launch(handoff handoff, relay relay, uint32_t step, void *stream) {
    cudaLaunchAttribute attribute = {};
    if (handoff == EARLY) {
        attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
        attribute.val.programmaticStreamSerializationAllowed = 1;
    } else if (handoff == GRID) {
        attribute.id = cudaLaunchAttributeCooperative;
        attribute.val.cooperative = 1;
    } else if (handoff == CLUSTER) {
        attribute.id = cudaLaunchAttributeClusterDimension;
        attribute.val.clusterDim = {CLUSTER_BLOCKS, 1, 1};
    }
    const uint32_t blocks = handoff == BLOCK ? relay.parties / relay.ring : relay.parties;
    const uint32_t attributes = attribute.id != cudaLaunchAttributeIgnore;
    const cudaLaunchConfig_t launch = {blocks,     BLOCK_THREADS, 0, (cudaStream_t)stream,
                                       &attribute, attributes};
    void *arguments[] = {&relay, &step};
    cudaLaunchKernelExC(&launch, handoff_kernel(handoff), arguments);
}
