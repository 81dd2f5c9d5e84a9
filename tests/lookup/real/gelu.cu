/* GELU of an f16 array, long or short. Each launch has other buffers, so they come from DRAM. */
#include "real.cuh"

enum { HALVES = 1 << 29, ENTRIES = 1 << 16 };
enum place { COMPUTED, IN_GLOBAL, IN_SHARED };

__device__ inline float gelu_of(float x) { return 0.5F * x * (1 + erff(x * 0.70710678F)); }

__device__ inline uint16_t gelu_of_bits(uint32_t bits) {
    return __half_as_ushort(__float2half(gelu_of(__half2float(__ushort_as_half((uint16_t)bits)))));
}

extern __shared__ uint4 copy[];

template <place WAY> __device__ uint32_t two_gelus(uint32_t two, const uint16_t *table) {
    if (WAY == COMPUTED) {
        const float2 x = __half22float2((const __half2 &)two);
        const __half2 y = __floats2half2_rn(gelu_of(x.x), gelu_of(x.y));
        return (const uint32_t &)y;
    }
    const uint16_t *const from = WAY == IN_SHARED ? (const uint16_t *)copy : table;
    return from[two & 0xffff] | (uint32_t)from[two >> 16] << 16;
}

template <place WAY, int LOADS>
__global__ __launch_bounds__(1024) void gelu(const uint4 *__restrict__ in,
                                             const uint16_t *__restrict__ table,
                                             uint4 *__restrict__ out, uint32_t vectors) {
    if (WAY == IN_SHARED) {
#pragma unroll
        for (uint32_t at = 0; at < ENTRIES / 8; at += 1024) {
            copy[at + threadIdx.x] = ((const uint4 *)table)[at + threadIdx.x];
        }
        __syncthreads();
    }
    const uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    for (uint32_t first = thread / 32 * 32 * LOADS + thread % 32; first < vectors;
         first += gridDim.x * blockDim.x * LOADS) {
        uint4 x[LOADS];
#pragma unroll
        for (int load = 0; load < LOADS; load++) {
            x[load] = in[first + 32 * load];
        }
#pragma unroll
        for (int load = 0; load < LOADS; load++) {
            out[first + 32 * load] =
                uint4{two_gelus<WAY>(x[load].x, table), two_gelus<WAY>(x[load].y, table),
                      two_gelus<WAY>(x[load].z, table), two_gelus<WAY>(x[load].w, table)};
        }
    }
}

static const __half *in;
static const uint16_t *table;
static __half *out;

static void check(uint32_t first, uint32_t count) {
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        const uint32_t at = first + sampled(sample, count);
        const double x = __half2float(activation(at));
        require(fabs(__half2float(fetch(&out[at])) - x / 2 * erfc(-x / sqrt(2))) < 0.002,
                "gelu: a wrong value");
    }
}

template <place WAY, int LOADS>
static void run_with(const char *name, const char *way, uint32_t count, uint32_t threads) {
    static uint32_t first;
    const uint32_t shared = WAY == IN_SHARED ? ENTRIES * sizeof *table : 0;
    const uint32_t resident = resident_blocks(gelu<WAY, LOADS>, (int)threads, (int)shared);
    const uint32_t needed = (count / 8 / LOADS + threads - 1) / threads;
    const uint32_t blocks = shared ? min(resident, needed) : needed;
    if (!resident) {
        return;
    }
    require(cudaMemset(out, 0xff, HALVES * sizeof *out));
    measure(name, way, count, count == HALVES ? 1 : 100, [&](cudaStream_t stream) {
        first = (first / count + 1) * count % HALVES;
        gelu<WAY, LOADS><<<blocks, threads, shared, stream>>>((const uint4 *)&in[first], table,
                                                              (uint4 *)&out[first], count / 8);
    });
    check(first, count);
}

template <int LOADS> static void run(const char *name, uint32_t count) {
    for (const uint32_t threads : {64, 256}) {
        run_with<COMPUTED, LOADS>(name, "compute", count, threads);
        run_with<IN_GLOBAL, LOADS>(name, "global", count, threads);
    }
    run_with<IN_SHARED, LOADS>(name, "shared", count, 1024);
}

static void run(const char *name, uint32_t count) {
    run<1>(name, count);
    run<2>(name, count);
    run<4>(name, count);
}

int main() {
    in = filled<__half, activation>(HALVES);
    table = filled<uint16_t, gelu_of_bits>(ENTRIES);
    out = allocate<__half>(HALVES);
    run("gelu", HALVES);
    run("gelu --lookups 16384", 1 << 14);
    run("gelu --lookups 4194304", 1 << 22);
}
