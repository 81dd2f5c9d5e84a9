#include "kernel.cuh"
#include "step.h"

enum priority { NORMAL, FIRST, LAST };

/* Before compute capability 8.0 there is no such load, and the row is skipped. */
static __device__ __forceinline__ uint32_t load_evict_last(const uint32_t *from) {
#if __CUDA_ARCH__ >= 800
    uint64_t policy;
    uint32_t word;
    asm("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;" : "=l"(policy));
    asm("ld.global.L2::cache_hint.u32 %0, [%1], %2;" : "=r"(word) : "l"(from), "l"(policy));
    return word;
#else
    return *from;
#endif
}

template <priority PRIORITY>
static __device__ __forceinline__ uint32_t read_table(const hinted_job &job,
                                                      const uint32_t *table) {
    uint32_t sum = 0;
    KEEP_ROLLED /* or its registers would cost occupancy */
        for (uint32_t read = threadIdx.x; read < job.reads_per_block; read += BLOCK_THREADS) {
        const uint32_t *from = table + table_index(&job, blockIdx.x, read);
        sum += PRIORITY == LAST ? load_evict_last(from) : *from;
    }
    return sum;
}

static __device__ __forceinline__ void add_to_slot(uint64_t *slots, uint32_t sum) {
    sum = lanes_total(sum);
    if (threadIdx.x % WARP_LANES == 0) {
        atomicAdd((unsigned long long *)slots + blockIdx.x % SLOTS, slot_entry(sum, 1));
    }
}

/* The stream's loads start first and are used last, so the table's wait beside them. */
template <priority STREAM, priority TABLE>
static __device__ __forceinline__ uint32_t read_both(const hinted_job &job, const uint4 *stream,
                                                     const uint32_t *table) {
    const uint4 *tile = stream + (uint64_t)blockIdx.x * BLOCK_THREADS * THREAD_VECTORS;
    uint4 vectors[THREAD_VECTORS];
    UNROLL
    for (uint32_t at = 0; at < THREAD_VECTORS; at++) {
        const uint4 *from = tile + at * BLOCK_THREADS + threadIdx.x;
        vectors[at] = STREAM == FIRST ? __ldcs(from) : *from;
    }
    uint32_t sum = read_table<TABLE>(job, table);
    UNROLL
    for (const uint4 &vector : vectors) {
        sum += vector.x + vector.y + vector.z + vector.w;
    }
    return sum;
}

#define HINTED_KERNEL(name, sum)                                                                   \
    __global__ __launch_bounds__(BLOCK_THREADS, RESIDENT_THREADS / BLOCK_THREADS) void name(       \
        hinted_job job, const uint4 *stream, const uint32_t *table, uint64_t *slots) {             \
        add_to_slot(slots, sum);                                                                   \
    }

HINTED_KERNEL(hints_plain, (read_both<NORMAL, NORMAL>(job, stream, table)))
HINTED_KERNEL(hints_evict_first, (read_both<FIRST, NORMAL>(job, stream, table)))
HINTED_KERNEL(hints_evict_last, (read_both<FIRST, LAST>(job, stream, table)))
HINTED_KERNEL(hints_table_alone, read_table<NORMAL>(job, table))

/* A window needs no change to the kernel. */
const void *hinted_kernel(hint hint) {
    return pick_kernel(hint, hints_plain, hints_evict_first, hints_evict_last, hints_plain,
                       hints_table_alone);
}
