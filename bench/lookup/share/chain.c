/* The shape of a memory-hard function: eight reads of 256 MiB, each at a place that depends on the
 * one before. */
#include <stdint.h>

typedef uint32_t entry;
#define INPUT_WORDS (1 << 26)

/* As in mining, which reads nothing else. */
#define PATTERN "random"
#define STREAM 0

entry compute(uint32_t index, const uint32_t *inputs) {
    uint32_t state = index;
    for (int read = 0; read < 8; read++) {
        /* With the index mixed in each time, chains that meet part again. */
        state = (state ^ state >> 16) * 0x9e3779b1 + index;
        state ^= inputs[state % INPUT_WORDS];
    }
    return state;
}
