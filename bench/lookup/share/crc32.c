/* What one byte adds to a CRC-32, as in zlib and Ethernet: eight steps of a shift register. */
#include <stdint.h>

typedef uint32_t entry;
#define ENTRIES 256

/* Each thread takes a message, byte by byte. */
#define PATTERN "dependent"
#define STREAM 1

entry compute(uint32_t byte) {
    uint32_t remainder = byte;
    for (int bit = 0; bit < 8; bit++) {
        remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320 : 0);
    }
    return remainder;
}
