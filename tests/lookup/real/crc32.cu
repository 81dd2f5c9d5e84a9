/* The CRC-32 of many messages, which lie one after another. Each thread takes whole messages. A way
 * takes the remainder one byte further. */
#include "real.cuh"

enum { MESSAGES = 1 << 21, MESSAGE_WORDS = 128, BLOCK = 512 };

__host__ __device__ inline uint32_t eight_shifts(uint32_t crc) {
    for (int bit = 0; bit < 8; bit++) {
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return crc;
}

struct computed {
    __device__ computed(const uint32_t *) {}
    __device__ uint32_t step(uint32_t crc) const { return eight_shifts(crc); }
};

struct in_global {
    const uint32_t *table;
    __device__ uint32_t step(uint32_t crc) const { return __ldg(&table[crc & 255]) ^ crc >> 8; }
};

template <int COPIES> struct in_shared {
    const uint32_t *mine;
    __device__ in_shared(const uint32_t *table) {
        __shared__ uint32_t copies[256 * COPIES];
        for (uint32_t at = threadIdx.x; at < 256 * COPIES; at += BLOCK) {
            copies[at] = table[at / COPIES];
        }
        __syncthreads();
        mine = copies + threadIdx.x % COPIES;
    }
    __device__ uint32_t step(uint32_t crc) const { return mine[(crc & 255) * COPIES] ^ crc >> 8; }
};

/* If each lane reads its own message, a load touches 32 lines, and takes L1 longer than the 16
 * look-ups that it feeds. So neighbouring lanes read each message together, and then swap. */
extern __shared__ uint4 swapped[];
template <int LOADS> __device__ void read_together(const uint4 *text, uint4 *mine) {
    const uint32_t place = threadIdx.x % LOADS;
    uint4 *const group = swapped + (threadIdx.x - place) * (LOADS + 1);
#pragma unroll
    for (int other = 0; other < LOADS; other++) {
        mine[other] = text[(other - (int)place) * (MESSAGE_WORDS / 4) + (int)place];
    }
    __syncwarp();
#pragma unroll
    for (int other = 0; other < LOADS; other++) {
        group[other * (LOADS + 1) + place] = mine[other];
    }
    __syncwarp();
#pragma unroll
    for (int load = 0; load < LOADS; load++) {
        mine[load] = group[place * (LOADS + 1) + load];
    }
}

template <class Way, int LOADS, bool TOGETHER>
__global__ __launch_bounds__(BLOCK) void checksums(const uint4 *messages, const uint32_t *table,
                                                   uint32_t *crcs) {
    const Way way{table};
    for (uint32_t message = blockIdx.x * BLOCK + threadIdx.x; message < MESSAGES;
         message += gridDim.x * BLOCK) {
        const uint4 *const text = messages + (size_t)message * (MESSAGE_WORDS / 4);
        uint32_t crc = ~0U;
#pragma unroll 1
        for (uint32_t at = 0; at < MESSAGE_WORDS / 4; at += LOADS) {
            uint4 vectors[LOADS];
            if (TOGETHER) {
                read_together<LOADS>(text + at, vectors);
            }
#pragma unroll
            for (int load = 0; load < LOADS && !TOGETHER; load++) {
                vectors[load] = text[at + load];
            }
            uint32_t words[4 * LOADS];
            memcpy(words, vectors, sizeof words);
            __syncwarp(); /* or the compiler puts each load off until its words are needed */
#pragma unroll
            for (const uint32_t word : words) {
                crc = way.step(way.step(way.step(way.step(crc ^ word))));
            }
        }
        crcs[message] = ~crc;
    }
}

static uint32_t expected(uint32_t message) {
    uint32_t crc = ~0U;
    for (uint32_t at = 0; at < 4 * MESSAGE_WORDS; at++) {
        crc = eight_shifts(crc ^ (noise(message * MESSAGE_WORDS + at / 4) >> at % 4 * 8 & 255));
    }
    return ~crc;
}

static const uint32_t *messages, *table;
static uint32_t *crcs;

template <class Way, int LOADS, bool TOGETHER> static void run_with(const char *way) {
    const int shared = TOGETHER * BLOCK * (LOADS + 1) * sizeof(uint4);
    const uint32_t resident = resident_blocks(checksums<Way, LOADS, TOGETHER>, BLOCK, shared);
    if (!resident) {
        return;
    }
    for (const uint32_t blocks : {resident, (uint32_t)MESSAGES / BLOCK}) {
        require(cudaMemset(crcs, 0, MESSAGES * sizeof *crcs));
        measure("crc32", way, 4.0 * MESSAGES * MESSAGE_WORDS, 2, [&](cudaStream_t stream) {
            checksums<Way, LOADS, TOGETHER>
                <<<blocks, BLOCK, shared, stream>>>((const uint4 *)messages, table, crcs);
        });
        for (uint32_t sample = 0; sample < SAMPLES; sample++) {
            const uint32_t message = sampled(sample, MESSAGES);
            require(fetch(&crcs[message]) == expected(message), "crc32: a wrong checksum");
        }
    }
}

template <class Way> static void run(const char *way) {
    run_with<Way, 8, false>(way);
    run_with<Way, 4, true>(way);
    run_with<Way, 8, true>(way);
}

int main() {
    messages = filled<uint32_t, noise>((size_t)MESSAGES * MESSAGE_WORDS);
    table = filled<uint32_t, eight_shifts>(256);
    crcs = allocate<uint32_t>(MESSAGES);
    run<computed>("compute");
    run<in_shared<1>>("shared");
    run<in_shared<32>>("replicated");
    run<in_global>("global");
}
