/* Whether host memory holds what a transfer should carry: word i is random_word(seed, i). */
#pragma once

#include "portable.h"

#include <stdatomic.h>

/* Every word, as work for host_split. */
struct scan {
    const uint64_t *words;
    uint64_t seed;
    _Atomic uint64_t wrong_words;
    _Atomic uint64_t xor_of_words;
};
void scan_words(void *scan, uint64_t first, uint64_t end);

/* The probes are a few thousand evenly spread words, the first and the last among them. Touching
 * every word between repeats would take longer than the transfer, and would leave the data in the
 * CPU's cache, where the transfer would find it. */
void poison_probes(uint64_t *words, uint64_t count, uint64_t seed);
bool probes_are_right(const uint64_t *words, uint64_t count, uint64_t seed);
