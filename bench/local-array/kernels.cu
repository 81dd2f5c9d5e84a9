/* The variants differ only in where the array is declared and how it is indexed. */
#include "step.h"

static __device__ __forceinline__ uint32_t this_thread() {
    return blockIdx.x * BLOCK_THREADS + threadIdx.x;
}

static __device__ __forceinline__ uint32_t start_index(const input *in) {
    return in->starts[threadIdx.x % WARP_LANES];
}

static __global__ void sum_registers(const input *in, uint32_t *trails) {
    float array[SUM_TERMS];
    trails[this_thread()] = sum_steps(array, SUM_TERMS, 0, in, this_thread());
}

static __global__ void sum_local(const input *in, uint32_t *trails) {
    float array[SUM_TERMS + 1];
    trails[this_thread()] = sum_steps(array, SUM_TERMS + 1, start_index(in), in, this_thread());
}

template <uint32_t ELEMENTS>
static __global__ void window_registers(const input *in, uint32_t *trails) {
    float array[ELEMENTS];
    array_load(array, 1, ELEMENTS, in, this_thread(), 0);
    trails[this_thread()] = window_by_constants(array, ELEMENTS);
}

template <uint32_t ELEMENTS>
static __global__ void window_select(const input *in, uint32_t *trails) {
    float array[ELEMENTS];
    array_load(array, 1, ELEMENTS, in, this_thread(), 0);
    trails[this_thread()] = window_by_comparison(array, ELEMENTS, start_index(in));
}

/* Local memory interleaves a warp's lanes, so one element of all 32 is one line. Lanes at different
 * indices touch different lines, and L1 looks them up one after another. */
template <uint32_t ELEMENTS>
static __global__ void window_local(const input *in, uint32_t *trails) {
    float array[ELEMENTS];
    array_load(array, 1, ELEMENTS, in, this_thread(), 0);
    trails[this_thread()] = window_by_index(array, 1, ELEMENTS, start_index(in));
}

/* A thread's elements all lie in its own bank, whatever the index. No thread reads another's, so
 * there is no barrier. */
template <uint32_t ELEMENTS>
static __global__ void window_shared(const input *in, uint32_t *trails) {
    __shared__ float arrays[ELEMENTS * BLOCK_THREADS];
    float *array = &arrays[threadIdx.x];
    array_load(array, BLOCK_THREADS, ELEMENTS, in, this_thread(), 0);
    trails[this_thread()] = window_by_index(array, BLOCK_THREADS, ELEMENTS, start_index(in));
}

/* With rows a power of two long, lanes at the same index meet in the same bank. */
template <uint32_t ELEMENTS>
static __global__ void window_conflict(const input *in, uint32_t *trails) {
    constexpr uint32_t ROW = 2 * (ELEMENTS - (WINDOW_TERMS - 1));
    static_assert(ROW >= ELEMENTS && (ROW & (ROW - 1)) == 0);
    __shared__ float arrays[BLOCK_THREADS][ROW];
    float *array = arrays[threadIdx.x];
    array_load(array, 1, ELEMENTS, in, this_thread(), 0);
    trails[this_thread()] = window_by_index(array, 1, ELEMENTS, start_index(in));
}

template <uint32_t ELEMENTS> static const void *window_kernel(placement where) {
    return pick_kernel(where, window_registers<ELEMENTS>, window_select<ELEMENTS>,
                       window_local<ELEMENTS>, window_shared<ELEMENTS>, window_conflict<ELEMENTS>);
}

const void *array_kernel(workload work, placement where, uint64_t length_choice) {
    if (work == SUM) {
        return pick_kernel(where, sum_registers, nullptr, sum_local, nullptr, nullptr);
    }
    return pick_kernel(length_choice, nullptr, nullptr, window_kernel<7>(where),
                       window_kernel<11>(where), window_kernel<19>(where), window_kernel<35>(where),
                       window_kernel<MOST_ELEMENTS>(where));
}
