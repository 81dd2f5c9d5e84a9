/* A 256-bit value, as options, cells and published test vectors spell it. */
#pragma once

#include "portable.h"

enum { DIGEST_BYTES = 32 };

/* 0x and 64 hex digits. As an argument: digest_text(bytes).text */
struct digest_text {
    char text[sizeof "0x" + DIGEST_BYTES * (sizeof "ff" - 1)];
};
struct digest_text digest_text(const uint8_t digest[DIGEST_BYTES]);
