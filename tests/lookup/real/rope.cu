/* Rotary position embedding of f16 keys: 64 sequences of 8,192 tokens, with four heads of 128
 * dimensions. A thread rotates the same four pairs of each head. */
#include "real.cuh"

enum { POSITIONS = 8192, TOKENS = 64 * POSITIONS, HEADS = 4, PAIRS = 64, BLOCK = 256 };
enum { HEAD_THREADS = PAIRS / 4, TOKEN_HALVES = HEADS * PAIRS * 2 };

/* An array of __half2 would be copied a word at a time. */
using four_pairs = uint4;

/* The cosine and the sine, for position * PAIRS + pair. */
__device__ inline float2 rotation(uint32_t index) {
    const float frequency = exp2f((float)(index % PAIRS) * (-13.287712F / PAIRS));
    float2 turn;
    sincosf((float)(index / PAIRS) * frequency, &turn.y, &turn.x);
    return turn;
}

template <bool STORED>
__global__ __launch_bounds__(BLOCK, 1) void rope(const four_pairs *__restrict__ in,
                                                 const float4 *__restrict__ table,
                                                 four_pairs *__restrict__ out) {
    const uint32_t thread = blockIdx.x * BLOCK + threadIdx.x;
    const uint32_t token = thread / HEAD_THREADS, part = thread % HEAD_THREADS;
    const uint32_t first = token * HEADS * HEAD_THREADS + part;
    four_pairs keys[HEADS];
#pragma unroll
    for (int head = 0; head < HEADS; head++) {
        keys[head] = in[first + head * HEAD_THREADS];
    }
    const uint32_t index = token % POSITIONS * PAIRS + 4 * part;
    float2 turns[4];
#pragma unroll
    for (int pair = 0; pair < 4; pair += 2) {
        if (STORED) {
            const float4 two = table[(index + pair) / 2];
            turns[pair] = {two.x, two.y};
            turns[pair + 1] = {two.z, two.w};
        } else {
            turns[pair] = rotation(index + pair);
            turns[pair + 1] = rotation(index + pair + 1);
        }
    }
#pragma unroll
    for (int head = 0; head < HEADS; head++) {
#pragma unroll
        for (int pair = 0; pair < 4; pair++) {
            __half2 &two = ((__half2 *)&keys[head])[pair];
            const float2 key = __half22float2(two), turn = turns[pair];
            two =
                __floats2half2_rn(key.x * turn.x - key.y * turn.y, key.x * turn.y + key.y * turn.x);
        }
        out[first + head * HEAD_THREADS] = keys[head];
    }
}

static void check(const __half *out) {
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        const uint32_t at = sampled(sample, TOKENS * TOKEN_HALVES / 2) * 2;
        const double angle = at / TOKEN_HALVES % POSITIONS * pow(1e4, -(at / 2 % PAIRS / 64.0));
        const double x = __half2float(activation(at)), y = __half2float(activation(at + 1));
        require(hypot(__half2float(fetch(&out[at])) - (x * cos(angle) - y * sin(angle)),
                      __half2float(fetch(&out[at + 1])) - (x * sin(angle) + y * cos(angle))) < 0.02,
                "rope: a wrong rotation");
    }
}

int main() {
    const size_t halves = (size_t)TOKENS * TOKEN_HALVES;
    const __half *const in = filled<__half, activation>(halves);
    const float2 *const table = filled<float2, rotation>(POSITIONS * PAIRS);
    __half *const out = allocate<__half>(halves);
    for (const bool stored : {false, true}) {
        require(cudaMemset(out, 0xff, halves * sizeof *out));
        measure("rope", stored ? "global" : "compute", (double)TOKENS * PAIRS, 2,
                [&](cudaStream_t stream) {
                    (stored ? rope<true>
                            : rope<false>)<<<TOKENS * HEAD_THREADS / BLOCK, BLOCK, 0, stream>>>(
                        (const four_pairs *)in, (const float4 *)table, (four_pairs *)out);
                });
        check(out);
    }
}
