/* NormalFloat4, the 4-bit weights of QLoRA (Dettmers et al., 2023): 16 levels, which follow the
 * quantiles of a normal distribution. Here a tree of comparisons chooses the bits of an f16. */
#include <stdint.h>

typedef uint16_t entry;
#define ENTRIES 16

/* A matrix-vector product reads four bits for each weight, and an f16 scale for each 64. */
#define PATTERN "random"
#define STREAM 0.53

static uint32_t one_of_four(uint32_t code, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t low = code & 1 ? b : a, high = code & 1 ? d : c;
    return code & 2 ? high : low;
}

entry compute(uint32_t code) {
    return (entry)one_of_four(code >> 2, one_of_four(code, 0xbc00, 0xb992, 0xb833, 0xb652),
                              one_of_four(code, 0xb48d, 0xb1ea, 0xadd4, 0x0000),
                              one_of_four(code, 0x2d18, 0x3126, 0x33e0, 0x3568),
                              one_of_four(code, 0x370d, 0x3880, 0x39c9, 0x3c00));
}
