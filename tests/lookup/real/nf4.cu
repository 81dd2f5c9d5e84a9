/* y = W x, where W has 4-bit NormalFloat weights and an f16 scale for each 64 of them. A warp takes
 * four rows at once, which share its reads of x. A way turns a word into eight weights. */
#include "real.cuh"

enum { ROWS = 1 << 17, COLUMNS = 8192, BLOCK = 512, WARP_ROWS = 4, GROUP = 64 };
enum { ROW_VECTORS = COLUMNS / 32, ROW_SCALES = COLUMNS / GROUP };

#define LEVELS                                                                                     \
    {                                                                                              \
        0xbc00, 0xb992, 0xb833, 0xb652, 0xb48d, 0xb1ea, 0xadd4, 0x0000, 0x2d18, 0x3126, 0x33e0,    \
            0x3568, 0x370d, 0x3880, 0x39c9, 0x3c00                                                 \
    }
__device__ const uint16_t levels[16] = LEVELS;

/* For the ways that find one weight at a time. */
template <class Way> struct singly : Way {
    __device__ void decode(uint32_t word, uint32_t pairs[4]) const {
#pragma unroll
        for (int at = 0; at < 4; at++) {
            pairs[at] =
                __byte_perm(Way::level(word >> 8 * at), Way::level(word >> (8 * at + 4)), 0x5410);
        }
    }
};

struct computed {
    static __device__ uint32_t of_four(uint32_t code, uint32_t a, uint32_t b, uint32_t c,
                                       uint32_t d) {
        const uint32_t low = code & 1 ? b : a, high = code & 1 ? d : c;
        return code & 2 ? high : low;
    }
    __device__ uint32_t level(uint32_t code) const {
        constexpr uint16_t at[] = LEVELS;
        return of_four(code >> 2, of_four(code, at[0], at[1], at[2], at[3]),
                       of_four(code, at[4], at[5], at[6], at[7]),
                       of_four(code, at[8], at[9], at[10], at[11]),
                       of_four(code, at[12], at[13], at[14], at[15]));
    }
};

struct shuffled {
    const uint32_t mine = levels[threadIdx.x % 16];
    __device__ uint32_t level(uint32_t code) const { return __shfl_sync(~0U, mine, code); }
};

struct in_global {
    __device__ uint32_t level(uint32_t code) const { return __ldg(&levels[code & 15]); }
};

template <int COPIES> struct in_shared {
    const uint32_t *mine;
    __device__ in_shared() {
        __shared__ uint32_t table[16 * COPIES];
        if (threadIdx.x < 16 * COPIES) {
            table[threadIdx.x] = levels[threadIdx.x / COPIES];
        }
        mine = table + threadIdx.x % COPIES;
    }
    __device__ uint32_t level(uint32_t code) const { return mine[(code & 15) * COPIES]; }
};

struct in_pairs {
    const uint32_t *mine;
    __device__ in_pairs() {
        __shared__ uint32_t table[256 * 32];
        for (uint32_t at = threadIdx.x; at < 256 * 32; at += BLOCK) {
            table[at] = levels[at / 32 % 16] | (uint32_t)levels[at / 512] << 16;
        }
        mine = table + threadIdx.x % 32;
    }
    __device__ void decode(uint32_t word, uint32_t pairs[4]) const {
#pragma unroll
        for (int at = 0; at < 4; at++) {
            pairs[at] = mine[__byte_perm(word, 0, 0x4440 + at) * 32];
        }
    }
};

/* The levels' low bytes fill four registers, and their high bytes four more. */
struct permuted {
    static __device__ uint32_t four_bytes(int shift, uint32_t within, uint32_t half) {
        constexpr uint16_t level[] = LEVELS;
        uint32_t bytes[4] = {};
#pragma unroll
        for (int at = 0; at < 16; at++) {
            bytes[at / 4] |= (uint32_t)(level[at] >> shift & 255) << at % 4 * 8;
        }
        return __byte_perm(__byte_perm(bytes[0], bytes[1], within),
                           __byte_perm(bytes[2], bytes[3], within), half);
    }
    __device__ void decode(uint32_t word, uint32_t pairs[4]) const {
        const uint32_t within = word & 0x77777777, half = (word >> 1 & 0x44444444) | 0x32103210;
#pragma unroll
        for (int at = 0; at < 2; at++) {
            const uint32_t low = four_bytes(0, within >> 16 * at, half >> 16 * at);
            const uint32_t high = four_bytes(8, within >> 16 * at, half >> 16 * at);
            pairs[2 * at] = __byte_perm(low, high, 0x5140);
            pairs[2 * at + 1] = __byte_perm(low, high, 0x7362);
        }
    }
};

template <class Way> __device__ __half2 dot(const Way &way, uint32_t word, uint4 x, __half2 sum) {
    const uint32_t inputs[] = {x.x, x.y, x.z, x.w};
    uint32_t pairs[4];
    way.decode(word, pairs);
#pragma unroll
    for (int at = 0; at < 4; at++) {
        sum = __hfma2((const __half2 &)pairs[at], (const __half2 &)inputs[at], sum);
    }
    return sum;
}

template <class Way>
__global__ __launch_bounds__(BLOCK) void gemv(const uint4 *weights, const __half *scales,
                                              const uint4 *x, float *y) {
    /* Transposed, so that the lanes' reads do not conflict. */
    __shared__ uint4 inputs[4][ROW_VECTORS];
    for (uint32_t at = threadIdx.x; at < 4 * ROW_VECTORS; at += BLOCK) {
        inputs[at % 4][at / 4] = x[at];
    }
    const Way way;
    __syncthreads();
    const uint32_t lane = threadIdx.x % 32, warps = gridDim.x * BLOCK / 32;
    for (uint32_t first = (blockIdx.x * BLOCK + threadIdx.x) / 32 * WARP_ROWS; first < ROWS;
         first += warps * WARP_ROWS) {
        float sums[WARP_ROWS] = {};
#pragma unroll 1
        for (uint32_t at = lane; at < ROW_VECTORS; at += 32) {
            uint4 codes[WARP_ROWS];
            __half scale[WARP_ROWS];
#pragma unroll
            for (int row = 0; row < WARP_ROWS; row++) {
                codes[row] = __ldcs(&weights[(size_t)(first + row) * ROW_VECTORS + at]);
                scale[row] = __ldg(&scales[(first + row) * ROW_SCALES + at / 2]);
            }
#pragma unroll
            for (int row = 0; row < WARP_ROWS; row++) {
                __half2 sum = dot(way, codes[row].x, inputs[0][at], __float2half2_rn(0));
                sum = dot(way, codes[row].y, inputs[1][at], sum);
                sum = dot(way, codes[row].z, inputs[2][at], sum);
                sum = dot(way, codes[row].w, inputs[3][at], sum);
                sums[row] += __half2float(__hadd(sum.x, sum.y)) * __half2float(scale[row]);
            }
        }
#pragma unroll
        for (int row = 0; row < WARP_ROWS; row++) {
            for (int apart = 16; apart > 0; apart /= 2) {
                sums[row] += __shfl_xor_sync(~0U, sums[row], apart);
            }
            if (lane == 0) {
                y[first + row] = sums[row];
            }
        }
    }
}

static double expected(uint32_t row) {
    static const uint16_t level[] = LEVELS;
    double sum = 0;
    for (uint32_t column = 0; column < COLUMNS; column++) {
        const uint32_t code = noise(row * (COLUMNS / 8) + column / 8) >> column % 8 * 4 & 15;
        sum += (double)__half2float(__half_raw{level[code]}) * __half2float(activation(column)) *
               __half2float(activation(row * ROW_SCALES + column / GROUP));
    }
    return sum;
}

static const uint32_t *weights;
static const __half *scales, *x;
static float *y;

template <class Way> static void run(const char *way) {
    const uint32_t resident = resident_blocks(gemv<Way>, BLOCK, 0);
    for (const uint32_t blocks : {resident, (uint32_t)ROWS / WARP_ROWS / (BLOCK / 32)}) {
        require(cudaMemset(y, 0xff, ROWS * sizeof *y));
        measure("nf4", way, (double)ROWS * COLUMNS, 2, [&](cudaStream_t stream) {
            gemv<Way>
                <<<blocks, BLOCK, 0, stream>>>((const uint4 *)weights, scales, (const uint4 *)x, y);
        });
        for (uint32_t sample = 0; sample < 4; sample++) {
            const uint32_t row = sampled(sample, ROWS);
            /* A sum is about 50, and its parts were rounded to f16. */
            require(fabs(fetch(&y[row]) - expected(row)) < 0.25, "nf4: a wrong sum");
        }
    }
}

int main() {
    weights = filled<uint32_t, noise>((size_t)ROWS * COLUMNS / 8);
    scales = filled<__half, activation>(ROWS * ROW_SCALES);
    x = filled<__half, activation>(COLUMNS);
    y = allocate<float>(ROWS);
    run<singly<computed>>("compute");
    run<singly<shuffled>>("shuffle");
    run<singly<in_shared<1>>>("shared");
    run<singly<in_shared<32>>>("replicated");
    run<singly<in_global>>("global");
    run<in_pairs>("paired");
    run<permuted>("permute");
}
