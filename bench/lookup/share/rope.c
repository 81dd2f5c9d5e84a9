/* Rotary position embedding (Su et al., 2021): the sine and cosine for each position of a context,
 * and each pair of a head's 128 dimensions. */
#include <math.h>
#include <stdint.h>

typedef struct {
    float sine, cosine;
} entry;

#define POSITIONS 8192
#define FREQUENCIES 64
#define ENTRIES (POSITIONS * FREQUENCIES)

/* Four heads of f16 pairs share an entry. */
#define PATTERN "linear"
#define STREAM 16
#define WRITTEN 16

entry compute(uint32_t index) {
    const float log2_of_base = 13.287712F; /* the base is 10,000 */
    const uint32_t position = index / FREQUENCIES, frequency = index % FREQUENCIES;
    const float angle = (float)position * exp2f((float)frequency * (-log2_of_base / FREQUENCIES));
    const entry rotation = {sinf(angle), cosf(angle)};
    return rotation;
}
