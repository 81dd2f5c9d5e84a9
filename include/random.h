/* Random data as a function of its index, so that the CPU can check any word of a GPU's buffer
 * without holding a copy. */
#pragma once

#include "portable.h"

/* 2^64 over the golden ratio: adding it again and again visits every value, evenly. */
#define GOLDEN_STEP UINT64_C(0x9e3779b97f4a7c15)

/* A bijection in which each input bit reaches every output bit (constants: Stafford's Mix13). */
STEP_FUNCTION uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* The 64-bit word at `index` of the stream `seed`: what either target's fill_random writes. */
STEP_FUNCTION uint64_t random_word(uint64_t seed, uint64_t index) {
    return scramble(scramble(seed) + (index + 1) * GOLDEN_STEP);
}

/* The same stream, read as little-endian 32-bit words. */
STEP_FUNCTION uint32_t random_word32(uint64_t seed, uint64_t index) {
    return (uint32_t)(random_word(seed, index / 2) >> (index % 2 * 32));
}

/* Maps random bits evenly onto 0 .. count-1, with no division. */
STEP_FUNCTION uint64_t random_below(uint64_t bits, uint64_t count) {
#if defined(__CUDA_ARCH__)
    return __umul64hi(bits, count);
#else
    return (uint64_t)(((__uint128_t)bits * count) >> 64);
#endif
}

STEP_FUNCTION uint32_t random_below32(uint32_t bits, uint32_t count) {
#if defined(__CUDA_ARCH__)
    return __umulhi(bits, count);
#else
    return (uint32_t)((uint64_t)bits * count >> 32);
#endif
}

/* Folds one more value into a checksum; the order matters. */
STEP_FUNCTION uint64_t checksum_add(uint64_t checksum, uint64_t value) {
    return scramble(checksum + GOLDEN_STEP + value);
}

STEP_FUNCTION uint64_t checksum_add_bytes(uint64_t checksum, const char *bytes, size_t count) {
    for (size_t at = 0; at < count; at++) {
        checksum = checksum_add(checksum, (uint8_t)bytes[at]);
    }
    return checksum;
}

/* Which of `count` threads is the `sample`th to be replayed on the CPU: the first, the last (where
 * a wrong bound shows), then random ones. */
STEP_FUNCTION uint64_t sampled_thread(uint64_t seed, uint32_t sample, uint64_t count) {
    return sample < 2 ? sample * (count - 1) : random_below(random_word(seed, sample), count);
}
