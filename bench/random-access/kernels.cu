#include <type_traits>

#include "kernel.cuh"
#include "step.h"

#define WALK_KERNEL                                                                                \
    __global__ __launch_bounds__(WALK_BLOCK_THREADS, RESIDENT_THREADS / WALK_BLOCK_THREADS) void

/* One lane's share of an item, aligned so that it moves in one instruction. */
template <uint32_t item_bytes> struct piece {
    static constexpr uint32_t lanes = (item_bytes + LANE_BYTES - 1) / LANE_BYTES;
    static constexpr uint32_t count = item_bytes / lanes / sizeof(uint32_t);
    alignas(item_bytes / lanes) uint32_t words[count];
};

/* What a kernel can do beside the read. Each costs instructions even where it is not asked for. */
enum extras { NONE, WORK_AND_SLICES, WORK_AND_WRITE_BACK };

template <uint32_t item_bytes, extras EXTRAS> WALK_KERNEL random_read(access_job job) {
    using part = piece<item_bytes>;
    const uint32_t chain = grid_thread() / part::lanes, lane = threadIdx.x % part::lanes;
    if (chain >= job.walk.chains) {
        return;
    }
    const slice own = EXTRAS == WORK_AND_SLICES ? slice_of(&job, chain) : slice{0, job.items};
    part *table = (part *)job.table + own.first * part::lanes + lane;
    const uint32_t salt = write_salt(&job.walk);
    uint64_t key = walk_key(&job.walk, chain);
    uint32_t data = 0, sum = 0;
    const elapsed start = stopwatch_start();
    for (uint32_t step = 0; step < job.walk.steps; step++, key += GOLDEN_STEP) {
        const uint64_t first = random_below(walk_hash(key, data), own.items) * part::lanes;
        part loaded = table[first];
        if constexpr (EXTRAS == WORK_AND_WRITE_BACK) {
            part changed;
            UNROLL
            for (uint32_t word = 0; word < part::count; word++) {
                loaded.words[word] &= used_bits(UPDATE);
                changed.words[word] =
                    updated_word(loaded.words[word], salt, (first + lane) * part::count + word);
            }
            if (writes_back(&job, key)) {
                table[first] = changed;
            }
        }
        loaded.words[0] = worked(loaded.words[0], EXTRAS == NONE ? 0 : job.rounds);
        UNROLL
        for (uint32_t word = 0; word < part::count; word++) {
            sum += loaded.words[word];
        }
        data = part::lanes > 1 ? __shfl_sync(WHOLE_WARP, loaded.words[0], 0, part::lanes)
                               : loaded.words[0];
    }
    const elapsed time = stopwatch_stop(start);
    sum = lanes_total<part::lanes>(sum);
    if (lane == 0) {
        job.walk.sums[chain] = sum;
    }
    if (threadIdx.x % WARP_LANES == 0) {
        atomicAdd((unsigned long long *)&job.d_warp_time->cycles, time.cycles);
        atomicAdd((unsigned long long *)&job.d_warp_time->nanoseconds, time.nanoseconds);
    }
}

template <uint32_t item_bytes> WALK_KERNEL random_write(access_job job) {
    using part = piece<item_bytes>;
    const uint32_t chain = grid_thread() / part::lanes, lane = threadIdx.x % part::lanes;
    if (chain >= job.walk.chains) {
        return;
    }
    const uint32_t salt = write_salt(&job.walk);
    uint64_t key = walk_key(&job.walk, chain);
    uint32_t sum = 0;
    for (uint32_t step = 0; step < job.walk.steps; step++, key += GOLDEN_STEP) {
        const uint64_t item = random_below(store_hash(key), job.items);
        const uint64_t index = item * part::lanes + lane;
        part stored;
        UNROLL
        for (uint32_t word = 0; word < part::count; word++) {
            stored.words[word] = written_word(salt, index * part::count + word);
        }
        ((part *)job.table)[index] = stored;
        sum += (uint32_t)item;
    }
    if (lane == 0) {
        job.walk.sums[chain] = sum;
    }
}

template <class Item> WALK_KERNEL random_atomic(access_job job) {
    const uint32_t chain = grid_thread();
    if (chain >= job.walk.chains) {
        return;
    }
    uint64_t key = walk_key(&job.walk, chain);
    uint32_t sum = 0;
    for (uint32_t step = 0; step < job.walk.steps; step++, key += GOLDEN_STEP) {
        const uint64_t item = random_below(store_hash(key), job.items);
        atomicXor((Item *)job.table + item, (Item)xor_operand(key));
        sum += (uint32_t)item;
    }
    job.walk.sums[chain] = sum;
}

template <uint32_t item_bytes = LARGEST_ITEM_BYTES>
static const void *kernel_for(const access_job &job) {
    if constexpr (item_bytes > sizeof(uint32_t)) {
        if (job.item_bytes < item_bytes) {
            return kernel_for<item_bytes / 2>(job);
        }
    }
    using xored = std::conditional_t<item_bytes == sizeof(unsigned), unsigned, unsigned long long>;
    return pick_kernel(job.access == READ && job.rounds ? SLICED : job.access,
                       random_read<item_bytes, NONE>, random_write<item_bytes>,
                       random_atomic<xored>, random_read<item_bytes, WORK_AND_WRITE_BACK>,
                       random_read<item_bytes, WORK_AND_SLICES>);
}

launch access_launch(access_job job) {
    const uint64_t threads = (uint64_t)job.walk.chains * lanes_per_item(job.item_bytes);
    const uint32_t block = walk_block_threads(threads, job.device);
    return {kernel_for(job), (uint32_t)divide_up(threads, block), block, 0, 0};
}
