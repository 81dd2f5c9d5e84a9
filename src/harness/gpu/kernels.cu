#include "kernels.h"

#include "kernel.cuh"
#include "random.h"

enum { SPIN_NS = 100000, BLOCK_THREADS = 256, WORDS_PER_THREAD = 16, MOST_BLOCKS = 8192 };

/* The timer ticks only once a microsecond on some cards, so both ends wait for a tick. */
__global__ void spin(elapsed *result) {
    const uint64_t before = nanoseconds_now();
    uint64_t start_ns, now_ns;
    while ((start_ns = nanoseconds_now()) == before) {
    }
    const uint64_t start_cycles = cycles_now();
    while ((now_ns = nanoseconds_now()) - start_ns < SPIN_NS) {
    }
    *result = {cycles_now() - start_cycles, now_ns - start_ns};
}

__global__ void fill_random(uint64_t *words, uint64_t count, uint64_t seed) {
    for (uint64_t index = grid_thread(); index < count; index += grid_threads()) {
        words[index] = random_word(seed, index);
    }
}

__global__ void xor_words(const uint64_t *words, uint64_t count, uint64_t *result) {
    uint64_t folded = 0;
#pragma unroll 4
    for (uint64_t index = grid_thread(); index < count; index += grid_threads()) {
        folded ^= words[index];
    }
    for (int distance = WARP_LANES / 2; distance; distance /= 2) {
        folded ^= __shfl_xor_sync(WHOLE_WARP, folded, distance);
    }
    if (threadIdx.x % WARP_LANES == 0) {
        atomicXor((unsigned long long *)result, folded);
    }
}

__global__ void write_links(chain layout, uint64_t first, uint64_t end, void *memory,
                            uint64_t origin, uint32_t unit) {
    for (uint64_t position = first + grid_thread(); position < end; position += grid_threads()) {
        chain_write_link(&layout, position, memory, origin, unit);
    }
}

static uint32_t blocks_for(uint64_t words) {
    return (uint32_t)clamped(divide_up(words, BLOCK_THREADS * WORDS_PER_THREAD), 1, MOST_BLOCKS);
}

void launch_spin(elapsed *d_elapsed) { spin<<<1, 1>>>(d_elapsed); }

void launch_fill_random(uint64_t *d_words, uint64_t count, uint64_t seed) {
    fill_random<<<blocks_for(count), BLOCK_THREADS>>>(d_words, count, seed);
}

void launch_xor_words(const uint64_t *d_words, uint64_t count, uint64_t *d_result) {
    xor_words<<<blocks_for(count), BLOCK_THREADS>>>(d_words, count, d_result);
}

void launch_write_links(chain layout, void *d_memory, uint64_t origin, uint32_t unit) {
    const uint64_t batch = 1 << 28; /* keeps a launch far under a watchdog's limit */
    for (uint64_t first = 0; first < layout.links; first += batch) {
        const uint64_t end = smaller(first + batch, layout.links);
        write_links<<<blocks_for(end - first), BLOCK_THREADS>>>(layout, first, end, d_memory,
                                                                origin, unit);
    }
}

const void *spin_kernel(void) { return (const void *)spin; }
