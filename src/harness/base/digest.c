#include "digest.h"

#include <stdio.h>

struct digest_text digest_text(const uint8_t digest[DIGEST_BYTES]) {
    struct digest_text hex = {"0x"};
    for (size_t byte = 0; byte < DIGEST_BYTES; byte++) {
        snprintf(&hex.text[2 + 2 * byte], sizeof "ff", "%02x", digest[byte]);
    }
    return hex;
}
