/* Which vectors each thread of a streaming kernel touches, and what belongs in them. */
#pragma once

#include "device.h"
#include "random.h"

enum operation { READ, WRITE, COPY, TRIAD, MEMCPY };

struct vector {
    uint32_t words[VECTOR_WORDS];
};

/* A block does one small piece and ends. The GPU hands out blocks in order, so the accesses in
 * flight stay in a narrow window of addresses, whose DRAM rows are open. A resident grid that loops
 * drifts apart, and is slower. */
enum {
    /* A block's piece. Arrays are whole tiles, so no kernel tests a bound. */
    TILE_VECTORS = 1024,
    TILE_BYTES = TILE_VECTORS * VECTOR_BYTES,
    /* The kernels that store are fastest with a thread for each vector. One that only reads needs
     * several loads a thread to cover the latency: four from a cache, but two from DRAM, where more
     * widen that window. */
    CACHE_READ_THREADS = TILE_VECTORS / 4,
    DRAM_READ_THREADS = TILE_VECTORS / 2,
    /* Each reading block adds what it saw to one of these sums. They are few enough to stay in L2,
     * so the proof costs no DRAM traffic. */
    SUM_SLOTS = 2048,
};

struct job {
    enum operation operation;
    uint64_t tiles;        /* in each array */
    uint32_t passes;       /* over the arrays, in one launch */
    uint32_t l1_blocks;    /* if not 0, this many blocks each read the whole array, through L1 */
    uint32_t copy_threads; /* in a block of a copy; each moves one vector */
    uint32_t seed;
    bool from_dram;
};

STEP_FUNCTION uint64_t job_vectors(struct job job) { return job.tiles * TILE_VECTORS; }

STEP_FUNCTION uint64_t stored_index(uint64_t tile, uint32_t thread) {
    return tile * TILE_VECTORS + thread;
}

STEP_FUNCTION uint64_t read_index(uint64_t tile, uint32_t threads, uint32_t thread, uint32_t load) {
    return tile * TILE_VECTORS + (uint64_t)load * threads + thread;
}

STEP_FUNCTION uint32_t vector_sum(struct vector vector) {
    return vector.words[0] + vector.words[1] + vector.words[2] + vector.words[3];
}

STEP_FUNCTION struct vector vector_of(uint64_t low, uint64_t high) {
    return (struct vector){
        {(uint32_t)low, (uint32_t)(low >> 32), (uint32_t)high, (uint32_t)(high >> 32)}};
}

/* Input 0 is the one that is read or copied; triad has input 1 too. */
STEP_FUNCTION uint64_t input_seed(uint32_t seed, uint32_t input) {
    return (uint64_t)input << 32 | seed;
}

STEP_FUNCTION struct vector input_vector(uint32_t seed, uint32_t input, uint64_t index) {
    const uint64_t stream = input_seed(seed, input);
    return vector_of(random_word(stream, 2 * index), random_word(stream, 2 * index + 1));
}

/* Random, so that nothing can compress it, from one hash, so that arithmetic is not the limit. */
STEP_FUNCTION struct vector written_vector(uint32_t seed, uint64_t index) {
    const uint64_t bits = scramble(seed + (index + 1) * GOLDEN_STEP);
    return vector_of(bits, bits * GOLDEN_STEP);
}

/* On integers: every bit of the data can be random, and the CPU's answer is exact. */
STEP_FUNCTION struct vector triad_vector(struct vector b, struct vector c) {
    const uint32_t scalar = 3;
    UNROLL
    for (uint32_t word = 0; word < VECTOR_WORDS; word++) {
        b.words[word] += scalar * c.words[word];
    }
    return b;
}

/* What belongs at `index` of the job's output, or of the array that it reads if it has none. */
STEP_FUNCTION struct vector expected_vector(struct job job, uint64_t index) {
    if (job.operation == WRITE) {
        return written_vector(job.seed, index);
    }
    const struct vector first = input_vector(job.seed, 0, index);
    return job.operation == TRIAD ? triad_vector(first, input_vector(job.seed, 1, index)) : first;
}

STEP_FUNCTION bool vector_is_right(struct job job, uint64_t index, struct vector found) {
    const struct vector expected = expected_vector(job, index);
    return found.words[0] == expected.words[0] && found.words[1] == expected.words[1] &&
           found.words[2] == expected.words[2] && found.words[3] == expected.words[3];
}

#if !defined(__CUDACC__)
/* From a footprint and a card to the level that will serve it, and the work of one launch. */

enum level { LEVEL_L1, LEVEL_L2, LEVEL_MIXED, LEVEL_DRAM };

static inline enum level serving_level(const struct device *device, enum operation operation,
                                       uint64_t bytes) {
    /* CUDA does not state L1's size, but L1 is the store that shared memory is cut from. Stores
     * always go through to L2. */
    if (operation == READ && bytes <= device->shared_bytes_per_processor / 8 * 7) {
        return LEVEL_L1;
    }
    /* Each of two L2 partitions spends part of its room on copies of the other's lines. */
    if (bytes <= device->l2_bytes / 3 * 2) {
        return LEVEL_L2;
    }
    return bytes <= 2 * device->l2_bytes ? LEVEL_MIXED : LEVEL_DRAM;
}

/* A launch moves about this much for each SM, so that it lasts a millisecond or so on any card. */
#define BYTES_PER_PROCESSOR (32 * MIB)
#define L1_BYTES_PER_PROCESSOR (128 * MIB)

enum {
    MOST_PASSES = 65535, /* the largest y of a grid */
    MOST_MEMCPYS = 256,  /* each is a call of its own, which takes microseconds however small */
    BRIEF_PASSES = 3,
};

static inline uint32_t input_count(enum operation operation) {
    return operation == WRITE ? 0 : operation == TRIAD ? 2 : 1;
}

static inline uint64_t bytes_per_tile(enum operation operation) {
    const uint64_t arrays = input_count(operation) + (operation != READ);
    return arrays * TILE_BYTES;
}

/* The nearest footprint at or below `bytes` whose arrays are whole tiles, of at least one. */
static inline uint64_t whole_footprint(enum operation operation, uint64_t bytes) {
    const uint64_t unit = bytes_per_tile(operation);
    return larger(round_down(bytes, unit), unit);
}

/* Read plus written, by one launch. */
static inline uint64_t job_moved_bytes(struct job job) {
    return job.tiles * bytes_per_tile(job.operation) * job.passes * larger(job.l1_blocks, 1);
}

/* A block leaves its SM only when its slowest warp ends, so large blocks leave thread slots idle.
 * An H200, with 36 GB/s for each SM, needs a load from nearly every slot, and copies 3% faster in
 * small blocks. An H100, with 25, has slots to spare, and is up to 0.7% faster in large ones. */
static inline uint32_t copy_threads_for(const struct device *device, bool from_dram) {
    enum { MUCH_GB_PER_S_PER_PROCESSOR = 30, SMALL_BLOCK_THREADS = 256 };
    const bool needs_every_slot =
        from_dram && device->pins_gb_per_s > device->processors * MUCH_GB_PER_S_PER_PROCESSOR;
    return needs_every_slot ? SMALL_BLOCK_THREADS : TILE_VECTORS;
}

/* `brief` asks for just enough passes to show that passes work. */
static inline struct job job_for(const struct device *device, enum operation operation,
                                 uint64_t bytes, uint32_t seed, bool brief) {
    struct job job = {
        .operation = operation,
        .tiles = bytes / bytes_per_tile(operation),
        .passes = 1,
        .seed = seed,
        .from_dram = serving_level(device, operation, bytes) == LEVEL_DRAM,
    };
    job.copy_threads = copy_threads_for(device, job.from_dram);
    uint64_t wanted_bytes = device->processors * BYTES_PER_PROCESSOR;
    if (serving_level(device, operation, bytes) == LEVEL_L1) {
        const uint32_t blocks_each = brief ? 1 : device->threads_per_processor / CACHE_READ_THREADS;
        job.l1_blocks = device->processors * blocks_each;
        wanted_bytes = device->processors * L1_BYTES_PER_PROCESSOR;
    }
    const uint64_t most = brief ? BRIEF_PASSES : operation == MEMCPY ? MOST_MEMCPYS : MOST_PASSES;
    job.passes = (uint32_t)smaller(divide_up(wanted_bytes, job_moved_bytes(job)), most);
    return job;
}
#endif

/* kernels.cu */

struct arrays {
    struct vector *d_output;
    struct vector *d_inputs[2];
    uint32_t *d_sums; /* SUM_SLOTS of them, which a read adds to */
};

/* What the checking kernel adds up over a whole array. It counts the right vectors, not the wrong
 * ones, so that a check which did not run cannot pass. */
struct tally {
    unsigned long long right_vectors, sum_of_words; /* atomicAdd's type */
};

/* Any operation but MEMCPY. */
GPU_FUNCTION void bandwidth_launch(struct job job, struct arrays arrays);
GPU_FUNCTION void bandwidth_launch_tally(struct job job, const struct vector *d_array,
                                         struct tally *d_tally);
GPU_FUNCTION const void *bandwidth_l1_kernel(void);

/* check.c: whether a launch did its job, by the CPU's reckoning. */

/* A read adds to SUM_SLOTS sums that all began at `start`. Together they must have gained the
 * array's sum once for each time it was read, and a sample of them is replayed load by load. */
bool sums_are_right(struct job job, const uint32_t *sums, uint32_t start, uint32_t array_sum);
uint32_t sums_gain(const uint32_t *sums, uint32_t start);
