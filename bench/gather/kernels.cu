#include "step.h"

#include "kernel.cuh"

template <class Piece> static __device__ __forceinline__ void add(float *sum, Piece term) {
#pragma unroll
    for (uint32_t word = 0; word < WORDS<Piece>; word++) {
        sum[word] += ((const float *)&term)[word];
    }
}

/* Even with hot ids, some row of every few dozen comes from DRAM, and its warp waits. So the rate
 * is that of the loads in flight: a thread has the registers for 8 pieces, and never waits for an
 * id. */
enum { SUM_BLOCKS_RESIDENT = (RESIDENT_THREADS < 1152 ? 1024 : 1152) / SUM_BLOCK_THREADS };
enum { IDS_A_LOAD = sizeof(uint4) / sizeof(uint32_t), PIECES_AHEAD = 1 << 20 };

/* Copies a block's ids to shared memory, and asks L2 for those of a block that starts 16 MiB of
 * rows later. From much further ahead they would be evicted before their use. */
static __device__ __forceinline__ void stage_ids(const gather_job &job, uint64_t first,
                                                 uint64_t end, uint32_t pieces, uint4 *staged) {
    const uint32_t ahead = PIECES_AHEAD / max(pieces, 8U);
    for (uint32_t at = threadIdx.x; first + at * IDS_A_LOAD < end; at += SUM_BLOCK_THREADS) {
        const uint64_t position = first + at * IDS_A_LOAD;
        if (position + ahead < job.id_count) {
            asm volatile("prefetch.global.L2 [%0];" ::"l"(job.ids + position + ahead));
        }
        staged[at] = __ldcs((const uint4 *)(job.ids + position));
    }
    __syncthreads();
}

/* A warp has 1, 2, 4 or 8 parts. Each adds up its share of a bag's rows, a piece for each lane. */
template <class Piece>
__global__ __launch_bounds__(SUM_BLOCK_THREADS,
                             SUM_BLOCKS_RESIDENT) void gather_sum(gather_job job,
                                                                  uint32_t part_lanes) {
    extern __shared__ uint4 staged[];
    const uint32_t pieces = job.row_words / WORDS<Piece>,
                   part = threadIdx.x % WARP_LANES / part_lanes;
    const uint32_t block_outputs = SUM_BLOCK_THREADS / WARP_LANES * part_lanes;
    const uint64_t start = (uint64_t)blockIdx.x * block_outputs,
                   first_id = start / pieces * BAG_ROWS;
    const uint32_t skipped = (uint32_t)(start % pieces);
    const uint32_t bags = (skipped + block_outputs - 1) / pieces + 1;
    const uint32_t count = (uint32_t)smaller(bags * BAG_ROWS, job.id_count - first_id);
    stage_ids(job, first_id, first_id + count, pieces, staged);

    const uint32_t output = threadIdx.x / WARP_LANES * part_lanes + threadIdx.x % part_lanes;
    const uint32_t part_rows = BAG_ROWS / WARP_LANES * part_lanes;
    const uint32_t first = (skipped + output) / pieces * BAG_ROWS + part * part_rows;
    const uint32_t end = min(first + part_rows, count);
    const Piece *const column = (const Piece *)job.table + (skipped + output) % pieces;
    alignas(Piece) float sum[WORDS<Piece>] = {};
    uint32_t at = first;
#pragma unroll 1
    for (; at + 2 * IDS_A_LOAD <= end; at += 2 * IDS_A_LOAD) {
        const uint4 low = staged[at / IDS_A_LOAD], high = staged[at / IDS_A_LOAD + 1];
        const uint64_t ids[] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
        Piece held[COUNT_OF(ids)];
#pragma unroll
        for (uint32_t row = 0; row < COUNT_OF(ids); row++) {
            held[row] = __ldg(column + ids[row] * pieces);
        }
#pragma unroll
        for (const Piece &term : held) {
            add(sum, term);
        }
    }
#pragma unroll 1
    for (; at < end; at++) {
        add(sum, column[(uint64_t)((const uint32_t *)staged)[at] * pieces]);
    }
    for (uint32_t distance = part_lanes; distance < WARP_LANES; distance *= 2) {
#pragma unroll
        for (float &word : sum) {
            word += __shfl_xor_sync(WHOLE_WARP, word, distance);
        }
    }
    if (part == 0 && first < count) {
        ((Piece *)job.batch)[start + output] = *(const Piece *)sum;
    }
}

/* A thread's rounds of loads follow each other. So a bag is split where that gives it 16 threads,
 * and where a list is too short to fill the card, for as long as a part still loads whole lines. */
template <class Piece> static void launch_sum(const gather_job &job) {
    const uint64_t pieces = job.row_words / WORDS<Piece>, outputs = batch_rows(&job) * pieces;
    const uint64_t least_bag_threads = 16, least_threads = 1 << 20;
    uint32_t parts = 1;
    while (parts < 8 && (pieces * parts < least_bag_threads ||
                         (outputs * parts < least_threads && parts < WORDS<Piece>))) {
        parts *= 2;
    }
    const uint32_t block_outputs = SUM_BLOCK_THREADS / parts;
    const uint64_t most_bags = divide_up(block_outputs - 1, pieces) + 1;
    gather_sum<Piece><<<(uint32_t)divide_up(outputs, block_outputs), SUM_BLOCK_THREADS,
                        most_bags * BAG_ROWS * sizeof(uint32_t)>>>(job, WARP_LANES / parts);
}

/* In the other two kernels a block's x runs along a row, and its y over the ids. */

/* A thread first waits for its id, and then for the row. So it takes several rows, to keep enough
 * bytes in flight. */
template <class Piece> constexpr uint32_t COPIED_ROWS = sizeof(Piece) == sizeof(float4) ? 2 : 4;

template <class Piece> __global__ void gather_copy(gather_job job) {
    const uint32_t pieces = job.row_words / WORDS<Piece>;
    const uint64_t first = (uint64_t)blockIdx.x * COPIED_ROWS<Piece> * blockDim.y + threadIdx.y;
    for (uint32_t column = threadIdx.x; column < pieces; column += blockDim.x) {
        Piece held[COPIED_ROWS<Piece>];
#pragma unroll
        for (uint32_t row = 0; row < COPIED_ROWS<Piece>; row++) {
            const uint64_t id = job.ids[smaller(first + row * blockDim.y, job.id_count - 1)];
            held[row] = ((const Piece *)job.table)[id * pieces + column];
        }
#pragma unroll
        for (uint32_t row = 0; row < COPIED_ROWS<Piece>; row++) {
            const uint64_t position = first + row * blockDim.y;
            if (position < job.id_count) {
                /* A streaming store, which leaves L2 to the hot rows. */
                __stcs((Piece *)job.batch + position * pieces + column, held[row]);
            }
        }
    }
}

/* A warp's adds to one line travel together, so atomics on four floats at once gain nothing. */
__global__ void gather_scatter_add(gather_job job) {
    const uint64_t position = (uint64_t)blockIdx.x * blockDim.y + threadIdx.y;
    if (position >= job.id_count) {
        return;
    }
    float *row = job.table + (uint64_t)job.ids[position] * job.row_words;
    for (uint32_t column = threadIdx.x; column < job.row_words; column += blockDim.x) {
        atomicAdd(row + column, job.sign * job.batch[position * job.row_words + column]);
    }
}

static void launch_along_rows(void (*kernel)(gather_job), const gather_job &job, uint32_t pieces,
                              uint32_t rows_each) {
    const uint32_t block_threads = 256;
    const uint32_t x = (uint32_t)smaller(pieces, block_threads), y = block_threads / x;
    kernel<<<(uint32_t)divide_up(job.id_count, y * rows_each), dim3(x, y)>>>(job);
}

template <class Piece> static void launch_with(const gather_job &job) {
    if (job.gather == SUM) {
        launch_sum<Piece>(job);
    } else {
        launch_along_rows(gather_copy<Piece>, job, job.row_words / WORDS<Piece>,
                          COPIED_ROWS<Piece>);
    }
}

void launch_gather(gather_job job) {
    if (job.gather == BACKWARD) {
        launch_backward(job);
    } else if (job.gather == SCATTER_ADD) {
        launch_along_rows(gather_scatter_add, job, job.row_words, 1);
    } else if (job.row_words % 4 == 0) {
        launch_with<float4>(job);
    } else {
        job.row_words % 2 == 0 ? launch_with<float2>(job) : launch_with<float>(job);
    }
}
