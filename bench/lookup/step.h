/* The indices that a thread looks up, and what it makes of an entry. The check includes this file.
 * It is also compiled at run time, before the user's own, so it stands on no header of ours. There
 * each name that starts with lookup_ gets two underscores in front, which no program may use. */
#ifndef LOOKUP_STEP_H
#define LOOKUP_STEP_H

#include <stdint.h>

#ifdef __CUDACC__
#define LOOKUP_INLINE static __device__ __forceinline__
#define LOOKUP_UNROLL _Pragma("unroll")
#define LOOKUP_COPY memcpy
#define LOOKUP_FMA fmaf
#else
#define LOOKUP_INLINE static inline __attribute__((always_inline))
#define LOOKUP_UNROLL
#define LOOKUP_COPY __builtin_memcpy
#define LOOKUP_FMA __builtin_fmaf
#endif

enum { LOOKUP_RANDOM, LOOKUP_SAME, LOOKUP_LINEAR, LOOKUP_ZIPF, LOOKUP_DEPENDENT, LOOKUP_PATTERNS };

enum {
    LOOKUP_LANES = 32,
    /* Traffic moves in rows, of one 16-byte vector for each lane. */
    LOOKUP_VECTOR_WORDS = 4,
    LOOKUP_LINE_VECTORS = 8,
    LOOKUP_ROW_WORDS = LOOKUP_LANES * LOOKUP_VECTOR_WORDS,
    LOOKUP_FRACTION_BITS = 16,
    LOOKUP_HELD_ROWS = 4,
    LOOKUP_MANY_ROWS = (LOOKUP_HELD_ROWS + 1) << LOOKUP_FRACTION_BITS,
    LOOKUP_WATCHED = 256,
    LOOKUP_MOST_ENTRY_BYTES = 64,
};

/* What a function's file says. A number that it leaves out is -1. */
struct lookup_facts {
    double entry_bytes, entries, input_words, stream, written, lookups;
    char pattern[32];
};

/* What a kernel is compiled for. A warp works through tiles: for each it reads some rows of the
 * stream, makes `steps` look-ups in every lane, and writes some rows. */
struct lookup_shape {
    uint32_t pattern, steps, is_power_of_two;
    uint32_t read_rows, written_rows; /* as the job's, or LOOKUP_MANY_ROWS for that many or more */
    uint32_t fields;  /* indices in each word of the first rows; 0 if a generator makes them */
    uint32_t entries; /* 0 if the code serves any size */
};

/* What turns random bits into an index below `entries`; indices_for works it out. */
struct lookup_indices {
    uint32_t entries, mask;
    uint32_t groups, group_step, lane_mask; /* linear */
    float zipf_step;
    uint32_t scatter, scatter_fraction; /* zipf: a factor, and 2^32 times it over `entries` */
};

struct lookup_sums {
    uint32_t entries, stream;
};

struct lookup_job {
    struct lookup_indices indices;
    uint32_t seed, tiles;
    /* A GPU's warps take the tiles in turns, and a CPU's each take a run of them. */
    uint32_t warps, run;
    uint32_t read_rows, written_rows; /* for each tile, with LOOKUP_FRACTION_BITS */
    uint32_t first_watched;
    const uint32_t *stream, *inputs;
    uint32_t *written;
    const void *table;
    uint64_t texture;
    struct lookup_sums *sums; /* of the watched threads, and one to spare */
};

/* Computes `count` entries: those at the listed indices, or with no list, from `first` on. */
struct lookup_filling {
    void *entries;
    const uint32_t *inputs, *list;
    uint32_t first, count;
};

/* The finaliser of Appleby's MurmurHash3. */
LOOKUP_INLINE uint32_t lookup_hash(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

/* A thread's first random state, which also sets its generator's increment. */
LOOKUP_INLINE uint32_t lookup_key(uint32_t pattern, uint32_t seed, uint32_t thread) {
    const int by_warp = pattern == LOOKUP_SAME || pattern == LOOKUP_LINEAR;
    return lookup_hash(seed + lookup_hash(by_warp ? thread / LOOKUP_LANES : thread));
}

LOOKUP_INLINE uint32_t lookup_below(uint32_t bits, uint32_t count) {
#ifdef __CUDACC__
    return __umulhi(bits, count);
#else
    return (uint32_t)((uint64_t)bits * count >> 32);
#endif
}

/* The same number. A multiplication's upper half takes longer than a shuffle, so a table whose size
 * is a power of two gets a shift. */
LOOKUP_INLINE uint32_t lookup_scaled(struct lookup_shape shape, uint32_t bits, uint32_t count) {
    if (!shape.is_power_of_two) {
        return lookup_below(bits, count);
    }
#ifdef __CUDACC__
    return __funnelshift_rc(bits, 0, __clz(count) + 1);
#else
    return bits >> 1 >> __builtin_clz(count);
#endif
}

/* At a skew of 1.05, the rank is a power of -20. Products and a quotient round alike on the CPU
 * and the GPU, which powf does not. The rank is then scattered by a product modulo `entries`, in
 * Shoup's way, which needs no division. */
LOOKUP_INLINE uint32_t lookup_zipf(struct lookup_indices how, uint32_t bits) {
    const float x = LOOKUP_FMA((float)bits, how.zipf_step, 1.0F);
    const float x2 = x * x, x4 = x2 * x2, x5 = x4 * x, x10 = x5 * x5;
    const uint32_t place = (uint32_t)(1.0F / (x10 * x10));
    const uint32_t rank = (place < how.entries ? place : how.entries) - 1;
    const uint32_t rest =
        rank * how.scatter - lookup_below(rank, how.scatter_fraction) * how.entries;
    return rest < how.entries ? rest : rest - how.entries;
}

LOOKUP_INLINE int lookup_has_traffic(struct lookup_shape shape) {
    return shape.read_rows || shape.written_rows;
}

/* The bits of the next index that is not in the stream. Beside traffic, linear ones go through the
 * table in step with it. The rest come from a linear congruential generator, of one instruction. */
LOOKUP_INLINE uint32_t lookup_advance(struct lookup_shape shape, const struct lookup_job *job,
                                      uint32_t bits, uint32_t key, uint32_t tile, uint32_t step) {
    if (shape.pattern == LOOKUP_LINEAR && lookup_has_traffic(shape)) {
        return job->seed + (tile * shape.steps + step) * job->indices.group_step;
    }
    return bits * 747796405U + (key | 1);
}

/* The word, rotated so that this field comes lowest. Fields overlap if they do not divide it. */
LOOKUP_INLINE uint32_t lookup_field(struct lookup_shape shape, uint32_t word, uint32_t field) {
    const uint32_t shift = field * ((31 + shape.fields) / (shape.fields ? shape.fields : 1)) % 32;
    const int is_masked =
        shape.is_power_of_two && shape.entries && shape.entries - 1 <= ~0U >> shift;
    return is_masked ? word >> shift : word >> shift | word << (-shift % 32);
}

/* `sum` is that of the thread's entries so far. Only a generator's upper bits are random. */
LOOKUP_INLINE uint32_t lookup_index(struct lookup_shape shape, struct lookup_indices how,
                                    uint32_t bits, uint32_t lane, uint32_t sum) {
    if (shape.pattern == LOOKUP_LINEAR) {
        return lookup_scaled(shape, bits, how.groups) * LOOKUP_LANES + (lane & how.lane_mask);
    }
    if (shape.pattern == LOOKUP_ZIPF) {
        return lookup_zipf(how, bits);
    }
    bits ^= shape.pattern == LOOKUP_DEPENDENT ? sum : 0;
    return shape.fields && shape.is_power_of_two ? bits & how.mask
                                                 : lookup_scaled(shape, bits, how.entries);
}

/* Tiles need not have whole rows: each has those up to the next one's first. */
LOOKUP_INLINE uint32_t lookup_first_row(uint32_t tile, uint32_t rows) {
    return (uint32_t)((uint64_t)tile * rows >> LOOKUP_FRACTION_BITS);
}

/* Where a lane finds its vector of a row of the stream. Dependent look-ups work through a message,
 * so each lane has a line to itself. A warp's load then touches 32 lines, which costs L1 time. */
LOOKUP_INLINE uint64_t lookup_vector(struct lookup_shape shape, uint64_t row, uint32_t lane) {
    const uint32_t run =
        shape.pattern == LOOKUP_DEPENDENT && shape.fields ? LOOKUP_LINE_VECTORS : 1;
    return (row / run * LOOKUP_LANES + lane) * run + row % run;
}

/* The widest load that tiles an entry: the largest power of two, up to 16, that divides it. */
#define LOOKUP_PIECE_BYTES(entry_bytes) (((entry_bytes) | 16) & ~(((entry_bytes) | 16) - 1))

/* The sum of an entry's 32-bit words, or of its smaller pieces. */
LOOKUP_INLINE uint32_t lookup_sum_of(const void *value, uint32_t bytes) {
    const uint32_t piece = bytes % 4 == 0 ? 4 : bytes % 2 == 0 ? 2 : 1;
    uint32_t sum = 0;
    LOOKUP_UNROLL
    for (uint32_t at = 0; at < bytes; at += piece) {
        uint32_t word;
        uint16_t half_word;
        const uint8_t *const from = (const uint8_t *)value + at;
        LOOKUP_COPY(piece == 4 ? (void *)&word : &half_word, from, piece);
        sum += piece == 4 ? word : piece == 2 ? half_word : *from;
    }
    return sum;
}

#endif
