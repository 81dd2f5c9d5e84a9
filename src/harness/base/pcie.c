#include "pcie.h"

#include <math.h>

double link_gb_per_s(int32_t generation, int32_t lanes) {
    /* For each generation: 10^9 transfers a second, times the share of the bits that are data. */
    static const double lane_gbits_per_s[] = {
        2.5 * 8 / 10,     5.0 * 8 / 10,     8.0 * 128 / 130,
        16.0 * 128 / 130, 32.0 * 128 / 130, 64.0 * 242 / 256,
    };
    if (generation < 1 || generation > (int32_t)COUNT_OF(lane_gbits_per_s) || lanes < 1) {
        return NAN;
    }
    return lane_gbits_per_s[generation - 1] * lanes / 8;
}
