#include "step.h"

#include "kernel.cuh"

enum { BLOCK_THREADS = 256, WORDS_PER_THREAD = 64, BLOCK_WORDS = BLOCK_THREADS * WORDS_PER_THREAD };

static __device__ uint64_t word_index(uint32_t step) {
    return (uint64_t)blockIdx.x * BLOCK_WORDS + step * BLOCK_THREADS + threadIdx.x;
}

__global__ void write_pattern(pattern wanted, uint64_t *words, uint64_t count) {
    for (uint32_t step = 0; step < WORDS_PER_THREAD && word_index(step) < count; step++) {
        words[word_index(step)] = pattern_word(wanted, word_index(step));
    }
}

__global__ void count_right(pattern wanted, const uint64_t *words, uint64_t count,
                            uint64_t *total) {
    uint32_t right = 0;
#pragma unroll 8
    for (uint32_t step = 0; step < WORDS_PER_THREAD; step++) {
        const uint64_t index = word_index(step);
        right += index < count && words[index] == pattern_word(wanted, index);
    }
    right = lanes_total(right);
    if (threadIdx.x % WARP_LANES == 0) {
        atomicAdd((unsigned long long *)total, (unsigned long long)right);
    }
}

void launch_write_pattern(pattern wanted, uint64_t *d_words, uint64_t count) {
    write_pattern<<<(uint32_t)divide_up(count, BLOCK_WORDS), BLOCK_THREADS>>>(wanted, d_words,
                                                                              count);
}

void launch_count_right(pattern wanted, const uint64_t *d_words, uint64_t count,
                        uint64_t *d_right) {
    count_right<<<(uint32_t)divide_up(count, BLOCK_WORDS), BLOCK_THREADS>>>(wanted, d_words, count,
                                                                            d_right);
}
