/* For a benchmark's stand-in that does its kernel's work on the CPU; see test_spoilt.sh. */
#pragma once

#include "launch.h"
#include "stand_in.h"

void real_launch(struct launch launch, const void **arguments) THE_REAL(launch_with);

/* Otherwise a launch runs nothing, as in every other benchmark. */
static inline bool stand_in_computes(void) { return getenv("STAND_IN_SPOILS") != NULL; }

/* Flips a bit of the word that STAND_IN_SPOILS numbers, if there is such a word. */
static inline void spoil(void *words, uint64_t count) {
    const char *const text = getenv("STAND_IN_SPOILS");
    const uint64_t at = text ? strtoull(text, NULL, 10) : count;
    if (at < count) {
        ((uint32_t *)words)[at] ^= 1;
    }
}
