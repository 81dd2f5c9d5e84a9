#include "ticks.h"

#include "pool.h"
#include "size.h"

#include <math.h>

/* Each of `multiples` times every `stride`th power of `base`; none if they are too many. */
static struct ticks powers_between(double low, double high, double base, int stride,
                                   const double *multiples) {
    struct ticks ticks = {0};
    const int first = (int)floor(log(low) / log(base) / stride) * stride;
    for (int power = first; pow(base, power) <= high; power += stride) {
        for (const double *multiple = multiples; *multiple > 0; multiple++) {
            const double value = *multiple * pow(base, power);
            if (value < low || value > high) {
                continue;
            }
            if (ticks.count == MOST_TICKS) {
                return (struct ticks){0};
            }
            ticks.at[ticks.count++] = value;
        }
    }
    return ticks;
}

struct ticks ticks_between(double low, double high, bool in_doublings) {
    static const double alone[] = {1, 0}, thirds[] = {1, 3, 0}, coins[] = {1, 2, 5, 0},
                        fine[] = {1, 1.5, 2, 3, 4, 5, 7, 0};
    /* The first of these that is not too dense wins. Strides of 5 and 10 give KiB, MiB and GiB. */
    static const struct {
        double base;
        int stride;
        const double *multiples;
    } choices[] = {{2, 1, alone},  {2, 2, alone},  {2, 3, alone},  {2, 5, alone},
                   {2, 10, alone}, {10, 1, fine},  {10, 1, coins}, {10, 1, thirds},
                   {10, 1, alone}, {10, 3, alone}, {10, 10, alone}};
    for (size_t at = 0; at < COUNT_OF(choices); at++) {
        const struct ticks ticks =
            powers_between(low, high, choices[at].base, choices[at].stride, choices[at].multiples);
        /* Eight doublings bring "128 MiB", "256 MiB" and "512 MiB" together, and they would touch.
         */
        const bool is_crowded = at == 0 && ticks.count == MOST_TICKS && high > KIB;
        if (ticks.count > 0 && !is_crowded && (in_doublings || choices[at].base != 2)) {
            return ticks;
        }
    }
    return (struct ticks){{sqrt(low * high)}, 1};
}

const char *tick_text(double value, enum scale scale) {
    if (scale == SCALE_SIZE && value >= 1 && value <= (double)LARGEST_SIZE) {
        return pool_printf("%s", size_text((uint64_t)value).text);
    }
    if (value >= 1e4 && fmod(value, 1e3) == 0) {
        return value >= 1e6 ? pool_printf("%gM", value / 1e6) : pool_printf("%gk", value / 1e3);
    }
    return value == floor(value) ? number_text(value) : pool_printf("%.3g", value);
}
