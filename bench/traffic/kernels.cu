#include "step.h"

#include "kernel.cuh"

/* All of a thread's loads are in flight before its first store. */
template <uint32_t THREADS, uint32_t COUNT>
static __device__ __forceinline__ void move_tile(const job &job, uint32_t tile) {
    const span from = span_of(job.in, tile), to = span_of(job.out, tile);
    const vector *const in = job.in.d_start + from.first + threadIdx.x;
    vector *const out = job.out.d_start + to.first + threadIdx.x;
    vector held[COUNT];
    UNROLL
    for (uint32_t at = 0; at < COUNT; at++) {
        held[at] = made_up(tile, at * THREADS + threadIdx.x);
        if (at * THREADS + threadIdx.x < from.count) {
            const uint4 words = __ldcg((const uint4 *)in + at * THREADS);
            held[at] = {words.x, words.y, words.z, words.w};
        }
    }
    uint32_t sum = 0;
    UNROLL
    for (uint32_t at = 0; at < COUNT; at++) {
        const vector result = written(held[at], 1);
        if (at * THREADS + threadIdx.x < to.count) {
            out[at * THREADS] = result;
        }
        sum ^= vector_sum(result);
    }
    if (sum == job.needle) {
        *job.d_found = sum;
    }
}

template <uint32_t THREADS, uint32_t COUNT>
__global__ __launch_bounds__(THREADS) void traffic_tile(job job) {
    move_tile<THREADS, COUNT>(job, blockIdx.x);
}

template <uint32_t THREADS, uint32_t COUNT>
__global__ __launch_bounds__(THREADS, 1) void traffic_loop(job job) {
    KEEP_ROLLED
    for (uint32_t tile = blockIdx.x; tile < job.tiles; tile += gridDim.x) {
        move_tile<THREADS, COUNT>(job, tile);
    }
}

template <uint32_t THREADS, uint32_t COUNT>
static void launch_if(job job, uint32_t sms, cudaStream_t stream) {
    const bool is_its_shape = job.shape.threads == THREADS && job.shape.unroll == COUNT;
    if (is_its_shape && sms && sms < job.tiles) {
        traffic_loop<THREADS, COUNT><<<sms, THREADS, 0, stream>>>(job);
    } else if (is_its_shape) {
        traffic_tile<THREADS, COUNT><<<job.tiles, THREADS, 0, stream>>>(job);
    }
}

void traffic_launch(job job, uint32_t sms, void *stream) {
#define LAUNCH_IF(threads, unroll) launch_if<threads, unroll>(job, sms, (cudaStream_t)stream);
    EACH_SHAPE(LAUNCH_IF)
}
