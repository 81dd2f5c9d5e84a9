/* Bytes as text. Every file that we read is UTF-8, and no other encoding is guessed. */
#pragma once

#include "portable.h"

/* False also for a NUL byte, which is how UTF-16 shows itself. */
bool text_is_utf8(const char *bytes, size_t count);
/* The length of the byte-order mark that editors put first; 0 if there is none. */
size_t text_mark_bytes(const char *bytes, size_t count);
