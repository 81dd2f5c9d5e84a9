/* Who frees what: whatever a point allocates is released when the point ends, however it ends. */
#pragma once

#include "device.h"

typedef void *allocator(uint64_t bytes);
typedef void releaser(void *address, uint64_t bytes);

/* For what is slow to build and serves many points. Returns the block kept under `name` if its
 * `key` and size still match. Otherwise drops that, allocates anew and sets *fresh: fill it before
 * this point ends. A block that is fresh in a skipped or failed point is not kept. `fresh` may be
 * NULL if the contents do not matter. */
void *keep(const char *name, uint64_t key, allocator *allocate, uint64_t bytes, bool *fresh);
/* The same, where the start of a larger block will do. */
void *keep_at_least(const char *name, uint64_t key, allocator *allocate, uint64_t bytes,
                    bool *fresh);

/* Either target's memory, for a benchmark that measures both alike. Each member does what its
 * namesake in gpu.h does. */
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

/* For allocators: hands a resource over to the present point, and returns it. */
void *lifetime_own(void *address, uint64_t bytes, releaser *release);

/* For the harness. */
void lifetime_end_point(bool completed);
void lifetime_end_program(void);
