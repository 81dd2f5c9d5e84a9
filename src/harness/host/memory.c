/* Blocks of the host's memory, on huge pages. */
#include <sys/mman.h>

#include "benchmark.h"

#define HUGE_PAGE_BYTES (2 * MIB)
/* Above this, small pages would overflow the first TLB and land unevenly in the cache's sets. */
#define SMALL_BLOCK_BYTES (64 * KIB)

static uint64_t mapped_bytes(uint64_t bytes) {
    return bytes > SMALL_BLOCK_BYTES ? divide_up(bytes, HUGE_PAGE_BYTES) * HUGE_PAGE_BYTES
                                     : larger(bytes, 1);
}

static void unmap(void *memory, uint64_t bytes) {
    munmap(memory, mapped_bytes(bytes));
    host_held_bytes -= bytes;
}

void *host_alloc(uint64_t bytes) {
    ROW_SKIP_IF(bytes > host_available_bytes(), "needs %s of host memory, and %s is free",
                size_text(host_held_bytes + bytes),
                size_text(host_held_bytes + host_available_bytes()));
    const uint64_t length = mapped_bytes(bytes);
    const uint64_t slack = bytes > SMALL_BLOCK_BYTES ? HUGE_PAGE_BYTES : 0;
    char *block =
        mmap(NULL, length + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ROW_SKIP_IF(block == MAP_FAILED, "needs %s of host memory: %s",
                size_text(host_held_bytes + bytes), strerror(errno));
    if (slack) {
        const uint64_t lead = -(uintptr_t)block % HUGE_PAGE_BYTES;
        munmap(block, lead);
        block += lead;
        munmap(block + length, slack - lead);
        madvise(block, length, MADV_HUGEPAGE); /* a wish; meta.csv records the system's policy */
    }
    host_held_bytes += bytes;
    return lifetime_own(block, bytes, unmap);
}

struct filling {
    uint64_t *words;
    uint64_t seed;
};

static void fill_words(void *context, uint64_t first, uint64_t end) {
    const struct filling filling = *(const struct filling *)context;
    for (uint64_t index = first; index < end; index++) {
        filling.words[index] = random_word(filling.seed, index);
    }
}

void host_fill_random(void *memory, uint64_t bytes, uint64_t seed) {
    host_split(fill_words, &(struct filling){memory, seed}, bytes / sizeof(uint64_t));
}
