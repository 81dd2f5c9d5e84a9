/* The GELU activation, from the bits of an f16 to those of another. */
#include <math.h>
#include <stdint.h>
#include <string.h>

typedef uint16_t entry;
#define ENTRIES 65536

/* A kernel reads an array of f16, and writes another. */
#define PATTERN "random"
#define STREAM 2
#define WRITTEN 2

static float gelu(float x) { return 0.5F * x * (1.0F + erff(x * 0.70710678F)); }

entry compute(uint16_t half) {
    float value;
#ifdef __CUDACC__
    /* As cuda_fp16.h converts, which is slow to compile. */
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(half));
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(gelu(value)));
    return half;
#else
    /* With an f16's fields moved into a float's, only the exponent's bias is wrong. */
    uint32_t bits = (half & 0x8000U) << 16 | (half & 0x7fffU) << 13;
    memcpy(&value, &bits, sizeof value);
    value = gelu(value * 0x1p112F);
    memcpy(&bits, &value, sizeof bits);
    const uint32_t size = fabsf(value) < 0x1p-14F
                              ? (uint32_t)(fabsf(value) * 0x1p24F + 0.5F)
                              : ((bits & 0x7fffffff) - (112 << 23) + 0x1000) >> 13;
    return (entry)((bits >> 16 & 0x8000) | size);
#endif
}
