#include "benchmark.h"

static void host_poison(void *memory, uint64_t bytes) { memset(memory, POISON_BYTE, bytes); }

static void host_copy(void *to, const void *from, uint64_t bytes) { memcpy(to, from, bytes); }

static uint64_t host_xor_words(const void *memory, uint64_t bytes) {
    const uint64_t *words = memory;
    uint64_t folded = 0;
    for (uint64_t index = 0; index < bytes / sizeof *words; index++) {
        folded ^= words[index];
    }
    return folded;
}

const struct space *space_of(enum target target) {
    static const struct space spaces[] = {
        [TARGET_GPU] = {gpu_alloc, gpu_fill_random, gpu_poison, gpu_copy, gpu_xor_words},
        [TARGET_HOST] = {host_alloc, host_fill_random, host_poison, host_copy, host_xor_words},
    };
    return &spaces[target];
}

void *keep_random(const char *name, enum target target, uint64_t bytes, uint64_t seed) {
    bool fresh = false;
    void *memory = keep(name, seed, space_of(target)->alloc, bytes, &fresh);
    if (fresh) {
        space_of(target)->fill_random(memory, bytes, seed);
    }
    return memory;
}
