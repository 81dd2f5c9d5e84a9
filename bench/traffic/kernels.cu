#include "step.h"

#include "kernel.cuh"

/* All of a thread's loads are in flight before its first store. */
template <uint32_t COUNT>
static __device__ __forceinline__ void move_tile(const job &job, uint32_t tile) {
    const span from = span_of(job.in, tile), to = span_of(job.out, tile);
    const uint4 *const in = (const uint4 *)job.in.d_start + from.first;
    vector *const out = job.out.d_start + to.first;
    vector held[COUNT];
    UNROLL
    for (uint32_t at = 0; at < COUNT; at++) {
        const uint32_t place = at * blockDim.x + threadIdx.x;
        held[at] = made_up((uint32_t)to.first + place + tile);
        if (place < from.count) {
            const uint4 words = __ldcg(in + place);
            held[at] = {words.x, words.y, words.z, words.w};
        }
    }
    uint32_t sum = 0;
    UNROLL
    for (uint32_t at = 0; at < COUNT; at++) {
        const uint32_t place = at * blockDim.x + threadIdx.x;
        if (place < to.count) {
            out[place] = written(held[at], 1);
        }
        sum += vector_sum(held[at]);
    }
    if (sum == job.needle) {
        *job.d_found = sum;
    }
}

template <uint32_t COUNT> __global__ __launch_bounds__(MOST_THREADS) void traffic_tile(job job) {
    move_tile<COUNT>(job, blockIdx.x);
}

template <uint32_t COUNT> __global__ __launch_bounds__(MOST_THREADS) void traffic_loop(job job) {
    KEEP_ROLLED
    for (uint32_t tile = blockIdx.x; tile < job.tiles; tile += gridDim.x) {
        move_tile<COUNT>(job, tile);
    }
}

template <uint32_t COUNT> static void launch(job job, uint32_t sms, cudaStream_t stream) {
    if constexpr (COUNT < MOST_UNROLL) {
        if (job.shape.unroll > COUNT) {
            return launch<2 * COUNT>(job, sms, stream);
        }
    }
    if (sms && sms < job.tiles) {
        traffic_loop<COUNT><<<sms, job.shape.threads, 0, stream>>>(job);
    } else {
        traffic_tile<COUNT><<<job.tiles, job.shape.threads, 0, stream>>>(job);
    }
}

void traffic_launch(job job, uint32_t sms, void *stream) {
    launch<1>(job, sms, (cudaStream_t)stream);
}
