/* Philox 4x32-10 (Salmon et al., 2011), the generator behind dropout masks: 128 random bits for
 * each counter. The key is 0. */
#include <stdint.h>

typedef struct {
    uint32_t a, b, c, d;
} entry;

/* A kernel fills a buffer with random bits. */
#define PATTERN "linear"
#define STREAM 0
#define WRITTEN 16

entry compute(uint32_t counter) {
    entry x = {counter, 0, 0, 0};
    uint32_t key0 = 0, key1 = 0;
    for (int round = 0; round < 10; round++) {
        const uint64_t first = (uint64_t)x.a * 0xd2511f53, second = (uint64_t)x.c * 0xcd9e8d57;
        const entry next = {(uint32_t)(second >> 32) ^ x.b ^ key0, (uint32_t)second,
                            (uint32_t)(first >> 32) ^ x.d ^ key1, (uint32_t)first};
        x = next;
        key0 += 0x9e3779b9;
        key1 += 0xbb67ae85;
    }
    return x;
}
