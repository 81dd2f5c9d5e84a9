/* The backward pass of dropout over f16 gradients. The mask is made again with Philox, or read from
 * the bits that the forward pass kept. */
#include "real.cuh"

enum { VECTORS = 1 << 24, BLOCK = 256 };

struct alignas(16) eight_halves {
    __half at[8];
};

/* Philox 4x32-10, with a key of 0. A bit for each of its four words that is above a tenth. */
__host__ __device__ inline uint32_t four_kept(uint32_t counter) {
    uint32_t x[4] = {counter, 0, 0, 0}, kept = 0;
    for (uint32_t round = 0; round < 10; round++) {
        const uint64_t left = x[0] * 0xd2511f53ULL, right = x[2] * 0xcd9e8d57ULL;
        x[0] = (uint32_t)(right >> 32) ^ x[1] ^ round * 0x9e3779b9;
        x[2] = (uint32_t)(left >> 32) ^ x[3] ^ round * 0xbb67ae85;
        x[1] = (uint32_t)right;
        x[3] = (uint32_t)left;
    }
    for (int at = 0; at < 4; at++) {
        kept |= (uint32_t)(x[at] > UINT32_MAX / 10) << at;
    }
    return kept;
}

__host__ __device__ inline uint8_t mask_of(uint32_t vector) {
    return (uint8_t)(four_kept(2 * vector) | four_kept(2 * vector + 1) << 4);
}

template <bool STORED, int LOADS>
__global__ __launch_bounds__(BLOCK) void dropout(const eight_halves *__restrict__ in,
                                                 const uint8_t *__restrict__ masks,
                                                 eight_halves *__restrict__ out) {
    const uint32_t first = blockIdx.x * BLOCK * LOADS + threadIdx.x;
    eight_halves values[LOADS];
#pragma unroll
    for (int load = 0; load < LOADS; load++) {
        values[load] = in[first + load * BLOCK];
    }
#pragma unroll
    for (int load = 0; load < LOADS; load++) {
        const uint32_t vector = first + load * BLOCK;
        const uint32_t mask = STORED ? masks[vector] : mask_of(vector);
#pragma unroll
        for (int at = 0; at < 8; at++) {
            values[load].at[at] =
                __hmul(values[load].at[at], __float2half(mask >> at & 1 ? 1 / 0.9F : 0));
        }
        out[vector] = values[load];
    }
}

static const __half *in;
static const uint8_t *masks;
static __half *out;

template <bool STORED, int LOADS> static void run(const char *way) {
    require(cudaMemset(out, 0xff, VECTORS * sizeof(eight_halves)));
    measure("dropout", way, VECTORS, 4, [&](cudaStream_t stream) {
        dropout<STORED, LOADS><<<VECTORS / BLOCK / LOADS, BLOCK, 0, stream>>>(
            (const eight_halves *)in, masks, (eight_halves *)out);
    });
    for (uint32_t sample = 0; sample < 4 * SAMPLES; sample++) {
        const uint32_t at = sampled(sample, 8 * VECTORS);
        const double wanted = (mask_of(at / 8) >> at % 8 & 1) * __half2float(activation(at)) / 0.9;
        require(fabs(__half2float(fetch(&out[at])) - wanted) < 0.005, "dropout: a wrong value");
    }
}

int main() {
    in = filled<__half, activation>(8 * VECTORS);
    masks = filled<uint8_t, mask_of>(VECTORS);
    out = allocate<__half>(8 * VECTORS);
    run<false, 1>("compute");
    run<false, 2>("compute");
    run<true, 1>("global");
    run<true, 2>("global");
}
