/* Where a table can lie on a GPU. The kernels that are measured and the file that `decide` hands
 * over both take these. An entry is PIECES of the type `piece`, the widest load that tiles it. Each
 * place is made from the table in global memory, and looks up WIDTH indices at a time. */

/* Lane i holds entry i. The lanes beyond repeat the table, so an index may have stray upper bits if
 * the size is a power of two. */
struct in_shuffle {
    static constexpr uint32_t WIDTH = 1;
    uint32_t mine[(ENTRY_BYTES + 3) / 4] = {};

    __device__ in_shuffle(const table_view &table) {
        memcpy(mine, table.pieces + threadIdx.x % 32 % table.entries * PIECES, ENTRY_BYTES);
    }
    __device__ void look_up(const uint32_t *indices, piece *found) const {
        uint32_t words[sizeof mine / 4];
        for (uint32_t at = 0; at < sizeof mine / 4; at++) {
            words[at] = __shfl_sync(~0U, mine[at], indices[0]);
        }
        memcpy(found, words, ENTRY_BYTES);
    }
};

/* The constant cache serves a warp one address at a time. */
extern "C" {
__constant__ piece constant_table[65536 / sizeof(piece)];
}
struct in_constant {
    static constexpr uint32_t WIDTH = 1;
    const table_view table;

    __device__ void look_up(const uint32_t *indices, piece *found) const {
        for (uint32_t at = 0; at < PIECES; at++) {
            found[at] = constant_table[indices[0] * PIECES + at];
        }
    }
};

/* Each block copies the table into its shared memory, 16 bytes at a time. */
struct in_shared {
    static constexpr uint32_t WIDTH = 1;
    const piece *copy;

    __device__ in_shared(const table_view &table) {
        extern __shared__ uint4 room[];
#pragma unroll 4
        for (uint32_t at = threadIdx.x; 16 * at < table.entries * ENTRY_BYTES; at += blockDim.x) {
            room[at] = __ldg((const uint4 *)table.pieces + at);
        }
        __syncthreads();
        copy = (const piece *)room;
    }
    __device__ void look_up(const uint32_t *indices, piece *found) const {
        for (uint32_t at = 0; at < PIECES; at++) {
            found[at] = copy[indices[0] * PIECES + at];
        }
    }
};

/* Read-only loads, which L1 and L2 cache. */
struct in_global {
    static constexpr uint32_t WIDTH = 1;
    const table_view table;

    __device__ void look_up(const uint32_t *indices, piece *found) const {
        for (uint32_t at = 0; at < PIECES; at++) {
            found[at] = __ldg(table.pieces + (uint64_t)indices[0] * PIECES + at);
        }
    }
};

#ifndef __CUDACC_RTC_MINIMAL__
/* The same caches, through the texture unit. */
struct in_texture {
    static constexpr uint32_t WIDTH = 1;
    const table_view table;

    __device__ void look_up(const uint32_t *indices, piece *found) const {
        for (uint32_t at = 0; at < PIECES; at++) {
            found[at] = tex1Dfetch<piece>(table.texture, (int)(indices[0] * PIECES + at));
        }
    }
};
#endif

/* Copies of each piece fill a row of the 32 banks of shared memory. A lane keeps to its own banks,
 * so there are no bank conflicts. */
struct in_replicated {
    static constexpr uint32_t WIDTH = 1, ROW = 128 / sizeof(piece);
    const char *copies;
    const uint32_t own_bank = threadIdx.x * (sizeof(piece) < 4 ? 4 : sizeof(piece)) % 128;

    __device__ in_replicated(const table_view &table) {
        extern __shared__ uint4 room[];
        for (uint32_t at = threadIdx.x; at < table.entries * PIECES * ROW; at += blockDim.x) {
            ((piece *)room)[at] = __ldg(table.pieces + at / ROW);
        }
        __syncthreads();
        copies = (const char *)room;
    }
    __device__ void look_up(const uint32_t *indices, piece *found) const {
        for (uint32_t at = 0; at < PIECES; at++) {
            found[at] = *(const piece *)&copies[(indices[0] * PIECES + at) * 128 + own_bank];
        }
    }
};

/* Shared memory holds every pair of entries, so one load serves two indices. Copies of each pair
 * fill a row of the 32 banks, and a lane keeps to its own, so there are no bank conflicts. */
struct in_paired {
    struct alignas(sizeof(piece) < 2 ? 4 : 2 * sizeof(piece)) pair {
        uint32_t words[(ENTRY_BYTES + 1) / 2];
    };
    static constexpr uint32_t WIDTH = 2, ROW = 128 / sizeof(pair);
    const uint32_t entries;
    const uint32_t own_bank = threadIdx.x * sizeof(pair) % 128;
    const char *copies;

    __device__ in_paired(const table_view &table) : entries(table.entries) {
        extern __shared__ uint4 room[];
        for (uint32_t at = threadIdx.x; at < entries * entries * ROW; at += blockDim.x) {
            const piece two[] = {table.pieces[at / ROW % entries],
                                 table.pieces[at / ROW / entries]};
            pair both = {};
            memcpy(&both, two, sizeof two);
            ((pair *)room)[at] = both;
        }
        __syncthreads();
        copies = (const char *)room;
    }
    __device__ void look_up(const uint32_t *indices, piece *found) const {
        const pair both =
            *(const pair *)&copies[(indices[0] + indices[1] * entries) * 128 + own_bank];
        memcpy(found, &both, 2 * ENTRY_BYTES);
    }
};

/* Each thread holds the table, with four registers for each byte of an entry. One prmt picks four
 * bytes out of eight, by the nibbles of its selector, and another picks the table's half. */
struct in_permute {
    static constexpr uint32_t WIDTH = 4;
    const uint32_t entries;
    uint32_t bytes[ENTRY_BYTES][4] = {};

    __device__ in_permute(const table_view &table) : entries(table.entries) {
#pragma unroll
        for (uint32_t at = 0; at < entries * ENTRY_BYTES; at++) {
            const uint32_t index = at / ENTRY_BYTES, byte = ((const uint8_t *)table.pieces)[at];
            bytes[at % ENTRY_BYTES][index / 4] |= byte << index % 4 * 8;
        }
    }
    __device__ uint32_t pick(const uint32_t *from, uint32_t nibbles) const {
        const uint32_t lower = __byte_perm(from[0], from[1], nibbles);
        const uint32_t upper = __byte_perm(from[2], from[3], nibbles);
        return entries <= 8 ? lower : __byte_perm(lower, upper, 0x3210 | (nibbles >> 1 & 0x4444));
    }
    __device__ void look_up(const uint32_t *indices, piece *found) const {
        const uint32_t nibbles = indices[0] | indices[1] << 4 | indices[2] << 8 | indices[3] << 12;
        const uint32_t low = pick(bytes[0], nibbles), high = pick(bytes[ENTRY_BYTES - 1], nibbles);
        const uint32_t halves[] = {__byte_perm(low, high, 0x5140), __byte_perm(low, high, 0x7362)};
        memcpy(found, ENTRY_BYTES == 1 ? &low : halves, ENTRY_BYTES == 1 ? 4 : 8);
    }
};
