/* A twiddle factor of a number-theoretic transform of 2^20 points: a power of a root of unity,
 * modulo the prime 15 * 2^27 + 1 ("BabyBear"), by squaring and multiplying. */
#include <stdint.h>

typedef uint32_t entry;
#define ENTRIES (1 << 20)

/* A butterfly reads two words, and writes two. */
#define PATTERN "linear"
#define STREAM 8
#define WRITTEN 8

#define PRIME 2013265921U
#define ROOT 195061667U /* 31 to the power of (PRIME - 1) / 2^20 */

/* Montgomery's product: a * b / 2^32, modulo the prime. */
static uint32_t product(uint32_t a, uint32_t b) {
    const uint32_t negated_inverse = 0x77ffffff;
    const uint64_t whole = (uint64_t)a * b;
    const uint32_t multiple = (uint32_t)whole * negated_inverse;
    const uint32_t reduced = (uint32_t)((whole + (uint64_t)multiple * PRIME) >> 32);
    return reduced < PRIME ? reduced : reduced - PRIME;
}

entry compute(uint32_t exponent) {
    /* The squares carry a factor of 2^32, which each product takes out again. */
    uint32_t power = 1, square = (uint32_t)(((uint64_t)ROOT << 32) % PRIME);
    for (int bit = 0; bit < 20; bit++) {
        const uint32_t multiplied = product(power, square);
        power = exponent >> bit & 1 ? multiplied : power;
        square = product(square, square);
    }
    return power;
}
