/* The card's memory and the host's are mapped, and cost nothing until they are touched. */
#include <sys/mman.h>

#include "base.h"
#include "cuda_calls.h"
#include "row.h"

enum { MOST_BLOCKS = 256, GUARD_BYTES = 1 << 20 };

static struct block {
    char *start; /* NULL in a free slot */
    uint64_t bytes;
    bool on_gpu;
} blocks[MOST_BLOCKS];
static uint64_t gpu_bytes, host_bytes;

void *map(void *address, size_t bytes, int access, int flags, int file, off_t offset)
    THE_REAL(mmap);
int unmap(void *address, size_t bytes) THE_REAL(munmap);

static uint64_t frame_bytes_kept(void) {
    return larger(stand_in.changed_limits[cudaLimitStackSize], USUAL_LIMIT_BYTES);
}

static uint64_t resident_threads(void) {
    return stand_in_card.processors * stand_in_card.threads_per_processor;
}

static uint64_t own_bytes(void) {
    return gpu_bytes + (frame_bytes_kept() - USUAL_LIMIT_BYTES) * resident_threads();
}

uint64_t memory_free_bytes(void) {
    const uint64_t total = stand_in_card.memory_bytes;
    return total - smaller(stand_in.taken_bytes + own_bytes(), total);
}

static void require_room(uint64_t bytes, bool on_gpu) {
    const uint64_t in_all = own_bytes() + host_bytes + bytes;
    if (stand_in.integrated && in_all > stand_in_card.memory_bytes / 2) {
        row_fail("takes %s, which is over half of the system's memory", size_text(in_all));
    }
    if (!stand_in.integrated && on_gpu && bytes > memory_free_bytes()) {
        row_fail("asks for %s, and %s is free", size_text(bytes), size_text(memory_free_bytes()));
    }
}

/* The one that holds the address, or ends shortly before it; for NULL, a free slot. */
static struct block *block_at(const void *address) {
    for (struct block *block = blocks; block < blocks + MOST_BLOCKS; block++) {
        const uintptr_t offset = (uintptr_t)address - (uintptr_t)block->start;
        if (offset == 0 || (block->start && offset < block->bytes + GUARD_BYTES)) {
            return block;
        }
    }
    return NULL;
}

void *memory_take(uint64_t bytes, bool on_gpu) {
    require_room(bytes, on_gpu);
    struct block *block = block_at(NULL);
    char *start = map(NULL, bytes + GUARD_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (!block || start == MAP_FAILED) {
        row_fail("the stand-in holds no further block of %s", size_text(bytes));
    }
    *block = (struct block){start, bytes, on_gpu};
    *(on_gpu ? &gpu_bytes : &host_bytes) += bytes;
    stand_in.held++;
    return start;
}

void memory_return(void *memory) {
    struct block *block = block_at(memory);
    if (!block || block->start != memory) {
        abort();
    }
    unmap(memory, block->bytes + GUARD_BYTES);
    *(block->on_gpu ? &gpu_bytes : &host_bytes) -= block->bytes;
    *block = (struct block){0};
}

void memory_require_within(const void *memory, uint64_t bytes) {
    const struct block *block = bytes ? block_at(memory) : NULL;
    if (block && (uintptr_t)memory + bytes > (uintptr_t)block->start + block->bytes) {
        row_fail("reaches past the end of a block of %s", size_text(block->bytes));
    }
}

void memory_grow_stacks(uint64_t frame_bytes) {
    if (frame_bytes > frame_bytes_kept()) {
        require_room((frame_bytes - frame_bytes_kept()) * resident_threads(), true);
        stand_in.changed_limits[cudaLimitStackSize] = frame_bytes;
    }
}

INSTEAD_OF(void *, mmap, void *address, size_t bytes, int access, int flags, int file,
           off_t offset) {
    require_room(bytes, false);
    host_bytes += bytes;
    return map(address, bytes, access, flags | MAP_NORESERVE, file, offset);
}

INSTEAD_OF(int, munmap, void *address, size_t bytes) {
    host_bytes -= bytes;
    return unmap(address, bytes);
}

/* Without huge pages, touching a word clears 4 KiB and not 2 MiB. */
INSTEAD_OF(int, madvise, void) { return 0; }
