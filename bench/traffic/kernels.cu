#include "step.h"

#include "kernel.cuh"

/* All of a thread's loads are in flight before its first store. */
template <bool READS, uint32_t THREADS, uint32_t COUNT>
static __device__ __forceinline__ void move_tile(const job &job, uint32_t tile) {
    const uint32_t nth_out = tile - job.first_writing_tile;
    const vector *in = job.in.d_start + first_vector(job.in, tile) + threadIdx.x;
    vector *out = job.out.d_start + first_vector(job.out, nth_out) + threadIdx.x;
    asm volatile("" : "+l"(in), "+l"(out)); /* or they would be worked out after the conditions */
    vector held[COUNT];
    UNROLL
    for (uint32_t at = 0; at < COUNT; at++) {
        held[at] = made_up(tile, at * THREADS + threadIdx.x);
        if (READS && has_place(job.in, tile, at * THREADS + threadIdx.x)) {
            const uint4 words = __ldcg((const uint4 *)in + at * THREADS);
            held[at] = {words.x, words.y, words.z, words.w};
        }
    }
    uint32_t sum = 0;
    UNROLL
    for (uint32_t at = 0; at < COUNT; at++) {
        const vector result = written(held[at], 1);
        if (has_place(job.out, nth_out, at * THREADS + threadIdx.x)) {
            asm volatile("st.global.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(out + at * THREADS),
                         "r"(result.x), "r"(result.y), "r"(result.z), "r"(result.w));
        }
        sum ^= vector_sum(result);
    }
    if (sum == job.needle) {
        *job.d_found = sum;
    }
}

template <bool READS, uint32_t THREADS, uint32_t COUNT>
__global__ __launch_bounds__(THREADS) void traffic_tiles(job job) {
    uint32_t tile = blockIdx.x;
    KEEP_ROLLED
    do {
        move_tile<READS, THREADS, COUNT>(job, tile);
    } while (THREADS == LOOPING_THREADS && (tile += gridDim.x) < job.tiles);
}

template <uint32_t THREADS, uint32_t COUNT>
static void launch_if(job job, uint32_t most_blocks, cudaStream_t stream) {
    if (job.shape.threads == THREADS && job.shape.unroll == COUNT) {
        /* Even a load that no thread executes costs 3% of a short launch. */
        const auto kernel = job.in.lines ? traffic_tiles<true, THREADS, COUNT>
                                         : traffic_tiles<false, THREADS, COUNT>;
        kernel<<<(uint32_t)smaller(most_blocks, job.tiles), THREADS, 0, stream>>>(job);
    }
}

void traffic_launch(job job, uint32_t most_blocks, void *stream) {
#define LAUNCH_IF(threads, unroll)                                                                 \
    launch_if<threads, unroll>(job, most_blocks, (cudaStream_t)stream);
    EACH_SHAPE(LAUNCH_IF)
}
