#include "kernel.cuh"
#include "step.h"

/* About one GPU's worth of threads, so that few atomics follow, each with a batch of loads in
 * flight. */
enum { TALLY_BLOCKS = 1024, TALLY_THREADS = 256, TALLY_BATCH = 8 };

template <addressing how>
static __device__ __forceinline__ void scatter_tile(uint32_t *buffer, scatter job, bool blend) {
    constexpr auto scatter_by = how == BY_POINTER ? scatter_by_pointer : scatter_by_offset;
    scatter_by(buffer, job, blockIdx.x, threadIdx.x, blend);
}

template <addressing how, uint32_t mask>
__global__ void __launch_bounds__(ROW_WORDS) store_constant(uint32_t *buffer, scatter job) {
    job.mask = mask;
    scatter_tile<how>(buffer, job, false);
}

template <addressing how>
__global__ void __launch_bounds__(ROW_WORDS) store_variable(uint32_t *buffer, scatter job) {
    scatter_tile<how>(buffer, job, false);
}

template <addressing how>
__global__ void __launch_bounds__(ROW_WORDS) store_blend(uint32_t *buffer, scatter job) {
    scatter_tile<how>(buffer, job, true);
}

__global__ void fill_words(uint32_t *buffer, scatter job) {
    uint64_t i = tile_start(blockIdx.x) + threadIdx.x;
    for (uint32_t row = 0; row < TILE_ROWS && i < guarded_words(job.words); row++, i += ROW_WORDS) {
        buffer[i] = pattern_at(job.before, i);
    }
}

__global__ void tally_words(const uint32_t *buffer, scatter job, lane_tally *tallies) {
    constexpr uint64_t threads = TALLY_BLOCKS * TALLY_THREADS;
    const uint64_t end = guarded_words(job.words);
    lane_tally tally = {};
    uint64_t i = grid_thread();
    for (; i + (TALLY_BATCH - 1) * threads < end; i += TALLY_BATCH * threads) {
        UNROLL
        for (uint64_t ahead = 0; ahead < TALLY_BATCH * threads; ahead += threads) {
            tally_word(&tally, job, i + ahead, buffer[i + ahead]);
        }
    }
    for (; i < end; i += threads) {
        tally_word(&tally, job, i, buffer[i]);
    }
    lane_tally *const total = &tallies[threadIdx.x % WARP_LANES];
    atomicAdd((unsigned long long *)&total->stored, tally.stored);
    atomicAdd((unsigned long long *)&total->kept, tally.kept);
}

template <addressing how, uint32_t... compiled> static const void *constant_kernel(uint32_t mask) {
    const void *found = nullptr;
    ((found = mask == compiled ? (const void *)store_constant<how, compiled> : found), ...);
    return found;
}

template <addressing how> static const void *kernel_of(variant_index variant, uint32_t mask) {
    const void *constant = constant_kernel<how, 0xffffffff, 0xefefefef, 0x55555555, 0x01010101,
                                           0x00ff00ff, 0x0000ffff, 0x00000001>(mask);
    return pick_kernel(variant, constant, store_variable<how>, store_blend<how>);
}

const void *scatter_kernel(variant_index variant, addressing how, uint32_t mask) {
    return (how == BY_POINTER ? kernel_of<BY_POINTER> : kernel_of<BY_OFFSET>)(variant, mask);
}

void launch_scatter(const void *kernel, uint32_t *d_buffer, scatter job, uint32_t passes) {
    const dim3 grid((uint32_t)divide_up(job.words, TILE_WORDS), passes);
    ((void (*)(uint32_t *, scatter))kernel)<<<grid, ROW_WORDS>>>(d_buffer, job);
}

void launch_fill(uint32_t *d_buffer, scatter job) {
    fill_words<<<(uint32_t)divide_up(guarded_words(job.words), TILE_WORDS), ROW_WORDS>>>(d_buffer,
                                                                                         job);
}

void launch_tally(const uint32_t *d_buffer, scatter job, lane_tally *d_tallies) {
    tally_words<<<TALLY_BLOCKS, TALLY_THREADS>>>(d_buffer, job, d_tallies);
}
