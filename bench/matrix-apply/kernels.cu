#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "step.h"

namespace wmma = nvcuda::wmma;

template <matrix_type type_, typename Input, typename Sum> struct format {
    using input = Input;
    using sum = Sum;
    static constexpr matrix_type type = type_;
    static constexpr uint32_t side = TILE_SIDE(type), depth = TILE_DEPTH(type);
};

struct f16 : format<F16, half, float> {};
struct bf16 : format<BF16, __nv_bfloat16, float> {};
struct s8 : format<S8, signed char, int> {};
struct u8 : format<U8, unsigned char, int> {};
struct f64 : format<F64, double, double> {};

/* WMMA wants tiles on 32-byte boundaries. */
template <typename F> struct alignas(32) operands {
    typename F::input a[TILES_ACROSS][LARGEST_TILE], b[TILES_ACROSS][LARGEST_TILE];
    typename F::sum c[TILES][LARGEST_TILE];
};

template <typename F, typename Use>
using input_fragment =
    wmma::fragment<Use, F::side, F::side, F::depth, typename F::input, wmma::row_major>;
template <typename F>
using accumulator = wmma::fragment<wmma::accumulator, F::side, F::side, F::depth, typename F::sum>;

/* By way of float, which every input type converts from on every architecture. */
template <typename F> static __device__ typename F::input to_input(float number) {
    return (typename F::input)number;
}

/* Which matrix element a lane's x[i] holds is unspecified, but a function that treats all alike
 * need not know. */
template <typename F> static __device__ void apply_in_registers(accumulator<F> &c) {
    UNROLL
    for (int i = 0; i < c.num_elements; i++) {
        c.x[i] += ADDEND;
    }
}

/* Registers have no run-time index, so this sends the whole fragment to local memory. */
template <typename F> static __device__ void apply_by_index(accumulator<F> &c, uint32_t start) {
    UNROLL
    for (int i = 0; i < c.num_elements; i++) {
        c.x[(i + start) % c.num_elements] += ADDEND;
    }
}

template <typename F>
static __device__ __forceinline__ void apply_in_memory(accumulator<F> &c, typename F::sum *tile) {
    wmma::store_matrix_sync(tile, c, F::side, wmma::mem_row_major);
    __syncwarp();
    UNROLL
    for (uint32_t first = 0; first < F::side * F::side; first += WARP_LANES) {
        tile[first + threadIdx.x % WARP_LANES] += ADDEND;
    }
    __syncwarp();
    wmma::load_matrix_sync(c, tile, F::side, wmma::mem_row_major);
    __syncwarp();
}

template <typename F>
static __device__ __forceinline__ void load_fragments(input_fragment<F, wmma::matrix_a> &a,
                                                      input_fragment<F, wmma::matrix_b> &b,
                                                      accumulator<F> &c, const operands<F> *from) {
    const uint32_t warp = threadIdx.x / WARP_LANES;
    if (from) {
        wmma::load_matrix_sync(a, from->a[warp / TILES_ACROSS], F::depth);
        wmma::load_matrix_sync(b, from->b[warp % TILES_ACROSS], F::side);
        wmma::load_matrix_sync(c, from->c[warp], F::side, wmma::mem_row_major);
    } else {
        wmma::fill_fragment(a, to_input<F>(CONSTANT_A));
        wmma::fill_fragment(b, to_input<F>(CONSTANT_B));
        wmma::fill_fragment(c, (typename F::sum)CONSTANT_C);
    }
    UNROLL
    for (int i = 0; i < a.num_elements; i++) {
        a.x[i] = to_input<F>((float)a.x[i] + ADDEND);
    }
}

template <typename F, variant_index variant>
static __device__ __forceinline__ void multiply(UNUSED multiplication job) {
#if defined(__CUDA_ARCH__)
    if constexpr (__CUDA_ARCH__ >= 10 * FIRST_CAPABILITY(F::type)) {
        const uint32_t warp = threadIdx.x / WARP_LANES;
        const uint64_t tile = (uint64_t)blockIdx.x * TILES + warp;
        auto *const output = (typename F::sum *)job.d_tiles + tile * F::side * F::side;
        input_fragment<F, wmma::matrix_a> a;
        input_fragment<F, wmma::matrix_b> b;
        accumulator<F> c;
        load_fragments<F>(a, b, c, (const operands<F> *)job.d_operands);

        wmma::mma_sync(c, a, b, c);
        for (uint32_t done = 1; done < job.multiplies; done++) {
            if constexpr (variant == REGISTERS) {
                apply_in_registers<F>(c);
            } else if constexpr (variant == INDEXED) {
                apply_by_index<F>(c, job.start);
            } else if constexpr (variant == SHARED) {
                __shared__ alignas(32) typename F::sum staged[TILES][F::side * F::side];
                apply_in_memory<F>(c, staged[warp]);
            } else if constexpr (variant == GLOBAL) {
                apply_in_memory<F>(c, output);
            }
            wmma::mma_sync(c, a, b, c);
        }
        wmma::store_matrix_sync(output, c, F::side, wmma::mem_row_major);
    }
#endif
}

/* One name for each variant, for profilers and for `expect`. */
#define MULTIPLY_KERNEL(name, variant)                                                             \
    template <typename F>                                                                          \
    __global__ void __launch_bounds__(BLOCK_THREADS, BLOCKS_PER_PROCESSOR)                         \
        name(multiplication job) {                                                                 \
        multiply<F, variant>(job);                                                                 \
    }
MULTIPLY_KERNEL(apply_none, NONE)
MULTIPLY_KERNEL(apply_registers, REGISTERS)
MULTIPLY_KERNEL(apply_indexed, INDEXED)
MULTIPLY_KERNEL(apply_shared, SHARED)
MULTIPLY_KERNEL(apply_global, GLOBAL)

template <typename F> __global__ void convert(const matrices *from, void *d_operands) {
    static_assert(sizeof(operands<F>) <= OPERANDS_BYTES);
    auto *const to = (operands<F> *)d_operands;
    const uint32_t tile = blockIdx.x, i = threadIdx.x;
    to->c[tile][i] = (typename F::sum)from->c[tile][i];
    if (tile < TILES_ACROSS) {
        to->a[tile][i] = to_input<F>((float)from->a[tile][i]);
        to->b[tile][i] = to_input<F>((float)from->b[tile][i]);
    }
}

template <typename F> static const void *kernel_of(variant_index way) {
    return pick_kernel(way, apply_none<F>, apply_registers<F>, apply_indexed<F>, apply_shared<F>,
                       apply_global<F>);
}

const void *multiply_kernel(matrix_type type, variant_index way) {
    return pick_kernel(type, kernel_of<f16>(way), kernel_of<bf16>(way), kernel_of<s8>(way),
                       kernel_of<u8>(way), kernel_of<f64>(way));
}

const void *convert_kernel(matrix_type type) {
    return pick_kernel(type, convert<f16>, convert<bf16>, convert<s8>, convert<u8>, convert<f64>);
}
