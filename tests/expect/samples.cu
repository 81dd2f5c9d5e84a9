/* Sound kernels, each beside the way that it typically breaks, for test_checker.sh. */
#include <mma.h>
#include <stdint.h>

template <bool PAST_L1> static __device__ __forceinline__ uint32_t chase(const uint32_t *links) {
    uint32_t at = threadIdx.x;
#pragma unroll
    for (int load = 0; load < 16; load++) {
        at = PAST_L1 ? __ldcg(&links[at]) : links[at];
    }
    return at;
}

__global__ void chase_sound(const uint32_t *links, uint32_t *out) { *out = chase<true>(links); }
__global__ void chase_through_l1(const uint32_t *links, uint32_t *out) {
    *out = chase<false>(links);
}
/* Nothing uses the result, so no load is left. */
__global__ void chase_emptied(const uint32_t *links) { chase<false>(links); }

static __device__ __noinline__ uint32_t load_apart(const uint32_t *word) { return __ldcs(word); }
__global__ void load_in_callee(uint32_t *words) {
    if (threadIdx.x % 3) {
        words[0] = load_apart(&words[threadIdx.x]);
    }
}

template <bool INDEXED> __global__ void array(uint32_t *words, uint32_t index) {
    uint32_t copy[64];
#pragma unroll
    for (uint32_t i = 0; i < 64; i++) {
        copy[i] = words[i * 32 + threadIdx.x];
    }
    /* For a single run-time index ptxas would pick among registers instead. */
#pragma unroll
    for (uint32_t i = 0; i < 32; i++) {
        index += copy[INDEXED ? index % 64 : i];
    }
    words[threadIdx.x] = index;
}
template __global__ void array<false>(uint32_t *, uint32_t);
template __global__ void array<true>(uint32_t *, uint32_t);

/* A block of 1024 leaves a thread 64 registers. Only ptxas knows: the PTX has no local memory. */
__global__ void __launch_bounds__(1024) spilling(volatile uint32_t *words) {
    uint32_t copy[96];
#pragma unroll
    for (uint32_t i = 0; i < 96; i++) {
        copy[i] = words[i * 32 + threadIdx.x];
    }
#pragma unroll
    for (uint32_t i = 0; i < 96; i++) {
        words[i * 32 + threadIdx.x] = copy[95 - i];
    }
}

__global__ void store_by_branch(uint32_t *words, uint32_t mask) {
    if (mask >> threadIdx.x & 1) {
        words[threadIdx.x] = 4;
    }
}

__global__ void store_by_predicate(uint32_t *words, uint32_t mask) {
    asm volatile("{ .reg .pred on; setp.ne.u32 on, %0, 0; @on st.global.u32 [%1], 4; }" ::"r"(
                     mask >> threadIdx.x & 1),
                 "l"(&words[threadIdx.x]));
}

/* It has a branch too, but the store comes after the two ways have met again. */
__global__ void store_unmasked(uint32_t *words, uint32_t mask) {
    if (mask >> threadIdx.x & 1) {
        atomicAdd(&words[32], 1);
    }
    words[threadIdx.x] = 4;
}

/* The branch that closes a loop jumps over nothing. */
__global__ void store_in_loop(volatile uint32_t *words) {
#pragma unroll 1
    for (uint32_t i = 0; i < 100; i++) {
        words[i] = 4;
    }
}

template <bool MULTIPLIED> __global__ void fragments(const half *in, float *out) {
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, row_major> b;
    fragment<accumulator, 16, 16, 16, float> c;
    load_matrix_sync(a, in, 16);
    load_matrix_sync(b, in, 16);
    fill_fragment(c, 0.0F);
    if (MULTIPLIED) {
        mma_sync(c, a, b, c);
    }
    store_matrix_sync(out, c, 16, mem_row_major);
}
template __global__ void fragments<false>(const half *, float *);
template __global__ void fragments<true>(const half *, float *);
