/* The same few operations on either target's memory, for a benchmark that measures both alike. */
#pragma once

#include "device.h"
#include "lifetime.h"

/* Each does what its gpu_ namesake in gpu.h does. */
struct space {
    allocator *alloc;
    void (*fill_random)(void *memory, uint64_t bytes, uint64_t seed);
    void (*poison)(void *memory, uint64_t bytes);
    void (*copy)(void *to, const void *from, uint64_t bytes);
    uint64_t (*xor_words)(const void *memory, uint64_t bytes);
};

const struct space *space_of(enum target target);

/* As keep does, for a block whose word i is random_word(seed, i) and which nothing changes. */
void *keep_random(const char *name, enum target target, uint64_t bytes, uint64_t seed);
