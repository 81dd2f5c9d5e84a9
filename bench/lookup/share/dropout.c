/* The byte that says which of eight f16 values dropout keeps, from two blocks of Philox 4x32-10.
 * The backward pass may read it from the forward pass, or make it again. */
#include <stdint.h>

typedef uint8_t entry;
#define ENTRIES (1 << 24)

#define PATTERN "linear"
#define STREAM 16
#define WRITTEN 16

static uint32_t four_bits(uint32_t counter) {
    const uint32_t dropped = UINT32_MAX / 10;
    uint32_t a = counter, b = 0, c = 0, d = 0;
    for (uint32_t round = 0; round < 10; round++) {
        const uint64_t first = (uint64_t)a * 0xd2511f53, second = (uint64_t)c * 0xcd9e8d57;
        a = (uint32_t)(second >> 32) ^ b ^ round * 0x9e3779b9;
        c = (uint32_t)(first >> 32) ^ d ^ round * 0xbb67ae85;
        b = (uint32_t)second;
        d = (uint32_t)first;
    }
    return (uint32_t)((a > dropped) | (b > dropped) << 1 | (c > dropped) << 2 | (d > dropped) << 3);
}

entry compute(uint32_t index) {
    return (entry)(four_bits(2 * index) | four_bits(2 * index + 1) << 4);
}
