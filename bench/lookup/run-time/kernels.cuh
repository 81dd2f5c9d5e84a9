/* The kernels, which NVRTC compiles after step.h. With LOOKUP_FILLS, the one that fills a table.
 * Otherwise the one that is measured, for the struct that LOOKUP_PLACE names. */
#define LOOKUP_EXPORT extern "C" __device__
#define LOOKUP_DECLARED extern "C" __device__ __forceinline__

/* In form.h: puts the entry for `index` at a place of an array. */
LOOKUP_DECLARED void lookup_evaluate(void *to, uint32_t index, const uint32_t *inputs,
                                     uint32_t place);

/* A struct's padding holds anything, so it is cleared. NVRTC has no built-in for that, but a
 * constant loses its padding on the way through an entry. A union, say, takes the second
 * definition. */
template <uint32_t count> struct lookup_ones {
    uint8_t at[count];
    constexpr lookup_ones() : at{} {
        for (uint8_t &one : at) {
            one = 1;
        }
    }
};
#if __has_builtin(__builtin_bit_cast)
template <uint32_t at, class Entry, class Ones = lookup_ones<sizeof(Entry)>,
          uint8_t kept = __builtin_bit_cast(Ones, __builtin_bit_cast(Entry, Ones())).at[at]>
constexpr bool lookup_is_padding(int) {
    return !kept;
}
#endif
template <uint32_t, class> constexpr bool lookup_is_padding(long) { return false; }

template <uint32_t at = 0, class Entry> LOOKUP_INLINE void lookup_clear_padding(Entry *value) {
    if constexpr (at < sizeof(Entry) && at < LOOKUP_MOST_ENTRY_BYTES) {
        if (lookup_is_padding<at, Entry>(0)) {
            ((uint8_t *)value)[at] = 0;
        }
        lookup_clear_padding<at + 1>(value);
    }
}

#if LOOKUP_FILLS

extern "C" __global__ __launch_bounds__(LOOKUP_THREADS) void lookup_fill(lookup_filling job) {
    const uint32_t at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at < job.count) {
        lookup_evaluate(job.entries, job.list ? job.list[at] : job.first + at, job.inputs, at);
    }
}

#else
namespace lookup_own {

constexpr lookup_shape shape = LOOKUP_SHAPE;
using piece = LOOKUP_PIECE;
constexpr uint32_t ENTRY_BYTES = LOOKUP_ENTRY_BYTES, PIECES = ENTRY_BYTES / sizeof(piece);

struct table_view {
    const piece *pieces;
    uint32_t entries;
    uint64_t texture;
};

#if LOOKUP_STORES
#include <memfathom-places>
using place = LOOKUP_PLACE;
#else
/* What stands for a table here is the function's inputs. */
struct place {
    static constexpr uint32_t WIDTH = 1;
    const table_view table;

    __forceinline__ void look_up(const uint32_t *indices, piece *found) const {
#if LOOKUP_COMPUTES
        lookup_evaluate(found, indices[0], (const uint32_t *)table.pieces, 0);
#else
        *found = shape.fields ? 0 : indices[0];
#endif
    }
};
#endif

/* A kernel that reads packed indices also packs small entries, and then uses a word at a time. */
constexpr bool packs = ENTRY_BYTES <= 2 && shape.pattern == LOOKUP_RANDOM && shape.fields &&
                       shape.fields * ENTRY_BYTES % 4 == 0;
constexpr uint32_t GROUP = packs && 4 / ENTRY_BYTES > place::WIDTH ? 4 / ENTRY_BYTES : place::WIDTH;

/* Fields that lie side by side are already the index of a pair, or the selector of a prmt. */
constexpr uint32_t FIELD_BITS =
    shape.fields && shape.fields % place::WIDTH == 0 ? 32 / shape.fields : 0;
constexpr uint32_t MERGED_BITS =
    shape.entries == 1ULL << FIELD_BITS && FIELD_BITS * shape.fields == 32 &&
            (place::WIDTH == 2 || (place::WIDTH == 4 && FIELD_BITS == 4))
        ? FIELD_BITS * place::WIDTH
        : 0;

LOOKUP_INLINE uint32_t add_entries(const place &table, const uint32_t *indices, uint32_t sum) {
    alignas(16) piece found[GROUP * PIECES];
    LOOKUP_UNROLL
    for (uint32_t at = 0; at < GROUP; at += place::WIDTH) {
        table.look_up(&indices[at], &found[at * PIECES]);
    }
    if (GROUP == 1 || ENTRY_BYTES > 2) {
        return sum + lookup_sum_of(found, sizeof found);
    }
    uint32_t words[(sizeof found + 3) / 4] = {};
    memcpy(words, found, sizeof found);
    for (const uint32_t word : words) {
        if (ENTRY_BYTES == 1) {
            asm("dp4a.u32.u32 %0, %1, 0x01010101, %0;" : "+r"(sum) : "r"(word));
        } else {
            asm("dp2a.lo.u32.u32 %0, %1, 0x0101, %0;" : "+r"(sum) : "r"(word));
        }
    }
    return sum;
}

/* Words move up through the registers, so a loop that is not unrolled still indexes no array. */
template <class Look> LOOKUP_INLINE void for_each_field(uint4 *rows, Look look) {
    constexpr uint32_t ROWS = shape.steps / LOOKUP_VECTOR_WORDS / (shape.fields + !shape.fields);
    LOOKUP_MAY_UNROLL
    for (uint32_t row = 0, step = 0; row < ROWS; row++) {
        uint4 words = rows[0];
        LOOKUP_UNROLL
        for (uint32_t at = 1; at < ROWS; at++) {
            rows[at - 1] = rows[at];
        }
        LOOKUP_MAY_UNROLL
        for (uint32_t word = 0; word < LOOKUP_VECTOR_WORDS; word++) {
            LOOKUP_MAY_UNROLL
            for (uint32_t field = 0; field < shape.fields; field += GROUP) {
                LOOKUP_UNROLL
                for (uint32_t at = 0; at < GROUP && field + at < shape.fields; at++) {
                    look(lookup_field(shape, words.x, field + at),
                         shape.fields % GROUP ? step++ % GROUP : at);
                }
            }
            words = {words.y, words.z, words.w, words.w};
        }
    }
}

LOOKUP_INLINE uint32_t add_words(uint4 words) { return words.x + words.y + words.z + words.w; }

/* A tile's rows. As far as their number is known here, the code has no loops. */
template <uint32_t KNOWN> struct part {
    static constexpr uint32_t ONE = 1 << LOOKUP_FRACTION_BITS;
    static constexpr uint32_t HELD =
        KNOWN / ONE < LOOKUP_HELD_ROWS ? KNOWN / ONE : LOOKUP_HELD_ROWS;
    uint64_t first;
    uint32_t whole;
    bool has_extra;

    __forceinline__ part(uint32_t rows, uint32_t tile) {
        rows = KNOWN < LOOKUP_MANY_ROWS ? KNOWN : rows;
        first = lookup_first_row(tile, rows);
        whole = rows / ONE;
        has_extra = tile * rows % ONE + rows % ONE >= ONE;
    }
};

/* Left to itself, the compiler saves registers by waiting for some rows before it asks a table in
 * global memory. If it need only fit one block, it has all those loads in flight at once. */
constexpr uint32_t LEAST_BLOCKS =
    LOOKUP_STORES && LOOKUP_THREADS < 1024 && shape.read_rows && !shape.fields;

/* While some warps wait for their rows, the others look up. The traffic is marked as used once, so
 * that it does not push the table out of the caches. */
extern "C" __global__ __launch_bounds__(LOOKUP_THREADS,
                                        LEAST_BLOCKS) void lookup_warps(lookup_job job) {
    lookup_indices how = job.indices;
    how.entries = shape.entries ? shape.entries : how.entries;
    how.mask = LOOKUP_SHUFFLES ? ~0U : how.entries - 1;
    const place table{{(const piece *)job.table, how.entries, job.texture}};
    const uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x, lane = thread % LOOKUP_LANES;
    const uint32_t key = lookup_key(shape.pattern, job.seed, thread);
    uint32_t bits = key, indices[GROUP];
    lookup_sums sums = {0, job.seed};
    const auto look = [&](uint32_t random, uint32_t at) {
        indices[at] = lookup_index(shape, how, random, lane, sums.entries);
        if (MERGED_BITS) {
            indices[at] = at % place::WIDTH ? 0 : random & (1 << MERGED_BITS) - 1;
        }
        sums.entries = at + 1 < GROUP ? sums.entries : add_entries(table, indices, sums.entries);
    };
    /* Shuffles are cheaper once the compiler knows that a warp's lanes stay together. */
    const uint32_t warp = (LOOKUP_SHUFFLES ? __shfl_sync(~0U, thread, 0) : thread) / LOOKUP_LANES;
#pragma unroll 1
    for (uint32_t tile = warp; tile < job.tiles; tile += job.warps) {
        const part<shape.read_rows> read(job.read_rows, tile);
        const auto load = [&](uint32_t row) {
            return __ldcs((const uint4 *)job.stream + lookup_vector(shape, read.first + row, lane));
        };
        uint4 held[read.HELD + 1];
        for (uint32_t row = 0; row < read.HELD; row++) {
            held[row] = load(row);
        }
        sums.stream += add_words(read.has_extra ? load(read.whole) : uint4{});
#pragma unroll 4
        for (uint32_t row = read.HELD; row < read.whole; row++) {
            sums.stream += add_words(load(row));
        }
        for (uint32_t row = 0; row < read.HELD; row++) {
            sums.stream += add_words(held[row]);
        }
        if constexpr (shape.fields > 0) {
            /* Or the compiler would put each load off until its words are needed. `run` is 0. */
            held[0].x ^= sums.stream & job.run;
            for_each_field(held, look);
        } else {
            LOOKUP_MAY_UNROLL
            for (uint32_t step = 0; step < shape.steps; step++) {
                look(bits = lookup_advance(shape, &job, bits, key, tile, step), step % GROUP);
            }
        }
        const part<shape.written_rows> written(job.written_rows, tile);
        uint4 *const out = (uint4 *)job.written + written.first * LOOKUP_LANES + lane;
        const uint4 result = {sums.entries, sums.stream, sums.entries, sums.stream};
        for (uint32_t row = 0; row < written.whole; row++) {
            __stcs(out + (uint64_t)row * LOOKUP_LANES, result);
        }
        if (written.has_extra) {
            __stcs(out + (uint64_t)written.whole * LOOKUP_LANES, result);
        }
    }
    /* Only watched threads add to the traffic, but any might, so none can leave out its work. */
    const uint32_t watched = min(thread - job.first_watched, LOOKUP_WATCHED);
    if (watched < LOOKUP_WATCHED || sums.entries + sums.stream == job.seed + 1) {
        job.sums[watched] = sums;
    }
}

} // namespace lookup_own
#endif
