/* Sizes, counts and 256-bit digests, as people type and read them. */
#pragma once

#include "portable.h"

/* 256 TiB: far above any device, and low enough that a sum or a small multiple cannot wrap. */
#define LARGEST_SIZE (UINT64_C(1) << 48)

/* Sizes are binary: 256M, 256m, 256MiB, 256MB, "256 MiB" and 268435456 are one, and 1.5G works.
 * Both return NULL, or what is wrong, worded to follow the text: "is negative". Zero is a size. */
const char *size_parse(const char *text, uint64_t *bytes);
const char *count_parse(const char *text, uint64_t *count);
/* 75 or 99.5, with no sign and no exponent; NAN for anything else. */
double decimal_parse(const char *text);

/* "32 KiB", "1.5 GiB", to three significant digits. Both texts are for the main thread. */
const char *size_text(uint64_t bytes);

enum { DIGEST_BYTES = 32 };
/* 0x and 64 hex digits. */
const char *digest_text(const uint8_t digest[DIGEST_BYTES]);
