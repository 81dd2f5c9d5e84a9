/* What lets one header serve gcc and nvcc alike. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Nearly all of the host's code needs these, so no file names them again. */
#if !defined(__CUDACC__)
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#endif

/* STEP_FUNCTION: logic that both the CPU and the GPU run.
 * GPU_FUNCTION: a C function that exists only in a build with CUDA. Without CUDA no GPU opens, so
 * none is ever called, and a weak reference lets the program link. */
#if defined(__CUDACC__)
#define STEP_FUNCTION static __host__ __device__ __forceinline__
#define GPU_FUNCTION extern "C"
#elif defined(WITHOUT_CUDA)
#define STEP_FUNCTION static inline
#define GPU_FUNCTION __attribute__((weak))
#else
#define STEP_FUNCTION static inline
#define GPU_FUNCTION
#endif

/* An array stays in registers only while every loop over it is unrolled. */
#if defined(__CUDA_ARCH__)
#define UNROLL _Pragma("unroll")
#define KEEP_ROLLED _Pragma("unroll 1")
#else
#define UNROLL
#define KEEP_ROLLED
#endif

#define PRINTF_LIKE(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))
#define UNUSED __attribute__((unused))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define KIB UINT64_C(1024)
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)

enum { WARP_LANES = 32 };
/* 16 bytes are the widest access that every GPU has: a warp then moves four whole lines at once. */
enum { VECTOR_WORDS = 4, VECTOR_BYTES = 16 };

/* A stretch of time as a kernel measured it, in the form that it hands to the host. */
struct elapsed {
    uint64_t cycles;
    uint64_t nanoseconds;
};

static inline double elapsed_clock_mhz(struct elapsed time) {
    return 1e3 * (double)time.cycles / (double)time.nanoseconds;
}

STEP_FUNCTION uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
STEP_FUNCTION uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }
STEP_FUNCTION uint64_t clamped(uint64_t value, uint64_t least, uint64_t most) {
    return smaller(larger(value, least), most);
}
STEP_FUNCTION uint64_t divide_up(uint64_t a, uint64_t b) { return (a + b - 1) / b; }
STEP_FUNCTION uint64_t round_down(uint64_t value, uint64_t unit) { return value - value % unit; }
STEP_FUNCTION bool is_power_of_two(uint64_t value) { return value && !(value & (value - 1)); }
/* The largest that is at most `value`; 1 for 0. */
static inline uint64_t power_of_two_within(uint64_t value) {
    return UINT64_C(1) << (63 - __builtin_clzll(value | 1));
}
