/* Why some input was refused. Parsers return it rather than print it, so that the caller can say
 * where the input came from. */
#pragma once

#include "portable.h"

struct complaint {
    char text[1024];
};

/* Both return false, for `return complain(...)`. The second adds to the end. */
PRINTF_LIKE(2) bool complain(struct complaint *complaint, const char *format, ...);
PRINTF_LIKE(2) bool complain_further(struct complaint *complaint, const char *format, ...);
